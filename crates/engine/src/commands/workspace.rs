//! Edits of workspaces, by dsh's own rules, except that nothing is pruned on the way.

use mend_home::Snapshot;

use super::names::{self, WorkspaceName};
use crate::About;
use crate::plan::{Action, Context, Draft, Plan, Refusal, Remark};
use crate::sessions::Sessions;

pub enum Edit {
    Add {
        path: String,
        title: Option<String>,
    },
    Remove(Vec<WorkspaceName>),
    Rename {
        workspace: WorkspaceName,
        title: String,
    },
    Move {
        workspace: WorkspaceName,
        before: Option<WorkspaceName>,
    },
}

pub fn plan(snapshot: &Snapshot, context: Context, edit: &Edit) -> Result<Plan, Refusal> {
    let mut draft = Draft::start(snapshot, context)?;
    let sessions = Sessions::of(snapshot, context.release);
    let find = |draft: &Draft, name| names::workspace(&draft.registry, &sessions, name);
    match edit {
        Edit::Add { path, title } => {
            let real = snapshot
                .paths
                .directory(path)
                .ok_or_else(|| Refusal::NotADirectory(path.clone()))?;
            if let Some((id, _)) = draft
                .registry
                .workspaces
                .iter()
                .find(|(_, record)| snapshot.paths.canonical(&record.path) == real)
            {
                let about = About::new().workspace(id).path(real);
                draft.remark(Remark::WorkspaceExists, about);
            } else {
                let id = draft.create(real, Vec::new(), context.now);
                title
                    .iter()
                    .for_each(|title| draft.registry.workspaces[&id].title = title.clone());
                draft.registry.global.order.insert(0, id);
                draft.complete_global();
            }
        }
        Edit::Remove(workspaces) => {
            // Names are looked up first, so that a removal cannot make a later prefix unique.
            for (name, found) in workspaces
                .iter()
                .map(|name| (name, find(&draft, name)))
                .collect::<Vec<_>>()
            {
                match found {
                    Ok(id) => {
                        let Some(record) = draft.registry.workspaces.shift_remove(&id) else {
                            continue;
                        };
                        draft.registry.global.order.retain(|other| *other != id);
                        draft.step(
                            Action::RemoveWorkspace,
                            About::new()
                                .workspace(&id)
                                .path(&record.path)
                                .sessions(record.sessions),
                        );
                    }
                    Err(Refusal::NoSuchWorkspace(_)) => {
                        draft.remark(Remark::NoSuchName(name.text.clone()), About::new())
                    }
                    Err(refusal) => return Err(refusal),
                }
            }
        }
        Edit::Rename { workspace, title } => {
            let id = find(&draft, workspace)?;
            if draft.registry.workspaces[&id].title != *title {
                let old = std::mem::replace(&mut draft.touch(&id).title, title.clone());
                draft.step(Action::RenameWorkspace(old), About::new().workspace(&id));
            }
        }
        Edit::Move { workspace, before } => {
            let (id, anchor) = (
                find(&draft, workspace)?,
                before.as_ref().map(|name| find(&draft, name)).transpose()?,
            );
            if let Some(order) = moved(
                &draft.registry.global.order,
                std::slice::from_ref(&id),
                anchor.as_ref(),
            ) {
                draft.registry.global.order = order;
                draft.step(
                    Action::MoveWorkspace,
                    About {
                        workspaces: [id].into_iter().chain(anchor).collect(),
                        ..About::new()
                    },
                );
            }
        }
    }
    draft.finish()
}

/// The list with `ids` in front of `anchor`, or at its end. `None` if that is how it is.
pub(super) fn moved(
    list: &[String],
    ids: &[String],
    anchor: Option<&String>,
) -> Option<Vec<String>> {
    let (before, after) = list.split_at(
        list.iter()
            .position(|id| Some(id) == anchor)
            .unwrap_or(list.len()),
    );
    let stays = |id: &&String| !ids.contains(id);
    let new: Vec<_> = before
        .iter()
        .filter(stays)
        .chain(ids)
        .chain(after.iter().filter(stays))
        .cloned()
        .collect();
    (new != list).then_some(new)
}
