//! Steps that change the events of a log.

use mend_engine::plan::SessionFile;
use mend_home::conversation::{Cause, Fault, Mend};

use crate::redact::Text;
use crate::terminal::shown;
use crate::text::Names;
use crate::text::conversations::{some_names, turns};

pub fn mend_conversation(names: &Names, from: &SessionFile, mend: &Mend) -> Text {
    let mut changes = Vec::new();
    for fault in &mend.faults {
        let change = change(fault, mend);
        if !changes.contains(&change) {
            changes.push(change);
        }
    }
    let session = names.session(&from.session);
    let changes = Text::join(&changes, t!("; ", "；"));
    t!(
        "Mend {session}: {changes}.",
        "修复对话 {session}：{changes}。"
    )
}

fn change(fault: &Fault, mend: &Mend) -> Text {
    let alike = |other: &&Fault| other.cause == fault.cause && !other.name.is_empty();
    let named = some_names(mend.faults.iter().filter(alike).map(|other| &other.name));
    match fault.cause {
        Cause::DamagedBytes => t!(
            "leave out the bytes that do not decompress",
            "去掉无法解压的字节"
        ),
        Cause::BrokenLine => t!(
            "keep only the lines that are complete events",
            "只保留完整的事件行"
        ),
        Cause::TwoWriters => match turns(&mend.outcome.moved_turns) {
            Some(moved) => t!(
                "put what a second dsh wrote after the rest, as {moved}",
                "把第二个 dsh 写入的对话排在最后，成为{moved}"
            ),
            None => t!(
                "drop what was written twice, or added by a second dsh on opening it",
                "去掉重复写入的内容，以及第二个 dsh 打开它时添加的内容"
            ),
        },
        Cause::EventsMissing => t!(
            "close the turn in which events are missing, and go on at the next",
            "结束缺少事件的那一轮，从下一轮继续"
        ),
        Cause::UnknownEvent if fault.costs_a_plugin => {
            t!("remove a plugin's events {named}", "移除插件的事件 {named}")
        }
        Cause::UnknownEvent => t!(
            "let dsh pass over a plugin's events {named}",
            "让 dsh 可以忽略插件的事件 {named}"
        ),
        Cause::ForeignSource | Cause::RetiredSource => {
            t!(
                "write the source {named} as dsh now wants it",
                "按 dsh 现在的要求改写消息来源 {named}"
            )
        }
        Cause::NoSource => t!(
            "mark a message without a source as a plugin's",
            "把没有来源的消息标为来自插件"
        ),
        Cause::NoMessageId => t!("give each message an id", "为消息补上 ID"),
        Cause::NoStream => t!(
            "give a reply an empty record of its stream",
            "为回复补上空的流式记录"
        ),
        Cause::OldDescriptor => t!(
            "bring the subagent's description up to date",
            "更新子代理描述的版本"
        ),
        Cause::PresetOrigin => t!(
            "drop the note of where a permission preset came from",
            "去掉权限预设的来源记录"
        ),
        Cause::EmptyCallId | Cause::RepeatedCallId => t!(
            "give each tool call an id of its own",
            "为每个工具调用分配独立的 ID"
        ),
        Cause::UnansweredCall => t!(
            "answer an open tool call with \"outcome unknown\"",
            "为没有结果的工具调用补上“结果未知”"
        ),
        Cause::PromptBeforeStep => t!(
            "move the first prompt into the first step",
            "把最初的提问移入第一步"
        ),
        Cause::CitesFailedAttempt => t!(
            "have a reply cite only the attempt that gave it",
            "让回复只引用产生它的那次尝试"
        ),
        Cause::PruneBetweenTurns => t!(
            "bring back a shortened tool result in full",
            "恢复被截短的工具结果"
        ),
        Cause::InboxSplice => t!(
            "correct a faulty change to the queue of waiting messages",
            "修正对待处理消息队列的越界修改"
        ),
        Cause::LoneSurrogate => t!(
            "replace half a character with a placeholder",
            "用替换符代替半个字符"
        ),
        // A mend is rid of these only where they lie in a row that it drops or changes for another cause.
        Cause::BeginningMissing
        | Cause::TooLarge
        | Cause::Large
        | Cause::NewerWriter
        | Cause::OutOfTurn
        | Cause::Malformed
        | Cause::MissingAttachment
        | Cause::ForeignDirectory
        | Cause::RepeatedMessageId => {
            t!("correct what that affects further on", "修正由此引起的问题")
        }
    }
}

pub fn change_directory(names: &Names, from: &SessionFile, cwd: &str) -> Text {
    let session = names.session(&from.session);
    let cwd = shown(cwd);
    t!(
        "Record in {session} that it now works in {cwd}.",
        "在对话 {session} 中记录它的工作目录已改为“{cwd}”。"
    )
}
