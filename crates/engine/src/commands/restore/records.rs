//! Each workspace of the copy returns with its id, title and order, and takes in its successor.

use foldhash::{HashMap, HashSet};
use mend_home::registry::{Registry, Workspace, keeps_order};
use mend_home::{SessionId, WorkspaceId};

use super::folders::{folder_today, has_a_session_in, is_gone};
use crate::collections::group_by;
use crate::mend::lists::{in_order_of, remove_all};
use crate::plan::{Action, Draft, Members};
use crate::status::{Sessions, owners};

/// A workspace of the copy, and what it has become.
struct Pair<'a> {
    id: &'a WorkspaceId,
    older: &'a Workspace,
    /// The record with its id, or else with its folder.
    successor: Option<&'a WorkspaceId>,
    path: &'a str,
}

pub fn restore(draft: &mut Draft, copy: &Registry, sessions: &Sessions) {
    let present = draft.registry.clone();
    let pairs = pairs(copy, &present, sessions);
    let owners = owners(&present);
    let mut leaving = Vec::new();
    for pair in &pairs {
        let mut members = Vec::new();
        for id in &pair.older.sessions {
            let owner = owners.get(id).copied();
            let is_there = owner.is_some() && owner == pair.successor;
            if is_there || may_return(id, pair, owner.is_some(), sessions) {
                members.push(id.clone());
                if !is_there && let Some(owner) = owner {
                    leaving.push((owner, id.clone()));
                }
            }
        }
        match pair.successor {
            Some(successor) => take_over(draft, pair, &members, &present.workspaces[successor]),
            None => add(draft, pair, members),
        }
    }

    let mut old_ids = HashMap::default();
    for pair in &pairs {
        if let Some(successor) = pair.successor
            && successor != pair.id
        {
            old_ids.insert(successor, pair.id);
        }
    }
    replace_ids(draft, &old_ids);
    for (owner, ids) in group_by(leaving) {
        let owner = old_ids.get(owner).unwrap_or(&owner);
        remove_all(&mut draft.touch(owner).sessions, &ids);
    }

    let order: Vec<_> = pairs.iter().map(|pair| pair.id.clone()).collect();
    if !keeps_order(&draft.registry.global.order, &order) {
        draft.step(Action::RestoreOrder(None));
    }
    draft.registry.global.order = in_order_of(&order, &draft.registry.global.order);
}

/// In the copy's order. Of two that have been merged since, one is left out.
fn pairs<'a>(copy: &'a Registry, present: &'a Registry, sessions: &Sessions<'a>) -> Vec<Pair<'a>> {
    let paths = &sessions.snapshot.paths;
    let mut by_folder = HashMap::default();
    for (id, record) in present.in_order() {
        by_folder.entry(paths.canonical(&record.path)).or_insert(id);
    }
    let mut taken = HashSet::default();
    let mut pairs = Vec::new();
    for id in &copy.global.order {
        let older = &copy.workspaces[id];
        let mut path = folder_today(older, sessions);
        let mut successor = by_folder.get(path).copied();
        if let Some(record) = present.workspaces.get(id) {
            // A second dsh may have written back the path from before a relocation.
            let is_stale = successor.is_none()
                && older.path != record.path
                && paths.directory(path).is_some()
                && has_a_session_in(path, older, sessions)
                && !has_a_session_in(paths.canonical(&record.path), record, sessions);
            if !is_stale || !taken.insert(path) {
                path = &record.path;
            }
            successor = Some(id);
        } else if successor.is_some_and(|other| copy.workspaces.contains_key(other))
            || !taken.insert(path)
        {
            continue;
        } else if let Some(successor) = successor {
            path = &present.workspaces[successor].path;
        }
        pairs.push(Pair {
            id,
            older,
            successor,
            path,
        });
    }
    pairs
}

/// Its header decides, since the session may have been moved to another workspace.
fn may_return(id: &SessionId, pair: &Pair, is_owned: bool, sessions: &Sessions) -> bool {
    let cwd = sessions.canonical_cwd(id);
    if cwd == Some(pair.path) {
        return true;
    }
    // One whose folder is missing keeps its place for the relocation to come.
    let is_elsewhere = sessions.get(id).directory.is_ok();
    !is_owned && !is_elsewhere && !is_gone(id, sessions)
}

/// A title that is only the folder's name follows the folder.
fn title<'a>(draft: &Draft, pair: &Pair<'a>) -> &'a str {
    if pair.older.has_own_title() || pair.older.path == pair.path {
        &pair.older.title
    } else {
        draft.default_title(pair.path)
    }
}

fn add(draft: &mut Draft, pair: &Pair, members: Vec<SessionId>) {
    draft.step(Action::CreateWorkspace {
        members: Members::new(pair.id, &members),
        path: pair.path.into(),
    });
    let record = Workspace {
        path: pair.path.into(),
        title: title(draft, pair).into(),
        sessions: members,
        ..pair.older.clone()
    };
    draft.registry.workspaces.insert(pair.id.clone(), record);
}

fn take_over(draft: &mut Draft, pair: &Pair, members: &[SessionId], successor: &Workspace) {
    let id = pair.id;
    if pair.successor != Some(id) {
        let record = Workspace {
            path: successor.path.clone(),
            title: successor.title.clone(),
            sessions: successor.sessions.clone(),
            absorbed: Vec::from_iter(successor.source.clone()),
            ..pair.older.clone()
        };
        draft.registry.workspaces.insert(id.clone(), record);
    }
    if pair.path != successor.path {
        draft.set_path(id, pair.path);
    }
    let title = title(draft, pair);
    if title != successor.title {
        draft.rename(id, title);
    }

    let mut returning = members.to_vec();
    remove_all(&mut returning, &successor.sessions);
    if !returning.is_empty() {
        draft.step(Action::AttachSessions(Members::new(id, &returning)));
    }
    if !keeps_order(&successor.sessions, members) {
        draft.step(Action::RestoreOrder(Some(id.clone())));
    }
    let all = in_order_of(members, &successor.sessions);
    if all != successor.sessions {
        draft.touch(id).sessions = all;
    }
}

/// Drops the records that dsh made anew, now that those of the copy have taken them in.
fn replace_ids(draft: &mut Draft, old_ids: &HashMap<&WorkspaceId, &WorkspaceId>) {
    let Registry {
        workspaces, global, ..
    } = &mut draft.registry;
    let mut replaced = global.order.clone();
    replaced.retain(|id| old_ids.contains_key(id));
    workspaces.retain(|id, _| !old_ids.contains_key(id));
    for id in global.order.iter_mut().chain(&mut global.default_workspace) {
        if let Some(old) = old_ids.get(&*id) {
            *id = (*old).clone();
        }
    }
    if !replaced.is_empty() {
        draft.step(Action::RestoreIds(replaced));
    }
}
