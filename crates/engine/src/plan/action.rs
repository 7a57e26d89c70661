//! The steps of a plan, as the user is told of them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use mend_home::config::{Correction, FileKind};
use mend_home::conversation::Mend;
use mend_home::registry::Field;
use mend_home::store::SavedCopy;
use mend_home::{SessionId, WorkspaceId};
use serde::Serialize;
use strum::{EnumString, IntoStaticStr, VariantNames};

use super::{CopyOfRegistry, FoundFolder};
use crate::{Reason, Subject};

/// The names are part of the contract with scripts.
#[derive(Clone, Debug, PartialEq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Action {
    /// With the ids of the rows that dsh then applies.
    MendFile {
        file: PathBuf,
        corrections: Vec<Correction>,
        rows: Vec<String>,
    },
    RetireStore {
        file: PathBuf,
        kind: FileKind,
    },

    ConvertEncoding,
    MakeStrictJson,
    SalvageRegistry,
    TakeFromBackup(PathBuf),
    RestoreUnit,
    RestoreTable,
    Migrate,
    AddArchiveList,
    /// Of a record, or else of the registry's `global`.
    DeriveFields {
        workspace: Option<WorkspaceId>,
        fields: Vec<Field>,
    },
    MarkInitialized,

    BackUp(SavedCopy),
    RestoreRegistry(CopyOfRegistry),
    /// Of a workspace's sessions, or else of the workspaces.
    RestoreOrder(Option<WorkspaceId>),
    /// These records live on under the ids that they have in the copy.
    RestoreIds(Vec<WorkspaceId>),

    RollBackCreate(WorkspaceId),
    FinishDelete(WorkspaceId),
    ClearMarker(WorkspaceId),
    DropRepeatFromOrder(WorkspaceId),
    DropFromOrder(WorkspaceId),
    AppendToOrder(WorkspaceId),
    DropRecord(Members),
    FindFolder(FoundFolder),
    SetPath {
        workspace: WorkspaceId,
        old: String,
        new: String,
    },
    MergeWorkspaces {
        survivor: WorkspaceId,
        absorbed: Vec<WorkspaceId>,
        path: String,
    },
    KeepOneOwner {
        workspace: WorkspaceId,
        session: SessionId,
    },

    CreateWorkspace {
        members: Members,
        path: String,
    },
    RemoveWorkspace {
        members: Members,
        path: String,
    },
    RenameWorkspace {
        workspace: WorkspaceId,
        old_title: String,
    },
    /// In front of another, or else to the end.
    MoveWorkspace {
        workspace: WorkspaceId,
        before: Option<WorkspaceId>,
    },

    AttachSessions(Members),
    DetachSessions(Members),
    MoveSessions(Members),
    ArchiveSessions(Vec<SessionId>),
    UnarchiveSessions(Vec<SessionId>),
    PinSessions(Vec<SessionId>),
    UnpinSessions(Vec<SessionId>),
    PruneSession {
        workspace: WorkspaceId,
        session: SessionId,
        reason: Reason,
    },
    PruneArchive(Vec<SessionId>),
    /// Their ids leave the registry and the stores, for their notes.
    ForgetSessions(Vec<SessionId>),

    SetAside {
        from: SessionFile,
        reason: AsideReason,
    },
    FileSession {
        from: SessionFile,
        cwd: Option<String>,
    },
    ChangeCwd {
        from: SessionFile,
        cwd: Option<String>,
    },
    RestoreSession {
        from: SessionFile,
        cwd: Option<String>,
    },
    CopySession {
        from: SessionFile,
        cwd: Option<String>,
    },
    CopyAside {
        from: SessionFile,
        reason: AsideReason,
    },
    ReframeLog(SessionFile),
    ConvertLog(SessionFile),
    RenameLog(SessionFile),
    ReuniteLog(SessionFile),
    MendConversation {
        from: SessionFile,
        mend: Arc<Mend>,
    },
    ChangeDirectory {
        from: SessionFile,
        cwd: String,
    },
    /// A conflict copy or a backup becomes the log.
    UseCopy(SessionFile),
    /// If they are restored, they will get this cwd.
    RedirectSetAside {
        sessions: Vec<SessionId>,
        cwd: String,
    },

    CopyAttachments {
        count: usize,
    },
    CopyTitles(Vec<SessionId>),
    CopyFeedback(Vec<SessionId>),
    UpdateCaches(Vec<SessionId>),
    TakeOutTasks(Vec<SessionId>),
    RestoreTasks(Vec<SessionId>),
    /// The only step of a merge that brings nothing, but finds that the homes agree on more.
    RememberMerge,

    Undo {
        id: u64,
        command: String,
        time: String,
    },
}

/// Some sessions of one workspace.
#[derive(Clone, Debug, PartialEq)]
pub struct Members {
    pub workspace: WorkspaceId,
    pub sessions: Vec<SessionId>,
}

/// A session's folder, or one of its logs.
#[derive(Clone, Debug, PartialEq)]
pub struct SessionFile {
    pub session: SessionId,
    pub file: PathBuf,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, IntoStaticStr, EnumString, VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum AsideReason {
    /// By `session set-aside`.
    Requested,
    /// Someone had renamed or moved it inside the root.
    #[serde(rename = "put-aside")]
    #[strum(serialize = "put-aside")]
    HiddenByHand,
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
    /// It would hide the generation that this home's dsh reads.
    TooNew,
}

impl Members {
    pub fn new<'a>(
        workspace: &WorkspaceId,
        sessions: impl IntoIterator<Item = &'a SessionId>,
    ) -> Self {
        Self {
            workspace: workspace.clone(),
            sessions: sessions.into_iter().cloned().collect(),
        }
    }

    fn subject(&self) -> Subject<'_> {
        Subject::default()
            .workspace(&self.workspace)
            .sessions(&self.sessions)
    }
}

impl SessionFile {
    pub fn subject(&self) -> Subject<'_> {
        Subject::default().file(&self.file).session(&self.session)
    }
}

impl Action {
    pub const NAMES: &[&str] = Self::VARIANTS;

    pub fn name(&self) -> &'static str {
        self.into()
    }

    /// `registry` is the registry's file.
    pub fn subject<'a>(&'a self, registry: &'a Path) -> Subject<'a> {
        let about = Subject::default();
        match self {
            Self::ConvertEncoding
            | Self::MakeStrictJson
            | Self::SalvageRegistry
            | Self::RestoreUnit
            | Self::RestoreTable
            | Self::Migrate
            | Self::AddArchiveList
            | Self::MarkInitialized
            | Self::DeriveFields {
                workspace: None, ..
            } => about.file(registry),
            Self::TakeFromBackup(file)
            | Self::MendFile { file, .. }
            | Self::RetireStore { file, .. } => about.file(file),
            Self::DeriveFields {
                workspace: Some(workspace),
                ..
            }
            | Self::RollBackCreate(workspace)
            | Self::FinishDelete(workspace)
            | Self::ClearMarker(workspace)
            | Self::DropRepeatFromOrder(workspace)
            | Self::DropFromOrder(workspace)
            | Self::AppendToOrder(workspace)
            | Self::RenameWorkspace { workspace, .. } => about.workspace(workspace),
            Self::BackUp(copy) => about.file(&copy.file),
            Self::RestoreRegistry(told) => about.file(&told.copy.file),
            Self::RestoreOrder(workspace) => about.workspaces(workspace),
            Self::RestoreIds(replaced) => about.workspaces(replaced),
            Self::FindFolder(folder) => about.path(&folder.new.path),
            Self::SetPath { workspace, new, .. } => about.workspace(workspace).path(new),
            Self::MergeWorkspaces {
                survivor,
                absorbed,
                path,
            } => about.workspace(survivor).workspaces(absorbed).path(path),
            Self::MoveWorkspace { workspace, before } => {
                about.workspace(workspace).workspaces(before)
            }
            Self::KeepOneOwner { workspace, session }
            | Self::PruneSession {
                workspace, session, ..
            } => about.workspace(workspace).session(session),
            Self::CreateWorkspace { members, path } | Self::RemoveWorkspace { members, path } => {
                members.subject().path(path)
            }
            Self::DropRecord(members)
            | Self::AttachSessions(members)
            | Self::DetachSessions(members)
            | Self::MoveSessions(members) => members.subject(),
            Self::ArchiveSessions(sessions)
            | Self::UnarchiveSessions(sessions)
            | Self::PinSessions(sessions)
            | Self::UnpinSessions(sessions)
            | Self::PruneArchive(sessions)
            | Self::ForgetSessions(sessions)
            | Self::TakeOutTasks(sessions)
            | Self::RestoreTasks(sessions)
            | Self::CopyTitles(sessions)
            | Self::CopyFeedback(sessions)
            | Self::UpdateCaches(sessions) => about.sessions(sessions),
            Self::FileSession { from, cwd }
            | Self::ChangeCwd { from, cwd }
            | Self::RestoreSession { from, cwd }
            | Self::CopySession { from, cwd } => from.subject().path(cwd),
            Self::SetAside { from, .. }
            | Self::CopyAside { from, .. }
            | Self::ReframeLog(from)
            | Self::ConvertLog(from)
            | Self::RenameLog(from)
            | Self::UseCopy(from)
            | Self::ReuniteLog(from) => from.subject(),
            Self::RedirectSetAside { sessions, cwd } => about.sessions(sessions).path(cwd),
            Self::MendConversation { from, .. } => from.subject(),
            Self::ChangeDirectory { from, cwd } => from.subject().path(cwd),
            Self::CopyAttachments { .. } | Self::RememberMerge | Self::Undo { .. } => about,
        }
    }

    /// Whether the user will miss something that the home once had.
    pub fn loses(&self) -> bool {
        match self {
            Self::SetAside { reason, .. } => !matches!(
                reason,
                AsideReason::Duplicate | AsideReason::HiddenByHand | AsideReason::Requested
            ),
            Self::DropRecord(_) => true,
            _ => false,
        }
    }
}
