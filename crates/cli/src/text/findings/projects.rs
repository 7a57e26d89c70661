//! Project folders that dsh cannot reach.

use mend_engine::finding::ProjectFolder;

use crate::redact::Text;
use crate::terminal::shown;
use crate::text::{Names, common};

/// The folder and whose it is, as the subject of a sentence.
fn describe(names: &Names, folder: &ProjectFolder) -> Text {
    let path = shown(&folder.path);
    let count = common::sessions(folder.sessions.len());
    let Some(first) = folder.workspaces.first() else {
        return t!(
            "{path}, the folder of {count},",
            "文件夹“{path}”（{count}）"
        );
    };
    let workspace = names.workspace_among(first, &folder.workspaces);
    if folder.sessions.is_empty() {
        t!(
            "{path}, the folder of workspace {workspace},",
            "工作区{workspace}的文件夹“{path}”"
        )
    } else {
        t!(
            "{path}, the folder of workspace {workspace} ({count}),",
            "工作区{workspace}的文件夹“{path}”（{count}）"
        )
    }
}

pub fn folder_missing(names: &Names, folder: &ProjectFolder) -> Text {
    let ProjectFolder {
        hides_sessions,
        is_blocked,
        ..
    } = *folder;
    let folder = describe(names, folder);
    if is_blocked {
        t!(
            "{folder} does not resolve: a file or a loop of links is in the way. Put that right, or say where the folder is now.",
            "{folder}无法访问：路径上有同名文件或循环链接。请先处理它，或者指定文件夹的新位置。"
        )
    } else if hides_sessions {
        t!(
            "{folder} does not exist, so the workspace does not show its sessions. Reconnect its drive, or say where it is now.",
            "{folder}不存在，所以工作区里看不到这些会话。请重新连接它所在的磁盘，或者指定它的新位置。"
        )
    } else {
        t!(
            "{folder} does not exist. Reconnect its drive, or say where it is now.",
            "{folder}不存在。请重新连接它所在的磁盘，或者指定它的新位置。"
        )
    }
}

pub fn folder_unreachable(names: &Names, folder: &ProjectFolder) -> Text {
    let folder = describe(names, folder);
    t!(
        "{folder} did not answer, or access to it was denied.",
        "{folder}没有响应，或者没有访问权限。"
    )
}

pub fn path_from_other_system(names: &Names, folder: &ProjectFolder) -> Text {
    let folder = describe(names, folder);
    t!(
        "{folder} is a path of another system. Say where it is on this one.",
        "{folder}是另一种操作系统的路径。请指定它在本机的位置。"
    )
}

pub fn cwd_relative(names: &Names, folder: &ProjectFolder) -> Text {
    let sessions = names.sessions(&folder.sessions);
    let path = shown(&folder.path);
    t!(
        "The cwd of {sessions} is the relative path {path}, so it is not known which folder is meant.",
        "会话 {sessions} 的工作目录是相对路径“{path}”，无法确定是哪个文件夹。"
    )
}
