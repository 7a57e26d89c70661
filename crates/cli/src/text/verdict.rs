//! The verdict, and the words around the findings of a report.

use mend_engine::Severity;
use mend_engine::diagnose::{Diagnosis, Dissenter, Prospect};
use mend_home::release::RELEASES;

use crate::redact::Text;
use crate::text::{common, conversations};

pub fn headline(diagnosis: &Diagnosis, home: &Text, problems: usize) -> Text {
    let release = diagnosis.release.name;
    let found = common::count(problems, "problem", "个问题");
    if diagnosis.starts == Some(true)
        && let Some(summary) = &diagnosis.conversations
        && summary.tally.has_trouble()
    {
        let troubles = conversations::troubles(&summary.tally);
        return t!(
            "dsh {release} starts on {home}, but {troubles}",
            "dsh {release} 可以在“{home}”上启动，但有 {troubles}"
        );
    }
    match diagnosis.starts {
        Some(true) if problems == 0 => {
            t!(
                "dsh {release} starts on {home}: no problems",
                "dsh {release} 可以在“{home}”上启动：没有问题"
            )
        }
        Some(true) => t!(
            "dsh {release} starts on {home}, but with {found}",
            "dsh {release} 可以在“{home}”上启动，但有 {found}"
        ),
        Some(false) if diagnosis.shows_empty_sidebar() => t!(
            "dsh {release} will show an empty sidebar on {home}: {found}",
            "dsh {release} 使用“{home}”时侧边栏会是空的：{found}"
        ),
        Some(false) => t!(
            "dsh {release} will not start on {home}: {found}",
            "dsh {release} 无法在“{home}”上启动：{found}"
        ),
        None => t!(
            "Cannot tell whether dsh {release} starts on {home}: {found}",
            "无法判断 dsh {release} 能否在“{home}”上启动：{found}"
        ),
    }
}

pub fn after_change(diagnosis: &Diagnosis, is_forecast: bool, problems: usize) -> Text {
    let release = diagnosis.release.name;
    let left = common::count(problems, "problem", "个问题");
    let verdict = match diagnosis.starts {
        Some(true) if is_forecast => {
            t!(
                "dsh {release} would start on the result",
                "执行后 dsh {release} 可以启动"
            )
        }
        Some(true) => t!(
            "dsh {release} starts on this home",
            "dsh {release} 可以在这个数据目录上启动"
        ),
        Some(false) if diagnosis.shows_empty_sidebar() => t!(
            "dsh {release} will still show an empty sidebar",
            "dsh {release} 的侧边栏仍然会是空的"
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

pub fn basis(diagnosis: &Diagnosis) -> Text {
    let workspaces = common::workspaces(diagnosis.workspaces);
    let sessions = common::sessions(diagnosis.sessions);
    t!(
        "Read {workspaces} and {sessions}.",
        "已读取 {workspaces}、{sessions}。"
    )
}

/// `alike` have one prospect, and the home has so many `sessions`.
pub fn dissent(alike: &[Dissenter], sessions: usize) -> Text {
    let Some(first) = alike.first() else {
        return Text::default();
    };
    let names = Vec::from_iter(alike.iter().map(|other| other.release.name));
    let others = common::list(&names, 0);
    match first.prospect {
        Prospect::Aborts => t!(
            "dsh {others} would not start.",
            "换成 dsh {others} 则无法启动。"
        ),
        Prospect::EmptySidebar => t!(
            "dsh {others} would show an empty sidebar.",
            "换成 dsh {others} 则侧边栏会是空的。"
        ),
        Prospect::Starts { too_new: 0 } => t!(
            "dsh {others} would start.",
            "换成 dsh {others} 则可以启动。"
        ),
        Prospect::Starts { too_new } if too_new >= sessions => t!(
            "dsh {others} would start, but hide all sessions: their logs are too new.",
            "换成 dsh {others} 可以启动，但看不到任何会话：日志的格式太新。"
        ),
        Prospect::Starts { too_new } => {
            let hidden = common::sessions(too_new);
            t!(
                "dsh {others} would start, but hide {hidden}: the log format is too new.",
                "换成 dsh {others} 可以启动，但看不到其中 {hidden}：日志的格式太新。"
            )
        }
    }
}

pub fn name_your_release() -> Text {
    t!(
        "If yours is another release, name it with --dsh.",
        "如果你用的是其他版本，请用 --dsh 指定。"
    )
}

pub fn sound(is_empty: bool, read_conversations: bool) -> Text {
    if is_empty {
        t!(
            "This folder holds no registry and no sessions yet. If you expected some, name your home with --home.",
            "这个目录里还没有工作区索引，也没有会话。如果不该是空的，请用 --home 指定你的 dsh 数据目录。"
        )
    } else if read_conversations {
        t!(
            "Checked: the configuration, the stores, the workspace registry, and every session log for the faults that dsh-mend knows. Not checked: plugins.",
            "已检查：配置、存储文件、工作区索引，以及每个会话日志中 dsh-mend 已知的故障。未检查：插件。"
        )
    } else {
        t!(
            "Checked: the configuration, the stores, the workspace registry and the header of every session log. Not checked: plugins, and the conversations inside the logs.",
            "已检查：配置、存储文件、工作区索引和每个会话日志的会话头。未检查：插件，以及日志里的对话内容。"
        )
    }
}

pub fn no_home_yet(home: &Text) -> Text {
    t!(
        "There is no dsh home at {home} yet, so there is nothing to check. If yours is elsewhere, name it with --home.",
        "“{home}”还不存在，没有需要检查的内容。如果你的 dsh 数据目录在别处，请用 --home 指定。"
    )
}

pub fn other_home(home: &Text) -> Text {
    t!(
        "There is another dsh home at {home}. To check that one instead:",
        "在“{home}”还有另一个 dsh 数据目录。如需检查它，请运行："
    )
}

pub fn severity(severity: Severity) -> Text {
    match severity {
        Severity::Fatal => t!("fatal", "致命"),
        Severity::Warning => t!("warning", "警告"),
        Severity::Note => t!("note", "提示"),
    }
}

pub fn severity_by_release(stops: &[&'static str], otherwise: Severity) -> Text {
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

pub fn dsh_reports(error: &Text) -> Text {
    t!("dsh reports: {error}", "dsh 的报错：{error}")
}

pub fn dsh_would_report(error: &Text) -> Text {
    t!(
        "Where this stops dsh, it reports: {error}",
        "当它导致 dsh 无法启动时，报错为：{error}"
    )
}
