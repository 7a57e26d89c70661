//! Edits of memberships and of the archive, by dsh's own rules, except that nothing is pruned.

use foldhash::HashSet;
use mend_home::{Needs, SessionId, Snapshot, WorkspaceId};

use crate::Reason;
use crate::collections::group_by;
use crate::commands::names::{self, Names, WorkspaceName};
use crate::mend::lists;
use crate::plan::{Action, Context, Draft, Members, Plan, Planner, Refusal, Remark};
use crate::status::{Sessions, Sidebar};

pub struct SessionEdit {
    pub edit: Edit,
    pub named: Vec<String>,
}

pub enum Edit {
    Attach(WorkspaceName),
    Detach,
    Move { before: Option<String> },
    Archive,
    Unarchive,
}

impl Planner for SessionEdit {
    fn named(&self) -> Needs {
        let (mut needs, mut sessions) = (Needs::default(), self.named.clone());
        match &self.edit {
            Edit::Attach(workspace) => needs = names::needs([workspace]),
            Edit::Move { before } => sessions.extend(before.clone()),
            _ => {}
        }
        needs.titles = names::possible_titles(&sessions);
        needs
    }

    fn plan(&self, snapshot: &Snapshot, context: Context) -> Result<Plan, Refusal> {
        let mut draft = Draft::start(snapshot, context)?;
        let sessions = Sessions::of(snapshot, context.release);
        let registry = draft.registry.clone();
        let (names, sidebar) = (
            Names::of(&registry, &sessions),
            Sidebar::of(&registry, &sessions),
        );
        let ids = self.find_sessions(&mut draft, &names)?;
        match &self.edit {
            Edit::Attach(workspace) => {
                draft = draft.needs_every_session()?;
                attach(&mut draft, &sidebar, &names.workspace(workspace)?, ids)?;
            }
            Edit::Detach => detach(&mut draft, &sidebar, &ids),
            Edit::Move { before } => {
                let anchor = before
                    .as_ref()
                    .map(|name| names.session(name))
                    .transpose()?;
                reorder(&mut draft, &sidebar, &ids, anchor.as_ref())?;
            }
            Edit::Archive => archive(&mut draft, &sidebar, ids)?,
            Edit::Unarchive => unarchive(&mut draft, &sidebar, ids),
        }
        draft.finish()
    }
}

impl SessionEdit {
    /// Each once, in the order in which they were named.
    fn find_sessions(&self, draft: &mut Draft, names: &Names) -> Result<Vec<SessionId>, Refusal> {
        // The first run may have taken away the last mention of an id, and a second is no error.
        let takes_away = matches!(self.edit, Edit::Detach | Edit::Unarchive);
        let (mut ids, mut seen) = (Vec::new(), HashSet::default());
        for name in &self.named {
            match names.session(name) {
                Ok(id) if seen.insert(id.clone()) => ids.push(id),
                Ok(_) => {}
                Err(Refusal::NoSuchSession(name)) if takes_away => {
                    draft.remark(Remark::NoSuchName(name))
                }
                Err(Refusal::NoSuchSession(name))
                    if let Edit::Move { .. } = self.edit
                        && let Some(workspace) = names.workspace_spelled(&name) =>
                {
                    return Err(Refusal::NamesAWorkspace(workspace));
                }
                Err(refusal) => return Err(refusal),
            }
        }
        Ok(ids)
    }
}

fn attach(
    draft: &mut Draft,
    sidebar: &Sidebar,
    workspace: &WorkspaceId,
    mut ids: Vec<SessionId>,
) -> Result<(), Refusal> {
    let (sessions, record) = (sidebar.sessions, &sidebar.registry.workspaces[workspace]);
    lists::remove_all(&mut ids, &record.sessions);
    for id in &ids {
        let Some(reason) = sessions.objection(id, &record.path) else {
            continue;
        };
        let cwd = match reason {
            Reason::OtherFolder => sessions.canonical_cwd(id),
            _ => sessions.get(id).cwd(),
        };
        return Err(Refusal::CannotAttach {
            workspace: workspace.clone(),
            session: id.clone(),
            cwd: cwd.map(String::from),
            reason,
        });
    }
    if !ids.is_empty() {
        // Listed by two records, it would stop dsh.
        detach(draft, sidebar, &ids);
        draft.step(Action::AttachSessions(Members::new(workspace, &ids)));
        draft.touch(workspace).sessions.splice(..0, ids);
    }
    Ok(())
}

pub(super) fn detach(draft: &mut Draft, sidebar: &Sidebar, ids: &[SessionId]) {
    let with_owner = ids
        .iter()
        .filter_map(|id| Some((sidebar.owner(id)?, id.clone())));
    for (workspace, ids) in group_by(with_owner) {
        lists::remove_all(&mut draft.touch(workspace).sessions, &ids);
        draft.step(Action::DetachSessions(Members::new(workspace, &ids)));
    }
}

fn reorder(
    draft: &mut Draft,
    sidebar: &Sidebar,
    ids: &[SessionId],
    anchor: Option<&SessionId>,
) -> Result<(), Refusal> {
    let Some(first) = ids.first() else {
        return Ok(());
    };
    let Some(workspace) = sidebar.owner(first) else {
        return Err(Refusal::NotInSameWorkspace(first.clone()));
    };
    for id in ids.iter().chain(anchor) {
        if sidebar.owner(id) != Some(workspace) {
            return Err(Refusal::NotInSameWorkspace(id.clone()));
        }
    }
    if let Some(members) = lists::moved(
        &sidebar.registry.workspaces[workspace].sessions,
        ids,
        anchor,
    ) {
        draft.touch(workspace).sessions = members;
        draft.step(Action::MoveSessions(Members::new(workspace, ids)));
    }
    Ok(())
}

fn archive(draft: &mut Draft, sidebar: &Sidebar, mut ids: Vec<SessionId>) -> Result<(), Refusal> {
    ids.retain(|id| !sidebar.status(id).is_archived);
    if let Some(unknown) = ids.iter().find(|id| !sidebar.sessions.has_log(id)) {
        return Err(Refusal::NoSuchSession(unknown.to_string()));
    }
    if ids.is_empty() {
        return Ok(());
    }
    let global = &mut draft.registry.global;
    global
        .archived
        .get_or_insert_default()
        .extend_from_slice(&ids);
    if let Some(pinned) = &mut global.pinned {
        lists::remove_all(pinned, &ids);
    }
    draft.step(Action::ArchiveSessions(ids));
    Ok(())
}

fn unarchive(draft: &mut Draft, sidebar: &Sidebar, mut ids: Vec<SessionId>) {
    ids.retain(|id| sidebar.status(id).is_archived);
    if !ids.is_empty()
        && let Some(archived) = &mut draft.registry.global.archived
    {
        lists::remove_all(archived, &ids);
        draft.step(Action::UnarchiveSessions(ids));
    }
}
