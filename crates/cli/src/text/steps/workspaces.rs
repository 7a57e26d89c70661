//! Steps on workspaces and their order.

use mend_engine::plan::Members;
use mend_home::WorkspaceId;

use crate::redact::Text;
use crate::terminal::shown;
use crate::text::{Names, common};

pub fn roll_back_create(names: &Names, workspace: &WorkspaceId) -> Text {
    let workspace = names.workspace(workspace);
    t!(
        "Roll back the unfinished creation of workspace {workspace}.",
        "回滚未完成的操作：创建工作区{workspace}。"
    )
}

pub fn finish_delete(names: &Names, workspace: &WorkspaceId) -> Text {
    let workspace = names.workspace(workspace);
    t!(
        "Finish deleting workspace {workspace}; its sessions and its folder stay.",
        "完成对工作区{workspace}的删除；它的会话和文件夹保持不变。"
    )
}

pub fn clear_marker(names: &Names, workspace: &WorkspaceId) -> Text {
    let workspace = names.workspace(workspace);
    t!(
        "Keep workspace {workspace}, and clear the mark of the unfinished operation.",
        "保留工作区{workspace}，并清除它的未完成标记。"
    )
}

pub fn drop_repeat_from_order(names: &Names, workspace: &WorkspaceId) -> Text {
    let workspace = names.workspace(workspace);
    t!(
        "List workspace {workspace} only once in the sidebar, at its first place.",
        "工作区{workspace}在侧边栏中只保留第一次出现的位置。"
    )
}

pub fn drop_from_order(names: &Names, workspace: &WorkspaceId) -> Text {
    let workspace = names.workspace(workspace);
    t!(
        "Drop {workspace}, which has no record, from the sidebar's order.",
        "从侧边栏的顺序中去掉没有记录的 {workspace}。"
    )
}

pub fn append_to_order(names: &Names, workspace: &WorkspaceId) -> Text {
    let workspace = names.workspace(workspace);
    t!(
        "Put workspace {workspace} at the end of the sidebar.",
        "把工作区{workspace}放到侧边栏末尾。"
    )
}

pub fn drop_record(names: &Names, members: &Members) -> Text {
    let workspace = names.workspace(&members.workspace);
    t!(
        "Drop workspace {workspace}: its path is lost, and none of its sessions records one.",
        "去掉工作区{workspace}：它的路径已丢失，也无法从会话推断。"
    )
}

pub fn set_path(names: &Names, workspace: &WorkspaceId, old: &str, new: &str) -> Text {
    let workspace = names.workspace_as_it_is(workspace);
    let old = shown(old);
    let path = shown(new);
    t!(
        "Change the path of workspace {workspace} from {old} to {path}.",
        "把工作区{workspace}的路径从“{old}”改为“{path}”。"
    )
}

pub fn merge_workspaces(
    names: &Names,
    survivor: &WorkspaceId,
    absorbed: &[WorkspaceId],
    path: &str,
) -> Text {
    let path = shown(path);
    let survivor = names.workspace(survivor);
    let titles: Vec<_> = absorbed
        .iter()
        .map(|id| names.workspace(id))
        .filter(|title| *title != survivor)
        .collect();
    let others = common::workspaces(absorbed.len() + 1);
    let merge = t!(
        "Merge the {others} of {path} into one, {survivor}, with all their sessions.",
        "把“{path}”的 {others}合并为{survivor}，保留全部会话。"
    );
    if titles.is_empty() {
        return merge;
    }
    let titles = common::list(&titles, 0);
    merge
        + t!(
            " No workspace will be called {titles} any more.",
            "标题{titles}将不再使用。"
        )
}

pub fn create_workspace(names: &Names, members: &Members, path: &str) -> Text {
    let how_many = common::sessions(members.sessions.len());
    let workspace = names.workspace(&members.workspace);
    let path = shown(path);
    t!(
        "Create workspace {workspace} for {path}, with {how_many}.",
        "为“{path}”创建工作区{workspace}，包含 {how_many}。"
    )
}

pub fn remove_workspace(names: &Names, members: &Members, path: &str) -> Text {
    let how_many = common::sessions(members.sessions.len());
    let workspace = names.workspace(&members.workspace);
    let path = shown(path);
    t!(
        "Remove workspace {workspace}. {path} and its {how_many} stay on disk.",
        "移除工作区{workspace}。“{path}”及其 {how_many}仍保留在磁盘上。"
    )
}

pub fn rename_workspace(names: &Names, workspace: &WorkspaceId, old_title: &str) -> Text {
    let workspace = names.workspace(workspace);
    let old = common::quoted(old_title);
    t!(
        "Rename workspace {old} to {workspace}.",
        "把工作区{old}重命名为{workspace}。"
    )
}

pub fn move_workspace(
    names: &Names,
    workspace: &WorkspaceId,
    before: Option<&WorkspaceId>,
) -> Text {
    let Some(before) = before else {
        let workspace = names.workspace(workspace);
        return t!(
            "Move workspace {workspace} to the end.",
            "把工作区{workspace}移到末尾。"
        );
    };
    let [workspace, other] = names.two_workspaces(&[workspace.clone(), before.clone()]);
    t!(
        "Move workspace {workspace} in front of {other}.",
        "把工作区{workspace}移到{other}之前。"
    )
}
