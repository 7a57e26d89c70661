//! The words of `history` and `undo`.

use mend_home::release::Release;
use mend_home::store::Entry;
use mend_journal::history::{MOST_ENTRIES, Overview};

use crate::redact::Text;
use crate::terminal::{local_time, size};
use crate::text::common;

pub fn no_history() -> Text {
    t!(
        "dsh-mend has not changed this home.",
        "dsh-mend 还没有修改过这个数据目录。"
    )
}

pub fn columns() -> Vec<Text> {
    vec![
        t!("ID", "编号"),
        t!("Time", "时间"),
        t!("Command", "命令"),
        t!("Size", "大小"),
        t!("Changed", "修改内容"),
    ]
}

pub fn entry_summary(entry: Option<&Entry>) -> Text {
    let Some(entry) = entry else {
        return t!("this entry cannot be read", "这条记录无法读取");
    };
    let moves = entry
        .moves
        .iter()
        .filter(|step| step.rewrite.is_none())
        .count();
    let mut parts = Vec::new();
    if entry.replaces_registry {
        parts.push(t!("registry", "工作区索引"));
    }
    if moves > 0 {
        parts.push(common::count(moves, "move", "处移动"));
    }
    if !entry.edits.is_empty() {
        parts.push(common::count(entry.edits.len(), "other file", "个其他文件"));
    }
    common::joined(&parts)
}

pub fn store_total(folder: &Text, overview: &Overview) -> Text {
    let total = size(overview.total_bytes);
    t!("{folder} holds {total}:", "“{folder}”共占用 {total}：")
}

pub fn store_parts(overview: &Overview) -> [Text; 3] {
    let history = size(overview.entries.iter().map(|(_, _, bytes)| bytes).sum());
    let aside = size(overview.set_aside_bytes);
    let kept = size(overview.kept_bytes);
    [
        t!(
            "history: {history}, the last {MOST_ENTRIES} changes",
            "history：{history}，保留最近 {MOST_ENTRIES} 次修改"
        ),
        t!(
            "set-aside: {aside} of sessions, which never expire",
            "set-aside：{aside}，被隔离的会话，永不过期"
        ),
        t!(
            "kept: {kept} of originals, which never expire",
            "kept：{kept}，修改前的原件，永不过期"
        ),
    ]
}

pub fn undo_heading(id: u64, command: &str, time: &str) -> Text {
    let command = Text::public(command);
    let time = mend_home::time::from_iso(time)
        .map(local_time)
        .unwrap_or_default();
    if command.as_str() == "undo" {
        return t!(
            "Redo what change {id} (undo, {time}) took back:",
            "重做被第 {id} 次修改（undo，{time}）撤销的内容："
        );
    }
    t!(
        "Undo change {id} ({command}, {time}):",
        "撤销第 {id} 次修改（{command}，{time}）："
    )
}

pub fn undo_file(file: &Text, existed: bool) -> Text {
    if existed {
        t!("Restore {file}.", "还原“{file}”。")
    } else {
        t!(
            "Remove {file}, which was not there before.",
            "删除原本不存在的“{file}”。"
        )
    }
}

pub fn undo_move(from: &Text, to: &Text) -> Text {
    t!("Move {from} to {to}.", "把“{from}”移到“{to}”。")
}

pub fn will_be_broken_again() -> Text {
    t!(
        "An undo brings the home back as it was, with the faults that it had.",
        "撤销会把数据目录恢复成原来的样子，当时的问题也会一并恢复。"
    )
}

pub fn broken_again(release: &Release) -> Text {
    let release = release.name;
    t!(
        "dsh {release} cannot use the home as it was before that change. To see why:",
        "dsh {release} 无法正常使用那次修改之前的数据目录。查看原因："
    )
}
