//! The remarks of a plan.

mod losses;
pub mod sidebar;
mod untouched;

use mend_engine::plan::Remark;

use super::Names;
use super::common::tightened;

pub fn message(names: &Names, remark: &Remark) -> String {
    tightened(match remark {
        Remark::FieldsLost { workspace, fields } => {
            losses::fields_lost(names, workspace.as_ref(), fields)
        }
        Remark::WorkspacesLost { count } => losses::workspaces_lost(*count),
        Remark::BackupMayBeOld(file) => losses::backup_may_be_old(names, file),
        Remark::OriginalKept(file) => losses::original_kept(names, file),
        Remark::AsideHoldsMore(from) => losses::aside_holds_more(names, from),
        Remark::AsideUnreadable(from) => losses::aside_unreadable(names, from),
        Remark::LogBackupMayBeOld(from) => losses::log_backup_may_be_old(names, from),
        Remark::OlderGenerationShows(session) => losses::older_generation_shows(names, session),
        Remark::TakenBack(loss) => sidebar::lost(names, loss),
        Remark::ComesBack(loss) => sidebar::regained(names, loss),
        Remark::AttachmentInUse(file) => sidebar::attachment_in_use(names, file),
        Remark::SyncedHome => losses::synced_home(),
        Remark::OtherRegistryDamaged(file) => losses::other_registry_damaged(names, file),

        Remark::AlreadySeeded => untouched::already_seeded(),
        Remark::NothingToGroup => untouched::nothing_to_group(),
        Remark::LeftUngrouped { sessions, reason } => untouched::left_ungrouped(sessions, *reason),
        Remark::NotPruned { sessions, reason } => untouched::not_pruned(names, sessions, *reason),
        Remark::WorkspaceExists { workspace, path } => {
            untouched::workspace_exists(names, workspace, path)
        }
        Remark::NoSuchName(name) => untouched::no_such_name(name),
        Remark::NearMatch { path } => untouched::near_match(path),
        Remark::FolderStays { path, new } => untouched::folder_stays(path, new),
        Remark::AlreadyRelocated { change } => untouched::already_relocated(*change),
        Remark::NothingUnder { path } => untouched::nothing_under(path),
        Remark::NotCopied { file, reason } => untouched::not_copied(names, file, *reason),
        Remark::NotRestored { from, reason } => untouched::not_restored(names, from, *reason),
    })
}
