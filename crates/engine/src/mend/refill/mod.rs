//! Fills the gaps in a registry that lost part of its content: from a backup, then from headers.

mod backups;

pub use backups::fill_record;
use mend_home::registry::{Field, Registry};
use mend_home::{WorkspaceId, time};

use super::fields;
use super::lists::append_missing;
use crate::plan::{Draft, Remark};
use crate::status::Sessions;
use crate::status::grouping::groups;

pub fn refill(draft: &mut Draft, sessions: &Sessions) {
    let had_order = has_order(&draft.registry);
    backups::take_from_backups(draft, sessions);
    tell_lost_lists(draft);

    // A record that is dropped keeps its place in the order, in case its sessions bring it back.
    let order = draft.registry.global.order.clone();
    fields::derive_records(draft, sessions);
    let lost: Vec<_> = order
        .iter()
        .filter(|id| !draft.registry.workspaces.contains_key(*id))
        .cloned()
        .collect();
    draft.registry.global.order = order;

    if !has_order(&draft.registry) {
        draft.remark(Remark::WorkspacesLost { count: None });
    } else if !lost.is_empty() {
        draft.remark(Remark::WorkspacesLost {
            count: Some(lost.len()),
        });
    }
    if !had_order || !lost.is_empty() {
        regroup(draft, sessions, &lost);
    }
    // With no record left, the bootstrap is the best that can happen.
    if draft.registry.workspaces.is_empty() && !lost.is_empty() {
        draft.registry.global.initialized = false;
    }
    draft.complete_global();
}

fn has_order(registry: &Registry) -> bool {
    !registry.global.flaws.contains(&Field::Order)
}

fn tell_lost_lists(draft: &mut Draft) {
    let Registry {
        global, workspaces, ..
    } = &draft.registry;
    let mut lost = vec![Field::Order, Field::Archived, Field::Pinned];
    lost.retain(|field| global.flaws.contains(field));
    if global.archived.is_none() {
        lost.push(Field::Archived);
    }
    // A whole `global` without pins is one that an earlier release wrote.
    let is_cut_in_global =
        global.archived.is_none() || !global.flaws.is_empty() || workspaces.is_empty();
    if global.pinned.is_none() && is_cut_in_global && draft.context.release.knows_pins {
        lost.push(Field::Pinned);
    }
    if !lost.is_empty() {
        draft.remark(Remark::FieldsLost {
            workspace: None,
            fields: lost,
        });
    }
}

/// Makes a workspace for each folder whose sessions have none.
fn regroup(draft: &mut Draft, sessions: &Sessions, lost: &[WorkspaceId]) {
    let paths = &sessions.snapshot.paths;
    let taken = fields::taken_folders(&draft.registry, paths);
    let mut unowned = fields::unowned(&draft.registry, sessions);
    unowned.retain(|folder, _| !taken.contains(folder));
    let groups = groups(unowned.into_values().flatten(), paths);

    let mut new_ids = Vec::new();
    for group in &groups {
        let id = match lost {
            // With one id left over and one folder, the two belong together.
            [only] if groups.len() == 1 => only.clone(),
            _ => (draft.context.new_id)(),
        };
        let created_at = group.newest().min(time::LAST_DATE);
        draft.create_as(&id, group.path, group.ids().cloned().collect(), created_at);
        new_ids.push(id);
    }
    let Registry {
        global, workspaces, ..
    } = &mut draft.registry;
    global.order.retain(|id| workspaces.contains_key(id));
    append_missing(&mut global.order, &new_ids);
}
