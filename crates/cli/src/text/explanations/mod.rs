//! What `explain` says, and `docs/problems.md` after it.

mod conversations;
mod home;
mod members;
mod projects;
mod registry;
mod registry_file;
mod startup;
mod tree;

use mend_engine::Problem;

use crate::redact::Text;

pub struct Explanation {
    pub summary: Text,
    /// Causes and cure.
    pub detail: Text,
}

pub fn symptom() -> Text {
    t!(
        "dsh says this when a part that it needs did not come up, whatever the cause. Most often that is the workspace registry: one bad record, or one misplaced session log, is enough. Your conversations are still on disk. validate names every cause that lies in the home. If it finds none, pass the whole of dsh's output to explain, since a plugin may be at fault.",
        "只要 dsh 依赖的某个部分没能启动，它就会这样报错，无论原因是什么。最常见的是工作区索引加载失败：一条错误的记录，或一个放错位置的会话日志就足够了。你的对话仍然在磁盘上。validate 会列出数据目录中的所有原因；如果没有发现问题，可能是插件出错，请把 dsh 的完整输出交给 explain。"
    )
}

pub fn plugin_error(packages: &[String]) -> Text {
    let packages = super::common::list(packages, 0);
    t!(
        "This error comes from a plugin, not from dsh itself: {packages}. dsh-mend does not load or repair plugins. Update or reinstall it, or switch it off with \"disabled: true\" in its row of cordis.patch.yml.",
        "这个错误来自插件，而不是 dsh 本身：{packages}。dsh-mend 不会加载或修复插件。请更新或重新安装它，或者在 cordis.patch.yml 中给它那一项加上“disabled: true”将其停用。"
    )
}

pub fn of(problem: Problem) -> Explanation {
    match problem {
        Problem::ChangeInterrupted => home::change_interrupted(),
        Problem::PatchInvalid => startup::patch_invalid(),
        Problem::ManifestInvalid => startup::manifest_invalid(),
        Problem::BundleUnreadable => startup::bundle_unreadable(),
        Problem::SettingsInvalid => startup::settings_invalid(),
        Problem::CredentialsExposed => startup::credentials_exposed(),
        Problem::StoreInvalid => startup::store_invalid(),
        Problem::PluginStoreInvalid => startup::plugin_store_invalid(),
        Problem::PatchNotEvaluated => home::patch_not_evaluated(),
        Problem::BackendUnsupported => home::backend_unsupported(),
        Problem::FileUnreadable => home::file_unreadable(),
        Problem::StorageUnwritable => home::storage_unwritable(),

        Problem::RegistryHasBom => registry_file::registry_has_bom(),
        Problem::RegistryNotUtf8 => registry_file::registry_not_utf8(),
        Problem::RegistryLooseJson => registry_file::registry_loose_json(),
        Problem::RegistrySyntaxError => registry_file::registry_syntax_error(),
        Problem::RegistryCut => registry_file::registry_cut(),
        Problem::UnitInvalid => registry_file::unit_invalid(),
        Problem::VersionOutdated => registry_file::version_outdated(),
        Problem::VersionTooNew => registry_file::version_too_new(),
        Problem::TableInvalid => registry_file::table_invalid(),
        Problem::RecordInvalid => registry_file::record_invalid(),
        Problem::GlobalInvalid => registry_file::global_invalid(),

        Problem::RegistrySeededAnew => registry::registry_seeded_anew(),
        Problem::RegistryDeleted => registry::registry_deleted(),
        Problem::PendingMutation => registry::pending_mutation(),
        Problem::PendingStillOrdered => registry::pending_still_ordered(),
        Problem::OrderRepeats => registry::order_repeats(),
        Problem::OrderNamesNoRecord => registry::order_names_no_record(),
        Problem::RecordOutsideOrder => registry::record_outside_order(),
        Problem::PathClaimedTwice => registry::path_claimed_twice(),
        Problem::SessionOwnedTwice => registry::session_owned_twice(),
        Problem::PathNotCanonical => registry::path_not_canonical(),

        Problem::LogMisplaced => tree::log_misplaced(),
        Problem::SessionDuplicated => tree::session_duplicated(),
        Problem::SessionHasTwin => tree::session_has_twin(),
        Problem::GenerationCwdDiffers => tree::generation_cwd_differs(),
        Problem::LogFramesJoined => tree::log_frames_joined(),
        Problem::LogDamaged => tree::log_damaged(),
        Problem::LogHeaderless => tree::log_headerless(),
        Problem::LogWrongCompression => tree::log_wrong_compression(),
        Problem::HomeWrongCompression => tree::home_wrong_compression(),
        Problem::LogWithoutFolder => tree::log_without_folder(),
        Problem::LogVersionMismatch => tree::log_version_mismatch(),
        Problem::HeaderRetired => tree::header_retired(),
        Problem::HeaderUnnameable => tree::header_unnameable(),
        Problem::LogNotAFile => tree::log_not_a_file(),
        Problem::DateOutOfRange => tree::date_out_of_range(),
        Problem::HeaderOversized => tree::header_oversized(),
        Problem::SyncConflictCopy => tree::sync_conflict_copy(),
        Problem::LogBackup => tree::log_backup(),
        Problem::SessionStranded => tree::session_stranded(),
        Problem::SessionBehindLink => tree::session_behind_link(),
        Problem::SessionRootEmpty => tree::session_root_empty(),

        Problem::ConversationBytesDamaged => conversations::bytes_damaged(),
        Problem::ConversationTwoWriters => conversations::two_writers(),
        Problem::ConversationEventsMissing => conversations::events_missing(),
        Problem::ConversationTooLarge => conversations::too_large(),
        Problem::ConversationUnknownEvent => conversations::unknown_event(),
        Problem::ConversationFromNewerDsh => conversations::from_newer_dsh(),
        Problem::ConversationMessageSource => conversations::message_source(),
        Problem::ConversationMessageIncomplete => conversations::message_incomplete(),
        Problem::ConversationOldField => conversations::old_field(),
        Problem::ConversationCallId => conversations::call_id(),
        Problem::ConversationCallUnanswered => conversations::call_unanswered(),
        Problem::ConversationEventOrder => conversations::event_order(),
        Problem::ConversationInbox => conversations::inbox(),
        Problem::ConversationHalfCharacter => conversations::half_character(),
        Problem::ConversationOutOfTurn => conversations::out_of_turn(),
        Problem::ConversationMalformed => conversations::malformed(),
        Problem::ConversationAttachmentMissing => conversations::attachment_missing(),
        Problem::ConversationDirectoryForeign => conversations::directory_foreign(),
        Problem::ConversationMessageRepeated => conversations::message_repeated(),

        Problem::FolderMissing => projects::folder_missing(),
        Problem::FolderUnreachable => projects::folder_unreachable(),
        Problem::PathFromOtherSystem => projects::path_from_other_system(),
        Problem::CwdRelative => projects::cwd_relative(),

        Problem::MemberWithoutLog => members::member_without_log(),
        Problem::MemberWithoutFolder => members::member_without_folder(),
        Problem::MemberCwdUnresolved => members::member_cwd_unresolved(),
        Problem::MemberInWrongWorkspace => members::member_in_wrong_workspace(),
        Problem::MemberHidden => members::member_hidden(),
        Problem::ArchiveWithoutLog => members::archive_without_log(),
        Problem::LogTooNew => members::log_too_new(),
        Problem::NotSeeded => members::not_seeded(),
        Problem::UngroupedSession => members::ungrouped_session(),
        Problem::SessionArchived => members::session_archived(),
        Problem::SessionSetAside => members::session_set_aside(),
    }
}
