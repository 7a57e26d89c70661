//! Headings, verdicts, questions and the other words around a report.

use mend_engine::commands::list::FolderStatus;
use mend_engine::diagnose::Diagnosis;
use mend_engine::{Reason, Severity};
use mend_home::release::{RELEASES, Release};
use mend_home::store::Entry;
use mend_journal::Settled;
use mend_journal::history::{MOST_ENTRIES, Overview};

use super::{count, reasons, sessions};
use crate::output::local_time;

pub fn quoted(title: &str) -> String {
    t!("\"{title}\"", "“{title}”")
}

pub fn titled(title: &str, id: &str) -> String {
    t!("\"{title}\" ({id})", "“{title}”（{id}）")
}

/// "a, b and c", or with some left out "a, b, c and 4 more".
pub fn list(items: &[String], more: usize) -> String {
    let joined = |items: &[String]| items.join(&t!(", ", "、"));
    match items {
        _ if more > 0 => joined(items) + &t!(" and {more} more", " 及另外 {more} 个"),
        [first @ .., last] if !first.is_empty() => joined(first) + &t!(" and {last}", "、{last}"),
        _ => joined(items),
    }
}

pub fn and_more(more: usize) -> String {
    t!(
        "… and {more} more of this kind (--verbose shows all)",
        "……同类还有 {more} 项（加 --verbose 查看全部）"
    )
}

pub fn size(bytes: u64) -> String {
    indicatif::HumanBytes(bytes).to_string()
}

pub fn severity(severity: Severity) -> String {
    match severity {
        Severity::Fatal => t!("fatal", "致命"),
        Severity::Warning => t!("warning", "警告"),
        Severity::Note => t!("note", "提示"),
    }
}

pub fn severity_by_release(stops: &[&str], otherwise: Severity) -> String {
    let otherwise = severity(otherwise);
    match stops {
        [] => t!("Severity: {otherwise}.", "级别：{otherwise}。"),
        _ if stops.len() == RELEASES.len() => t!("Severity: fatal.", "级别：致命。"),
        [first, ..] if *first != RELEASES[0].name => t!(
            "Severity: fatal from dsh {first} on, else {otherwise}.",
            "级别：dsh {first} 起为致命，更早的版本为{otherwise}。"
        ),
        [.., last] => t!(
            "Severity: fatal up to dsh {last}, then {otherwise}.",
            "级别：dsh {last} 及更早的版本为致命，之后为{otherwise}。"
        ),
    }
}

pub fn error_label() -> String {
    t!("error: ", "错误：")
}

pub fn next_label() -> String {
    t!("Next: ", "下一步：")
}

pub fn run(command: &str) -> String {
    t!("Run: {command}", "运行：{command}")
}

pub fn see(command: &str) -> String {
    t!("See: {command}", "查看：{command}")
}

pub fn dsh_reports(error: &str) -> String {
    t!("dsh reports: {error}", "dsh 的报错：{error}")
}

pub fn dsh_would_report(error: &str) -> String {
    t!(
        "Where this stops dsh, it reports: {error}",
        "当它导致 dsh 无法启动时，报错为：{error}"
    )
}

pub fn other_home(home: &str) -> String {
    t!(
        "There is another dsh home at {home}. To check that one instead:",
        "在 {home} 还有另一个 dsh 主目录。如需检查它，请运行："
    )
}

pub fn no_home_yet(home: &str) -> String {
    t!(
        "There is no dsh home at {home} yet, so there is nothing to check. If yours is elsewhere, name it with --home.",
        "{home} 还不存在，没有需要检查的内容。如果你的 dsh 主目录在别处，请用 --home 指定。"
    )
}

pub fn verdict(diagnosis: &Diagnosis, home: &str, problems: usize) -> String {
    let (release, found) = (diagnosis.release.name, count(problems, "problem", "个问题"));
    match diagnosis.starts {
        Some(true) if problems == 0 => {
            t!(
                "dsh {release} starts on {home}: no problems",
                "dsh {release} 可以在 {home} 上启动：没有问题"
            )
        }
        Some(true) => t!(
            "dsh {release} starts on {home}, but with {found}",
            "dsh {release} 可以在 {home} 上启动，但有 {found}"
        ),
        Some(false) => t!(
            "dsh {release} will not start on {home}: {found}",
            "dsh {release} 无法在 {home} 上启动：{found}"
        ),
        None => t!(
            "Cannot tell whether dsh {release} starts on {home}: {found}",
            "无法判断 dsh {release} 能否在 {home} 上启动：{found}"
        ),
    }
}

pub fn verdict_after(diagnosis: &Diagnosis, is_forecast: bool, problems: usize) -> String {
    let (release, left) = (diagnosis.release.name, count(problems, "problem", "个问题"));
    let verdict = match diagnosis.starts {
        Some(true) if is_forecast => {
            t!(
                "dsh {release} would start on the result",
                "执行后 dsh {release} 可以启动"
            )
        }
        Some(true) => t!(
            "dsh {release} starts on this home",
            "dsh {release} 可以在这个主目录上启动"
        ),
        Some(false) => t!(
            "dsh {release} will still not start",
            "dsh {release} 仍然无法启动"
        ),
        None => t!(
            "Cannot tell whether dsh {release} starts",
            "无法判断 dsh {release} 能否启动"
        ),
    };
    verdict
        + &if problems == 0 {
            t!(".", "。")
        } else {
            t!(", with {left} left:", "，还剩 {left}：")
        }
}

pub fn basis(diagnosis: &Diagnosis, is_inferred: bool) -> String {
    let (workspaces, sessions) = (
        count(diagnosis.workspaces, "workspace", "个工作区"),
        sessions(diagnosis.sessions),
    );
    let mut text = t!(
        "Read {workspaces} and {sessions}.",
        "已读取 {workspaces}、{sessions}。"
    );
    let others = list(
        &diagnosis
            .dissenters
            .iter()
            .map(|release| release.name.into())
            .collect::<Vec<_>>(),
        0,
    );
    match diagnosis.starts {
        _ if others.is_empty() => return text,
        Some(true) => {
            text += &t!(
                " dsh {others} would not start.",
                "dsh {others} 则无法启动。"
            )
        }
        _ => text += &t!(" dsh {others} would start.", "dsh {others} 则可以启动。"),
    }
    if is_inferred {
        text += &t!(
            " If yours is another release, name it with --dsh.",
            "如果你用的是其他版本，请用 --dsh 指定。"
        );
    }
    text
}

pub fn sound(is_empty: bool) -> String {
    match is_empty {
        true => t!(
            "This folder holds no registry and no sessions yet. If you expected some, name your home with --home.",
            "这个目录里还没有工作区注册表，也没有会话。如果不该是空的，请用 --home 指定你的 dsh 主目录。"
        ),
        false => t!(
            "The registry and the logs' headers are sound, so any trouble with dsh lies elsewhere.",
            "工作区注册表和会话日志的头部都完好；如果 dsh 仍有异常，原因在别处。"
        ),
    }
}

pub fn plan_heading(home: &str, release: &Release) -> String {
    let release = release.name;
    t!(
        "Plan for {home} (dsh {release}):",
        "对 {home} 的修改计划（dsh {release}）："
    )
}

pub fn remarks_heading() -> String {
    t!("Please note:", "请注意：")
}

pub fn losses(has_any: bool) -> String {
    match has_any {
        true => t!(
            "No conversation is deleted, but dsh will not show what is listed above as lost or set aside.",
            "不会删除任何对话，但上面列为丢失或隔离的内容将不会在 dsh 中显示。"
        ),
        false => t!("Nothing is lost.", "不会丢失任何内容。"),
    }
}

pub fn set_aside_is_kept() -> String {
    t!(
        "What is set aside is kept for good. To see it or bring it back:",
        "被隔离的会话会永久保留。如需查看或恢复："
    )
}

pub fn question() -> String {
    t!("Apply this plan? [y/N]", "是否执行以上计划？[y/N]")
}

pub fn is_yes(answer: &str) -> bool {
    ["y", "yes", "是", "好", "ｙ"].contains(&answer.to_lowercase().as_str())
}

pub fn done() -> String {
    t!("Done. To take it back:", "已完成。如需撤销：")
}

pub fn nothing_to_do() -> String {
    t!("Nothing was changed.", "没有做任何修改。")
}

pub fn dry_run() -> String {
    t!(
        "This was a dry run: nothing was changed.",
        "这只是预演，没有做任何修改。"
    )
}

pub fn reading() -> String {
    t!("Reading sessions", "正在读取会话")
}

pub fn comparing() -> String {
    t!("Comparing copies", "正在比较副本")
}

pub fn copying() -> String {
    t!("Copying logs", "正在复制日志")
}

pub fn output_failed(cause: &str) -> String {
    t!(
        "could not write the output: {cause}",
        "无法写出结果：{cause}"
    )
}

pub fn interrupted_first() -> String {
    t!(
        "An earlier change was interrupted. It is finished or rolled back before anything else is planned.",
        "上一次修改被中断了。在规划其他操作之前，会先把它完成或回滚。"
    )
}

pub fn settled(
    Settled {
        id,
        command,
        is_finished,
    }: &Settled,
) -> String {
    match is_finished {
        true => t!(
            "The interrupted {command} is now finished, as change {id}.",
            "被中断的 {command} 已完成，记为第 {id} 次修改。"
        ),
        false => t!(
            "The interrupted {command} was rolled back.",
            "被中断的 {command} 已回滚。"
        ),
    }
}

pub fn no_history() -> String {
    t!(
        "dsh-mend has not changed this home.",
        "dsh-mend 还没有修改过这个主目录。"
    )
}

pub fn history_columns() -> Vec<String> {
    t!(
        "ID|Time|Command|Size|Changed",
        "编号|时间|命令|大小|修改内容"
    )
    .split('|')
    .map(String::from)
    .collect()
}

pub fn entry_summary(entry: Option<&Entry>) -> String {
    let Some(entry) = entry else {
        return t!("this entry cannot be read", "这条记录无法读取");
    };
    let moves = entry
        .moves
        .iter()
        .filter(|step| step.rewrite.is_none())
        .count();
    let parts = [
        entry.replaces_registry.then(|| t!("registry", "注册表")),
        (moves > 0).then(|| count(moves, "move", "处移动")),
        (!entry.edits.is_empty()).then(|| count(entry.edits.len(), "other file", "个其他文件")),
    ];
    parts
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(&t!(", ", "、"))
}

pub fn store_summary(folder: &str, overview: &Overview) -> [String; 4] {
    let history = overview.entries.iter().map(|(_, _, bytes)| bytes).sum();
    let [total, history, aside, kept] = [
        overview.total_bytes,
        history,
        overview.set_aside_bytes,
        overview.kept_bytes,
    ]
    .map(size);
    [
        t!("{folder} holds {total}:", "{folder} 共占用 {total}："),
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

pub fn undo_heading(
    Entry {
        id, command, time, ..
    }: &Entry,
) -> String {
    let time = mend_home::time::from_iso(time)
        .map(local_time)
        .unwrap_or_default();
    t!(
        "Undo change {id} ({command}, {time}):",
        "撤销第 {id} 次修改（{command}，{time}）："
    )
}

pub fn undo_file(file: &str, existed: bool) -> String {
    if existed {
        t!("Restore {file}.", "还原 {file}。")
    } else {
        t!(
            "Remove {file}, which was not there before.",
            "删除原本不存在的 {file}。"
        )
    }
}

pub fn undo_move(from: &str, to: &str) -> String {
    t!("Move {from} to {to}.", "把 {from} 移到 {to}。")
}

pub fn undo_is_not_rehearsed() -> String {
    t!(
        "An undo brings back the home as it was, even if dsh did not start on it.",
        "撤销会恢复主目录原来的样子，即使 dsh 当时无法在其上启动。"
    )
}

pub fn broken_again(release: &Release) -> String {
    let release = release.name;
    t!(
        "dsh {release} will not start on the home as it is now. To see why:",
        "dsh {release} 无法在现在的主目录上启动。查看原因："
    )
}

pub fn workspace_detail(path: &str, folder: FolderStatus, id: &str) -> String {
    let status = match folder {
        FolderStatus::Ok => t!("ok", "正常"),
        FolderStatus::Missing => t!("missing", "文件夹不存在"),
        FolderStatus::Unreachable => t!("unreachable", "无法访问"),
    };
    format!("  {path}  [{status}]  {id}")
}

pub fn ungrouped_heading() -> String {
    t!("Ungrouped", "未分组")
}

pub fn marks(is_archived: bool, is_pinned: bool, hidden: Option<Reason>) -> String {
    let archived =
        Some(Reason::Archived).filter(|_| is_archived && hidden != Some(Reason::Archived));
    let marks = is_pinned
        .then(|| t!("pinned", "已置顶"))
        .into_iter()
        .chain(archived.into_iter().chain(hidden).map(reasons::label));
    marks.collect::<Vec<_>>().join(&t!(", ", "、"))
}

pub fn nothing_to_list() -> String {
    t!("There is nothing to list.", "没有可列出的内容。")
}

pub fn nothing_set_aside() -> String {
    t!("No session is set aside.", "没有被隔离的会话。")
}

pub fn set_aside_because(reason: &str) -> String {
    t!("Set aside because {reason}.", "隔离原因：{reason}。")
}

pub fn how_to_restore() -> String {
    t!(
        "Name the sessions to bring back, or restore all that can come back:",
        "指定要恢复的会话，或者恢复所有能恢复的会话："
    )
}
