//! Which log holds a session's conversation for a release, and what would cure its faults.

use mend_home::Snapshot;
use mend_home::conversation::{Certainty, Effort, Examined, Judge, Prospect, Wanted, WantedLog};
use mend_home::log::{Header, Log, Reading};
use mend_home::release::{NEWEST, Release};
use mend_home::tree::Folder;

use super::LogStatus;
use crate::Cure;

/// Asks for the logs that `judge` reads in these folders, or will read once they are filed. An upgrade
/// may lead to another generation, so those of the newest release are checked too.
pub fn wanted<'a>(
    folders: impl IntoIterator<Item = &'a Folder>,
    judge: Judge,
    effort: Effort,
) -> Wanted {
    let mut logs = Vec::new();
    for folder in folders {
        if folder.spare.is_none() && folder.is_hidden_by_hand() {
            continue;
        }
        let (own, newest) = (
            top_format(folder, judge.release),
            top_format(folder, NEWEST),
        );
        for log in folder.logs.iter() {
            let format = Some(log.format());
            let is_readable = matches!(
                LogStatus::of(log),
                LogStatus::Usable | LogStatus::CwdNotLocal
            );
            if is_readable && (format == own || format == newest) {
                logs.push(WantedLog {
                    session: folder.session_id(),
                    place: folder.place_of(log),
                    compression: log.name.compression,
                    format: log.format(),
                    judge,
                });
            }
        }
    }
    Wanted {
        logs,
        judge,
        effort,
        is_whole_home: false,
    }
}

/// The same for every session, so that they can be counted.
pub fn wanted_in_home(snapshot: &Snapshot, judge: Judge, effort: Effort) -> Wanted {
    // A repair may put one of the files beside a log in that log's place.
    let spares = if effort == Effort::Mend {
        &snapshot.tree.spares[..]
    } else {
        &[]
    };
    Wanted {
        is_whole_home: true,
        ..wanted(snapshot.tree.folders.iter().chain(spares), judge, effort)
    }
}

fn top_format(folder: &Folder, release: &Release) -> Option<u64> {
    let whole = folder
        .logs
        .iter()
        .filter(|log| LogStatus::of(log) != LogStatus::Damaged);
    let seen = whole
        .map(Log::format)
        .filter(|format| release.sees_generation(*format));
    seen.max()
}

/// The log that a release opens in a folder, if it lists the session.
pub fn opened_by<'a>(
    release: &Release,
    folder: &'a Folder,
    snapshot: &Snapshot,
) -> Option<(&'a Log, &'a Header)> {
    let log = folder.log_read_by(release, snapshot.layout.compression)?;
    match log.reading(release) {
        Reading::Listed(header) => Some((log, header)),
        _ => None,
    }
}

/// The command that mends what stops the log's judge. A plain `repair` runs unattended, so it neither
/// loses turns nor takes anything from a plugin on a guess.
pub fn cure(examined: &Examined) -> Cure {
    let judge = examined.judge;
    let (costs_a_plugin, salvage) = match &examined.prospect {
        Prospect::NothingToMend | Prospect::Refused(_) => return Cure::Manual,
        Prospect::NotTried => (
            examined
                .check
                .to_mend(judge)
                .any(|fault| fault.costs_a_plugin),
            false,
        ),
        Prospect::Mend(mend) => (mend.costs_a_plugin(), mend.is_salvage()),
    };
    let needs_a_name = costs_a_plugin && judge.certainty == Certainty::Guessed;
    if !needs_a_name && !salvage {
        return Cure::Repair;
    }
    Cure::RepairWith {
        dsh: needs_a_name.then_some(judge.release.name),
        salvage,
    }
}
