//! The other home's registry, as far as it can be believed.

use mend_home::registry::{FileFault, Registry, Unit};
use mend_home::{SessionId, Snapshot};

use crate::mend::{fields, invariants, registry_file};
use crate::plan::{Context, Draft, Refusal, obstacles};
use crate::status::Sessions;

/// Mended in memory, as far as its records go.
pub fn mended(other: &Snapshot, context: Context) -> Result<Registry, Refusal> {
    let Some(registry) = usable(other) else {
        return Err(Refusal::OtherBlocked(obstacles(other, context.release)));
    };
    let mut draft = Draft::on(other, context, registry.clone());
    let sessions = Sessions::of(other, context.release);
    registry_file::mend(&mut draft);
    fields::derive_records(&mut draft, &sessions);
    fields::derive_global(&mut draft);
    invariants::mend_owners(&mut draft, &sessions);
    Ok(draft.registry)
}

fn usable(other: &Snapshot) -> Option<&Registry> {
    let file = &other.registry;
    let registry = file.best()?;
    let is_garbled = file.faults().contains(&FileFault::UnknownEncoding);
    // With no sessions and no records to be had, it was probably never a home or a registry.
    let is_foreign = other.tree.folders.is_empty()
        && registry.workspaces.is_empty()
        && (registry.unit != Unit::Current || file.salvage().is_some());
    if registry.unit.is_too_new() || is_garbled || is_foreign {
        return None;
    }
    Some(registry)
}

/// What their registry says of an id counts only if we have that very session: its log, with the same date.
pub fn forget_strangers(theirs: &mut Registry, other: &Snapshot, sessions: &Sessions) {
    let their_sessions = Sessions::of(other, sessions.release);
    let is_known = |id: &SessionId| match (their_sessions.header(id), sessions.header(id)) {
        (Some(their), Some(own)) => their.created_at == own.created_at,
        _ => sessions.has_log(id),
    };
    for record in theirs.workspaces.values_mut() {
        record.sessions.retain(is_known);
    }
    for list in [&mut theirs.global.archived, &mut theirs.global.pinned]
        .into_iter()
        .flatten()
    {
        list.retain(is_known);
    }
}
