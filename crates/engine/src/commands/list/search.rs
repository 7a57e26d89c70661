//! Which workspaces and sessions have a text in their title or their path.

use mend_home::registry::Workspace;
use mend_home::{SessionId, Snapshot, json};

use crate::commands::names::folded;
use crate::status::Sessions;

pub struct Search<'a> {
    snapshot: &'a Snapshot,
    text: String,
}

impl<'a> Search<'a> {
    pub fn new(snapshot: &'a Snapshot, text: &str) -> Self {
        Self {
            snapshot,
            text: comparable(&json::as_decoded(text)),
        }
    }

    pub fn finds_workspace(&self, record: &Workspace) -> bool {
        self.is_in(&record.title) || self.is_in(&record.path)
    }

    pub fn finds_session(&self, id: &SessionId, cwd: Option<&str>) -> bool {
        let title = self.snapshot.details.titles.declared().get(id);
        title.is_some_and(|title| self.is_in(title)) || cwd.is_some_and(|cwd| self.is_in(cwd))
    }

    pub fn among_set_aside(&self, live: &Sessions) -> Vec<SessionId> {
        let mut found = Vec::new();
        for folder in &self.snapshot.set_aside.folders {
            let id = folder.session_id();
            if !live.has_log(&id) && self.finds_session(&id, folder.cwd()) {
                found.push(id);
            }
        }
        found.sort();
        found.dedup();
        found
    }

    fn is_in(&self, text: &str) -> bool {
        comparable(text).contains(&self.text)
    }
}

/// On Windows people type a path with either slash.
fn comparable(text: &str) -> String {
    folded(text).replace('\\', "/")
}
