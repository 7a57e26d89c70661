//! Joins the archive and the pins.

use foldhash::HashSet;
use mend_home::SessionId;
use mend_home::registry::Registry;

use crate::plan::{Action, Draft};

/// A session that has either mark here keeps it.
pub fn join_marks(draft: &mut Draft, theirs: &Registry) {
    let ours = &draft.registry.global;
    let mut marked: HashSet<_> = ours
        .archived()
        .iter()
        .chain(ours.pinned())
        .cloned()
        .collect();
    let archived = mark_the_rest(theirs.global.archived(), &mut marked);
    let pinned = mark_the_rest(theirs.global.pinned(), &mut marked);
    if !archived.is_empty() {
        draft
            .registry
            .global
            .archived
            .get_or_insert_default()
            .extend_from_slice(&archived);
        draft.step(Action::ArchiveSessions(archived));
    }
    if !pinned.is_empty() {
        draft
            .registry
            .global
            .pinned
            .get_or_insert_default()
            .extend_from_slice(&pinned);
        draft.step(Action::PinSessions(pinned));
    }
}

/// Returns those of `ids` that had no mark yet.
fn mark_the_rest(ids: &[SessionId], marked: &mut HashSet<SessionId>) -> Vec<SessionId> {
    let mut new = Vec::new();
    for id in ids {
        if marked.insert(id.clone()) {
            new.push(id.clone());
        }
    }
    new
}
