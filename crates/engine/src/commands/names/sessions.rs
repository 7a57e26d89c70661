//! Finds a session by its id or its title, among those that a command can act on.

use std::cell::OnceCell;

use foldhash::HashSet;
use mend_home::{SessionId, Snapshot};

use super::prefixes::Prefixes;
use super::titles::Titles;
use crate::plan::Refusal;
use crate::status::dependence;

pub struct SessionNames<'a> {
    snapshot: &'a Snapshot,
    ids: Prefixes<SessionId>,
    titles: OnceCell<Titles<'a, SessionId>>,
}

impl<'a> SessionNames<'a> {
    pub fn of(snapshot: &'a Snapshot, ids: impl IntoIterator<Item = SessionId>) -> Self {
        Self {
            snapshot,
            ids: Prefixes::of(ids),
            titles: OnceCell::new(),
        }
    }

    pub fn find(&self, name: &str) -> Result<SessionId, Refusal> {
        Self::find_in(&[self], name)
    }

    /// An id or the start of one comes before any title, and within each kind an earlier group
    /// before a later one.
    pub fn find_in(groups: &[&SessionNames], name: &str) -> Result<SessionId, Refusal> {
        let mut refusal = Refusal::NoSuchSession(name.into());
        for group in groups {
            match group.ids.find(name) {
                Ok(Some(id)) => return Ok(id),
                Ok(None) => {}
                Err(ambiguous) => {
                    refusal = ambiguous;
                    break;
                }
            }
        }
        for group in groups {
            match &group.titled(name)[..] {
                [] => {}
                [only] => return Ok(only.clone()),
                several => return Err(Refusal::ambiguous_title(name, several, &[])),
            }
        }
        Err(refusal)
    }

    /// The user sees no subagent in the sidebar, so its title does not compete with a conversation's.
    pub(super) fn titled(&self, name: &str) -> Vec<SessionId> {
        let titles = self.titles.get_or_init(|| {
            let known = self.snapshot.details.titles.if_read();
            let with_title = |id: &SessionId| Some((id.clone(), known?.get(id)?.as_str()));
            Titles::of(self.ids.all().filter_map(with_title))
        });
        let mut found = titles.find(name);
        if found.len() > 1 {
            let dependents = dependents(self.snapshot);
            if found.iter().any(|id| !dependents.contains(id)) {
                found.retain(|id| !dependents.contains(id));
            }
        }
        found
    }
}

fn dependents(snapshot: &Snapshot) -> HashSet<&SessionId> {
    let folders = snapshot.tree.folders.iter();
    folders
        .chain(&snapshot.set_aside.folders)
        .filter_map(|folder| folder.header())
        .filter(|header| dependence(header).is_some())
        .map(|header| &header.id)
        .collect()
}
