//! The steps of a plan.

mod conversations;
mod logs;
mod members;
mod registry_file;
mod startup;
mod stores;
mod workspaces;

use mend_engine::plan::{Action, AsideReason};

use super::common::tightened;
use super::{Names, backups, history, single};
use crate::redact::Text;

pub fn message(names: &Names, action: &Action) -> Text {
    tightened(match action {
        Action::MendFile {
            file,
            corrections,
            rows,
        } => startup::mend_file(names, file, corrections, rows),
        Action::RetireStore { file, kind } => startup::retire_store(names, file, kind),

        Action::ConvertEncoding => registry_file::convert_encoding(names),
        Action::MakeStrictJson => registry_file::make_strict_json(names),
        Action::SalvageRegistry => registry_file::salvage_registry(names),
        Action::TakeFromBackup(file) => registry_file::take_from_backup(names, file),
        Action::RestoreUnit => registry_file::restore_unit(names),
        Action::RestoreTable => registry_file::restore_table(names),
        Action::Migrate => registry_file::migrate(names),
        Action::AddArchiveList => registry_file::add_archive_list(names),
        Action::DeriveFields { workspace, fields } => {
            registry_file::derive_fields(names, workspace.as_ref(), fields)
        }
        Action::MarkInitialized => registry_file::mark_initialized(),

        Action::BackUp(copy) => backups::back_up(names, copy),
        Action::RestoreRegistry(copy) => backups::restore_registry(names, copy),
        Action::RestoreOrder(workspace) => backups::restore_order(names, workspace.as_ref()),
        Action::RestoreIds(replaced) => backups::restore_ids(replaced.len()),

        Action::RollBackCreate(workspace) => workspaces::roll_back_create(names, workspace),
        Action::FinishDelete(workspace) => workspaces::finish_delete(names, workspace),
        Action::ClearMarker(workspace) => workspaces::clear_marker(names, workspace),
        Action::DropRepeatFromOrder(workspace) => {
            workspaces::drop_repeat_from_order(names, workspace)
        }
        Action::DropFromOrder(workspace) => workspaces::drop_from_order(names, workspace),
        Action::AppendToOrder(workspace) => workspaces::append_to_order(names, workspace),
        Action::DropRecord(members) => workspaces::drop_record(names, members),
        Action::FindFolder(folder) => super::found::found_folder(folder),
        Action::SetPath {
            workspace,
            old,
            new,
        } => workspaces::set_path(names, workspace, old, new),
        Action::MergeWorkspaces {
            survivor,
            absorbed,
            path,
        } => workspaces::merge_workspaces(names, survivor, absorbed, path),
        Action::CreateWorkspace { members, path } => {
            workspaces::create_workspace(names, members, path)
        }
        Action::RemoveWorkspace { members, path } => {
            workspaces::remove_workspace(names, members, path)
        }
        Action::RenameWorkspace {
            workspace,
            old_title,
        } => workspaces::rename_workspace(names, workspace, old_title),
        Action::MoveWorkspace { workspace, before } => {
            workspaces::move_workspace(names, workspace, before.as_ref())
        }

        Action::KeepOneOwner { workspace, session } => {
            members::keep_one_owner(names, workspace, session)
        }
        Action::AttachSessions(members) => members::attach_sessions(names, members),
        Action::DetachSessions(members) => members::detach_sessions(names, members),
        Action::MoveSessions(members) => members::move_sessions(names, members),
        Action::ArchiveSessions(sessions) => members::archive_sessions(names, sessions),
        Action::UnarchiveSessions(sessions) => members::unarchive_sessions(names, sessions),
        Action::PinSessions(sessions) => members::pin_sessions(names, sessions),
        Action::UnpinSessions(sessions) => members::unpin_sessions(names, sessions),
        Action::PruneSession {
            workspace,
            session,
            reason,
        } => members::prune_session(names, workspace, session, *reason),
        Action::PruneArchive(sessions) => members::prune_archive(names, sessions),

        Action::ForgetSessions(sessions) => single::forget(sessions),
        Action::TakeOutTasks(sessions) => single::take_out_tasks(names, sessions),
        Action::RestoreTasks(sessions) => single::restore_tasks(names, sessions),
        Action::SetAside {
            from,
            reason: AsideReason::Requested,
        } => single::set_aside(names, &from.session),
        Action::SetAside { from, reason } => logs::set_aside(names, from, *reason),
        Action::FileSession { from, .. } => logs::file_session(names, from),
        Action::ChangeCwd { from, cwd } => logs::change_cwd(names, from, cwd.as_deref()),
        Action::RestoreSession { from, .. } => logs::restore_session(names, from),
        Action::CopySession { from, .. } => logs::copy_session(names, from),
        Action::CopyAside { from, reason } => logs::copy_aside(names, from, *reason),
        Action::ReframeLog(from) => logs::reframe_log(names, from),
        Action::ConvertLog(from) => logs::convert_log(names, from),
        Action::RenameLog(from) => logs::rename_log(names, from),
        Action::UseCopy(from) => logs::use_copy(names, from),
        Action::RedirectSetAside { sessions, cwd } => {
            logs::redirect_set_aside(names, sessions, cwd)
        }
        Action::ReuniteLog(from) => logs::reunite_log(names, from),
        Action::MendConversation { from, mend } => {
            conversations::mend_conversation(names, from, mend)
        }
        Action::ChangeDirectory { from, cwd } => conversations::change_directory(names, from, cwd),

        Action::CopyAttachments { count } => stores::copy_attachments(*count),
        Action::CopyTitles(sessions) => stores::copy_titles(sessions),
        Action::CopyFeedback(sessions) => stores::copy_feedback(sessions),
        Action::UpdateCaches(sessions) => stores::update_caches(sessions),
        Action::RememberMerge => stores::remember_merge(),

        Action::Undo { id, command, time } => history::undo_heading(*id, command, time),
    })
}
