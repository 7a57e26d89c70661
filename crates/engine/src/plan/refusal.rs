//! Why there is no plan.

use std::path::PathBuf;

use mend_home::layout::{BlindSpot, Part};
use mend_home::release::Release;
use mend_home::{SessionId, Snapshot, WorkspaceId};

use super::{Loss, Remark};
use crate::diagnose::diagnose;
use crate::{Finding, Problem, Reason, Severity};

#[derive(Debug)]
pub enum Refusal {
    /// dsh would not start on the result, because of these.
    Blocked(Vec<Finding>),
    /// The plan itself would bring these about.
    WouldBreak(Vec<Finding>),
    /// The plan would take these from the user, and does not say so.
    WouldLose(Vec<Loss>),
    /// An edit of this file could not be made.
    CannotEdit(PathBuf),
    /// These are findings on the other home of a merge.
    OtherBlocked(Vec<Finding>),
    Blind(BlindSpot),
    SessionRootEmpty,
    /// The registry does not decode as the encoding of this name.
    WrongEncoding(&'static str),
    NoSuchWorkspace(String),
    NoSuchSession(String),
    Ambiguous {
        name: String,
        matches: Vec<String>,
    },
    NotADirectory(String),
    CannotAttach {
        workspace: WorkspaceId,
        session: SessionId,
        cwd: Option<String>,
        reason: Reason,
    },
    NotInSameWorkspace(SessionId),
    CannotMove {
        file: PathBuf,
        reason: Reason,
    },
    PlaceTaken(SessionId),
    /// An undo would take back a later change to this file too.
    ChangedSince {
        file: PathBuf,
        /// The history has later changes, which may be the cause.
        has_later_changes: bool,
        /// What going on would also do to the sidebar.
        discarded: Vec<Remark>,
    },
    /// An undo would hide the turns that this log has gained.
    WouldShorten(PathBuf),
}

/// Refuses where dsh keeps that part of the home out of our sight.
pub fn require_visible(snapshot: &Snapshot, part: Part) -> Result<(), Refusal> {
    match snapshot.layout.blind_spot(part) {
        Some(spot) => Err(Refusal::Blind(spot.clone())),
        None => Ok(()),
    }
}

/// What keeps a command from using this registry.
pub fn obstacles(snapshot: &Snapshot, release: &'static Release) -> Vec<Finding> {
    let mut findings = diagnose(snapshot, release).findings;
    findings.retain(|finding| {
        finding.severity == Severity::Fatal || finding.problem() == Problem::RegistryNotUtf8
    });
    findings
}
