//! Takes from older copies of the registry the parts that it has lost, and no others.

use std::mem;

use foldhash::HashSet;
use mend_home::WorkspaceId;
use mend_home::registry::{Field, Global, Registry, Workspace};

use crate::mend::fields::unowned;
use crate::mend::lists::append_missing;
use crate::plan::{Action, Draft, Remark};
use crate::status::Sessions;
use crate::status::grouping::insert_by_time;

pub(super) fn take_from_backups(draft: &mut Draft, sessions: &Sessions) {
    let mut with_old_members = Vec::new();
    for backup in draft.snapshot.details.backups.declared() {
        let before = draft.registry.clone();
        fill_global(&mut draft.registry.global, &backup.registry.global);
        with_old_members.extend(fill_table(&mut draft.registry, &backup.registry));
        if draft.registry != before {
            draft.step(Action::TakeFromBackup(backup.file.clone()));
            draft.remark(Remark::BackupMayBeOld(backup.file.clone()));
        }
    }

    // A backup may be older than the newest sessions.
    let mut unowned = unowned(&draft.registry, sessions);
    for id in with_old_members {
        let record = &mut draft.registry.workspaces[&id];
        if let Some(newcomers) =
            unowned.swap_remove(sessions.snapshot.paths.canonical(&record.path))
        {
            insert_by_time(&mut record.sessions, &newcomers, sessions);
        }
    }
}

fn fill_global(global: &mut Global, older: &Global) {
    if take_flaw(global, Field::Initialized) {
        global.initialized = older.initialized;
    }
    if take_flaw(global, Field::Order) {
        append_missing(&mut global.order, &older.order);
        if global.default_workspace.is_none() {
            global.default_workspace = older.default_workspace.clone();
        }
    }
    if let Some(archived) = &older.archived
        && (take_flaw(global, Field::Archived) || global.archived.is_none())
    {
        append_missing(global.archived.get_or_insert_default(), archived);
    }
    if let Some(pinned) = &older.pinned
        && (take_flaw(global, Field::Pinned) || global.pinned.is_none())
    {
        append_missing(global.pinned.get_or_insert_default(), pinned);
    }
}

/// Whether the field was flawed. From now on it counts as whole.
fn take_flaw(global: &mut Global, field: Field) -> bool {
    let was_flawed = global.flaws.contains(&field);
    global.flaws.retain(|flaw| *flaw != field);
    was_flawed
}

/// Returns the records whose members came from the backup. One that the order does not name was
/// deleted since, and stays away.
fn fill_table(registry: &mut Registry, backup: &Registry) -> Vec<WorkspaceId> {
    let ordered: HashSet<_> = registry.global.order.iter().collect();
    let mut with_old_members = Vec::new();
    for (id, older) in &backup.workspaces {
        if let Some(record) = registry.workspaces.get_mut(id) {
            if !record.has(Field::Sessions) {
                with_old_members.push(id.clone());
            }
            fill_record(record, older);
        } else if ordered.contains(id) {
            with_old_members.push(id.clone());
            registry.workspaces.insert(id.clone(), older.clone());
        }
    }
    with_old_members
}

pub fn fill_record(record: &mut Workspace, older: &Workspace) {
    for field in mem::take(&mut record.flaws) {
        match field {
            Field::Path => record.path = older.path.clone(),
            Field::Title => record.title = older.title.clone(),
            Field::Sessions => append_missing(&mut record.sessions, &older.sessions),
            Field::CreatedAt => record.created_at = older.created_at.clone(),
            _ => record.updated_at = older.updated_at.clone(),
        }
    }
}
