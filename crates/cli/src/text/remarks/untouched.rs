//! What a plan leaves as it is.

use std::path::Path;

use mend_engine::Reason;
use mend_engine::plan::{AsideReason, SessionFile};
use mend_home::{SessionId, WorkspaceId};

use crate::redact::Text;
use crate::terminal::shown;
use crate::text::{Names, common, reasons};

pub fn already_seeded() -> Text {
    t!(
        "The registry is already initialised, and seeding happens only once.",
        "工作区索引已经初始化过了，首次分组只进行一次。"
    )
}

pub fn nothing_to_group() -> Text {
    t!(
        "No session can be grouped yet, so the registry stays uninitialised and dsh will seed it later.",
        "目前没有可分组的会话，因此工作区索引保持未初始化，留给 dsh 之后再分组。"
    )
}

pub fn left_ungrouped(sessions: &[SessionId], reason: Reason) -> Text {
    let how_many = common::sessions(sessions.len());
    let reason = reasons::clause(reason);
    t!(
        "Left ungrouped ({how_many}): {reason}.",
        "{how_many}仍未分组：{reason}。"
    )
}

pub fn not_pruned(names: &Names, sessions: &[SessionId], reason: Reason) -> Text {
    let sessions = names.sessions(sessions);
    let may_come_back = matches!(reason, Reason::CwdMissing | Reason::CwdBlocked);
    let reason = reasons::clause(reason);
    if may_come_back {
        t!(
            "Kept {sessions}: {reason}, but its drive may only be unplugged. If it is gone for good, add --unresolved.",
            "保留 {sessions}：{reason}，但可能只是磁盘未连接。如果确实不再需要，请加上 --unresolved。"
        )
    } else {
        t!("Kept {sessions}: {reason}.", "保留 {sessions}：{reason}。")
    }
}

pub fn workspace_exists(names: &Names, workspace: &WorkspaceId, path: &str) -> Text {
    let workspace = names.workspace(workspace);
    let path = shown(path);
    t!(
        "{path} is already the workspace {workspace}.",
        "“{path}”已经是工作区{workspace}。"
    )
}

pub fn no_such_name(name: &str) -> Text {
    let name = Text::private(name);
    t!(
        "Nothing here is called \"{name}\".",
        "这里没有名为“{name}”的条目。"
    )
}

pub fn nothing_under(path: &str) -> Text {
    let path = shown(path);
    t!(
        "No workspace and no session is under {path}. dsh-mend list shows the paths in a home.",
        "“{path}”下没有任何工作区或会话。可以用 dsh-mend list 查看数据目录中的路径。"
    )
}

pub fn not_copied(names: &Names, file: &Path, reason: Reason) -> Text {
    let file = names.file(file);
    let reason = reasons::clause(reason);
    t!(
        "Not copied: {file}, because {reason}.",
        "未复制“{file}”：{reason}。"
    )
}

pub fn not_restored(names: &Names, from: &SessionFile, reason: AsideReason) -> Text {
    let file = names.file(&from.file);
    let reason = reasons::set_aside(reason);
    let session = names.session(&from.session);
    t!(
        "{session} stays set aside in {file}: {reason}.",
        "会话 {session} 仍留在“{file}”：{reason}。"
    )
}

pub fn near_match(path: &str) -> Text {
    let path = shown(path);
    t!(
        "This home has {path}, which differs only in letter case or Unicode form. If that is the folder, name it in that spelling.",
        "记录中有“{path}”，它只在大小写或 Unicode 形式上不同。如果指的是这个文件夹，请按这种写法重新输入。"
    )
}

pub fn folder_stays(path: &str, new: &str) -> Text {
    let (path, new) = (shown(path), shown(new));
    t!(
        "{path} stays as it is, because there is no folder {new}.",
        "“{path}”保持不变，因为不存在文件夹“{new}”。"
    )
}

pub fn already_relocated(change: u64) -> Text {
    t!(
        "Change {change} has made this move already. What it moved is not moved again.",
        "第 {change} 次修改已经完成了这次迁移，它移动过的内容不会再次移动。"
    )
}
