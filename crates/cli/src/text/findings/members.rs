//! Sessions that the sidebar does not show under a workspace.

use std::path::Path;

use mend_engine::finding::HiddenMember;
use mend_engine::{Fault, Finding, Reason};
use mend_home::SessionId;

use crate::redact::Text;
use crate::terminal::shown;
use crate::text::{Names, common, reasons};

pub fn member_hidden(names: &Names, member: &HiddenMember) -> Text {
    let workspace = names.workspace(&member.workspace);
    let session = names.session(&member.session);
    let detail = reasons::clause(member.reason);
    let cwd = match member.cwd.as_ref().map(shown) {
        Some(path) => t!(" (cwd {path})", "（工作目录“{path}”）"),
        None => Text::default(),
    };
    t!(
        "Workspace {workspace} lists {session}, but dsh hides it: {detail}{cwd}.",
        "工作区{workspace}列有会话 {session}，但 dsh 隐藏了它：{detail}{cwd}。"
    )
}

pub fn archive_without_log(names: &Names, sessions: &[SessionId]) -> Text {
    let sessions = names.sessions(sessions);
    t!(
        "Archived or pinned, but without a log: {sessions}.",
        "以下会话已归档或置顶，但没有日志：{sessions}。"
    )
}

pub fn log_too_new(names: &Names, sessions: &[SessionId]) -> Text {
    let sessions = names.sessions(sessions);
    t!(
        "Hidden from this dsh, because a newer dsh or a fork wrote the log: {sessions}. The dsh that wrote it still shows it.",
        "以下会话由更新的 dsh 或其衍生版本写入，这个版本看不到：{sessions}。用写入它们的 dsh 仍然可以打开。"
    )
}

pub fn not_seeded(sessions: &[SessionId]) -> Text {
    let count = common::sessions(sessions.len());
    t!(
        "dsh will group {count} at its next start.",
        "dsh 会在下次启动时给 {count}分组。"
    )
}

pub fn ungrouped_session(names: &Names, directory: &str, sessions: &[SessionId]) -> Text {
    let sessions = names.sessions(sessions);
    let path = shown(directory);
    t!(
        "In no workspace, with the cwd {path}: {sessions}.",
        "工作目录为“{path}”的以下会话不属于任何工作区：{sessions}。"
    )
}

pub fn session_archived(sessions: &[SessionId]) -> Text {
    let count = common::sessions(sessions.len());
    t!(
        "Archived, and so not in the sidebar: {count}.",
        "有 {count}已归档，因此不在侧边栏中。"
    )
}

pub fn session_set_aside(names: &Names, folder: &Path, sessions: &[SessionId]) -> Text {
    let sessions = names.sessions(sessions);
    let file = names.file(folder);
    t!(
        "Set aside in {file}: {sessions}.",
        "以下会话已被隔离，存放在“{file}”：{sessions}。"
    )
}

/// One line for a whole run of findings, where the single ones would only be noise.
pub fn summary(names: &Names, run: &[&Finding]) -> Option<Text> {
    let mut ungrouped = 0;
    let mut hidden = Vec::new();
    for finding in run {
        match &finding.fault {
            Fault::UngroupedSession { sessions, .. } => ungrouped += sessions.len(),
            Fault::MemberHidden(member) if has_its_own_finding(member.reason) => {
                hidden.push(member.session.clone())
            }
            _ => return None,
        }
    }
    if hidden.is_empty() {
        let folders = common::count(run.len(), "folder", "个文件夹");
        let total = common::sessions(ungrouped);
        return Some(t!(
            "In no workspace: {total} in {folders}.",
            "有 {total}不属于任何工作区，分布在 {folders}中。"
        ));
    }
    let hidden = names.sessions(&hidden);
    Some(t!(
        "Hidden from their workspaces by the problems above: {hidden}.",
        "因上述问题而不在工作区中显示的会话：{hidden}。"
    ))
}

fn has_its_own_finding(reason: Reason) -> bool {
    matches!(
        reason,
        Reason::LogDamaged
            | Reason::LogMisplaced
            | Reason::LogUnreadable
            | Reason::PathNotCanonical
    )
}
