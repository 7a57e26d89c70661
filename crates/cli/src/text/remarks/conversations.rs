//! What the mend of a conversation costs, and where the original is.

use std::ops::RangeInclusive;
use std::path::Path;

use mend_engine::plan::{PluginLoss, SessionFile};

use crate::redact::Text;
use crate::text::conversations::{some_names, turns};
use crate::text::{Names, common};

pub fn turns_lost(names: &Names, from: &SessionFile, lost: &[RangeInclusive<u64>]) -> Text {
    let session = names.session(&from.session);
    match turns(lost) {
        Some(turns) => t!(
            "{session} loses all or part of {turns}.",
            "对话 {session} 会丢失{turns}的全部或部分内容。"
        ),
        None => t!(
            "{session} loses some events between two turns.",
            "对话 {session} 会丢失两轮之间的一些事件。"
        ),
    }
}

pub fn last_write_lost(names: &Names, from: &SessionFile) -> Text {
    let session = names.session(&from.session);
    t!(
        "The last write to {session} is damaged, and what it held is lost.",
        "对话 {session} 的最后一次写入已损坏，其中的内容已丢失。"
    )
}

pub fn plugin_data_lost(loss: &PluginLoss) -> Text {
    let sessions = common::sessions(loss.sessions.len());
    let mut parts = Vec::new();
    if !loss.event_types.is_empty() {
        let (types, count) = (
            some_names(&loss.event_types),
            common::count(loss.events as usize, "event", "个事件"),
        );
        parts.push(t!(
            "{count} of the type {types}",
            "类型为 {types} 的 {count}"
        ));
    }
    if !loss.sources.is_empty() {
        let sources = some_names(&loss.sources);
        parts.push(t!(
            "the details that {sources} attached to messages",
            "{sources}附加在消息上的细节"
        ));
    }
    let lost = common::list(&parts, 0);
    t!(
        "In {sessions}, plugins lose {lost}. Prompts and replies stay.",
        "在 {sessions}中，插件会失去{lost}。提问和回复都会保留。"
    )
}

pub fn original_logs_kept(names: &Names, folder: &Path) -> Text {
    let folder = names.file(folder);
    t!(
        "The original of each log is kept permanently in {folder}.",
        "每个日志的原件都会永久保留在“{folder}”。"
    )
}
