//! The steps and remarks of moving, setting aside and restoring single sessions.

use std::path::Path;

use mend_home::{SessionId, WorkspaceId};

use super::{Names, common};
use crate::redact::Text;

pub fn set_aside(names: &Names, session: &SessionId) -> Text {
    let session = names.session(session);
    t!("Set aside {session}.", "隔离会话 {session}。")
}

pub fn forget(sessions: &[SessionId]) -> Text {
    let how_many = common::sessions(sessions.len());
    t!(
        "Take {how_many} out of the workspaces, the archive, the pins, the caches and the feedback.",
        "把这 {how_many}从工作区、归档、置顶、缓存和消息反馈中移出。"
    )
}

pub fn take_out_tasks(names: &Names, sessions: &[SessionId]) -> Text {
    let sessions = names.sessions(sessions);
    t!(
        "Take out the scheduled tasks of {sessions}; they no longer run.",
        "一并移出会话 {sessions} 的定时任务；它们将不再运行。"
    )
}

pub fn restore_tasks(names: &Names, sessions: &[SessionId]) -> Text {
    let sessions = names.sessions(sessions);
    t!(
        "Bring back the scheduled tasks of {sessions}; one that is overdue runs when dsh starts.",
        "恢复会话 {sessions} 的定时任务；已过期的会在 dsh 启动时运行。"
    )
}

pub fn entries_not_restored(names: &Names, file: &Path, sessions: &[SessionId]) -> Text {
    let (file, sessions) = (names.file(file), names.sessions(sessions));
    t!(
        "{file} is missing or damaged, so what it held of {sessions} does not come back. To have that too, run dsh-mend repair and start dsh once before you restore.",
        "“{file}”不存在或已损坏，因此无法恢复其中关于会话 {sessions} 的内容。如需一并恢复，请先运行 dsh-mend repair 并启动一次 dsh，再恢复会话。"
    )
}

pub fn subagents_go_along(names: &Names, sessions: &[SessionId]) -> Text {
    let sessions = names.sessions(sessions);
    t!(
        "Subagents and side sessions go with their conversation: {sessions}.",
        "子代理和旁支会话随所属的对话一起移动：{sessions}。"
    )
}

pub fn already_at_the_top(names: &Names, workspace: &WorkspaceId) -> Text {
    let workspace = names.workspace(workspace);
    t!(
        "Already at the top of {workspace}.",
        "已经在工作区{workspace}的最前面了。"
    )
}

pub fn forks_stay(names: &Names, forks: &[SessionId]) -> Text {
    let forks = names.sessions(forks);
    t!(
        "A fork is a conversation of its own, and stays whole where it is: {forks}.",
        "分叉出的对话是独立的，会完整地留在原处：{forks}。"
    )
}

pub fn still_archived(names: &Names, sessions: &[SessionId]) -> Text {
    let sessions = names.sessions(sessions);
    t!(
        "Still archived, and so not in the sidebar: {sessions}. dsh-mend session unarchive changes that.",
        "仍处于归档状态，因此不在侧边栏中显示：{sessions}。可以用 dsh-mend session unarchive 取消归档。"
    )
}

pub fn nothing_deleted(names: &Names, folder: &Path) -> Text {
    let folder = names.file(folder);
    t!(
        "Nothing is deleted, so no space is freed: it is all kept in {folder}, and dsh-mend session restore brings it back.",
        "不会删除任何内容，因此也不释放空间：全部保存在“{folder}”，可以用 dsh-mend session restore 恢复。"
    )
}

pub fn already_set_aside(names: &Names, sessions: &[SessionId]) -> Text {
    let sessions = names.sessions(sessions);
    t!(
        "Already set aside: {sessions}.",
        "已经隔离过了：{sessions}。"
    )
}

pub fn not_set_aside(names: &Names, session: &SessionId) -> Text {
    let session = names.session(session);
    t!(
        "{session} is in dsh, and no copy of it is set aside.",
        "会话 {session} 就在 dsh 中，没有被隔离的副本。"
    )
}
