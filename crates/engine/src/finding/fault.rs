//! Every fault, with what there is to know of it.

use std::path::PathBuf;
use std::sync::Arc;

use mend_home::config::{self, Position};
use mend_home::layout::{Place, SessionRow};
use mend_home::log::Compression;
use mend_home::registry::{Field, Pending, SyntaxError};
use mend_home::release::Release;
use mend_home::{IoFault, SessionId, WorkspaceId};
use strum::{EnumDiscriminants, IntoStaticStr, VariantArray};

use super::ConversationFault;
use crate::Reason;

/// Reports list problems in this order. The names are part of the contract with scripts.
#[derive(Clone, Debug, PartialEq, EnumDiscriminants)]
#[strum_discriminants(
    name(Problem),
    derive(PartialOrd, Ord, Hash, IntoStaticStr, VariantArray)
)]
#[strum_discriminants(strum(serialize_all = "kebab-case"))]
pub enum Fault {
    ChangeInterrupted {
        journal: PathBuf,
    },
    PatchInvalid(StartupFile),
    ManifestInvalid(StartupFile),
    BundleUnreadable(StartupFile),
    SettingsInvalid(StartupFile),
    CredentialsExposed(StartupFile),
    StoreInvalid(StartupFile),
    PluginStoreInvalid(StartupFile),
    /// With the key and the position of its value, unless the file is too large to read.
    PatchNotEvaluated {
        file: PathBuf,
        key: Option<(&'static str, Position)>,
    },
    BackendUnsupported {
        file: PathBuf,
        backend: String,
    },
    FileUnreadable(IoFault),
    StorageUnwritable(IoFault),

    RegistryHasBom {
        encoding: &'static str,
    },
    #[strum_discriminants(strum(serialize = "registry-not-utf8"))]
    RegistryNotUtf8,
    RegistryLooseJson,
    RegistrySyntaxError(SyntaxError),
    RegistryCut {
        is_binary: bool,
    },
    UnitInvalid,
    VersionOutdated,
    VersionTooNew {
        version: f64,
    },
    TableInvalid,
    RecordInvalid {
        workspace: WorkspaceId,
        fields: Vec<Field>,
    },
    GlobalInvalid {
        fields: Vec<Field>,
    },

    /// With the copy that `restore` would take.
    RegistryDeleted {
        copy: PathBuf,
    },
    /// With that copy, and the titles that only it still has.
    RegistrySeededAnew {
        copy: PathBuf,
        titles: Vec<String>,
    },
    PendingMutation(Pending),
    PendingStillOrdered(Pending),
    OrderRepeats(WorkspaceId),
    OrderNamesNoRecord(WorkspaceId),
    RecordOutsideOrder(WorkspaceId),
    PathClaimedTwice {
        path: String,
        holders: [WorkspaceId; 2],
    },
    /// The holders are one and the same where a record repeats it.
    SessionOwnedTwice {
        session: SessionId,
        holders: [WorkspaceId; 2],
        owner: Option<Owner>,
    },
    PathNotCanonical {
        workspace: WorkspaceId,
        path: String,
        real: String,
        sessions: Vec<SessionId>,
    },

    LogMisplaced {
        log: LogPlace,
        cwd: Option<String>,
        is_hidden_by_hand: bool,
    },
    SessionDuplicated {
        twin: LogPlace,
        original: PathBuf,
    },
    SessionHasTwin {
        twin: LogPlace,
        original: PathBuf,
    },
    SyncConflictCopy(LogPlace),
    GenerationCwdDiffers {
        log: LogPlace,
        cwd: Option<String>,
    },
    LogFramesJoined(LogPlace),
    LogDamaged(LogPlace),
    LogHeaderless(LogPlace),
    LogWrongCompression(LogPlace),
    HomeWrongCompression {
        root: PathBuf,
        found: Compression,
        row: SessionRow,
    },
    LogWithoutFolder(LogPlace),
    LogVersionMismatch(LogPlace),
    HeaderRetired(LogPlace),
    HeaderUnnameable(LogPlace),
    LogNotAFile(LogPlace),
    DateOutOfRange(LogPlace),
    HeaderOversized(LogPlace),
    SessionStranded(LogPlace),
    SessionBehindLink {
        link: PathBuf,
        sessions: Vec<SessionId>,
    },
    SessionRootEmpty {
        root: PathBuf,
    },

    ConversationBytesDamaged(Box<ConversationFault>),
    ConversationTwoWriters(Box<ConversationFault>),
    ConversationEventsMissing(Box<ConversationFault>),
    ConversationTooLarge(Box<ConversationFault>),
    ConversationUnknownEvent(Box<ConversationFault>),
    ConversationFromNewerDsh(Box<ConversationFault>),
    ConversationMessageSource(Box<ConversationFault>),
    ConversationMessageIncomplete(Box<ConversationFault>),
    ConversationOldField(Box<ConversationFault>),
    ConversationCallId(Box<ConversationFault>),
    ConversationCallUnanswered(Box<ConversationFault>),
    ConversationEventOrder(Box<ConversationFault>),
    ConversationInbox(Box<ConversationFault>),
    ConversationHalfCharacter(Box<ConversationFault>),
    ConversationOutOfTurn(Box<ConversationFault>),
    ConversationMalformed(Box<ConversationFault>),
    ConversationAttachmentMissing(Box<ConversationFault>),
    ConversationDirectoryForeign(Box<ConversationFault>),
    ConversationMessageRepeated(Box<ConversationFault>),

    FolderMissing(ProjectFolder),
    FolderUnreachable(ProjectFolder),
    PathFromOtherSystem(ProjectFolder),
    CwdRelative(ProjectFolder),
    MemberWithoutLog(HiddenMember),
    MemberWithoutFolder(HiddenMember),
    MemberCwdUnresolved(HiddenMember),
    MemberInWrongWorkspace(HiddenMember),
    MemberHidden(HiddenMember),
    ArchiveWithoutLog(Vec<SessionId>),
    LogTooNew {
        root: PathBuf,
        sessions: Vec<SessionId>,
    },
    NotSeeded(Vec<SessionId>),
    UngroupedSession {
        directory: String,
        sessions: Vec<SessionId>,
    },
    LogBackup(LogPlace),
    SessionArchived(Vec<SessionId>),
    SessionSetAside {
        folder: PathBuf,
        sessions: Vec<SessionId>,
    },
}

/// One of the other files that dsh reads at its start.
#[derive(Clone, Debug, PartialEq)]
pub struct StartupFile {
    pub fault: Arc<config::Fault>,
    pub effect: StartupEffect,
    /// The members that dsh would not find if an emptied patch were mended.
    pub sessions_left_out: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StartupEffect {
    Stops,
    /// It stops the release that the home suggests, and not the newest.
    StopsGuess(&'static Release),
    Starts,
}

/// A log or a session's folder in the session root.
#[derive(Clone, Debug, PartialEq)]
pub struct LogPlace {
    pub session: SessionId,
    pub folder: Place,
    /// The log, or the folder where the fault is with all of it.
    pub file: PathBuf,
}

/// The workspace that a session's header speaks for.
#[derive(Clone, Debug, PartialEq)]
pub struct Owner {
    pub workspace: WorkspaceId,
    pub cwd: String,
}

/// A folder outside the home, with the records and the headers that name it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ProjectFolder {
    pub path: String,
    /// Some of its sessions are not shown in their workspace.
    pub hides_sessions: bool,
    /// A file or a loop of links is in its way.
    pub is_blocked: bool,
    pub workspaces: Vec<WorkspaceId>,
    pub sessions: Vec<SessionId>,
}

/// A session that a record lists, and that dsh filters from it.
#[derive(Clone, Debug, PartialEq)]
pub struct HiddenMember {
    pub workspace: WorkspaceId,
    pub session: SessionId,
    pub cwd: Option<String>,
    pub reason: Reason,
}
