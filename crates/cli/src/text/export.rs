//! The words in an exported conversation, and those about the export.

use mend_home::transcript::{Loss, Speaker};

use super::common::{count, io_cause};
use crate::redact::Text;

pub fn date(time: &Text) -> Text {
    t!("Date: {time}", "日期：{time}")
}

pub fn folder(path: &Text) -> Text {
    t!("Folder: {path}", "文件夹：{path}")
}

pub fn session(id: &Text) -> Text {
    t!("Session: {id}", "会话：{id}")
}

pub fn set_aside() -> Text {
    t!(
        "This copy was set aside, so dsh does not show it.",
        "这个副本已被隔离，dsh 不会显示它。"
    )
}

pub fn too_new() -> Text {
    t!(
        "A newer dsh wrote this log, so messages may be missing here.",
        "这份日志由更新的 dsh 写入，这里可能缺少部分消息。"
    )
}

pub fn speaker(speaker: &Speaker) -> Text {
    match speaker {
        Speaker::User => t!("User", "用户"),
        Speaker::Waiting => t!("User (queued, never sent)", "用户（已排队，未发送）"),
        Speaker::Assistant => t!("Assistant", "助手"),
        Speaker::Unfinished => t!("Assistant (unfinished)", "助手（未完成）"),
        Speaker::Summary => t!("Summary of earlier messages", "此前消息的摘要"),
        Speaker::Other(name) if name.is_empty() => t!("From an unknown source", "来源不明"),
        Speaker::Other(name) => t!("From {name}", "来自 {name}"),
    }
}

pub fn attachment(name: &Text) -> Text {
    t!("Attachment: {name}", "附件：{name}")
}

pub fn call(tool: &Text) -> Text {
    t!("Tool {tool}", "工具 {tool}")
}

pub fn no_result() -> Text {
    t!(" (no result)", "（没有结果）")
}

pub fn failed(error: &Text) -> Text {
    t!(" → failed: {error}", " → 失败：{error}")
}

pub fn command(command: &Text) -> Text {
    t!("Command: {command}", "命令：{command}")
}

pub fn turn_failed(cause: &Text) -> Text {
    t!("The turn failed. {cause}", "这一轮失败了。{cause}")
}

pub fn other_writer() -> Text {
    t!(
        "**Two writers.** A second dsh had this conversation open, and went on from an earlier point.",
        "**两个写入者。** 另一个 dsh 也打开了这个对话，并从较早的位置继续。"
    )
}

pub fn gap(loss: &Loss) -> Text {
    let what = loss_told(loss);
    t!("**Gap.** {what}", "**缺口。** {what}")
}

fn loss_told(loss: &Loss) -> Text {
    match loss {
        Loss::Nothing => t!(
            "A piece of the log cannot be read here, but its events go on without a break.",
            "日志在这里有一段无法读取，但前后的事件是连续的。"
        ),
        Loss::LastWrite => t!(
            "The log ends in the middle of a write: dsh was stopped, or is still at work.",
            "日志在写入到一半时结束：dsh 被中止了，或者仍在工作。"
        ),
        Loss::Events => t!(
            "The log is damaged here, and messages may be missing.",
            "日志在这里损坏了，可能缺少消息。"
        ),
        Loss::Garbled => t!(
            "The log is damaged here. Messages may be missing, and the text just above may be garbled.",
            "日志在这里损坏了。可能缺少消息，紧挨着的上文也可能有误。"
        ),
        Loss::PastLimit => t!(
            "The rest was not read: a line or the whole log is larger than dsh-mend's limit.",
            "其余部分未读取：某一行或整份日志超过了 dsh-mend 的上限。"
        ),
        Loss::Unreadable(fault) => {
            let cause = io_cause(fault);
            t!(
                "The rest could not be read: {cause}.",
                "其余部分无法读取：{cause}。"
            )
        }
    }
}

pub fn exporting() -> Text {
    t!("Exporting", "正在导出")
}

pub fn wrote(file: &Text, is_dry_run: bool) -> Text {
    if is_dry_run {
        t!("Would write {file}", "将写入“{file}”")
    } else {
        t!("Wrote {file}", "已写入“{file}”")
    }
}

pub fn has_gaps(log: &Text, gaps: usize) -> Text {
    let gaps = count(gaps, "gap", "处缺口");
    t!(
        "{log} has {gaps}, marked in the text.",
        "“{log}”有 {gaps}，已在文中标出。"
    )
}

pub fn incomplete(log: &Text, loss: &Loss) -> Text {
    let why = loss_told(loss);
    t!(
        "Only the start of {log} was exported. {why}",
        "“{log}”只导出了开头部分。{why}"
    )
}
