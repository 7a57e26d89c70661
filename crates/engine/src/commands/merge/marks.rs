//! Merges the archive and the pins. A session has one mark at most.

use foldhash::HashMap;
use mend_home::SessionId;
use mend_home::registry::{Global, Registry};
use mend_home::store::{Agreed, Mark};

use super::base::Base;
use super::three_way::{self, Changed};
use crate::mend::lists;
use crate::plan::{Action, Draft, Remark};
use crate::status::Sessions;

/// The sessions that lose and that gain one kind of mark.
#[derive(Default)]
struct Edits {
    lose: Vec<SessionId>,
    gain: Vec<SessionId>,
}

pub fn merge_marks(
    draft: &mut Draft,
    theirs: &Registry,
    their_sessions: &Sessions,
    sessions: &Sessions,
    base: &mut Base,
) {
    let (our_marks, their_marks) = (marks(&draft.registry.global), marks(&theirs.global));
    let (mut archive, mut pins, mut conflicts) = (Edits::default(), Edits::default(), Vec::new());
    for id in concerned(&draft.registry.global, &theirs.global, base) {
        let (own, their) = (our_marks.get(&id).copied(), their_marks.get(&id).copied());
        let mut unremembered = Agreed::default();
        let agreed = base
            .agreed
            .sessions
            .get_mut(&id)
            .map_or(&mut unremembered, |session| &mut session.mark);
        // A mark is not taken back by a home that lacks the session, or whose dsh has no such list.
        let could_have_it = their_sessions.has_log(&id) && has_list(&theirs.global, agreed.value);
        if !sessions.has_log(&id) || (their.is_none() && !could_have_it) {
            continue;
        }
        match three_way::compare(agreed, &own, &their, base.trust) {
            Changed::Nowhere | Changed::Here => {}
            Changed::Both => conflicts.push(id),
            Changed::There => {
                archive.note(Mark::Archived, &id, own, their);
                pins.note(Mark::Pinned, &id, own, their);
            }
        }
    }
    let global = &mut draft.registry.global;
    archive.apply(
        &mut global.archived,
        &mut draft.steps,
        Action::UnarchiveSessions,
        Action::ArchiveSessions,
    );
    pins.apply(
        &mut global.pinned,
        &mut draft.steps,
        Action::UnpinSessions,
        Action::PinSessions,
    );
    if !conflicts.is_empty() {
        draft.remark(Remark::MarkConflict(conflicts));
    }
}

/// An id in both lists counts as archived.
fn marks(global: &Global) -> HashMap<SessionId, Mark> {
    let pinned = global.pinned().iter().map(|id| (id.clone(), Mark::Pinned));
    let archived = global
        .archived()
        .iter()
        .map(|id| (id.clone(), Mark::Archived));
    pinned.chain(archived).collect()
}

/// Every session that has a mark or had one, theirs first and in their order.
fn concerned(ours: &Global, theirs: &Global, base: &Base) -> Vec<SessionId> {
    let once_marked = base
        .agreed
        .sessions
        .iter()
        .filter(|(_, session)| session.mark.value.is_some());
    let once_marked: Vec<_> = once_marked.map(|(id, _)| id.clone()).collect();
    let mut ids = Vec::new();
    for list in [
        theirs.archived(),
        theirs.pinned(),
        ours.archived(),
        ours.pinned(),
        &once_marked,
    ] {
        lists::append_missing(&mut ids, list);
    }
    ids
}

fn has_list(global: &Global, mark: Option<Mark>) -> bool {
    match mark {
        Some(Mark::Archived) => global.archived.is_some(),
        Some(Mark::Pinned) => global.pinned.is_some(),
        None => true,
    }
}

impl Edits {
    fn note(&mut self, kind: Mark, id: &SessionId, old: Option<Mark>, new: Option<Mark>) {
        if old == Some(kind) {
            self.lose.push(id.clone());
        } else if new == Some(kind) {
            self.gain.push(id.clone());
        }
    }

    fn apply(
        self,
        list: &mut Option<Vec<SessionId>>,
        steps: &mut Vec<Action>,
        losing: fn(Vec<SessionId>) -> Action,
        gaining: fn(Vec<SessionId>) -> Action,
    ) {
        if !self.lose.is_empty() {
            lists::remove_all(list.get_or_insert_default(), &self.lose);
            steps.push(losing(self.lose));
        }
        if !self.gain.is_empty() {
            lists::append_missing(list.get_or_insert_default(), &self.gain);
            steps.push(gaining(self.gain));
        }
    }
}
