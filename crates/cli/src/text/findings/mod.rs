//! What each finding says: its cause and its place.

mod conversations;
mod home;
mod members;
mod projects;
mod registry;
mod registry_file;
mod startup;
mod tree;

pub use members::summary;
use mend_engine::Fault;

use super::Names;
use super::common::tightened;
use crate::redact::Text;

pub fn message(names: &Names, fault: &Fault) -> Text {
    tightened(match fault {
        Fault::ChangeInterrupted { journal } => home::change_interrupted(names, journal),
        Fault::PatchInvalid(file)
        | Fault::ManifestInvalid(file)
        | Fault::BundleUnreadable(file)
        | Fault::SettingsInvalid(file)
        | Fault::CredentialsExposed(file)
        | Fault::StoreInvalid(file)
        | Fault::PluginStoreInvalid(file) => startup::startup_file(names, file),
        Fault::PatchNotEvaluated { file, key } => home::patch_not_evaluated(names, file, *key),
        Fault::BackendUnsupported { file, backend } => {
            home::backend_unsupported(names, file, backend)
        }
        Fault::FileUnreadable(fault) => home::file_unreadable(names, fault),
        Fault::StorageUnwritable(fault) => home::storage_unwritable(names, fault),

        Fault::RegistryHasBom { encoding } => registry_file::registry_has_bom(names, encoding),
        Fault::RegistryNotUtf8 => registry_file::registry_not_utf8(names),
        Fault::RegistryLooseJson => registry_file::registry_loose_json(names),
        Fault::RegistrySyntaxError(error) => registry_file::registry_syntax_error(names, error),
        Fault::RegistryCut { is_binary } => registry_file::registry_cut(names, *is_binary),
        Fault::UnitInvalid => registry_file::unit_invalid(names),
        Fault::VersionOutdated => registry_file::version_outdated(names),
        Fault::VersionTooNew { version } => registry_file::version_too_new(names, *version),
        Fault::TableInvalid => registry_file::table_invalid(names),
        Fault::RecordInvalid { workspace, fields } => {
            registry_file::record_invalid(names, workspace, fields)
        }
        Fault::GlobalInvalid { fields } => registry_file::global_invalid(names, fields),

        Fault::RegistrySeededAnew { copy, titles } => {
            super::backups::seeded_anew(names, copy, titles)
        }
        Fault::RegistryDeleted { copy } => registry::registry_deleted(names, copy),
        Fault::PendingMutation(pending) => registry::pending_mutation(names, pending),
        Fault::PendingStillOrdered(pending) => registry::pending_still_ordered(names, pending),
        Fault::OrderRepeats(workspace) => registry::order_repeats(names, workspace),
        Fault::OrderNamesNoRecord(workspace) => registry::order_names_no_record(names, workspace),
        Fault::RecordOutsideOrder(workspace) => registry::record_outside_order(names, workspace),
        Fault::PathClaimedTwice { path, holders } => {
            registry::path_claimed_twice(names, path, holders)
        }
        Fault::SessionOwnedTwice {
            session,
            holders,
            owner,
        } => registry::session_owned_twice(names, session, holders, owner.as_ref()),
        Fault::PathNotCanonical {
            workspace,
            path,
            real,
            sessions,
        } => registry::path_not_canonical(names, workspace, path, real, sessions),

        Fault::LogMisplaced {
            log,
            cwd,
            is_hidden_by_hand,
        } => tree::log_misplaced(names, log, cwd.as_deref(), *is_hidden_by_hand),
        Fault::SessionDuplicated { twin, original } => {
            tree::session_duplicated(names, twin, original)
        }
        Fault::SessionHasTwin { twin, original } => tree::session_has_twin(names, twin, original),
        Fault::GenerationCwdDiffers { log, cwd } => {
            tree::generation_cwd_differs(names, log, cwd.as_deref())
        }
        Fault::LogFramesJoined(log) => tree::log_frames_joined(names, log),
        Fault::LogDamaged(log) => tree::log_damaged(names, log),
        Fault::LogHeaderless(log) => tree::log_headerless(names, log),
        Fault::LogWrongCompression(log) => tree::log_wrong_compression(names, log),
        Fault::HomeWrongCompression { root, found, row } => {
            tree::home_wrong_compression(names, root, *found, row)
        }
        Fault::LogWithoutFolder(log) => tree::log_without_folder(names, log),
        Fault::LogVersionMismatch(log) => tree::log_version_mismatch(names, log),
        Fault::HeaderRetired(log) => tree::header_retired(names, log),
        Fault::HeaderUnnameable(log) => tree::header_unnameable(names, log),
        Fault::LogNotAFile(log) => tree::log_not_a_file(names, log),
        Fault::DateOutOfRange(log) => tree::date_out_of_range(names, log),
        Fault::HeaderOversized(log) => tree::header_oversized(names, log),
        Fault::SyncConflictCopy(log) => tree::sync_conflict_copy(names, log),
        Fault::LogBackup(log) => tree::log_backup(names, log),
        Fault::SessionStranded(log) => tree::session_stranded(names, log),
        Fault::SessionBehindLink { link, sessions } => {
            tree::session_behind_link(names, link, sessions)
        }
        Fault::SessionRootEmpty { root } => tree::session_root_empty(names, root),

        mend_engine::conversation_fault!(found) => conversations::message(names, found),

        Fault::FolderMissing(folder) => projects::folder_missing(names, folder),
        Fault::FolderUnreachable(folder) => projects::folder_unreachable(names, folder),
        Fault::PathFromOtherSystem(folder) => projects::path_from_other_system(names, folder),
        Fault::CwdRelative(folder) => projects::cwd_relative(names, folder),

        Fault::MemberWithoutLog(member)
        | Fault::MemberWithoutFolder(member)
        | Fault::MemberCwdUnresolved(member)
        | Fault::MemberInWrongWorkspace(member)
        | Fault::MemberHidden(member) => members::member_hidden(names, member),
        Fault::ArchiveWithoutLog(sessions) => members::archive_without_log(names, sessions),
        Fault::LogTooNew { sessions, .. } => members::log_too_new(names, sessions),
        Fault::NotSeeded(sessions) => members::not_seeded(sessions),
        Fault::UngroupedSession {
            directory,
            sessions,
        } => members::ungrouped_session(names, directory, sessions),
        Fault::SessionArchived(sessions) => members::session_archived(sessions),
        Fault::SessionSetAside { folder, sessions } => {
            members::session_set_aside(names, folder, sessions)
        }
    })
}
