//! Edits of workspaces, by dsh's own rules, except that nothing is pruned on the way.

use foldhash::HashSet;
use mend_home::{Needs, Snapshot, WorkspaceId};

use super::names::{self, Names, WorkspaceName};
use crate::mend::lists;
use crate::plan::{Action, Context, Draft, Members, Plan, Planner, Refusal, Remark};
use crate::status::Sessions;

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

impl Planner for Edit {
    fn named(&self) -> Needs {
        match self {
            Self::Add { path, .. } => Needs {
                paths: vec![path.clone()],
                ..Needs::default()
            },
            Self::Remove(workspaces) => names::needs(workspaces),
            Self::Rename { workspace, .. } => names::needs([workspace]),
            Self::Move { workspace, before } => names::needs([workspace].into_iter().chain(before)),
        }
    }

    fn plan(&self, snapshot: &Snapshot, context: Context) -> Result<Plan, Refusal> {
        let mut draft = Draft::start(snapshot, context)?;
        let sessions = Sessions::of(snapshot, context.release);
        // Names go by the registry as it was, so that a removal cannot make a later prefix unique.
        let registry = draft.registry.clone();
        let names = Names::of(&registry, &sessions);
        match self {
            Self::Add { path, title } => add(&mut draft, path, title.as_deref())?,
            Self::Remove(workspaces) => remove(&mut draft, &names, workspaces)?,
            Self::Rename { workspace, title } => {
                let id = names.workspace(workspace)?;
                if registry.workspaces[&id].title != *title {
                    draft.rename(&id, title);
                }
            }
            Self::Move { workspace, before } => {
                let id = names.workspace(workspace)?;
                let anchor = before
                    .as_ref()
                    .map(|name| names.workspace(name))
                    .transpose()?;
                reorder(&mut draft, id, anchor);
            }
        }
        draft.finish()
    }
}

fn add(draft: &mut Draft, path: &str, title: Option<&str>) -> Result<(), Refusal> {
    let paths = &draft.snapshot.paths;
    let Some(real) = paths.directory(path) else {
        return Err(Refusal::NotADirectory(path.into()));
    };
    let mut records = draft.registry.workspaces.iter();
    if let Some((id, _)) = records.find(|(_, record)| paths.canonical(&record.path) == real) {
        draft.remark(Remark::WorkspaceExists {
            workspace: id.clone(),
            path: real.into(),
        });
        return Ok(());
    }
    let id = draft.create(real, Vec::new(), draft.context.now);
    if let Some(title) = title {
        draft.registry.workspaces[&id].title = title.into();
    }
    draft.registry.global.order.insert(0, id);
    draft.complete_global();
    Ok(())
}

fn remove(draft: &mut Draft, names: &Names, workspaces: &[WorkspaceName]) -> Result<(), Refusal> {
    let mut removed = HashSet::default();
    for name in workspaces {
        match names.workspace(name) {
            Ok(id) if removed.insert(id.clone()) => {
                let record = &draft.registry.workspaces[&id];
                draft.step(Action::RemoveWorkspace {
                    members: Members::new(&id, &record.sessions),
                    path: record.path.clone(),
                });
            }
            Ok(_) => {}
            Err(Refusal::NoSuchWorkspace(name)) => draft.remark(Remark::NoSuchName(name)),
            Err(refusal) => return Err(refusal),
        }
    }
    draft
        .registry
        .workspaces
        .retain(|id, _| !removed.contains(id));
    draft
        .registry
        .global
        .order
        .retain(|id| !removed.contains(id));
    Ok(())
}

fn reorder(draft: &mut Draft, workspace: WorkspaceId, before: Option<WorkspaceId>) {
    let order = &mut draft.registry.global.order;
    if let Some(new) = lists::moved(order, std::slice::from_ref(&workspace), before.as_ref()) {
        *order = new;
        draft.step(Action::MoveWorkspace { workspace, before });
    }
}
