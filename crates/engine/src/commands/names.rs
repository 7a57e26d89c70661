//! Finds the workspace or the session that the user means. There may be thousands of names, so each
//! is looked up in an index.

use std::cell::OnceCell;
use std::ops::Deref;

use foldhash::{HashMap, HashSet};
use mend_home::registry::Registry;
use mend_home::{Needs, SessionId, WorkspaceId, paths};

use crate::plan::Refusal;
use crate::status::Sessions;

/// An id, the start of one, or a path.
#[derive(Clone, Debug)]
pub struct WorkspaceName {
    pub text: String,
    /// The text taken as a path and made absolute.
    pub path: String,
}

/// Has each name looked up as a path.
pub fn needs<'a>(names: impl IntoIterator<Item = &'a WorkspaceName>) -> Needs {
    Needs {
        paths: names.into_iter().map(|name| name.path.clone()).collect(),
        ..Needs::default()
    }
}

pub struct Names<'a> {
    registry: &'a Registry,
    sessions: &'a Sessions<'a>,
    workspaces_by_path: OnceCell<HashMap<&'a str, &'a WorkspaceId>>,
    folder_names: OnceCell<HashSet<&'a str>>,
    workspace_ids: OnceCell<Prefixes<'a, WorkspaceId>>,
    session_ids: OnceCell<Prefixes<'a, SessionId>>,
}

impl<'a> Names<'a> {
    pub fn of(registry: &'a Registry, sessions: &'a Sessions<'a>) -> Self {
        Self {
            registry,
            sessions,
            workspaces_by_path: OnceCell::new(),
            folder_names: OnceCell::new(),
            workspace_ids: OnceCell::new(),
            session_ids: OnceCell::new(),
        }
    }

    /// A whole id comes first, then a path, then the start of an id that is no folder's name.
    pub fn workspace(&self, name: &WorkspaceName) -> Result<WorkspaceId, Refusal> {
        if let Some((id, _)) = self.registry.workspaces.get_key_value(name.text.as_str()) {
            return Ok(id.clone());
        }
        if let Some(id) = self.workspace_at(name) {
            return Ok(id.clone());
        }
        if self.is_name_of_a_folder(name) {
            return Err(Refusal::NoSuchWorkspace(name.text.clone()));
        }
        let ids = self
            .workspace_ids
            .get_or_init(|| Prefixes::of(self.registry.workspaces.keys()));
        ids.find(&name.text)?
            .ok_or_else(|| Refusal::NoSuchWorkspace(name.text.clone()))
    }

    /// A folder called `db` or `2026` could be the start of any id, and the user means the folder.
    fn is_name_of_a_folder(&self, name: &WorkspaceName) -> bool {
        let Sessions {
            snapshot, release, ..
        } = self.sessions;
        let of_workspaces = self.folder_names.get_or_init(|| {
            self.registry
                .paths()
                .map(|path| paths::default_title(path, release))
                .collect()
        });
        snapshot.paths.directory(&name.path).is_some() || of_workspaces.contains(name.text.as_str())
    }

    fn workspace_at(&self, name: &WorkspaceName) -> Option<&'a WorkspaceId> {
        if name.text.is_empty() {
            return None;
        }
        let paths = &self.sessions.snapshot.paths;
        let by_path = self.workspaces_by_path.get_or_init(|| {
            let mut by_path = HashMap::default();
            for (id, record) in &self.registry.workspaces {
                by_path.entry(record.path.as_str()).or_insert(id);
                by_path.entry(paths.canonical(&record.path)).or_insert(id);
            }
            by_path
        });
        let spellings = [&name.text, &name.path, paths.canonical(&name.path)];
        spellings
            .into_iter()
            .find_map(|path| by_path.get(path).copied())
    }

    /// Among the sessions that have a log and those that the registry names.
    pub fn session(&self, name: &str) -> Result<SessionId, Refusal> {
        if self.sessions.has_log(name) {
            return Ok(name.into());
        }
        let ids = self.session_ids.get_or_init(|| {
            let Registry {
                global, workspaces, ..
            } = self.registry;
            let with_log = self.sessions.all().map(|(id, _)| id);
            let members = workspaces.values().flat_map(|record| &record.sessions);
            Prefixes::of(
                with_log
                    .chain(members)
                    .chain(global.archived())
                    .chain(global.pinned()),
            )
        });
        ids.find(name)?
            .ok_or_else(|| Refusal::NoSuchSession(name.into()))
    }
}

/// Ids in order, so that those with one start lie together.
pub struct Prefixes<'a, Id>(Vec<&'a Id>);

impl<'a, Id: Clone + Ord + Deref<Target = str>> Prefixes<'a, Id> {
    pub fn of(ids: impl IntoIterator<Item = &'a Id>) -> Self {
        let mut ids: Vec<_> = ids.into_iter().collect();
        ids.sort_unstable();
        ids.dedup();
        Self(ids)
    }

    /// The id that is `name`, or else the only one that starts with it. Nearly every session id
    /// starts with `session-`, so that may be left out.
    pub fn find(&self, name: &str) -> Result<Option<Id>, Refusal> {
        let prefix = name.trim_end_matches('…');
        if prefix.is_empty() {
            return Ok(None);
        }
        if let Some(first) = self.starting_with(name).next()
            && **first == *name
        {
            return Ok(Some(first.clone()));
        }
        let long_prefix = format!("session-{prefix}");
        let mut matches: Vec<_> = self
            .starting_with(prefix)
            .chain(self.starting_with(&long_prefix))
            .collect();
        matches.sort_unstable();
        matches.dedup();
        if matches.len() > 1 {
            let matches = matches.iter().map(|id| id.to_string()).collect();
            return Err(Refusal::Ambiguous {
                name: name.into(),
                matches,
            });
        }
        Ok(matches.pop().cloned())
    }

    fn starting_with(&self, prefix: &str) -> impl Iterator<Item = &'a Id> {
        let first = self.0.partition_point(|id| ***id < *prefix);
        self.0[first..]
            .iter()
            .copied()
            .take_while(move |id| id.starts_with(prefix))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn find(name: &str) -> Result<Option<String>, Refusal> {
        let ids = [
            "session-ab1",
            "session-ab12",
            "session-c",
            "c9",
            "session-d7",
        ]
        .map(String::from);
        Prefixes::of(ids.iter().chain(&ids)).find(name)
    }

    #[test]
    fn a_whole_id_beats_a_longer_one() {
        assert_eq!(find("session-ab1").unwrap().unwrap(), "session-ab1");
    }

    #[test]
    fn the_start_of_an_id_may_be_given_as_a_listing_shows_it() {
        assert_eq!(find("d…").unwrap().unwrap(), "session-d7");
        assert_eq!(find("…").unwrap(), None);
        assert_eq!(find("e").unwrap(), None);
    }

    #[test]
    fn a_start_that_fits_several_ids_names_them_all() {
        let Err(Refusal::Ambiguous { matches, .. }) = find("c") else {
            panic!("two ids start so")
        };
        assert_eq!(matches, ["c9", "session-c"]);
    }
}
