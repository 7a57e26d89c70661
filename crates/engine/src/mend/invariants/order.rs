//! The order names every record, once, and nothing else.

use foldhash::HashSet;

use crate::plan::{Action, Draft};

pub(super) fn mend_order(draft: &mut Draft) {
    let Draft {
        registry, steps, ..
    } = draft;
    let mut seen = HashSet::default();
    for id in std::mem::take(&mut registry.global.order) {
        if !seen.insert(id.clone()) {
            steps.push(Action::DropRepeatFromOrder(id));
        } else if !registry.workspaces.contains_key(&id) {
            steps.push(Action::DropFromOrder(id));
        } else {
            registry.global.order.push(id);
        }
    }
    // Until the bootstrap is through, records outside the order are how it should be.
    if !registry.global.initialized {
        return;
    }
    for id in registry.workspaces.keys() {
        if !seen.contains(id) {
            steps.push(Action::AppendToOrder(id.clone()));
            registry.global.order.push(id.clone());
        }
    }
}
