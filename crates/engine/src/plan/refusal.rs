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
    /// The registry is not worth a backup, because of these.
    NotBackedUp(Vec<Finding>),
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
    AmbiguousTitle {
        title: String,
        sessions: Vec<SessionId>,
        workspaces: Vec<WorkspaceId>,
    },
    NothingSetAsideAs(String),
    /// It stands among the sessions to move.
    NamesAWorkspace(WorkspaceId),
    NotADirectory(String),
    /// It is a folder, but no workspace has it.
    NotAWorkspace(String),
    WorkspaceWithoutFolder {
        workspace: WorkspaceId,
        path: String,
    },
    /// A subagent or side session was named without its conversation.
    PartOfAnother {
        session: SessionId,
        parent: SessionId,
    },
    CannotTransfer {
        session: SessionId,
        reason: Reason,
    },
    CannotSetAside {
        session: SessionId,
        reason: Reason,
    },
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
    /// An undo needs what the change had put here, in `mend/`, and that has been deleted.
    KeptFileGone(PathBuf),
}

impl Refusal {
    pub(crate) fn ambiguous_title(
        title: &str,
        sessions: &[SessionId],
        workspaces: &[WorkspaceId],
    ) -> Self {
        Self::AmbiguousTitle {
            title: title.into(),
            sessions: sessions.to_vec(),
            workspaces: workspaces.to_vec(),
        }
    }

    /// The sessions that it names itself, and not through findings or losses.
    pub fn sessions(&self) -> Vec<&SessionId> {
        match self {
            Self::AmbiguousTitle { sessions, .. } => sessions.iter().collect(),
            Self::PartOfAnother { session, parent } => vec![session, parent],
            Self::CannotTransfer { session, .. }
            | Self::CannotSetAside { session, .. }
            | Self::CannotAttach { session, .. }
            | Self::PlaceTaken(session) => vec![session],
            _ => Vec::new(),
        }
    }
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
