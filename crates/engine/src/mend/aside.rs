//! Takes sessions out of the root without deleting them, and remembers where they stood.

use foldhash::HashMap;
use mend_home::change::Move;
use mend_home::layout::{Place, Root};
use mend_home::log::{Defect, Head, Log, Reading};
use mend_home::registry::Registry;
use mend_home::release::NEWEST;
use mend_home::store::{AsideNote, Seat};
use mend_home::tree::Folder;
use mend_home::{Snapshot, time};

use super::copies::Choice;
use crate::plan::{Action, AsideReason, Draft};

/// Where `place` goes when it is taken out in this change. Each change has a session root of its
/// own under `root`, so the path that it had is kept.
pub fn place_in(draft: &Draft, root: Root, place: &Place) -> Place {
    let origin = if place.root.is_other_home() {
        "-merged"
    } else {
        ""
    };
    let path = place.path.strip_prefix(".mend/").unwrap_or(&place.path);
    Place::new(
        root,
        format!("{}{origin}/{path}", draft.snapshot.store.next_id),
    )
}

/// Sets aside one log of `folder`, or else all of it.
pub fn set_aside(draft: &mut Draft, folder: &Folder, log: Option<&Log>, reason: AsideReason) {
    let place = log.map_or_else(|| folder.place(), |log| folder.place_of(log));
    if folder.root == Root::SetAside {
        // It stays behind when its folder leaves.
        return draft.push_move(Move::new(place.clone(), place));
    }
    let action = if folder.root.is_other_home() {
        Action::CopyAside(reason)
    } else {
        Action::SetAside(reason)
    };
    draft.step(action, draft.at(&place).session(&folder.session_id()));
    let note = AsideNote {
        place: place_in(draft, Root::SetAside, &folder.place()).path,
        session: folder.session_id().into(),
        reason: <&str>::from(reason).into(),
        time: time::to_iso(draft.context.now),
        seat: None,
    };
    draft.notes.push(note);
    draft.push_move(Move::new(
        place.clone(),
        place_in(draft, Root::SetAside, &place),
    ));
}

/// Sets aside the logs of `folder` that its session does not keep. With `is_carrier` the folder itself goes home.
pub fn clear(draft: &mut Draft, folder: &Folder, choice: Option<&Choice>, is_carrier: bool) {
    let kept = choice.map(Choice::kept).unwrap_or_default();
    let others = folder
        .logs
        .iter()
        .filter(|log| !kept.iter().any(|(_, kept)| std::ptr::eq(*kept, *log)));
    let may_have_riders = !folder.is_flat_file && (is_carrier || choice.is_none());
    let (riders, leaving): (Vec<_>, Vec<_>) =
        others.partition(|log| may_have_riders && rides_along(log, draft));
    let reason = |log: &Log| {
        choice
            .and_then(|choice| choice.why_not(log))
            .unwrap_or_else(|| flaw(log))
    };
    // Of the other home, only a conversation that we would otherwise not have is worth a copy.
    let is_news = |log: &&Log| {
        reason(log) == AsideReason::Diverged && !is_set_aside(draft.snapshot, folder, log)
    };
    match (folder.root, leaving.first()) {
        _ if is_carrier || !riders.is_empty() => leaving
            .iter()
            .for_each(|log| set_aside(draft, folder, Some(log), reason(log))),
        (Root::SetAside, _) | (_, None) => {}
        (Root::OtherSessions, _) if !leaving.iter().any(is_news) => {}
        (_, Some(newest)) => set_aside(draft, folder, None, reason(newest)),
    }
}

/// Whether an earlier change has set aside all that this log holds.
fn is_set_aside(snapshot: &Snapshot, folder: &Folder, log: &Log) -> bool {
    let body = |folder: &Folder, log: &Log| snapshot.details.bodies.get(&folder.place_of(log));
    let copies = snapshot
        .set_aside
        .folders
        .iter()
        .filter(|copy| copy.session_id() == folder.session_id());
    let mut bodies = copies.flat_map(|copy| copy.logs.iter().filter_map(|log| body(copy, log)));
    body(folder, log).is_some_and(|own| bodies.any(|other| other.lines.starts_with(&own.lines)))
}

/// A log that we cannot judge and that does not stop dsh goes wherever its folder goes.
pub fn rides_along(log: &Log, draft: &Draft) -> bool {
    let release = draft.context.release;
    let is_passed_over =
        !release.knows_generations() || matches!(log.reading(release), Reading::Skipped(_));
    let is_beyond_us =
        log.name.generation > NEWEST.log_format && is_passed_over && log.usable_header().is_none();
    log.name.compression == draft.snapshot.layout.compression
        && (is_beyond_us || matches!(log.head, Head::Oversized | Head::Unreadable(_)))
}

/// Why a log cannot serve as a copy of the session whose folder it is in.
pub fn flaw(log: &Log) -> AsideReason {
    match log.reading(NEWEST) {
        Reading::Listed(_) => AsideReason::OtherSession,
        Reading::Throws(Defect::RetiredKey) => AsideReason::RetiredHeader,
        Reading::Throws(Defect::NotAFile) => AsideReason::NotAFile,
        Reading::Throws(Defect::Unnameable) | Reading::Skipped(Defect::Unnameable) => {
            AsideReason::Unnameable
        }
        _ => AsideReason::Damaged,
    }
}

/// dsh drops a member whose log is gone, so the notes are the only record of its place.
pub fn note_seats(notes: &mut [AsideNote], registry: &Registry) {
    let mut seats: HashMap<_, Option<Seat>> = notes
        .iter()
        .map(|note| (note.session.clone(), None))
        .collect();
    for (id, record) in registry.workspaces.iter().filter(|_| !notes.is_empty()) {
        for (index, session) in record.sessions.iter().enumerate() {
            let Some(seat) = seats.get_mut(session) else {
                continue;
            };
            let neighbour = |index: Option<usize>| record.sessions.get(index?).cloned();
            *seat = Some(Seat {
                workspace: id.clone(),
                index,
                previous: neighbour(index.checked_sub(1)),
                next: neighbour(Some(index + 1)),
            });
        }
    }
    notes
        .iter_mut()
        .for_each(|note| note.seat = seats[&note.session].clone());
}
