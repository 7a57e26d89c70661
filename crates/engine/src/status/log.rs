//! How far we can judge a log, and so what may be done with it.

use mend_home::log::{Defect, Log, Reading};
use mend_home::release::{NEWEST, Release};
use mend_home::tree::Folder;

use super::Reason;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LogStatus {
    /// Some release opens it, given the right name, place and framing.
    Usable,
    /// Usable, on the system or in the folder that its cwd starts from.
    CwdNotLocal,
    /// A known format with a fork's key or origin. Its cwd can change, but it displaces no log that dsh reads.
    Extended,
    /// A format above any that we know. It is never rewritten.
    TooNew,
    /// No permission, or past our limits. It is never rewritten either.
    Unreadable,
    Damaged,
}

impl LogStatus {
    pub fn of(log: &Log) -> Self {
        match log.reading(NEWEST) {
            Reading::Throws(Defect::Unreadable) | Reading::Skipped(Defect::Oversized) => {
                Self::Unreadable
            }
            _ if log.format() > NEWEST.log_format => Self::TooNew,
            Reading::Skipped(Defect::Unknown) => Self::Extended,
            Reading::Skipped(Defect::CwdNotAbsolute) => Self::CwdNotLocal,
            _ if log.usable_header().is_some() => Self::Usable,
            _ => Self::Damaged,
        }
    }

    /// It comes from a later dsh or from a fork, so no release that we know shows it.
    pub fn is_from_newer_dsh(self) -> bool {
        matches!(self, Self::Extended | Self::TooNew)
    }

    /// Why its header cannot be given another cwd. A log that is a link has `Reason::BehindLink`.
    pub fn obstacle_to_rewriting(log: &Log) -> Option<Reason> {
        match Self::of(log) {
            Self::TooNew => Some(Reason::LogTooNew),
            Self::Unreadable => Some(Reason::LogUnreadable),
            _ if log.is_link => Some(Reason::BehindLink),
            _ => None,
        }
    }

    /// Whether `release` starts although the log is there.
    pub fn is_passed_over(log: &Log, release: &Release) -> bool {
        !release.sees_generation(log.name.generation)
            || matches!(log.reading(release), Reading::Skipped(_))
    }
}

/// Its newest log is not broken, only not ours to judge, and this release passes over it.
pub fn is_left_alone(folder: &Folder, release: &Release) -> bool {
    let Some(newest) = folder.logs.first() else {
        return false;
    };
    let seen = folder.logs_seen_by(release).next();
    if seen.is_some_and(|log| matches!(log.reading(release), Reading::Listed(_))) {
        return false;
    }
    let is_judged = matches!(
        LogStatus::of(newest),
        LogStatus::Usable | LogStatus::Damaged
    );
    let reader = if newest.name.generation == 0 {
        release
    } else {
        NEWEST
    };
    !is_judged && LogStatus::is_passed_over(newest, reader)
}
