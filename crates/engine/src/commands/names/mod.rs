//! Finds the workspace or the session that the user means. There may be thousands of names, so each
//! is looked up in an index.

mod prefixes;
mod sessions;
mod titles;

use std::cell::OnceCell;

use foldhash::{HashMap, HashSet};
use mend_home::registry::Registry;
use mend_home::tree::Folder;
use mend_home::{Needs, SessionId, TitlesWanted, WorkspaceId, paths};
pub use sessions::SessionNames;
pub use titles::folded;

use self::prefixes::Prefixes;
use self::titles::Titles;
use crate::plan::Refusal;
use crate::status::Sessions;

/// An id, the start of one, a path or a title.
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

/// Has the titles of sessions read, if one of `names` may be one.
pub fn possible_titles(names: &[String]) -> Option<TitlesWanted> {
    (!names.is_empty()).then(|| TitlesWanted::UnlessAllAreIds(names.to_vec()))
}

pub struct Names<'a> {
    registry: &'a Registry,
    sessions: &'a Sessions<'a>,
    workspaces_by_path: OnceCell<HashMap<&'a str, &'a WorkspaceId>>,
    folder_names: OnceCell<HashSet<&'a str>>,
    workspace_ids: OnceCell<Prefixes<WorkspaceId>>,
    workspace_titles: OnceCell<Titles<'a, WorkspaceId>>,
    in_dsh: OnceCell<SessionNames<'a>>,
    set_aside: OnceCell<SessionNames<'a>>,
}

impl<'a> Names<'a> {
    pub fn of(registry: &'a Registry, sessions: &'a Sessions<'a>) -> Self {
        Self {
            registry,
            sessions,
            workspaces_by_path: OnceCell::new(),
            folder_names: OnceCell::new(),
            workspace_ids: OnceCell::new(),
            workspace_titles: OnceCell::new(),
            in_dsh: OnceCell::new(),
            set_aside: OnceCell::new(),
        }
    }

    /// A title counts only where the name is no id and no path.
    pub fn workspace(&self, name: &WorkspaceName) -> Result<WorkspaceId, Refusal> {
        let refusal = match self.workspace_by_id_or_path(name) {
            Ok(id) => return Ok(id),
            Err(refusal) => refusal,
        };
        match &self.workspaces_titled(&name.text)[..] {
            [] => Err(refusal),
            [only] => Ok(only.clone()),
            several => Err(Refusal::ambiguous_title(&name.text, &[], several)),
        }
    }

    /// By its whole id, its path as recorded or its title, for a name that was not looked up as a path.
    pub fn workspace_spelled(&self, name: &str) -> Option<WorkspaceId> {
        let mut records = self.registry.workspaces.iter();
        match records.find(|(id, record)| id.as_str() == name || record.path == name) {
            Some((id, _)) => Some(id.clone()),
            None => self.workspaces_titled(name).pop(),
        }
    }

    pub fn workspaces_titled(&self, name: &str) -> Vec<WorkspaceId> {
        let records = self.registry.workspaces.iter();
        let titled = records.map(|(id, record)| (id.clone(), record.title.as_str()));
        self.workspace_titles
            .get_or_init(|| Titles::of(titled))
            .find(name)
    }

    /// A whole id comes first, then a path, then the start of an id that is no folder's name.
    fn workspace_by_id_or_path(&self, name: &WorkspaceName) -> Result<WorkspaceId, Refusal> {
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
            .get_or_init(|| Prefixes::of(self.registry.workspaces.keys().cloned()));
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
        self.in_dsh().find(name)
    }

    /// A name that fits no session of the home may fit one that was set aside.
    pub fn session_or_set_aside(&self, name: &str) -> Result<SessionId, Refusal> {
        let snapshot = self.sessions.snapshot;
        let ids = snapshot.set_aside.folders.iter().map(Folder::session_id);
        let set_aside = self
            .set_aside
            .get_or_init(|| SessionNames::of(snapshot, ids));
        SessionNames::find_in(&[self.in_dsh(), set_aside], name)
    }

    pub fn sessions_titled(&self, name: &str) -> Vec<SessionId> {
        self.in_dsh().titled(name)
    }

    fn in_dsh(&self) -> &SessionNames<'a> {
        self.in_dsh.get_or_init(|| {
            let Registry {
                global, workspaces, ..
            } = self.registry;
            let with_log = self.sessions.all().map(|(id, _)| id);
            let members = workspaces.values().flat_map(|record| &record.sessions);
            let ids = with_log
                .chain(members)
                .chain(global.archived())
                .chain(global.pinned());
            SessionNames::of(self.sessions.snapshot, ids.cloned())
        })
    }
}
