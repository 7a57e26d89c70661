//! What a plan leaves as it is, or loses.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use mend_home::conversation::{Cause, Mend};
use mend_home::registry::Field;
use mend_home::store::SavedCopy;
use mend_home::{SessionId, WorkspaceId};
use strum::{IntoStaticStr, VariantNames};

use super::{AsideReason, CopyOfRegistry, Gain, Loss, SessionFile, UndecidedFolder};
use crate::{Reason, Subject};

/// The names are part of the contract with scripts.
#[derive(Clone, Debug, PartialEq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Remark {
    /// What an undo takes from the sidebar.
    TakenBack(Loss),
    /// What an undo returns to it.
    ComesBack(Gain),
    AttachmentInUse(PathBuf),
    AlreadySeeded,
    NothingToGroup,
    LeftUngrouped {
        sessions: Vec<SessionId>,
        reason: Reason,
    },
    NotPruned {
        sessions: Vec<SessionId>,
        reason: Reason,
    },
    /// Of a record, or else of the registry's `global`.
    FieldsLost {
        workspace: Option<WorkspaceId>,
        fields: Vec<Field>,
    },
    /// With how many, if that is known.
    WorkspacesLost {
        count: Option<usize>,
    },
    BackupMayBeOld(PathBuf),
    OriginalKept(PathBuf),
    FileKept(PathBuf),
    TurnsLost {
        from: SessionFile,
        turns: Vec<RangeInclusive<u64>>,
    },
    LastWriteLost(SessionFile),
    PluginDataLost(PluginLoss),
    OriginalLogsKept(PathBuf),
    AsideHoldsMore(SessionFile),
    AsideUnreadable(SessionFile),
    LogBackupMayBeOld(SessionFile),
    OlderGenerationShows(SessionId),
    OnlyNewerDshShows(SessionId),

    AlreadyBackedUp(SavedCopy),
    NothingToBackUp,
    NothingToRestore,
    OtherCopy(CopyOfRegistry),
    /// The copy has them in no workspace, where a seeding would have grouped them.
    StaysUngrouped(Vec<SessionId>),

    WorkspaceExists {
        workspace: WorkspaceId,
        path: String,
    },
    NoSuchName(String),
    NothingUnder {
        path: String,
    },
    /// The home has the old folder in this spelling.
    NearMatch {
        path: String,
    },
    /// It has not moved to `new`.
    FolderStays {
        path: String,
        new: String,
    },
    AlreadyRelocated {
        change: u64,
    },
    SyncedHome,
    NothingMissing,
    FolderUndecided(UndecidedFolder),
    FolderNotFound {
        path: String,
        ran_out_of_time: bool,
    },
    NotCopied {
        file: PathBuf,
        reason: Reason,
    },
    OtherRegistryDamaged(PathBuf),
    /// This registry, or the base's own file, is no longer the one that the last merge knew.
    BaseForgotten(PathBuf),
    /// As the other home has it.
    WorkspaceRemovedHere {
        title: String,
        path: String,
    },
    DetachedHere(Vec<SessionId>),
    DeletedHere(Vec<SessionId>),
    /// Both homes have them, in different workspaces.
    PlaceConflict(Vec<SessionId>),
    FeedbackRemovedHere(Vec<SessionId>),
    TitleConflict {
        workspace: WorkspaceId,
        other_title: String,
    },
    /// Of a workspace's members, or else of the workspaces.
    OrderConflict(Option<WorkspaceId>),
    MarkConflict(Vec<SessionId>),
    FeedbackConflict(Vec<SessionId>),
    /// The rows of these sessions have no room in one of our files.
    StoreUnusable {
        file: PathBuf,
        sessions: Vec<SessionId>,
    },
    LeftBehind {
        file: PathBuf,
        what: Belonging,
    },
    NoLogsThere(PathBuf),
    /// It is, or holds, a project folder of the other home.
    FolderNotHere {
        path: String,
    },
    NotRestored {
        from: SessionFile,
        reason: AsideReason,
    },
    /// What their notes hold of this store has no room in it.
    EntriesNotRestored {
        file: PathBuf,
        sessions: Vec<SessionId>,
    },
    NotSetAside(SessionId),
    AlreadySetAside(Vec<SessionId>),
    /// The sessions that leave dsh are kept in this folder.
    NothingDeleted(PathBuf),
    SubagentsGoAlong(Vec<SessionId>),
    ForksStay(Vec<SessionId>),
    AlreadyAtTheTop(WorkspaceId),
    StillArchived(Vec<SessionId>),
}

/// What a merge does not bring.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Belonging {
    ScheduledTasks,
    Store,
    DamagedStore,
    Link,
    SetAsideSession,
    OtherProfile,
}

/// What the mends of a plan take from plugins.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PluginLoss {
    pub sessions: Vec<SessionId>,
    pub events: u64,
    pub event_types: BTreeSet<String>,
    /// The plugins whose messages lose members of their source.
    pub sources: BTreeSet<String>,
}

impl PluginLoss {
    pub(crate) fn add(&mut self, session: &SessionId, mend: &Mend) {
        self.sessions.push(session.clone());
        for fault in mend.faults.iter().filter(|fault| fault.costs_a_plugin) {
            if fault.cause == Cause::UnknownEvent {
                self.events += fault.count;
                self.event_types.insert(fault.name.clone());
            } else {
                self.sources.insert(fault.name.clone());
            }
        }
    }
}

impl Remark {
    pub const NAMES: &[&str] = Self::VARIANTS;

    pub fn name(&self) -> &'static str {
        self.into()
    }

    /// `registry` is the registry's file.
    pub fn subject<'a>(&'a self, registry: &'a Path) -> Subject<'a> {
        let about = Subject::default();
        match self {
            Self::AlreadySeeded
            | Self::NothingToGroup
            | Self::NothingToBackUp
            | Self::NothingToRestore
            | Self::WorkspacesLost { .. }
            | Self::FieldsLost {
                workspace: None, ..
            } => about.file(registry),
            Self::FieldsLost {
                workspace: Some(workspace),
                ..
            } => about.workspace(workspace),
            Self::LeftUngrouped { sessions, .. } | Self::NotPruned { sessions, .. } => {
                about.sessions(sessions)
            }
            Self::BackupMayBeOld(file)
            | Self::OriginalKept(file)
            | Self::FileKept(file)
            | Self::OtherRegistryDamaged(file)
            | Self::NotCopied { file, .. } => about.file(file),
            Self::AsideHoldsMore(from)
            | Self::AsideUnreadable(from)
            | Self::LogBackupMayBeOld(from)
            | Self::NotRestored { from, .. } => from.subject(),
            Self::TakenBack(loss) => loss.subject(),
            Self::ComesBack(gain) => gain.subject(),
            Self::AlreadyBackedUp(copy) => about.file(&copy.file),
            Self::OtherCopy(told) => about.file(&told.copy.file),
            Self::StaysUngrouped(sessions) => about.sessions(sessions),
            Self::AttachmentInUse(file) => about.file(file),
            Self::FolderNotHere { path } | Self::WorkspaceRemovedHere { path, .. } => {
                about.path(path)
            }
            Self::BaseForgotten(file) | Self::NoLogsThere(file) | Self::LeftBehind { file, .. } => {
                about.file(file)
            }
            Self::DetachedHere(sessions)
            | Self::DeletedHere(sessions)
            | Self::PlaceConflict(sessions)
            | Self::FeedbackRemovedHere(sessions)
            | Self::MarkConflict(sessions)
            | Self::FeedbackConflict(sessions) => about.sessions(sessions),
            Self::TitleConflict { workspace, .. } => about.workspace(workspace),
            Self::OrderConflict(workspace) => about.workspaces(workspace),
            Self::AlreadyAtTheTop(workspace) => about.workspace(workspace),
            Self::NotSetAside(session) => about.session(session),
            Self::NothingDeleted(folder) => about.file(folder),
            Self::AlreadySetAside(sessions)
            | Self::SubagentsGoAlong(sessions)
            | Self::ForksStay(sessions)
            | Self::StillArchived(sessions) => about.sessions(sessions),
            Self::StoreUnusable { file, sessions }
            | Self::EntriesNotRestored { file, sessions } => about.file(file).sessions(sessions),
            Self::TurnsLost { from, .. } | Self::LastWriteLost(from) => from.subject(),
            Self::PluginDataLost(loss) => about.sessions(&loss.sessions),
            Self::OriginalLogsKept(folder) => about.file(folder),
            Self::OlderGenerationShows(session) | Self::OnlyNewerDshShows(session) => {
                about.session(session)
            }
            Self::NothingMissing => about,
            Self::FolderUndecided(UndecidedFolder { path, .. })
            | Self::FolderNotFound { path, .. } => about.path(path),
            Self::WorkspaceExists { workspace, path } => about.workspace(workspace).path(path),
            Self::NothingUnder { path }
            | Self::NearMatch { path }
            | Self::FolderStays { path, .. } => about.path(path),
            Self::NoSuchName(_) | Self::SyncedHome | Self::AlreadyRelocated { .. } => about,
        }
    }

    pub fn is_loss(&self) -> bool {
        matches!(
            self,
            Self::FieldsLost { .. }
                | Self::WorkspacesLost { .. }
                | Self::BackupMayBeOld(_)
                | Self::AsideHoldsMore(_)
                | Self::AsideUnreadable(_)
                | Self::LogBackupMayBeOld(_)
                | Self::OlderGenerationShows(_)
                | Self::TurnsLost { .. }
                | Self::LastWriteLost(_)
                | Self::PluginDataLost(_)
                | Self::EntriesNotRestored { .. }
        )
    }
}
