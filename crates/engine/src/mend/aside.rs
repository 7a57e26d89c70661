//! Takes sessions out of the root without deleting them, and notes why.

use std::ptr;

use mend_home::change::Move;
use mend_home::layout::{Place, Root};
use mend_home::log::{Defect, Log, Reading};
use mend_home::release::NEWEST;
use mend_home::store::AsideNote;
use mend_home::tree::Folder;
use mend_home::{Snapshot, time};

use super::copies::Choice;
use crate::plan::{Action, AsideReason, Draft, Remark};
use crate::status::LogStatus;

/// Where `place` goes when it is taken out in this change. Each change has a session root of its
/// own under `root`, so the path that it had is kept.
pub fn place_in(draft: &Draft, root: Root, place: &Place) -> Place {
    let change = draft.snapshot.store.next_id;
    let origin = if place.root.is_other_home() {
        "-merged"
    } else {
        ""
    };
    let path = place.path.strip_prefix(".mend/").unwrap_or(&place.path);
    Place::new(root, format!("{change}{origin}/{path}"))
}

pub fn set_folder_aside(draft: &mut Draft, folder: &Folder, reason: AsideReason) {
    set_aside(draft, folder, folder.place(), reason);
}

pub fn set_log_aside(draft: &mut Draft, folder: &Folder, log: &Log, reason: AsideReason) {
    set_aside(draft, folder, folder.place_of(log), reason);
}

/// `place` is `folder` itself, or one of its logs.
fn set_aside(draft: &mut Draft, folder: &Folder, place: Place, reason: AsideReason) {
    if folder.root == Root::SetAside {
        // It stays behind when its folder leaves.
        draft.push_move(Move::new(place.clone(), place));
        return;
    }
    let from = draft.session_file(&folder.session_id(), &place);
    if folder.root.is_other_home() {
        draft.step(Action::CopyAside { from, reason });
    } else {
        draft.step(Action::SetAside { from, reason });
    }
    tell_unreadable(draft, folder, &place, reason);
    let (new_folder, destination) = new_places(draft, folder, &place);
    draft.notes.push(AsideNote {
        place: new_folder.path,
        session: folder.session_id(),
        reason: <&str>::from(reason).into(),
        time: time::to_iso(draft.context.now),
        ..AsideNote::default()
    });
    draft.push_move(Move::new(place, destination));
}

/// Those of `folder` and of `place`. A spare copy gets a folder of its own and the name of a log, so that it can be restored.
fn new_places(draft: &Draft, folder: &Folder, place: &Place) -> (Place, Place) {
    if folder.spare.is_none() {
        return (
            place_in(draft, Root::SetAside, &folder.place()),
            place_in(draft, Root::SetAside, place),
        );
    }
    let project = folder.project.split('/').next().unwrap_or_default();
    let own = Place::new(folder.root, project).join(&format!("copy-{}", draft.notes.len() + 1));
    let new_folder = place_in(draft, Root::SetAside, &own);
    let log = new_folder.join(&folder.logs[0].name.to_string());
    (new_folder, log)
}

/// These two reasons say that nothing is lost, which cannot be known of a log that cannot be read.
fn tell_unreadable(draft: &mut Draft, folder: &Folder, place: &Place, reason: AsideReason) {
    if !matches!(reason, AsideReason::Duplicate | AsideReason::HiddenByHand) {
        return;
    }
    let bodies = draft.snapshot.details.bodies.declared();
    for log in folder.logs.iter() {
        let own = folder.place_of(log);
        let is_leaving = own == *place || folder.place() == *place;
        let is_torn = bodies.get(&own).is_some_and(|body| !body.is_intact);
        if is_leaving && (is_torn || log.header().is_none()) {
            draft.remark(Remark::AsideUnreadable(
                draft.session_file(&folder.session_id(), &own),
            ));
        }
    }
}

/// Sets aside the logs of a session that has no usable one.
pub fn clear_unusable(draft: &mut Draft, folder: &Folder) {
    let mut leaving = Vec::new();
    for log in folder.logs.iter() {
        if folder.is_flat_file || !stays_with_its_folder(log, draft) {
            leaving.push((log, why_unusable(log)));
        }
    }
    if leaving.len() == folder.logs.len() {
        take_out_folder(draft, folder, &leaving, &[]);
    } else {
        take_out_logs(draft, folder, &leaving);
    }
}

/// Sets aside the logs of `folder` that its session does not keep. With `is_carrier`, the folder
/// itself becomes the session's. `earlier` are the session's copies that are set aside already.
pub fn clear_unkept(
    draft: &mut Draft,
    folder: &Folder,
    choice: &Choice,
    is_carrier: bool,
    earlier: &[&Folder],
) {
    let kept = choice.kept();
    let mut leaving = Vec::new();
    for log in folder.logs.iter() {
        let is_kept = kept.iter().any(|(_, kept)| ptr::eq(*kept, log));
        let is_carried = is_carrier && stays_with_its_folder(log, draft);
        if !is_kept && !is_carried {
            leaving.push((
                log,
                choice.why_not(log).unwrap_or_else(|| why_unusable(log)),
            ));
        }
    }
    if is_carrier {
        take_out_logs(draft, folder, &leaving);
    } else {
        take_out_folder(draft, folder, &leaving, earlier);
    }
}

fn take_out_logs(draft: &mut Draft, folder: &Folder, leaving: &[(&Log, AsideReason)]) {
    for (log, reason) in leaving {
        set_log_aside(draft, folder, log, *reason);
    }
}

/// The newest of the logs that leave gives the reason for all, unless an older one is no duplicate.
fn take_out_folder(
    draft: &mut Draft,
    folder: &Folder,
    leaving: &[(&Log, AsideReason)],
    earlier: &[&Folder],
) {
    let Some(&(_, mut reason)) = leaving.first() else {
        return;
    };
    let mut diverged = leaving
        .iter()
        .filter(|(_, reason)| *reason == AsideReason::Diverged)
        .peekable();
    if reason == AsideReason::Duplicate && diverged.peek().is_some() {
        reason = AsideReason::Diverged;
    }
    let has_to_go = match folder.root {
        Root::SetAside => false,
        // Only a conversation that we would otherwise not have is worth a copy.
        Root::OtherSessions => {
            diverged.any(|(log, _)| !is_among(draft.snapshot, folder, log, earlier))
        }
        _ => true,
    };
    if has_to_go {
        set_folder_aside(draft, folder, reason);
    }
}

/// Whether one of `copies` holds all that this log does.
pub fn is_among(snapshot: &Snapshot, folder: &Folder, log: &Log, copies: &[&Folder]) -> bool {
    let bodies = snapshot.details.bodies.declared();
    let Some(own) = bodies.get(&folder.place_of(log)) else {
        return false;
    };
    let places = copies
        .iter()
        .flat_map(|copy| copy.logs.iter().map(|log| copy.place_of(log)));
    places
        .filter_map(|place| bodies.get(&place))
        .any(|other| other.lines.starts_with(&own.lines))
}

/// A log that we cannot judge and that does not stop dsh goes wherever its folder goes.
pub fn stays_with_its_folder(log: &Log, draft: &Draft) -> bool {
    if log.name.compression != draft.snapshot.layout.compression {
        return false;
    }
    match LogStatus::of(log) {
        LogStatus::Unreadable => true,
        LogStatus::TooNew => {
            log.usable_header().is_none() && LogStatus::is_passed_over(log, draft.context.release)
        }
        _ => false,
    }
}

/// Why a log cannot serve as a copy of the session whose folder it is in.
pub fn why_unusable(log: &Log) -> AsideReason {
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
