//! The words around a plan: its headings, the question and the result.

use mend_home::release::Release;
use mend_journal::Settled;

use crate::redact::Text;

pub fn plan_heading(home: &Text, release: &Release) -> Text {
    let release = release.name;
    t!(
        "Plan for {home} (dsh {release}):",
        "对“{home}”的修改计划（dsh {release}）："
    )
}

pub fn remarks_heading() -> Text {
    t!("Please note:", "请注意：")
}

pub fn losses(has_any: bool) -> Text {
    if has_any {
        t!(
            "No conversation is deleted, but dsh will not show what is listed above as lost or set aside.",
            "不会删除任何对话，但上面列为丢失或隔离的内容将不会在 dsh 中显示。"
        )
    } else {
        t!("Nothing is lost.", "不会丢失任何内容。")
    }
}

pub fn shown(before: usize, after: usize) -> Text {
    t!(
        "Conversations under a workspace in the sidebar: {before} before, {after} after.",
        "侧边栏各工作区下的对话数：修改前 {before} 个，修改后 {after} 个。"
    )
}

pub fn set_aside_is_kept() -> Text {
    t!(
        "What is set aside is kept permanently. To see it or bring it back:",
        "被隔离的会话会永久保留。如需查看或恢复："
    )
}

pub fn question() -> Text {
    t!("Apply this plan? [y/N]", "是否执行以上计划？[y/N]")
}

pub fn is_yes(answer: &str) -> bool {
    ["y", "yes", "是", "好", "ｙ"].contains(&answer.to_lowercase().as_str())
}

pub fn done() -> Text {
    t!("Done. To take it back:", "已完成。如需撤销：")
}

pub fn nothing_to_do() -> Text {
    t!("Nothing was changed.", "没有做任何修改。")
}

pub fn dry_run() -> Text {
    t!(
        "This was a dry run: nothing was changed.",
        "这只是预演，没有做任何修改。"
    )
}

pub fn interrupted_first() -> Text {
    t!(
        "An earlier change was interrupted. It is finished or rolled back before anything else is planned.",
        "上一次修改被中断了。在规划其他操作之前，会先把它完成或回滚。"
    )
}

pub fn settled(settled: &Settled) -> Text {
    let Settled { id, command, .. } = settled;
    if settled.is_finished {
        t!(
            "The interrupted {command} is now finished, as change {id}.",
            "被中断的 {command} 已完成，记为第 {id} 次修改。"
        )
    } else {
        t!(
            "The interrupted {command} was rolled back.",
            "被中断的 {command} 已回滚。"
        )
    }
}
