//! Version 1 to 2. A bare bump of the number would make dsh bootstrap, which sorts every list anew.

use foldhash::HashMap;
use mend_home::Snapshot;
use mend_home::registry::{Field, Global, Unit};

use super::seed;
use crate::Reason;
use crate::mend::refill::append_missing;
use crate::plan::{Action, Context, Draft, Plan, Refusal};
use crate::sessions::Sessions;

pub fn plan(snapshot: &Snapshot, context: Context) -> Result<Plan, Refusal> {
    let mut draft = Draft::open(snapshot, context)?;
    let global = &mut draft.registry.global;
    if draft.registry.unit == Unit::Version1 {
        upgrade(&mut draft);
        let reason = if draft.registry.global.initialized {
            Reason::Ungrouped
        } else {
            Reason::NotSeeded
        };
        seed::tell_ungrouped(&mut draft, &Sessions::of(snapshot, context.release), reason);
    } else if global.archived.is_none() && *global != Global::default() {
        global.archived = Some(Vec::new());
        draft.step(Action::AddArchiveList, draft.in_registry());
    }
    draft.finish()
}

pub(super) fn upgrade(draft: &mut Draft) {
    let mut newest_first = seed::newest_first(&draft.registry, &HashMap::default());
    let global = &mut draft.registry.global;
    // Giving the marker's record a place would turn an interrupted change into a fatal one.
    newest_first.retain(|id| {
        global
            .pending
            .as_ref()
            .is_none_or(|pending| pending.workspace != *id)
    });
    append_missing(&mut global.order, &newest_first);
    global.initialized |= !newest_first.is_empty();
    global.archived.get_or_insert_default();
    global
        .flaws
        .retain(|field| !matches!(field, Field::Initialized | Field::Order));
    draft.registry.unit = Unit::Current;
    draft.step(Action::Migrate, draft.in_registry());
}
