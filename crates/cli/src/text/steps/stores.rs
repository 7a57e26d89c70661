//! Steps on dsh's other data.

use mend_home::SessionId;

use crate::redact::Text;
use crate::text::common;

pub fn copy_attachments(count: usize) -> Text {
    let files = common::count(count, "attachment", "个附件");
    t!("Copy in {files}.", "复制 {files}。")
}

pub fn copy_titles(sessions: &[SessionId]) -> Text {
    let how_many = common::sessions(sessions.len());
    t!(
        "Copy in the cached titles of {how_many}.",
        "复制 {how_many}的缓存标题。"
    )
}

pub fn copy_feedback(sessions: &[SessionId]) -> Text {
    let how_many = common::sessions(sessions.len());
    t!(
        "Copy in the feedback on {how_many}.",
        "复制 {how_many}的消息反馈。"
    )
}

pub fn update_caches(sessions: &[SessionId]) -> Text {
    let how_many = common::sessions(sessions.len());
    t!(
        "Carry over the cached titles and the feedback of {how_many}.",
        "同步更新 {how_many}的缓存标题和消息反馈。"
    )
}

pub fn remember_merge() -> Text {
    t!(
        "There is nothing new to copy. Note what the two homes have in common, for the next merge.",
        "没有需要并入的内容。记下两个数据目录目前一致的部分，供下次合并使用。"
    )
}
