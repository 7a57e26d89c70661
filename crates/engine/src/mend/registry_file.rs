//! Mends what is wrong with a registry before its records are looked at.

use foldhash::HashMap;
use mend_home::registry::{Field, FileFault, Unit};

use super::lists;
use crate::plan::{Action, Draft};

/// Its spelling, its unit, its marker and its version. The draft has the content as it was meant.
pub fn mend(draft: &mut Draft) {
    let file = &draft.snapshot.registry;
    for fault in file.faults() {
        draft.rewrites_registry = true;
        draft.step(match fault {
            FileFault::ByteOrderMark(_) | FileFault::NamedEncoding => Action::ConvertEncoding,
            _ if file.salvage().is_some() => Action::SalvageRegistry,
            _ => Action::MakeStrictJson,
        });
    }
    if let Unit::Invalid(_) = draft.registry.unit {
        draft.registry.unit = Unit::Current;
        draft.step(Action::RestoreUnit);
    }
    if draft.registry.table_flaw.is_some() {
        draft.step(Action::RestoreTable);
    }
    draft.settle_marker();
    if draft.registry.unit == Unit::Version1 {
        upgrade(draft);
    }
}

/// Version 1 to 2. A bare bump of the number would make dsh bootstrap, which sorts every list anew.
pub fn upgrade(draft: &mut Draft) {
    let mut newest_first = lists::newest_first(&draft.registry, &HashMap::default());
    let global = &mut draft.registry.global;
    // Giving the marker's record a place would turn an interrupted change into a fatal one.
    if let Some(pending) = &global.pending {
        newest_first.retain(|id| *id != pending.workspace);
    }
    lists::append_missing(&mut global.order, &newest_first);
    global.initialized |= !newest_first.is_empty();
    global.archived.get_or_insert_default();
    global
        .flaws
        .retain(|field| !matches!(field, Field::Initialized | Field::Order));
    draft.registry.unit = Unit::Current;
    draft.step(Action::Migrate);
}
