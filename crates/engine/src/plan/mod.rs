//! A plan: what a command will change, why, and what the home will be like afterwards.

mod draft;
mod rehearse;

pub(crate) use draft::{Draft, obstacles, see};
use mend_home::Snapshot;
use mend_home::change::Change;
use mend_home::layout::BlindSpot;
use mend_home::registry::Field;
use mend_home::release::Release;
use serde::Serialize;
use strum::{EnumString, IntoStaticStr};

use crate::diagnose::{Diagnosis, Finding};
use crate::{About, Reason};

/// What a planner would otherwise have to ask the world.
#[derive(Clone, Copy)]
pub struct Context {
    pub release: &'static Release,
    pub now: i64,
    pub new_id: fn() -> String,
}

#[derive(Debug)]
pub struct Plan {
    pub change: Change,
    pub steps: Vec<(Action, About)>,
    /// What is left as it is, or is lost.
    pub remarks: Vec<(Remark, About)>,
    pub after: Snapshot,
    pub diagnosis: Diagnosis,
}

/// The names are part of the contract with scripts.
#[derive(Clone, Debug, PartialEq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Action {
    ConvertEncoding,
    MakeStrictJson,
    SalvageRegistry,
    TakeFromBackup,
    RestoreUnit,
    RestoreTable,
    Migrate,
    AddArchiveList,
    DeriveFields(Vec<Field>),
    RollBackCreate,
    FinishDelete,
    ClearMarker,
    DropRepeatFromOrder,
    DropFromOrder,
    AppendToOrder,
    DropRecord,
    /// With the old path.
    SetPath(String),
    MergeWorkspaces,
    KeepOneOwner,
    CreateWorkspace,
    RemoveWorkspace,
    /// With the old title.
    RenameWorkspace(String),
    MoveWorkspace,
    MarkInitialized,
    AttachSessions,
    DetachSessions,
    MoveSessions,
    ArchiveSessions,
    UnarchiveSessions,
    PinSessions,
    PruneSession(Reason),
    PruneArchive,
    SetAside(AsideReason),
    FileSession,
    ChangeCwd,
    ReframeLog,
    ConvertLog,
    RenameLog,
    ReuniteLog,
    RestoreSession,
    CopySession,
    CopyAside(AsideReason),
    CopyAttachments(usize),
    CopyTitles,
    CopyFeedback,
    UpdateCaches,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, IntoStaticStr, EnumString)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum AsideReason {
    /// Someone had renamed or moved it inside the root.
    PutAside,
    /// The copy that stays holds all of it.
    Duplicate,
    Diverged,
    Damaged,
    RetiredHeader,
    Unnameable,
    NotAFile,
    OtherSession,
    DateOutOfRange,
    PlaceTaken,
}

#[derive(Clone, Debug, PartialEq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Remark {
    AlreadySeeded,
    NothingToGroup,
    LeftUngrouped(Reason),
    NotPruned(Reason),
    FieldsLost(Vec<Field>),
    /// With how many, if that is known.
    WorkspacesLost(Option<usize>),
    BackupMayBeOld,
    OriginalKept,
    AsideHoldsMore,
    OlderGenerationShows,
    WorkspaceExists,
    NoSuchName(String),
    NothingUnder,
    SyncedHome,
    NotCopied(Reason),
    OtherRegistryDamaged,
    NotRestored(AsideReason),
}

/// Why there is no plan.
#[derive(Debug)]
pub enum Refusal {
    /// dsh would not start on the result, because of these.
    Blocked(Vec<Finding>),
    /// The plan itself would bring these about.
    WouldBreak(Vec<Finding>),
    OtherBlocked(Vec<Finding>),
    Blind(BlindSpot),
    SessionRootEmpty,
    NoSuchWorkspace(String),
    NoSuchSession(String),
    Ambiguous {
        name: String,
        matches: Vec<String>,
    },
    NotADirectory(String),
    CannotAttach(Reason, About),
    NotInSameWorkspace(String),
    CannotMove(Reason, About),
    PlaceTaken(About),
}

impl Action {
    /// Whether the user will miss something that the home once had.
    pub fn loses(&self) -> bool {
        match self {
            Self::SetAside(reason) => {
                !matches!(reason, AsideReason::Duplicate | AsideReason::PutAside)
            }
            other => *other == Self::DropRecord,
        }
    }
}

impl Remark {
    pub fn is_loss(&self) -> bool {
        matches!(
            self,
            Self::FieldsLost(_)
                | Self::WorkspacesLost(_)
                | Self::BackupMayBeOld
                | Self::AsideHoldsMore
                | Self::OlderGenerationShows
        )
    }
}
