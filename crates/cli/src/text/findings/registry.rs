//! A registry that is gone, or that contradicts itself.

use std::path::Path;

use mend_engine::finding::Owner;
use mend_home::registry::{Operation, Pending};
use mend_home::{SessionId, WorkspaceId};

use crate::redact::Text;
use crate::terminal::shown;
use crate::text::{Names, common};

fn doing(operation: Operation) -> Text {
    match operation {
        Operation::Create => t!("creating", "创建"),
        Operation::Delete => t!("deleting", "删除"),
    }
}

pub fn registry_deleted(names: &Names, copy: &Path) -> Text {
    let file = names.registry();
    let copy = names.file(copy);
    t!(
        "{file} is gone, and with it the workspaces' titles, their order and the archive. They can be restored from a copy, {copy}.",
        "“{file}”不见了，工作区的标题、顺序和归档记录也随之丢失。可以从副本“{copy}”恢复。"
    )
}

pub fn pending_mutation(names: &Names, pending: &Pending) -> Text {
    let workspace = names.workspace(&pending.workspace);
    let detail = doing(pending.operation);
    t!(
        "dsh was interrupted while {detail} workspace {workspace}.",
        "dsh 在{detail}工作区{workspace}时被中断。"
    )
}

pub fn pending_still_ordered(names: &Names, pending: &Pending) -> Text {
    let workspace = names.workspace(&pending.workspace);
    let detail = doing(pending.operation);
    t!(
        "The registry says that dsh was interrupted while {detail} workspace {workspace}, yet it also lists that workspace in the sidebar.",
        "工作区索引记录着 dsh 在{detail}工作区{workspace}时被中断，却又把它列在侧边栏中。"
    )
}

pub fn order_repeats(names: &Names, workspace: &WorkspaceId) -> Text {
    let workspace = names.workspace(workspace);
    t!(
        "Workspace {workspace} is in the sidebar's order more than once.",
        "工作区{workspace}在侧边栏的顺序中出现了不止一次。"
    )
}

pub fn order_names_no_record(names: &Names, workspace: &WorkspaceId) -> Text {
    let workspace = names.workspace(workspace);
    t!(
        "The sidebar's order names workspace {workspace}, which has no record.",
        "侧边栏的顺序中有工作区 {workspace}，但没有它的记录。"
    )
}

pub fn record_outside_order(names: &Names, workspace: &WorkspaceId) -> Text {
    let workspace = names.workspace(workspace);
    t!(
        "Workspace {workspace} is missing from the sidebar's order.",
        "工作区{workspace}不在侧边栏的顺序中。"
    )
}

pub fn path_claimed_twice(names: &Names, path: &str, holders: &[WorkspaceId; 2]) -> Text {
    let path = shown(path);
    let [workspace, other] = names.two_workspaces(holders);
    t!(
        "Workspaces {workspace} and {other} both have the folder {path}.",
        "工作区{workspace}和{other}的文件夹都是“{path}”。"
    )
}

pub fn session_owned_twice(
    names: &Names,
    session: &SessionId,
    holders: &[WorkspaceId; 2],
    owner: Option<&Owner>,
) -> Text {
    let session = names.session(session);
    let [first, second] = holders;
    if first == second {
        let workspace = names.workspace(first);
        return t!(
            "{session} is listed twice under {workspace}.",
            "会话 {session} 在工作区{workspace}下出现了两次。"
        );
    }
    let [workspace, other] = names.two_workspaces(holders);
    let twice = t!(
        "{session} is listed under both {workspace} and {other}.",
        "会话 {session} 同时列在工作区{workspace}和{other}下。"
    );
    let Some(owner) = owner else { return twice };
    let path = shown(&owner.cwd);
    let owner = names.workspace_among(&owner.workspace, holders);
    twice
        + t!(
            " Its header says {path}, so it belongs to {owner}.",
            "它的会话头记录的是“{path}”，所以应属于{owner}。"
        )
}

pub fn path_not_canonical(
    names: &Names,
    workspace: &WorkspaceId,
    path: &str,
    real: &str,
    sessions: &[SessionId],
) -> Text {
    let count = common::sessions(sessions.len());
    let workspace = names.workspace(workspace);
    let path = shown(path);
    let real = shown(real);
    t!(
        "Workspace {workspace} has the path {path}, whose real path is {real}, so dsh hides its {count}.",
        "工作区{workspace}的路径是“{path}”，而真实路径是“{real}”，因此 dsh 隐藏了它的 {count}。"
    )
}
