//! What a merge does not bring.

use std::path::Path;

use mend_engine::plan::Belonging;
use mend_home::{SessionId, WorkspaceId};

use crate::redact::Text;
use crate::terminal::shown;
use crate::text::{Names, common};

pub fn base_forgotten(names: &Names, file: &Path) -> Text {
    let file = names.file(file);
    t!(
        "This counts as a first merge, since {file} was made anew, damaged or put back after the last one. Nothing is taken away, and what was removed here may return.",
        "“{file}”在上次合并之后被重建、损坏或还原过，因此这次按首次合并处理。不会去掉任何内容，但这边删除过的内容可能会回来。"
    )
}

pub fn workspace_removed_here(title: &str, path: &str) -> Text {
    let (title, path) = (common::quoted(title), shown(path));
    t!(
        "Workspace {title} at {path} is not copied, since it was removed here. --fresh brings it back.",
        "工作区{title}（路径“{path}”）已在这边删除，因此不并入。加 --fresh 可以带回。"
    )
}

pub fn detached_here(names: &Names, sessions: &[SessionId]) -> Text {
    let sessions = names.sessions(sessions);
    t!(
        "Taken out of the workspace here, and so left ungrouped: {sessions}. --fresh undoes that.",
        "以下会话已在这边移出工作区，因此保持未分组：{sessions}。加 --fresh 可以放回。"
    )
}

pub fn place_conflict(names: &Names, sessions: &[SessionId]) -> Text {
    let sessions = names.sessions(sessions);
    t!(
        "In another workspace there, and left in place here: {sessions}. session move --to changes that.",
        "以下会话在那边属于另一个工作区，在这边保持原位：{sessions}。可以用 session move --to 移动。"
    )
}

pub fn deleted_here(names: &Names, sessions: &[SessionId]) -> Text {
    let sessions = names.sessions(sessions);
    t!(
        "Not copied, since the log was removed here: {sessions}. --fresh brings it back.",
        "以下会话的日志已在这边删除，因此不复制：{sessions}。加 --fresh 可以带回。"
    )
}

pub fn feedback_removed_here(names: &Names, sessions: &[SessionId]) -> Text {
    let sessions = names.sessions(sessions);
    t!(
        "Not copied, since it was removed here: feedback on {sessions}. --fresh brings it back.",
        "以下会话的消息反馈已在这边删除，因此不复制：{sessions}。加 --fresh 可以带回。"
    )
}

pub fn title_conflict(names: &Names, workspace: &WorkspaceId, other_title: &str) -> Text {
    let (workspace, other) = (names.workspace(workspace), common::quoted(other_title));
    t!(
        "Both homes have renamed workspace {workspace}, the other to {other}. This home's title stays.",
        "两边都重命名过工作区{workspace}，对方改成了{other}。保留这边的标题。"
    )
}

pub fn order_conflict(names: &Names, workspace: Option<&WorkspaceId>) -> Text {
    let Some(workspace) = workspace else {
        return t!(
            "Each home has its own order of the workspaces. This home's stays.",
            "两边的工作区顺序不同。保留这边的顺序。"
        );
    };
    let workspace = names.workspace(workspace);
    t!(
        "Each home has its own order within {workspace}. This home's stays.",
        "两边在工作区{workspace}内的会话顺序不同。保留这边的顺序。"
    )
}

pub fn mark_conflict(names: &Names, sessions: &[SessionId]) -> Text {
    let sessions = names.sessions(sessions);
    t!(
        "Both homes have changed the archiving or the pin of {sessions}. This home's choice stays.",
        "两边都改过以下会话的归档或置顶：{sessions}。保留这边的设置。"
    )
}

pub fn feedback_conflict(names: &Names, sessions: &[SessionId]) -> Text {
    let sessions = names.sessions(sessions);
    t!(
        "The homes differ in their feedback on a message of {sessions}. This home's stays.",
        "两边对以下会话中同一条消息的反馈不同：{sessions}。保留这边的反馈。"
    )
}

pub fn store_unusable(names: &Names, file: &Path, sessions: &[SessionId]) -> Text {
    let (file, sessions) = (names.file(file), names.sessions(sessions));
    t!(
        "{file} is damaged or of another version, so it does not get the other home's entries for {sessions}. Mend it or move it away, and merge again.",
        "“{file}”已损坏或版本不同，因此无法写入对方关于以下会话的条目：{sessions}。请修复或移走它，然后重新合并。"
    )
}

pub fn left_behind(names: &Names, file: &Path, what: Belonging) -> Text {
    let file = names.file(file);
    let why = match what {
        Belonging::ScheduledTasks => t!(
            "Its scheduled tasks would then run on both machines.",
            "否则其中的定时任务会在两台机器上都运行。"
        ),
        Belonging::Store => t!(
            "It is not one of the stores that can be merged.",
            "它不属于可以合并的存储。"
        ),
        Belonging::DamagedStore => t!(
            "It is damaged or of another version, in whole or in part.",
            "它全部或部分已损坏，或者版本不同。"
        ),
        Belonging::Link => t!("It is a link.", "它是链接。"),
        Belonging::SetAsideSession => t!(
            "The other home has set this copy aside. If you want it, restore it there first.",
            "对方已隔离这个副本。如果需要它，请先在那边恢复。"
        ),
        Belonging::OtherProfile => t!(
            "It holds the sessions of another profile; --other-sessions names it.",
            "其中是另一个 profile 的会话；可以用 --other-sessions 指定它。"
        ),
    };
    t!("Not copied: {file}. {why}", "未并入“{file}”。{why}")
}

pub fn no_logs_there(names: &Names, root: &Path) -> Text {
    let root = names.file(root);
    t!(
        "The other home lists sessions, but has no log in {root}. If they lie elsewhere, name that folder with --other-sessions DIR.",
        "另一个数据目录列有会话，但“{root}”中没有任何日志。如果日志在别处，请用 --other-sessions DIR 指定。"
    )
}

pub fn folder_not_here(path: &str) -> Text {
    let path = shown(path);
    t!(
        "The projects at {path} are not on this machine, so dsh may hide their sessions. To say where they are, merge with --map \"{path}=NEW\".",
        "“{path}”下的项目不在本机，dsh 可能会隐藏它们的会话。合并时加上 --map \"{path}=NEW\" 可以指明它们的位置。"
    )
}
