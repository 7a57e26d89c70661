//! The remarks of a plan.

mod conversations;
mod losses;
mod merge;
pub mod sidebar;
mod untouched;

use mend_engine::plan::Remark;

use super::common::tightened;
use super::{Names, backups, single};
use crate::redact::Text;

pub fn message(names: &Names, remark: &Remark) -> Text {
    tightened(match remark {
        Remark::FieldsLost { workspace, fields } => {
            losses::fields_lost(names, workspace.as_ref(), fields)
        }
        Remark::WorkspacesLost { count } => losses::workspaces_lost(*count),
        Remark::BackupMayBeOld(file) => losses::backup_may_be_old(names, file),
        Remark::FileKept(file) => losses::file_kept(names, file),
        Remark::OriginalKept(file) => losses::original_kept(names, file),
        Remark::AsideHoldsMore(from) => losses::aside_holds_more(names, from),
        Remark::AsideUnreadable(from) => losses::aside_unreadable(names, from),
        Remark::LogBackupMayBeOld(from) => losses::log_backup_may_be_old(names, from),
        Remark::OnlyNewerDshShows(session) => losses::only_newer_dsh_shows(names, session),
        Remark::OlderGenerationShows(session) => losses::older_generation_shows(names, session),
        Remark::TakenBack(loss) => sidebar::lost(names, loss),
        Remark::ComesBack(gain) => sidebar::regained(names, gain),
        Remark::AttachmentInUse(file) => sidebar::attachment_in_use(names, file),
        Remark::SyncedHome => losses::synced_home(),
        Remark::OtherRegistryDamaged(file) => losses::other_registry_damaged(names, file),

        Remark::BaseForgotten(file) => merge::base_forgotten(names, file),
        Remark::WorkspaceRemovedHere { title, path } => merge::workspace_removed_here(title, path),
        Remark::DetachedHere(sessions) => merge::detached_here(names, sessions),
        Remark::PlaceConflict(sessions) => merge::place_conflict(names, sessions),
        Remark::DeletedHere(sessions) => merge::deleted_here(names, sessions),
        Remark::FeedbackRemovedHere(sessions) => merge::feedback_removed_here(names, sessions),
        Remark::TitleConflict {
            workspace,
            other_title,
        } => merge::title_conflict(names, workspace, other_title),
        Remark::OrderConflict(workspace) => merge::order_conflict(names, workspace.as_ref()),
        Remark::MarkConflict(sessions) => merge::mark_conflict(names, sessions),
        Remark::FeedbackConflict(sessions) => merge::feedback_conflict(names, sessions),
        Remark::StoreUnusable { file, sessions } => merge::store_unusable(names, file, sessions),
        Remark::LeftBehind { file, what } => merge::left_behind(names, file, *what),
        Remark::NoLogsThere(root) => merge::no_logs_there(names, root),
        Remark::FolderNotHere { path } => merge::folder_not_here(path),

        Remark::TurnsLost { from, turns } => conversations::turns_lost(names, from, turns),
        Remark::LastWriteLost(from) => conversations::last_write_lost(names, from),
        Remark::PluginDataLost(loss) => conversations::plugin_data_lost(loss),
        Remark::OriginalLogsKept(folder) => conversations::original_logs_kept(names, folder),

        Remark::EntriesNotRestored { file, sessions } => {
            single::entries_not_restored(names, file, sessions)
        }
        Remark::NotSetAside(session) => single::not_set_aside(names, session),
        Remark::AlreadySetAside(sessions) => single::already_set_aside(names, sessions),
        Remark::NothingDeleted(folder) => single::nothing_deleted(names, folder),
        Remark::SubagentsGoAlong(sessions) => single::subagents_go_along(names, sessions),
        Remark::AlreadyAtTheTop(workspace) => single::already_at_the_top(names, workspace),
        Remark::ForksStay(forks) => single::forks_stay(names, forks),
        Remark::StillArchived(sessions) => single::still_archived(names, sessions),

        Remark::AlreadyBackedUp(copy) => backups::already_backed_up(copy),
        Remark::NothingToBackUp => backups::nothing_to_back_up(),
        Remark::NothingToRestore => backups::nothing_to_restore(),
        Remark::OtherCopy(copy) => backups::other_copy(names, copy),
        Remark::StaysUngrouped(sessions) => backups::stays_ungrouped(names, sessions),
        Remark::AlreadySeeded => untouched::already_seeded(),
        Remark::NothingToGroup => untouched::nothing_to_group(),
        Remark::LeftUngrouped { sessions, reason } => untouched::left_ungrouped(sessions, *reason),
        Remark::NotPruned { sessions, reason } => untouched::not_pruned(names, sessions, *reason),
        Remark::WorkspaceExists { workspace, path } => {
            untouched::workspace_exists(names, workspace, path)
        }
        Remark::NothingMissing => super::found::nothing_missing(),
        Remark::FolderUndecided(folder) => super::found::undecided(folder),
        Remark::FolderNotFound {
            path,
            ran_out_of_time,
        } => super::found::not_found(path, *ran_out_of_time),
        Remark::NoSuchName(name) => untouched::no_such_name(name),
        Remark::NearMatch { path } => untouched::near_match(path),
        Remark::FolderStays { path, new } => untouched::folder_stays(path, new),
        Remark::AlreadyRelocated { change } => untouched::already_relocated(*change),
        Remark::NothingUnder { path } => untouched::nothing_under(path),
        Remark::NotCopied { file, reason } => untouched::not_copied(names, file, *reason),
        Remark::NotRestored { from, reason } => untouched::not_restored(names, from, *reason),
    })
}
