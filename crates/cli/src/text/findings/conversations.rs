//! Faults in the events of a log: which conversation, what the user meets, why, and where.

use mend_engine::finding::{Concern, ConversationFault};
use mend_home::conversation::{Cause, Effect, Mend, Position, Refusal};
use mend_home::log::reader::{LONGEST_LINE, MOST_LINES, MOST_TEXT};
use mend_home::release::NEWEST;

use crate::redact::Text;
use crate::text::conversations::{some_names, turns};
use crate::text::{Names, common};

pub fn message(names: &Names, found: &ConversationFault) -> Text {
    let mut session = names.session(&found.log.session);
    if found.is_subagent {
        session = t!("The subagent log {session}", "子代理日志 {session}");
    }
    let (effect, cause) = (effect(found.effect), cause(found));
    let sentence = match found.concern {
        _ if found.cause == Cause::TooLarge => t!(
            "{session} was not checked to its end: {cause}",
            "{session} 没有检查完：{cause}"
        ),
        Concern::JudgedRelease => t!("{session} {effect}: {cause}", "{session} {effect}：{cause}"),
        Concern::Doubtful => t!(
            "{session} may not open: {cause}",
            "{session} 可能无法打开：{cause}"
        ),
        Concern::AfterUpgrade(release) => {
            let release = release.name;
            t!(
                "{session} {effect} on dsh {release}: {cause}",
                "{session} 在 dsh {release} 上{effect}：{cause}"
            )
        }
    };
    let (place, advice) = (place(found), advice(found));
    t!("{sentence}{place}.{advice}", "{sentence}{place}。{advice}")
}

fn effect(effect: Effect) -> Text {
    match effect {
        Effect::Refused => t!("will not open", "无法打开"),
        Effect::Short => t!("will open without its last part", "打开后会缺少最后一部分"),
        Effect::Stuck => t!(
            "will open, but fail at the next turn",
            "可以打开，但下一轮会失败"
        ),
        Effect::Risk => t!("may fail to display", "可能无法显示"),
    }
}

fn place(found: &ConversationFault) -> Text {
    let place = match found.position {
        _ if found.cause == Cause::Large => return Text::default(),
        Position::Byte(offset) => t!("byte {offset} of its log", "日志第 {offset} 字节"),
        Position::Line { number, seq: None } => {
            t!("line {number} of its log", "日志第 {number} 行")
        }
        Position::Line {
            number,
            seq: Some(seq),
        } => {
            t!(
                "line {number} of its log, seq {seq}",
                "日志第 {number} 行，seq {seq}"
            )
        }
    };
    match found.count {
        1 => t!(" ({place})", "（{place}）"),
        count => t!(
            " ({count} times, from {place})",
            "（共 {count} 处，始于{place}）"
        ),
    }
}

fn cause(found: &ConversationFault) -> Text {
    let named = some_names(&found.names);
    match found.cause {
        Cause::DamagedBytes => t!("some bytes do not decompress", "部分字节无法解压"),
        Cause::BrokenLine => t!("a line is not a complete event", "有一行不是完整的事件"),
        Cause::TwoWriters => t!(
            "two dsh processes wrote to it at once",
            "两个 dsh 进程曾同时写入它"
        ),
        Cause::EventsMissing => t!("some events are missing", "缺少部分事件"),
        Cause::BeginningMissing => t!("its beginning is missing", "开头部分缺失"),
        Cause::TooLarge => too_large(),
        Cause::Large => {
            let size = Text::public(found.names.concat());
            t!(
                "it has {size} of text, all of which dsh holds in memory",
                "它有 {size} 文本，dsh 会把它们全部载入内存"
            )
        }
        Cause::UnknownEvent if found.concern == Concern::Doubtful => t!(
            "it has events of the unknown type {named}, a plugin's, or a newer dsh's",
            "它含有未知类型的事件 {named}，可能来自插件，也可能来自更新的 dsh"
        ),
        Cause::UnknownEvent => t!(
            "a plugin wrote events of its own type {named}",
            "插件写入了自己的事件类型 {named}"
        ),
        Cause::NewerWriter => t!("a newer dsh wrote {named}", "更新的 dsh 写入了 {named}"),
        Cause::ForeignSource | Cause::RetiredSource => t!(
            "a message names its source, {named}, in a way that dsh no longer accepts",
            "有消息以 dsh 不再接受的方式标注来源 {named}"
        ),
        Cause::NoSource => t!("a message names no source", "有消息没有标注来源"),
        Cause::NoMessageId => t!("a message has no id", "有消息没有 ID"),
        Cause::NoStream => t!(
            "a reply lacks the record of its stream",
            "有回复缺少流式记录"
        ),
        Cause::OldDescriptor => t!(
            "an older dsh described the subagent in an old form",
            "旧版 dsh 以旧格式记录了子代理的描述"
        ),
        Cause::PresetOrigin => t!(
            "an older dsh noted where a permission preset came from",
            "旧版 dsh 记录了权限预设的来源"
        ),
        Cause::EmptyCallId => t!(
            "a tool call has no id or no name",
            "有工具调用没有 ID 或名称"
        ),
        Cause::RepeatedCallId => t!(
            "two tool calls have the same id",
            "两个工具调用使用了同一个 ID"
        ),
        Cause::UnansweredCall => t!(
            "a tool call never got its result",
            "有工具调用始终没有得到结果"
        ),
        Cause::PromptBeforeStep => t!(
            "a prompt comes before the first step",
            "有提问出现在第一步之前"
        ),
        Cause::CitesFailedAttempt => t!(
            "a reply also cites an attempt that failed",
            "有回复还引用了一次失败的尝试"
        ),
        Cause::PruneBetweenTurns => t!(
            "a tool result was shortened between turns",
            "有工具结果在两轮之间被截短"
        ),
        Cause::InboxSplice => t!(
            "a change to the queue of waiting messages is out of range",
            "对待处理消息队列的一次修改超出了范围"
        ),
        Cause::LoneSurrogate => t!(
            "a text has half a character, which the model's provider refuses",
            "有文本含有半个字符，模型服务商会拒绝它"
        ),
        Cause::OutOfTurn => t!(
            "an event lies outside its turn or step",
            "有事件位于所属的轮次或步骤之外"
        ),
        Cause::Malformed if found.names.is_empty() => {
            t!("an event breaks dsh's rules", "有事件不符合 dsh 的规则")
        }
        Cause::Malformed => t!(
            "an event breaks dsh's rules, in {named}",
            "有事件不符合 dsh 的规则，位于 {named}"
        ),
        Cause::MissingAttachment => {
            let files = common::joined(&found.names);
            t!(
                "the image {files} is missing, which a model that reads images needs",
                "图片“{files}”不存在，而能读图的模型需要它"
            )
        }
        Cause::ForeignDirectory => {
            let folder = common::in_quotes(&common::joined(&found.names));
            t!(
                "its working folder is {folder}, which is not a path on this system",
                "它的工作目录 {folder} 不是本系统的路径"
            )
        }
        Cause::RepeatedMessageId => t!("two prompts have the same id", "两条提问使用了同一个 ID"),
    }
}

fn too_large() -> Text {
    let (line, lines, text) = (LONGEST_LINE >> 20, MOST_LINES / 1_000_000, MOST_TEXT >> 30);
    t!(
        "it decompresses to more than dsh-mend's limits: {line} MiB in a line, {lines} million lines or {text} GiB",
        "它解压后超过了 dsh-mend 的上限（单行 {line} MiB、{lines}00 万行或共 {text} GiB）"
    )
}

fn advice(found: &ConversationFault) -> Text {
    let newest = NEWEST.name;
    match (&found.trial, found.cause) {
        (_, Cause::UnknownEvent) if found.concern == Concern::Doubtful => t!(
            " If your dsh is {newest} itself, repair --dsh {newest} mends it.",
            "如果你的 dsh 正是 {newest}，可以用 repair --dsh {newest} 修复。"
        ),
        (_, Cause::NewerWriter) => t!(" Open it with that dsh.", "请用那个版本的 dsh 打开。"),
        (_, Cause::MissingAttachment) => {
            t!(" Restore the file from a backup.", "请从备份恢复该文件。")
        }
        (Some(Ok(mend)), Cause::TwoWriters | Cause::EventsMissing) => salvage(mend),
        (Some(Err(Refusal::CitesLostEvent)), _) => t!(
            " No repair is possible, since a later event rests on one that is lost.",
            "无法修复：后面的事件依赖于已丢失的事件。"
        ),
        (Some(Err(Refusal::WritersDisagree)), _) => t!(
            " No repair is possible, since the two writers' turns cannot follow each other.",
            "无法修复：两个进程写入的内容无法前后衔接。"
        ),
        (_, Cause::TooLarge) => Text::default(),
        (Some(Err(_)), _) => t!(
            " No repair leaves it without a fault.",
            "任何修复都无法完全消除它的故障。"
        ),
        _ => Text::default(),
    }
}

fn salvage(mend: &Mend) -> Text {
    let mut text = Text::default();
    if let Some(lost) = turns(&mend.outcome.lost_turns) {
        text += t!(
            " A salvage loses all or part of {lost}.",
            "抢救会丢失{lost}的全部或部分内容。"
        );
    }
    if let Some(moved) = turns(&mend.outcome.moved_turns) {
        text += t!(
            " Both hold real turns; a salvage puts the second's last, as {moved}.",
            "两边都有真实的对话；抢救会把后写入的一方排在最后，成为{moved}。"
        );
    }
    text
}
