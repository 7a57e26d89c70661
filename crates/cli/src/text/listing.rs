//! The words around a table of sessions.

use mend_engine::Reason;
use mend_engine::commands::list::FolderStatus;

use crate::redact::Text;
use crate::text::{common, reasons};

pub fn workspace_detail(path: &Text, folder: FolderStatus, id: &Text) -> Text {
    let status = match folder {
        FolderStatus::Ok => t!("ok", "正常"),
        FolderStatus::Missing => t!("missing", "文件夹不存在"),
        FolderStatus::Unreachable => t!("unreachable", "无法访问"),
    };
    text!("  {path}  [{status}]  {id}")
}

pub fn ungrouped_heading() -> Text {
    t!("Ungrouped", "未分组")
}

pub fn marks(is_archived: bool, is_pinned: bool, hidden: Option<Reason>) -> Text {
    let mut marks = Vec::new();
    if is_pinned {
        marks.push(t!("pinned", "已置顶"));
    }
    if is_archived && hidden != Some(Reason::Archived) {
        marks.push(reasons::label(Reason::Archived));
    }
    marks.extend(hidden.map(reasons::label));
    common::joined(&marks)
}

pub fn found_set_aside(count: usize) -> Text {
    let how_many = common::sessions(count);
    t!(
        "Found among what is set aside: {how_many}.",
        "被隔离的会话中有 {how_many}符合。"
    )
}

pub fn nothing_to_list(is_search: bool) -> Text {
    if is_search {
        return t!(
            "Nothing in dsh has that text in its title or path.",
            "dsh 中没有标题或路径含有这段文字的内容。"
        );
    }
    t!("There is nothing to list.", "没有可列出的内容。")
}

pub fn nothing_set_aside() -> Text {
    t!("No session is set aside.", "没有被隔离的会话。")
}

pub fn set_aside_because(reason: &Text) -> Text {
    t!("Set aside because {reason}.", "隔离原因：{reason}。")
}

pub fn how_to_restore() -> Text {
    t!(
        "Name the sessions to bring back, or restore all that can come back:",
        "指定要恢复的会话，或者恢复所有能恢复的会话："
    )
}
