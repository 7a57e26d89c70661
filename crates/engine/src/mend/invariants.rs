//! Makes a registry keep dsh's invariants, changing only what breaks them.

use foldhash::{HashMap, HashSet};
use mend_home::registry::{Field, Operation, Registry, Workspace};

use crate::plan::{Action, Draft};
use crate::sessions::Sessions;
use crate::{About, group_by};

/// Does what dsh does with a pending marker. False, with nothing done, where dsh would refuse.
pub fn recover(draft: &mut Draft) -> bool {
    let global = &mut draft.registry.global;
    let is_ordered = |id| global.order.contains(id) || global.flaws.contains(&Field::Order);
    if global
        .pending
        .as_ref()
        .is_some_and(|pending| is_ordered(&pending.workspace))
    {
        return false;
    }
    if let Some(pending) = global.pending.take() {
        draft.registry.workspaces.shift_remove(&pending.workspace);
        let action = if pending.operation == Operation::Create {
            Action::RollBackCreate
        } else {
            Action::FinishDelete
        };
        draft.step(action, About::new().workspace(&pending.workspace));
    }
    true
}

/// Where it is not known how far the create or delete got, the record stays.
pub fn settle_marker(draft: &mut Draft) {
    if !recover(draft)
        && let Some(pending) = draft.registry.global.pending.take()
    {
        draft.step(
            Action::ClearMarker,
            About::new().workspace(&pending.workspace),
        );
    }
}

pub fn restore(draft: &mut Draft, sessions: &Sessions) {
    let default_titles = default_titles(draft);
    mend_paths(draft, sessions);
    merge_by_path(draft, &default_titles, &HashSet::default());
    mend_order(draft);
    mend_owners(draft, sessions);
}

/// The records whose title is only their folder's name. To be asked before any path changes.
pub fn default_titles(draft: &Draft) -> HashSet<String> {
    let has_default = |record: &Workspace| record.title == draft.default_title(&record.path);
    draft
        .registry
        .workspaces
        .iter()
        .filter(|(_, record)| has_default(record))
        .map(|(id, _)| id.clone())
        .collect()
}

fn mend_paths(draft: &mut Draft, sessions: &Sessions) {
    let paths = &sessions.snapshot.paths;
    let mut new_paths = Vec::new();
    for (path, holders) in group_by(
        draft
            .registry
            .workspaces
            .iter()
            .map(|(id, record)| (paths.canonical(&record.path), (id, record))),
    ) {
        let is_contested = holders.len() > 1;
        for (id, record) in holders {
            let mut cwds = record
                .sessions
                .iter()
                .filter(|_| is_contested)
                .filter_map(|session| sessions.canonical_cwd(session));
            let agreed = cwds.next().filter(|first| {
                mend_home::paths::is_fully_qualified(first) && cwds.all(|cwd| cwd == *first)
            });
            new_paths.extend(
                Some(agreed.unwrap_or(path))
                    .filter(|new| *new != record.path)
                    .map(|new| (id.clone(), new.to_owned())),
            );
        }
    }
    for (id, path) in new_paths {
        draft.set_path(&id, &path);
    }
}

/// Of records with one path, the first in the order survives, unless a later one is `favoured`.
pub fn merge_by_path(
    draft: &mut Draft,
    default_titles: &HashSet<String>,
    favoured: &HashSet<String>,
) {
    let by_path = group_by(
        draft
            .registry
            .in_order()
            .map(|(id, record)| (&record.path, id)),
    )
    .into_values();
    let contested: Vec<Vec<String>> = by_path
        .filter(|ids| ids.len() > 1)
        .map(|ids| ids.into_iter().cloned().collect())
        .collect();
    let mut successors = HashMap::default();
    for mut ids in contested {
        ids.sort_by_key(|id| !favoured.contains(id));
        let table = &mut draft.registry.workspaces;
        let mut seen = HashSet::default();
        let members: Vec<_> = ids
            .iter()
            .flat_map(|id| &table[id].sessions)
            .filter(|session| seen.insert(*session))
            .cloned()
            .collect();
        let title = table[ids
            .iter()
            .find(|id| !default_titles.contains(*id))
            .unwrap_or(&ids[0])]
        .title
        .clone();
        let absorbed: Vec<_> = ids[1..]
            .iter()
            .filter_map(|id| table[id].source.clone())
            .collect();
        let survivor = &mut table[&ids[0]];
        survivor.absorbed.extend(absorbed);
        (survivor.sessions, survivor.title) = (members, title);
        let about = About {
            workspaces: ids.clone(),
            ..About::new().path(&survivor.path)
        };
        draft.step(Action::MergeWorkspaces, about);
        successors.extend(ids[1..].iter().map(|id| (id.clone(), ids[0].clone())));
    }
    let Registry {
        workspaces, global, ..
    } = &mut draft.registry;
    workspaces.retain(|id, _| !successors.contains_key(id));
    global.order.retain(|id| !successors.contains_key(id));
    if let Some(successor) = global
        .default_workspace
        .as_ref()
        .and_then(|id| successors.get(id))
    {
        global.default_workspace = Some(successor.clone());
    }
}

fn mend_order(draft: &mut Draft) {
    let mut seen = HashSet::default();
    for id in std::mem::take(&mut draft.registry.global.order) {
        if !seen.insert(id.clone()) {
            draft.step(Action::DropRepeatFromOrder, About::new().workspace(&id));
        } else if !draft.registry.workspaces.contains_key(&id) {
            draft.step(Action::DropFromOrder, About::new().workspace(&id));
        } else {
            draft.registry.global.order.push(id);
        }
    }
    // Until the bootstrap is through, records outside the order are how it should be.
    let is_outside = |id: &&String| draft.registry.global.initialized && !seen.contains(*id);
    for id in draft
        .registry
        .workspaces
        .keys()
        .filter(is_outside)
        .cloned()
        .collect::<Vec<_>>()
    {
        draft.step(Action::AppendToOrder, About::new().workspace(&id));
        draft.registry.global.order.push(id);
    }
}

/// The holder that the session's header speaks for: by realpath, or else by text.
pub fn rightful_owner<'h>(
    registry: &Registry,
    sessions: &Sessions,
    session: &str,
    holders: &[&'h String],
) -> Option<&'h String> {
    let paths = &sessions.snapshot.paths;
    let cwd = paths.canonical(sessions.header(session)?.cwd()?);
    holders
        .iter()
        .copied()
        .find(|id| paths.canonical(&registry.workspaces[*id].path) == cwd)
}

pub fn mend_owners(draft: &mut Draft, sessions: &Sessions) {
    let listings = || {
        draft
            .registry
            .in_order()
            .flat_map(|(id, record)| record.sessions.iter().map(move |session| (session, id)))
    };
    let mut seen = HashSet::with_capacity_and_hasher(sessions.all().len(), Default::default());
    let repeated: HashSet<_> = listings()
        .map(|(session, _)| session)
        .filter(|session| !seen.insert(*session))
        .collect();
    let choose = |(session, holders): (&String, Vec<&String>)| {
        (
            session.clone(),
            rightful_owner(&draft.registry, sessions, session, &holders)
                .unwrap_or(holders[0])
                .clone(),
        )
    };
    let chosen: Vec<_> = group_by(listings().filter(|(session, _)| repeated.contains(session)))
        .into_iter()
        .map(choose)
        .collect();
    let mut owners: HashMap<_, _> = chosen
        .iter()
        .map(|(session, owner)| (session, Some(owner)))
        .collect();
    for (id, record) in &mut draft.registry.workspaces {
        record.sessions.retain(|session| {
            owners
                .get_mut(session)
                .is_none_or(|owner| owner.take_if(|owner| *owner == id).is_some())
        });
    }
    for (session, owner) in &chosen {
        draft.step(
            Action::KeepOneOwner,
            About::new().workspace(owner).session(session),
        );
    }
}
