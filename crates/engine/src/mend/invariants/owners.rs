//! No session is listed twice.

use foldhash::HashSet;
use mend_home::registry::Registry;
use mend_home::{SessionId, WorkspaceId};

use crate::collections::{OrderedMap, group_by};
use crate::plan::{Action, Draft};
use crate::status::Sessions;
use crate::status::grouping::rightful_owner;

/// A session stays in the record that its header speaks for, or else in the first in the order.
pub fn mend_owners(draft: &mut Draft, sessions: &Sessions) {
    let mut owners = OrderedMap::default();
    for (session, holders) in listed_twice(&draft.registry) {
        let owner =
            rightful_owner(&draft.registry, sessions, session, &holders).unwrap_or(holders[0]);
        owners.insert(session.clone(), owner.clone());
    }

    let mut kept = HashSet::default();
    for (id, record) in &mut draft.registry.workspaces {
        record.sessions.retain(|session| match owners.get(session) {
            Some(owner) => owner == id && kept.insert(session.clone()),
            None => true,
        });
    }
    for (session, workspace) in owners {
        draft.step(Action::KeepOneOwner { workspace, session });
    }
}

/// With the records that list each, in their order.
fn listed_twice(registry: &Registry) -> OrderedMap<&SessionId, Vec<&WorkspaceId>> {
    let mut listings = Vec::new();
    for (id, record) in registry.in_order() {
        listings.extend(record.sessions.iter().map(|session| (session, id)));
    }
    let mut seen = HashSet::with_capacity_and_hasher(listings.len(), Default::default());
    let mut repeated = HashSet::default();
    for (session, _) in &listings {
        if !seen.insert(*session) {
            repeated.insert(*session);
        }
    }
    listings.retain(|(session, _)| repeated.contains(session));
    group_by(listings)
}
