//! The other home's registry, as far as it can be believed.

use mend_home::registry::{FileFault, Registry, Unit};
use mend_home::{SessionId, Snapshot};

use crate::mend::{fields, invariants, registry_file};
use crate::plan::{Context, Draft, Refusal, obstacles};
use crate::status::Sessions;

/// Mended in memory, as far as its records go.
pub fn mended(sessions: &Sessions, context: Context) -> Result<Registry, Refusal> {
    let other = sessions.snapshot;
    let Some(registry) = usable(other) else {
        return Err(Refusal::OtherBlocked(obstacles(other, context.release)));
    };
    let mut draft = Draft::on(other, context, registry.clone());

    registry_file::mend(&mut draft);
    fields::derive_records(&mut draft, sessions);
    fields::derive_global(&mut draft);
    invariants::mend_owners(&mut draft, sessions);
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

/// We have that very session: a log with its id and, as far as can be told, its date.
pub fn is_same_session(id: &SessionId, theirs: &Sessions, ours: &Sessions) -> bool {
    match (theirs.header(id), ours.header(id)) {
        (Some(their), Some(own)) => their.created_at == own.created_at,
        _ => ours.has_log(id),
    }
}

/// What their registry says of any other id does not count.
pub fn forget_strangers(theirs: &mut Registry, is_known: impl Fn(&SessionId) -> bool + Copy) {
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
