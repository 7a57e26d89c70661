//! Fills the gaps in a registry that lost part of its content: from a backup, then from headers.

use foldhash::HashSet;
use mend_home::registry::{Field, Registry, Workspace};

use super::fields::{self, unowned};
use super::grouping::{groups, insert_by_time};
use crate::About;
use crate::plan::{Action, Draft, Remark};
use crate::sessions::Sessions;

pub fn refill(draft: &mut Draft, sessions: &Sessions) {
    let had_order = !draft.registry.global.flaws.contains(&Field::Order);
    let mut borrowed = Vec::new();
    for (file, backup) in &draft.snapshot.details.backups {
        let before = draft.registry.clone();
        take_from(&mut draft.registry, backup, &mut borrowed);
        if draft.registry != before {
            draft.step(Action::TakeFromBackup, About::new().file(file));
            draft.remark(Remark::BackupMayBeOld, About::new().file(file));
        }
    }
    // A backup may be older than the newest sessions.
    let mut loose = unowned(&draft.registry, sessions);
    for id in borrowed {
        let record = &mut draft.registry.workspaces[&id];
        let newcomers = loose
            .swap_remove(sessions.snapshot.paths.canonical(&record.path))
            .unwrap_or_default();
        insert_by_time(&mut record.sessions, &newcomers, sessions);
    }

    tell_losses(draft);
    let order = draft.registry.global.order.clone();
    fields::derive_records(draft, sessions);
    let has_order = !draft.registry.global.flaws.contains(&Field::Order);
    let lost: Vec<_> = order
        .iter()
        .filter(|id| !draft.registry.workspaces.contains_key(*id))
        .cloned()
        .collect();
    draft.registry.global.order = order;
    if !has_order || !lost.is_empty() {
        draft.remark(
            Remark::WorkspacesLost(has_order.then_some(lost.len())),
            draft.in_registry(),
        );
    }
    if !had_order || !lost.is_empty() {
        regroup(draft, sessions, &lost);
    }
    // With no record left, the bootstrap is the best that can happen.
    draft.registry.global.initialized &= !draft.registry.workspaces.is_empty() || lost.is_empty();
    draft.complete_global();
}

/// `borrowed` gets the records whose members came from the backup.
fn take_from(registry: &mut Registry, backup: &Registry, borrowed: &mut Vec<String>) {
    let global = &mut registry.global;
    let mut flaws = std::mem::take(&mut global.flaws);
    let mut was_flawed = |field| {
        flaws
            .iter()
            .position(|flaw| *flaw == field)
            .map(|index| flaws.remove(index))
            .is_some()
    };
    if was_flawed(Field::Initialized) {
        global.initialized = backup.global.initialized;
    }
    if was_flawed(Field::Order) {
        append_missing(&mut global.order, &backup.global.order);
        global.default_workspace = global
            .default_workspace
            .take()
            .or(backup.global.default_workspace.clone());
    }
    let lists = [
        (
            Field::Archived,
            &mut global.archived,
            &backup.global.archived,
        ),
        (Field::Pinned, &mut global.pinned, &backup.global.pinned),
    ];
    for (field, list, older) in lists {
        if let Some(older) = older
            .as_ref()
            .filter(|_| was_flawed(field) || list.is_none())
        {
            append_missing(list.get_or_insert_default(), older);
        }
    }
    global.flaws = flaws;

    let ordered: HashSet<_> = global.order.iter().collect();
    for (id, older) in &backup.workspaces {
        match registry.workspaces.get_mut(id) {
            Some(record) => {
                borrowed.extend((!record.has(Field::Sessions)).then(|| id.clone()));
                fill(record, older);
            }
            None if ordered.contains(id) => {
                borrowed.push(id.clone());
                registry.workspaces.insert(id.clone(), older.clone());
            }
            None => {}
        }
    }
}

fn fill(record: &mut Workspace, older: &Workspace) {
    for field in std::mem::take(&mut record.flaws) {
        match field {
            Field::Path => record.path = older.path.clone(),
            Field::Title => record.title = older.title.clone(),
            Field::Sessions => append_missing(&mut record.sessions, &older.sessions),
            Field::CreatedAt => record.created_at = older.created_at.clone(),
            _ => record.updated_at = older.updated_at.clone(),
        }
    }
}

pub fn append_missing(list: &mut Vec<String>, more: &[String]) {
    let mut known: HashSet<_> = list.iter().collect();
    let missing: Vec<_> = more.iter().filter(|id| known.insert(id)).cloned().collect();
    list.extend(missing);
}

fn tell_losses(draft: &mut Draft) {
    let Registry {
        global, workspaces, ..
    } = &draft.registry;
    let is_cut_in_global =
        global.archived.is_none() || !global.flaws.is_empty() || workspaces.is_empty();
    let mut of_global: Vec<_> = [Field::Order, Field::Archived, Field::Pinned]
        .into_iter()
        .filter(|field| global.flaws.contains(field))
        .collect();
    of_global.extend((global.archived.is_none() && is_cut_in_global).then_some(Field::Archived));
    of_global.extend(
        (global.pinned.is_none() && is_cut_in_global && draft.context.release.knows_pins)
            .then_some(Field::Pinned),
    );
    if !of_global.is_empty() {
        draft.remark(Remark::FieldsLost(of_global), draft.in_registry());
    }
}

/// Makes a workspace for each folder whose sessions have none.
fn regroup(draft: &mut Draft, sessions: &Sessions, lost: &[String]) {
    let paths = &sessions.snapshot.paths;
    let taken: HashSet<_> = draft
        .registry
        .workspaces
        .values()
        .map(|record| paths.canonical(&record.path))
        .collect();
    let loose = unowned(&draft.registry, sessions)
        .into_iter()
        .filter(|(path, _)| !taken.contains(path));
    let groups = groups(
        loose
            .flat_map(|(_, headers)| headers)
            .collect::<Vec<_>>()
            .into_iter(),
        paths,
    );
    let mut new_ids = Vec::new();
    for group in &groups {
        let date = group.newest().min(mend_home::time::LAST_DATE);
        // With one id left over and one folder, the two belong together.
        let id = if let ([only], 1) = (lost, groups.len()) {
            only.clone()
        } else {
            (draft.context.new_id)()
        };
        draft.create_as(&id, group.path, group.ids().cloned().collect(), date);
        new_ids.push(id);
    }
    let Registry {
        global, workspaces, ..
    } = &mut draft.registry;
    global.order.retain(|id| workspaces.contains_key(id));
    append_missing(&mut global.order, &new_ids);
}
