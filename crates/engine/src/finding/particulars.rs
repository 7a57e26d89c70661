//! What reports and planners ask of a fault, whatever its kind.

use std::path::Path;

use mend_home::IoFault;
use mend_home::config::Position;
use mend_home::layout::Place;
use mend_home::registry::Pending;

use super::{Fault, HiddenMember, LogPlace, StartupFile};
use crate::Subject;

impl LogPlace {
    fn subject(&self) -> Subject<'_> {
        Subject::default().file(&self.file).session(&self.session)
    }
}

impl Fault {
    /// `registry` is the registry's file.
    pub fn subject<'a>(&'a self, registry: &'a Path) -> Subject<'a> {
        let about = Subject::default();
        match self {
            Self::ChangeInterrupted { journal: file }
            | Self::RegistryDeleted { copy: file }
            | Self::RegistrySeededAnew { copy: file, .. }
            | Self::PatchNotEvaluated { file, .. }
            | Self::BackendUnsupported { file, .. }
            | Self::FileUnreadable(IoFault { file, .. })
            | Self::StorageUnwritable(IoFault { file, .. })
            | Self::HomeWrongCompression { root: file, .. }
            | Self::SessionRootEmpty { root: file } => about.file(file),
            Self::PatchInvalid(file)
            | Self::ManifestInvalid(file)
            | Self::BundleUnreadable(file)
            | Self::SettingsInvalid(file)
            | Self::CredentialsExposed(file)
            | Self::StoreInvalid(file)
            | Self::PluginStoreInvalid(file) => about.file(&file.fault.file),
            Self::RegistryHasBom { .. }
            | Self::RegistryNotUtf8
            | Self::RegistryLooseJson
            | Self::RegistrySyntaxError(_)
            | Self::RegistryCut { .. }
            | Self::UnitInvalid
            | Self::VersionOutdated
            | Self::VersionTooNew { .. }
            | Self::TableInvalid
            | Self::GlobalInvalid { .. } => about.file(registry),
            Self::RecordInvalid { workspace, .. }
            | Self::PendingMutation(Pending { workspace, .. })
            | Self::PendingStillOrdered(Pending { workspace, .. })
            | Self::OrderRepeats(workspace)
            | Self::OrderNamesNoRecord(workspace)
            | Self::RecordOutsideOrder(workspace) => about.file(registry).workspace(workspace),
            Self::PathClaimedTwice { path, holders } => {
                about.file(registry).workspaces(holders).path(path)
            }
            Self::SessionOwnedTwice {
                session,
                holders,
                owner,
            } => {
                let cwd = owner.as_ref().map(|owner| &owner.cwd);
                about
                    .file(registry)
                    .workspaces(holders)
                    .session(session)
                    .path(cwd)
            }
            Self::PathNotCanonical {
                workspace,
                path,
                sessions,
                ..
            } => about
                .file(registry)
                .workspace(workspace)
                .path(path)
                .sessions(sessions),
            Self::LogMisplaced { log, cwd, .. } | Self::GenerationCwdDiffers { log, cwd } => {
                log.subject().path(cwd)
            }
            Self::SessionDuplicated { twin: log, .. }
            | Self::SessionHasTwin { twin: log, .. }
            | Self::LogFramesJoined(log)
            | Self::LogDamaged(log)
            | Self::LogHeaderless(log)
            | Self::LogWrongCompression(log)
            | Self::LogWithoutFolder(log)
            | Self::LogVersionMismatch(log)
            | Self::HeaderRetired(log)
            | Self::HeaderUnnameable(log)
            | Self::LogNotAFile(log)
            | Self::DateOutOfRange(log)
            | Self::HeaderOversized(log)
            | Self::SyncConflictCopy(log)
            | Self::LogBackup(log)
            | Self::SessionStranded(log) => log.subject(),
            Self::SessionBehindLink {
                link: file,
                sessions,
            }
            | Self::LogTooNew {
                root: file,
                sessions,
            }
            | Self::SessionSetAside {
                folder: file,
                sessions,
            } => about.file(file).sessions(sessions),
            crate::conversation_fault!(found) => found.log.subject(),
            Self::FolderMissing(folder)
            | Self::FolderUnreachable(folder)
            | Self::PathFromOtherSystem(folder)
            | Self::CwdRelative(folder) => about
                .path(&folder.path)
                .workspaces(&folder.workspaces)
                .sessions(&folder.sessions),
            Self::MemberWithoutLog(member)
            | Self::MemberWithoutFolder(member)
            | Self::MemberCwdUnresolved(member)
            | Self::MemberInWrongWorkspace(member)
            | Self::MemberHidden(member) => about
                .file(registry)
                .workspace(&member.workspace)
                .session(&member.session)
                .path(&member.cwd),
            Self::ArchiveWithoutLog(sessions)
            | Self::NotSeeded(sessions)
            | Self::SessionArchived(sessions) => about.file(registry).sessions(sessions),
            Self::UngroupedSession {
                directory,
                sessions,
            } => about.path(directory).sessions(sessions),
        }
    }

    /// The folder that filing its session anew would mend.
    pub fn folder(&self) -> Option<&Place> {
        match self {
            Self::LogMisplaced { log, .. }
            | Self::GenerationCwdDiffers { log, .. }
            | Self::SessionDuplicated { twin: log, .. }
            | Self::SessionHasTwin { twin: log, .. }
            | Self::LogFramesJoined(log)
            | Self::LogDamaged(log)
            | Self::LogHeaderless(log)
            | Self::LogWrongCompression(log)
            | Self::LogWithoutFolder(log)
            | Self::LogVersionMismatch(log)
            | Self::HeaderRetired(log)
            | Self::HeaderUnnameable(log)
            | Self::LogNotAFile(log)
            | Self::SyncConflictCopy(log)
            | Self::SessionStranded(log) => Some(&log.folder),
            _ => None,
        }
    }

    pub fn startup_file(&self) -> Option<&StartupFile> {
        match self {
            Self::PatchInvalid(file)
            | Self::ManifestInvalid(file)
            | Self::BundleUnreadable(file)
            | Self::SettingsInvalid(file)
            | Self::CredentialsExposed(file)
            | Self::StoreInvalid(file)
            | Self::PluginStoreInvalid(file) => Some(file),
            _ => None,
        }
    }

    /// The line and column in its file, where a finding has them.
    pub fn position(&self) -> Option<Position> {
        match self {
            Self::PatchNotEvaluated { key, .. } => key.map(|(_, at)| at),
            _ => self.startup_file()?.fault.at,
        }
    }

    pub fn hidden_member(&self) -> Option<&HiddenMember> {
        match self {
            Self::MemberWithoutLog(member)
            | Self::MemberWithoutFolder(member)
            | Self::MemberCwdUnresolved(member)
            | Self::MemberInWrongWorkspace(member)
            | Self::MemberHidden(member) => Some(member),
            _ => None,
        }
    }
}
