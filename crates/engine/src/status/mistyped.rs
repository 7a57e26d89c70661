//! Workspaces whose path leads nowhere, while their sessions agree on a folder that is there.

use foldhash::HashMap;
use mend_home::registry::Workspace;
use mend_home::resolve::Resolved;
use mend_home::{WorkspaceId, paths};

use super::Sidebar;

impl<'a> Sidebar<'a> {
    /// The folder that was meant. A second workspace for it would leave the title on an empty one.
    pub fn meant_path(&self, workspace: &WorkspaceId) -> Option<&'a str> {
        self.meant_paths
            .get_or_init(|| find(self))
            .get(workspace)
            .copied()
    }
}

fn find<'a>(sidebar: &Sidebar<'a>) -> HashMap<&'a WorkspaceId, &'a str> {
    let mut meant = HashMap::default();
    for (id, record) in sidebar.registry.surviving() {
        let resolved = sidebar.sessions.snapshot.paths.of(&record.path);
        if matches!(
            resolved,
            Resolved::Missing(_) | Resolved::Blocked | Resolved::File
        ) && let Some(folder) = folder_of_members(sidebar, record)
            && !sidebar.has_workspace_at(folder)
            && is_named_only_by(sidebar, id, &record.path)
        {
            meant.insert(id, folder);
        }
    }
    meant
}

fn folder_of_members<'a>(sidebar: &Sidebar<'a>, record: &Workspace) -> Option<&'a str> {
    let members = record.sessions.iter().map(|id| sidebar.sessions.get(id));
    let mut folders = members.filter_map(|session| session.directory.ok());
    let first = folders.next()?;
    folders.all(|folder| folder == first).then_some(first)
}

/// A path that a session or another workspace has is a real one, if perhaps on a drive that is offline.
fn is_named_only_by(sidebar: &Sidebar, workspace: &WorkspaceId, path: &str) -> bool {
    let others = sidebar
        .registry
        .surviving()
        .filter(|(id, _)| *id != workspace);
    let cwds = sidebar
        .sessions
        .all()
        .filter_map(|(_, session)| session.cwd());
    let mut named = others.map(|(_, record)| record.path.as_str()).chain(cwds);
    named.all(|other| paths::below(other, path).is_none())
}
