//! Edits of memberships and of the archive, by dsh's own rules, except that nothing is pruned.

use mend_home::Snapshot;

use super::names::{self, WorkspaceName};
use super::workspace::moved;
use crate::plan::{Action, Context, Draft, Plan, Refusal, Remark};
use crate::sessions::{Sessions, owners};
use crate::{About, Reason, group_by};

pub enum Edit {
    Attach(WorkspaceName),
    Detach,
    Move { before: Option<String> },
    Archive,
    Unarchive,
}

pub fn plan(
    snapshot: &Snapshot,
    context: Context,
    edit: &Edit,
    named: &[String],
) -> Result<Plan, Refusal> {
    let mut draft = Draft::start(snapshot, context)?;
    let sessions = Sessions::of(snapshot, context.release);
    let mut ids = Vec::new();
    for name in named {
        match names::session(&draft.registry, &sessions, name) {
            Ok(id) => ids.extend(Some(id).filter(|id| !ids.contains(id))),
            Err(Refusal::NoSuchSession(name)) if matches!(edit, Edit::Detach | Edit::Unarchive) => {
                draft.remark(Remark::NoSuchName(name), About::new())
            }
            Err(refusal) => return Err(refusal),
        }
    }
    match edit {
        Edit::Attach(workspace) => {
            draft = draft.needs_every_session()?;
            let workspace = names::workspace(&draft.registry, &sessions, workspace)?;
            attach(&mut draft, &sessions, &workspace, ids)?;
        }
        Edit::Detach => detach(&mut draft, &ids),
        Edit::Move { before } => {
            let anchor = before
                .as_ref()
                .map(|name| names::session(&draft.registry, &sessions, name))
                .transpose()?;
            reorder(&mut draft, &ids, anchor)?;
        }
        Edit::Archive => {
            let global = &mut draft.registry.global;
            ids.retain(|id| !global.archived().contains(id));
            if let Some(unknown) = ids.iter().find(|id| !sessions.has_log(id)) {
                return Err(Refusal::NoSuchSession(unknown.clone()));
            }
            if !ids.is_empty() {
                global.archived.get_or_insert_default().extend(ids.clone());
                global
                    .pinned
                    .iter_mut()
                    .for_each(|pinned| pinned.retain(|id| !ids.contains(id)));
                draft.step(Action::ArchiveSessions, About::new().sessions(ids));
            }
        }
        Edit::Unarchive => {
            let global = &mut draft.registry.global;
            ids.retain(|id| global.archived().contains(id));
            if !ids.is_empty() {
                global
                    .archived
                    .iter_mut()
                    .for_each(|archived| archived.retain(|id| !ids.contains(id)));
                draft.step(Action::UnarchiveSessions, About::new().sessions(ids));
            }
        }
    }
    draft.finish()
}

fn attach(
    draft: &mut Draft,
    sessions: &Sessions,
    workspace: &str,
    mut ids: Vec<String>,
) -> Result<(), Refusal> {
    let record = &draft.registry.workspaces[workspace];
    ids.retain(|id| !record.sessions.contains(id));
    if let Some((id, reason)) = ids
        .iter()
        .find_map(|id| Some((id, sessions.objection(id, &record.path)?)))
    {
        let cwd = if reason == Reason::OtherFolder {
            sessions.canonical_cwd(id)
        } else {
            sessions.get(id).cwd()
        };
        return Err(Refusal::CannotAttach(
            reason,
            About {
                path: cwd.map(String::from),
                ..About::new().workspace(workspace).session(id)
            },
        ));
    }
    if !ids.is_empty() {
        // Listed by two records, it would stop dsh.
        detach(draft, &ids);
        draft.step(
            Action::AttachSessions,
            About::new().workspace(workspace).sessions(&ids),
        );
        draft.touch(workspace).sessions.splice(..0, ids);
    }
    Ok(())
}

fn detach(draft: &mut Draft, ids: &[String]) {
    let owners = owners(&draft.registry);
    for (workspace, ids) in group_by(
        ids.iter()
            .filter_map(|id| Some((owners.get(id.as_str())?.to_string(), id))),
    ) {
        draft
            .touch(&workspace)
            .sessions
            .retain(|id| !ids.contains(&id));
        draft.step(
            Action::DetachSessions,
            About::new().workspace(&workspace).sessions(ids),
        );
    }
}

fn reorder(draft: &mut Draft, ids: &[String], anchor: Option<String>) -> Result<(), Refusal> {
    let owners = owners(&draft.registry);
    let workspace = ids.first().and_then(|id| owners.get(id.as_str()));
    if let Some(stranger) = ids
        .iter()
        .chain(&anchor)
        .find(|id| workspace.is_none() || owners.get(id.as_str()) != workspace)
    {
        return Err(Refusal::NotInSameWorkspace(stranger.clone()));
    }
    let Some(workspace) = workspace.map(|id| id.to_string()) else {
        return Ok(());
    };
    if let Some(members) = moved(
        &draft.registry.workspaces[&workspace].sessions,
        ids,
        anchor.as_ref(),
    ) {
        draft.touch(&workspace).sessions = members;
        draft.step(
            Action::MoveSessions,
            About::new().workspace(&workspace).sessions(ids),
        );
    }
    Ok(())
}
