//! What a change does to the sidebar, as the comparison of before and after has found it.

use std::path::Path;

use mend_engine::plan::{Gain, Loss};
use mend_home::WorkspaceId;
use mend_home::registry::Workspace;

use crate::redact::Text;
use crate::terminal::shown;
use crate::text::Names;
use crate::text::common::{quoted, tightened};

/// Under the heading of a refusal.
pub fn would_be_lost(names: &Names, loss: &Loss) -> Text {
    let (workspace, session) = workspace_and_session(names, loss);
    tightened(match loss {
        Loss::Workspace(_) => t!("workspace {workspace}", "工作区{workspace}"),
        Loss::Folder(_) | Loss::Path(_) => t!(
            "the folder of workspace {workspace}",
            "工作区{workspace}的文件夹"
        ),
        Loss::Title(_) => t!(
            "the title of workspace {workspace}",
            "工作区{workspace}的标题"
        ),
        Loss::WorkspaceOrder => t!("the order of the workspaces", "工作区的顺序"),
        Loss::SessionOrder(_) => t!(
            "the order of the sessions in {workspace}",
            "工作区{workspace}中会话的顺序"
        ),
        Loss::Session(_) => t!(
            "{session}, which dsh would no longer list",
            "会话 {session}（dsh 将不再列出它）"
        ),
        Loss::Membership(_) | Loss::ToArchive(_) => t!(
            "the place of {session} in its workspace",
            "会话 {session} 在工作区中的位置"
        ),
        Loss::Turns(_) => t!("turns of {session}", "会话 {session} 的部分对话"),
        Loss::CachedTitle(_) => t!("the title of {session}", "会话 {session} 的标题"),
        Loss::ArchiveEntry(_) => t!(
            "the place of {session} in the archive",
            "会话 {session} 的归档状态"
        ),
        Loss::Pin(_) => t!("the pin of {session}", "会话 {session} 的置顶"),
    })
}

/// `names` has the registry after the undo first, and the present one last.
pub fn lost(names: &Names, loss: &Loss) -> Text {
    let (workspace, session) = workspace_and_session(names, loss);
    match loss {
        Loss::Workspace(_) => {
            t!(
                "Workspace {workspace} leaves the sidebar.",
                "工作区{workspace}将从侧边栏消失。"
            )
        }
        Loss::Folder(id) => {
            let path = new_path(names, id);
            t!(
                "Workspace {workspace} gets the path {path} back, where there is no folder now.",
                "工作区{workspace}的路径将改回“{path}”，而那里现在没有文件夹。"
            )
        }
        Loss::Path(id) => {
            let path = new_path(names, id);
            t!(
                "Workspace {workspace} gets the path {path} back.",
                "工作区{workspace}的路径将改回“{path}”。"
            )
        }
        Loss::Title(id) => {
            let present = names
                .registries
                .last()
                .and_then(|file| file.best()?.workspaces.get(id));
            let old = quoted(present.map_or("", |record| &record.title));
            let workspace = under_another_id(names, id, present).unwrap_or(workspace);
            t!(
                "Workspace {old} is called {workspace} again.",
                "工作区{old}的标题将改回{workspace}。"
            )
        }
        Loss::WorkspaceOrder => t!(
            "The workspaces get their earlier order back.",
            "工作区将恢复之前的顺序。"
        ),
        Loss::SessionOrder(_) => {
            t!(
                "The sessions in {workspace} get their earlier order back.",
                "工作区{workspace}中的会话将恢复之前的顺序。"
            )
        }
        Loss::Membership(_) => t!(
            "{session} no longer shows under a workspace.",
            "会话 {session} 将不再显示在工作区下。"
        ),
        Loss::Turns(_) => t!(
            "{session} goes back to its earlier copy, which lacks turns that it has now.",
            "会话 {session} 将换回之前的副本，其中缺少现在的部分对话。"
        ),
        Loss::CachedTitle(_) => t!(
            "{session} shows without its title until it is opened.",
            "会话 {session} 在打开之前不显示标题。"
        ),
        Loss::ToArchive(_) => t!(
            "{session} is archived again.",
            "会话 {session} 将重新归档。"
        ),
        Loss::ArchiveEntry(_) => t!(
            "{session} is no longer archived.",
            "会话 {session} 将取消归档。"
        ),
        Loss::Pin(_) => t!(
            "{session} is no longer pinned.",
            "会话 {session} 将取消置顶。"
        ),
        Loss::Session(_) => t!(
            "dsh no longer lists {session}.",
            "dsh 将不再列出会话 {session}。"
        ),
    }
}

pub fn regained(names: &Names, gain: &Gain) -> Text {
    let (workspace, session) = workspace_and_session(names, &gain.as_loss());
    match gain {
        Gain::Workspace(_) => t!(
            "Workspace {workspace} is back in the sidebar.",
            "工作区{workspace}将回到侧边栏。"
        ),
        Gain::Session(_) => t!(
            "dsh lists {session} again.",
            "dsh 将重新列出会话 {session}。"
        ),
        Gain::Membership(_) => t!(
            "{session} is back in its workspace.",
            "会话 {session} 将回到它的工作区。"
        ),
        Gain::Pin(_) => t!("{session} is pinned again.", "会话 {session} 将重新置顶。"),
    }
}

pub fn attachment_in_use(names: &Names, file: &Path) -> Text {
    let file = names.file(file);
    t!(
        "{file} stays, since another conversation may need it.",
        "“{file}”将保留，因为其他对话可能还要用到它。"
    )
}

/// The names of what the loss concerns. Each is empty where it concerns none.
fn workspace_and_session(names: &Names, loss: &Loss) -> (Text, Text) {
    let subject = loss.subject();
    let workspace = subject.workspaces.first().map(|id| names.workspace(id));
    let session = subject.sessions.first().map(|id| names.session(id));
    (workspace.unwrap_or_default(), session.unwrap_or_default())
}

fn new_path(names: &Names, id: &WorkspaceId) -> Text {
    let record = names
        .registries
        .first()
        .and_then(|file| file.best()?.workspaces.get(id));
    record.map(|record| shown(&record.path)).unwrap_or_default()
}

/// Where the undoing of a restore gives that folder another id, the name that goes with it.
fn under_another_id(names: &Names, id: &WorkspaceId, present: Option<&Workspace>) -> Option<Text> {
    let table = &names.registries.first()?.best()?.workspaces;
    if table.contains_key(id) {
        return None;
    }
    let path = &present?.path;
    let (other_id, _) = table.iter().find(|(_, record)| record.path == *path)?;
    Some(names.workspace(other_id))
}
