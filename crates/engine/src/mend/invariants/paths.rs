//! Each record has a realpath, and has it alone.

use foldhash::{HashMap, HashSet};
use mend_home::registry::{Registry, Workspace};
use mend_home::{WorkspaceId, paths};

use crate::collections::group_by;
use crate::plan::{Action, Draft};
use crate::status::Sessions;

/// The records whose title is only their folder's name. To be asked before any path changes.
pub fn default_titles(draft: &Draft) -> HashSet<WorkspaceId> {
    let records = draft.registry.workspaces.iter();
    let untitled = records.filter(|(_, record)| record.title == draft.default_title(&record.path));
    untitled.map(|(id, _)| id.clone()).collect()
}

/// Where records share a path, one whose members agree on another gets that path back.
pub(super) fn mend_paths(draft: &mut Draft, sessions: &Sessions) {
    let resolutions = &sessions.snapshot.paths;
    let records = draft.registry.workspaces.iter();
    let by_folder =
        group_by(records.map(|(id, record)| (resolutions.canonical(&record.path), (id, record))));
    let mut new_paths = Vec::new();
    for (folder, holders) in by_folder {
        for &(id, record) in &holders {
            let mut path = folder;
            if holders.len() > 1
                && let Some(cwd) = agreed_cwd(record, sessions)
            {
                path = cwd;
            }
            if path != record.path {
                new_paths.push((id.clone(), path.to_owned()));
            }
        }
    }
    for (id, path) in new_paths {
        draft.set_path(&id, &path);
    }
}

fn agreed_cwd<'a>(record: &Workspace, sessions: &Sessions<'a>) -> Option<&'a str> {
    let mut cwds = record
        .sessions
        .iter()
        .filter_map(|id| sessions.canonical_cwd(id));
    let first = cwds.next()?;
    let is_absolute_somewhere = paths::is_fully_qualified(first) || paths::is_foreign(first);
    let is_same_folder = |cwd| paths::below(cwd, first).is_some_and(|rest| rest.is_empty());
    (is_absolute_somewhere && cwds.all(is_same_folder)).then_some(first)
}

/// Of records with one path, the first in the order survives, unless a later one is `favoured`.
pub fn merge_by_path(
    draft: &mut Draft,
    default_titles: &HashSet<WorkspaceId>,
    favoured: &HashSet<WorkspaceId>,
) {
    let records = draft.registry.in_order();
    let by_path = group_by(records.map(|(id, record)| (record.path.clone(), id.clone())));
    let mut successors = HashMap::default();
    for (path, mut ids) in by_path {
        if ids.len() == 1 {
            continue;
        }
        ids.sort_by_key(|id| !favoured.contains(id));
        gather_in_first(&mut draft.registry, &ids, default_titles);
        let survivor = ids.remove(0);
        successors.extend(ids.iter().map(|id| (id.clone(), survivor.clone())));
        draft.step(Action::MergeWorkspaces {
            survivor,
            absorbed: ids,
            path,
        });
    }

    let Registry {
        workspaces, global, ..
    } = &mut draft.registry;
    workspaces.retain(|id, _| !successors.contains_key(id));
    global.order.retain(|id| !successors.contains_key(id));
    if let Some(default) = &mut global.default_workspace
        && let Some(successor) = successors.get(default)
    {
        *default = successor.clone();
    }
}

/// The first record gets every member, every unknown key, and the first title that the user chose.
fn gather_in_first(
    registry: &mut Registry,
    ids: &[WorkspaceId],
    default_titles: &HashSet<WorkspaceId>,
) {
    let table = &mut registry.workspaces;
    let mut members: Vec<_> = ids
        .iter()
        .flat_map(|id| table[id].sessions.clone())
        .collect();
    let mut seen = HashSet::default();
    members.retain(|session| seen.insert(session.clone()));
    let titled = ids
        .iter()
        .find(|id| !default_titles.contains(*id))
        .unwrap_or(&ids[0]);
    let title = table[titled].title.clone();
    let sources: Vec<_> = ids[1..]
        .iter()
        .filter_map(|id| table[id].source.clone())
        .collect();

    let survivor = &mut table[&ids[0]];
    survivor.sessions = members;
    survivor.title = title;
    survivor.absorbed.extend(sources);
}
