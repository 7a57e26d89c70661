//! Steps on the registry's lists of sessions.

use mend_engine::Reason;
use mend_engine::plan::Members;
use mend_home::{SessionId, WorkspaceId};

use crate::redact::Text;
use crate::text::{Names, reasons};

pub fn keep_one_owner(names: &Names, workspace: &WorkspaceId, session: &SessionId) -> Text {
    let workspace = names.workspace(workspace);
    let session = names.session(session);
    t!(
        "List {session} once, under {workspace}.",
        "会话 {session} 只在工作区{workspace}下列出一次。"
    )
}

pub fn attach_sessions(names: &Names, members: &Members) -> Text {
    let workspace = names.workspace(&members.workspace);
    let sessions = names.sessions(&members.sessions);
    t!(
        "List under {workspace}: {sessions}.",
        "在工作区{workspace}下列出：{sessions}。"
    )
}

pub fn detach_sessions(names: &Names, members: &Members) -> Text {
    let workspace = names.workspace(&members.workspace);
    let sessions = names.sessions(&members.sessions);
    t!(
        "Take out of {workspace}: {sessions}.",
        "从工作区{workspace}中移除：{sessions}。"
    )
}

pub fn move_sessions(names: &Names, members: &Members) -> Text {
    let workspace = names.workspace(&members.workspace);
    let sessions = names.sessions(&members.sessions);
    t!(
        "Reorder within {workspace}: {sessions}.",
        "在工作区{workspace}内调整顺序：{sessions}。"
    )
}

pub fn archive_sessions(names: &Names, sessions: &[SessionId]) -> Text {
    let sessions = names.sessions(sessions);
    t!("Archive {sessions}.", "归档：{sessions}。")
}

pub fn unarchive_sessions(names: &Names, sessions: &[SessionId]) -> Text {
    let sessions = names.sessions(sessions);
    t!("Unarchive {sessions}.", "取消归档：{sessions}。")
}

pub fn pin_sessions(names: &Names, sessions: &[SessionId]) -> Text {
    let sessions = names.sessions(sessions);
    t!("Pin {sessions}.", "置顶：{sessions}。")
}

pub fn unpin_sessions(names: &Names, sessions: &[SessionId]) -> Text {
    let sessions = names.sessions(sessions);
    t!("Unpin {sessions}.", "取消置顶：{sessions}。")
}

pub fn prune_session(
    names: &Names,
    workspace: &WorkspaceId,
    session: &SessionId,
    reason: Reason,
) -> Text {
    let workspace = names.workspace(workspace);
    let reason = reasons::clause(reason);
    let session = names.session(session);
    t!(
        "Drop {session} from {workspace}: {reason}.",
        "从工作区{workspace}中去掉 {session}：{reason}。"
    )
}

pub fn prune_archive(names: &Names, sessions: &[SessionId]) -> Text {
    let sessions = names.sessions(sessions);
    t!(
        "Drop from the archive and the pins, for lack of a log: {sessions}.",
        "从归档和置顶中去掉没有日志的会话：{sessions}。"
    )
}
