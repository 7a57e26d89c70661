//! What the user calls things: workspaces and sessions by title, files by their place in the home.

use std::path::Path;

use foldhash::HashMap;
use mend_home::registry::{RegistryFile, Workspace};
use mend_home::{SessionId, WorkspaceId};

use super::common;
use crate::redact::Text;
use crate::terminal::{clipped, shown};

/// How many sessions of a list are named, unless all are asked for.
pub const NAMED_SESSIONS: usize = 3;
const TITLE_WIDTH: usize = 60;

pub struct Names<'a> {
    pub home: &'a Path,
    /// The file that is meant by "the registry".
    pub registry_file: &'a Path,
    /// The first that has a workspace names it.
    pub registries: Vec<&'a RegistryFile>,
    pub titles: HashMap<SessionId, String>,
    pub is_verbose: bool,
}

impl<'a> Names<'a> {
    pub fn workspace(&self, id: &WorkspaceId) -> Text {
        self.by_title(id, self.record(id))
    }

    /// As the user knows it, where the plan also changes its title.
    pub fn workspace_as_it_is(&self, id: &WorkspaceId) -> Text {
        let oldest_first = self.registries.iter().rev();
        let mut records = oldest_first.filter_map(|file| file.best()?.workspaces.get(id));
        self.by_title(id, records.find(|record| !record.title.is_empty()))
    }

    fn by_title(&self, id: &WorkspaceId, record: Option<&Workspace>) -> Text {
        let title = record.map_or("", |record| &record.title);
        if title.is_empty() {
            self.short(id)
        } else if self.is_verbose {
            common::titled(&Text::title(title), &id.into())
        } else {
            common::quoted(title)
        }
    }

    /// With its id, where the title alone would not tell it from the others.
    pub fn workspace_among(&self, id: &WorkspaceId, all: &[WorkspaceId]) -> Text {
        let name = self.workspace(id);
        let has_namesake = all
            .iter()
            .any(|other| other != id && self.workspace(other) == name);
        match self.record(id) {
            Some(record) if has_namesake => {
                common::titled(&Text::title(&record.title), &self.short(id))
            }
            _ => name,
        }
    }

    pub fn two_workspaces(&self, ids: &[WorkspaceId; 2]) -> [Text; 2] {
        ids.each_ref().map(|id| self.workspace_among(id, ids))
    }

    fn record(&self, id: &WorkspaceId) -> Option<&'a Workspace> {
        self.registries
            .iter()
            .find_map(|file| file.best()?.workspaces.get(id))
    }

    pub fn title(&self, session: &SessionId) -> Option<Text> {
        self.titles.get(session).map(|title| Text::title(title))
    }

    pub fn session(&self, id: &SessionId) -> Text {
        match self.title(id) {
            Some(title) => common::titled(&clipped(&title, TITLE_WIDTH), &self.short(id)),
            None => self.short(id),
        }
    }

    pub fn sessions(&self, ids: &[SessionId]) -> Text {
        let most = if self.is_verbose {
            ids.len()
        } else {
            NAMED_SESSIONS
        };
        let named: Vec<_> = ids.iter().take(most).map(|id| self.session(id)).collect();
        common::list(&named, ids.len() - named.len())
    }

    /// A UUID cut to its first group, which commands accept as a prefix.
    pub fn short(&self, id: &str) -> Text {
        const UUID: usize = 36;
        let id = Text::private(id);
        if !self.is_verbose
            && let Some(start) = id.as_str().len().checked_sub(UUID)
            && let Some(tail) = id.as_str().get(start..)
            && uuid::Uuid::try_parse(tail).is_ok()
        {
            return id.map(|id| format!("{}…", &id[..start + 8]));
        }
        id
    }

    pub fn file(&self, file: &Path) -> Text {
        match file.strip_prefix(self.home) {
            Ok(inside) if !inside.as_os_str().is_empty() => inside.into(),
            _ => shown(file),
        }
    }

    pub fn registry(&self) -> Text {
        self.file(self.registry_file)
    }
}
