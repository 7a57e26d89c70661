//! dsh's marker of a create or a delete that is under way.

use mend_home::registry::{Field, Operation, Registry};

use super::Action;

/// The marked record is, or may be, still in the order. dsh refuses to start on that.
pub fn is_undecided(registry: &Registry) -> bool {
    let global = &registry.global;
    global.pending.is_some()
        && (registry.doomed().is_none() || global.flaws.contains(&Field::Order))
}

/// Does what dsh does with the marker. Where it is not known how far dsh got, the record stays.
pub fn settle(registry: &mut Registry) -> Option<Action> {
    let keeps_record = is_undecided(registry);
    let pending = registry.global.pending.take()?;
    if keeps_record {
        return Some(Action::ClearMarker(pending.workspace));
    }
    registry.workspaces.shift_remove(&pending.workspace);
    Some(match pending.operation {
        Operation::Create => Action::RollBackCreate(pending.workspace),
        Operation::Delete => Action::FinishDelete(pending.workspace),
    })
}
