//! What a plan cannot bring back, and where the rest is kept.

use std::path::Path;

use mend_engine::plan::SessionFile;
use mend_home::registry::Field;
use mend_home::{SessionId, WorkspaceId};

use crate::redact::Text;
use crate::text::{Names, common};

pub fn fields_lost(names: &Names, workspace: Option<&WorkspaceId>, fields: &[Field]) -> Text {
    let meanings = Vec::from_iter(fields.iter().copied().filter_map(meaning));
    let lost = common::list(&meanings, 0);
    let Some(workspace) = workspace else {
        return t!(
            "The registry has lost, in whole or in part: {lost}.",
            "工作区索引中的以下内容已全部或部分丢失：{lost}。"
        );
    };
    let workspace = names.workspace(workspace);
    t!(
        "Workspace {workspace} has lost {lost}. What takes its place is worked out from the folder and the sessions.",
        "工作区{workspace}的以下内容已丢失：{lost}。将根据文件夹和会话重新推算。"
    )
}

pub fn workspaces_lost(count: Option<usize>) -> Text {
    let workspaces = match count {
        Some(count) => common::workspaces(count),
        None => t!("some or all workspaces", "部分或全部工作区"),
    };
    t!(
        "The records of {workspaces} are lost, and with them the titles and the order of sessions. No conversation is lost: sessions are grouped by folder again.",
        "{workspaces}的记录已丢失，标题和会话顺序无法找回。对话本身都还在，将按文件夹重新分组。"
    )
}

pub fn backup_may_be_old(names: &Names, file: &Path) -> Text {
    let file = names.file(file);
    t!(
        "Titles, order and archive will be as in {file}. What dsh changed after that copy cannot be recovered.",
        "标题、顺序和归档以“{file}”为准；dsh 在该副本之后做的改动无法找回。"
    )
}

pub fn file_kept(names: &Names, file: &Path) -> Text {
    let file = names.file(file);
    t!(
        "The original is kept permanently, as {file}.",
        "原文件会永久保存为“{file}”。"
    )
}

pub fn original_kept(names: &Names, file: &Path) -> Text {
    let file = names.file(file);
    t!(
        "The present registry is kept permanently, as {file}.",
        "现在的工作区索引会永久保存为“{file}”。"
    )
}

pub fn aside_holds_more(names: &Names, from: &SessionFile) -> Text {
    let file = names.file(&from.file);
    let session = names.session(&from.session);
    t!(
        "{file} has turns that the copy of {session} in use lacks. dsh-mend session restore brings them back.",
        "“{file}”比会话 {session} 正在使用的副本多出若干轮对话，可以用 dsh-mend session restore 恢复。"
    )
}

pub fn older_generation_shows(names: &Names, session: &SessionId) -> Text {
    let session = names.session(session);
    t!(
        "dsh will show an older generation of {session}, which may lack the latest turns.",
        "dsh 将显示会话 {session} 的旧一代日志，其中可能缺少最近的对话。"
    )
}

pub fn only_newer_dsh_shows(names: &Names, session: &SessionId) -> Text {
    let session = names.session(session);
    t!(
        "This dsh cannot open {session}, and will no longer list it. The newer dsh that wrote it will.",
        "这个版本的 dsh 打不开会话 {session}，此后也不再列出它。写入它的新版 dsh 可以显示。"
    )
}

pub fn synced_home() -> Text {
    t!(
        "If this home is synced both ways with the other machine, these sessions will then be hidden there.",
        "如果这个数据目录与另一台机器双向同步，这些会话之后在那台机器上将不可见。"
    )
}

pub fn other_registry_damaged(names: &Names, file: &Path) -> Text {
    let file = names.file(file);
    t!(
        "{file} is damaged, so only its intact parts are used.",
        "“{file}”已损坏，只采用其中完好的部分。"
    )
}

fn meaning(field: Field) -> Option<Text> {
    Some(match field {
        Field::Path => t!("its path", "路径"),
        Field::Title => t!("its title", "标题"),
        Field::Sessions => t!("the order of its sessions", "会话顺序"),
        Field::CreatedAt => t!("its time of creation", "创建时间"),
        Field::UpdatedAt => t!("the time of its last change", "修改时间"),
        Field::Order => t!("the order of workspaces", "工作区顺序"),
        Field::Archived => t!("which sessions were archived", "归档记录"),
        Field::Pinned => t!("which sessions were pinned", "置顶记录"),
        Field::Initialized | Field::DefaultWorkspace | Field::Pending => return None,
    })
}

pub fn aside_unreadable(names: &Names, from: &SessionFile) -> Text {
    let file = names.file(&from.file);
    let session = names.session(&from.session);
    t!(
        "{file} cannot be read to its end, so it may hold turns of {session} that dsh will not show.",
        "“{file}”无法完整读取，其中可能有会话 {session} 的部分对话，dsh 不会显示它们。"
    )
}

pub fn log_backup_may_be_old(names: &Names, from: &SessionFile) -> Text {
    let file = names.file(&from.file);
    let session = names.session(&from.session);
    t!(
        "dsh will show {session} as it is in {file}. Turns added after that backup cannot be recovered.",
        "dsh 将按“{file}”显示会话 {session}；该备份之后新增的对话无法找回。"
    )
}
