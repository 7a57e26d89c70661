//! The archive and the pins: as in the copy, but for the sessions that it does not know.

use foldhash::HashSet;
use mend_home::SessionId;
use mend_home::registry::{Registry, keeps_order};

use super::folders::is_gone;
use crate::mend::lists::{append_missing, in_order_of, remove_all};
use crate::plan::{Action, Draft};
use crate::status::Sessions;

pub fn restore(draft: &mut Draft, copy: &Registry, sessions: &Sessions) {
    let before = draft.registry.global.clone();
    let known = copy.known_sessions();

    // A release that had no such list gave no opinion on it.
    let mut archived = before.archived().to_vec();
    if let Some(older) = &copy.global.archived {
        let wanted = still_of_use(older, &archived, sessions);
        drop_unwanted(&mut archived, &wanted, &known);
        append_missing(&mut archived, &wanted);
    }
    let mut pinned = before.pinned().to_vec();
    if let Some(older) = &copy.global.pinned {
        let wanted = still_of_use(older, &pinned, sessions);
        drop_unwanted(&mut pinned, &wanted, &known);
        pinned = in_order_of(&wanted, &pinned);
    }
    // To archive a session unpins it.
    let newly_archived = without(&archived, before.archived());
    remove_all(&mut pinned, &without(&newly_archived, copy.global.pinned()));

    let newly_pinned = if keeps_order(before.pinned(), &pinned) {
        without(&pinned, before.pinned())
    } else {
        // The step gives their new order.
        pinned.clone()
    };

    tell(draft, Action::ArchiveSessions, newly_archived);
    tell(
        draft,
        Action::UnarchiveSessions,
        without(before.archived(), &archived),
    );
    tell(draft, Action::PinSessions, newly_pinned);
    tell(
        draft,
        Action::UnpinSessions,
        without(before.pinned(), &pinned),
    );
    if archived != before.archived() {
        draft.registry.global.archived = Some(archived);
    }
    if pinned != before.pinned() {
        draft.registry.global.pinned = Some(pinned);
    }
}

fn tell(draft: &mut Draft, step: fn(Vec<SessionId>) -> Action, ids: Vec<SessionId>) {
    if !ids.is_empty() {
        draft.step(step(ids));
    }
}

/// The copy's list, less the sessions that are gone and that the present list has let go too.
fn still_of_use(older: &[SessionId], present: &[SessionId], sessions: &Sessions) -> Vec<SessionId> {
    let mut listed: HashSet<_> = present.iter().collect();
    listed.extend(older.iter().filter(|id| !is_gone(id, sessions)));
    let mut wanted = older.to_vec();
    wanted.retain(|id| listed.remove(id));
    wanted
}

fn drop_unwanted(list: &mut Vec<SessionId>, wanted: &[SessionId], known: &HashSet<&SessionId>) {
    let wanted: HashSet<_> = wanted.iter().collect();
    list.retain(|id| wanted.contains(id) || !known.contains(id));
}

fn without(ids: &[SessionId], except: &[SessionId]) -> Vec<SessionId> {
    let mut ids = ids.to_vec();
    remove_all(&mut ids, except);
    ids
}
