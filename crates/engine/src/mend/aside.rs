//! Takes sessions out of the root without deleting them, and remembers where they stood.

use foldhash::HashMap;
use mend_home::change::Move;
use mend_home::layout::{Place, Root};
use mend_home::log::{Defect, Log, Reading};
use mend_home::registry::Registry;
use mend_home::release::NEWEST;
use mend_home::store::{AsideNote, Seat};
use mend_home::time;
use mend_home::tree::Folder;

use crate::plan::{Action, AsideReason, Draft};

/// Where `place` goes when it is taken out in this change. Each change has a session root of its
/// own under `root`, so the path that it had is kept.
pub fn place_in(draft: &Draft, root: Root, place: &Place) -> Place {
    let origin = if place.root.is_other_home() { "-merged" } else { "" };
    let path = place.path.strip_prefix(".mend/").unwrap_or(&place.path);
    Place::new(root, format!("{}{origin}/{path}", draft.snapshot.store.next_id))
}

/// Sets aside one log of `folder`, or else all of it.
pub fn set_aside(draft: &mut Draft, folder: &Folder, log: Option<&Log>, reason: AsideReason) {
    let place = log.map_or_else(|| folder.place(), |log| folder.place_of(log));
    if folder.root == Root::SetAside {
        // It stays behind when its folder leaves.
        return draft.push_move(Move::new(place.clone(), place));
    }
    draft.step(Action::SetAside(reason), draft.at(&place).session(&folder.session_id()));
    let note = AsideNote {
        place: place_in(draft, Root::SetAside, &folder.place()).path,
        session: folder.session_id().into(),
        reason: <&str>::from(reason).into(),
        time: time::to_iso(draft.context.now),
        seat: None,
    };
    draft.notes.push(note);
    draft.push_move(Move::new(place.clone(), place_in(draft, Root::SetAside, &place)));
}

/// Why a log cannot serve as a copy of the session whose folder it is in.
pub fn flaw(log: &Log) -> AsideReason {
    match log.reading(NEWEST) {
        Reading::Listed(_) => AsideReason::OtherSession,
        Reading::Throws(Defect::RetiredKey) => AsideReason::RetiredHeader,
        Reading::Throws(Defect::NotAFile) => AsideReason::NotAFile,
        Reading::Throws(Defect::Unnameable) | Reading::Skipped(Defect::Unnameable) => AsideReason::Unnameable,
        _ => AsideReason::Damaged,
    }
}

/// dsh drops a member whose log is gone, so the notes are the only record of its place.
pub fn note_seats(notes: &mut [AsideNote], registry: &Registry) {
    let mut seats: HashMap<_, Option<Seat>> = notes.iter().map(|note| (note.session.clone(), None)).collect();
    for (id, record) in registry.workspaces.iter().filter(|_| !notes.is_empty()) {
        for (index, session) in record.sessions.iter().enumerate() {
            let Some(seat) = seats.get_mut(session) else { continue };
            let neighbour = |index: Option<usize>| record.sessions.get(index?).cloned();
            *seat = Some(Seat {
                workspace: id.clone(),
                index,
                previous: neighbour(index.checked_sub(1)),
                next: neighbour(Some(index + 1)),
            });
        }
    }
    notes.iter_mut().for_each(|note| note.seat = seats[&note.session].clone());
}
