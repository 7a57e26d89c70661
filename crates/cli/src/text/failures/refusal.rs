//! Why there is no plan.

use mend_engine::plan::Refusal;
use mend_engine::{Finding, Problem, Reason};
use mend_home::layout::{BlindSpot, Blindness};

use super::words::{Words, hinted, plain};
use super::{rehearsal, single};
use crate::redact::Text;
use crate::terminal::{Shell, shown};
use crate::text::{Names, common, reasons};

pub fn words(refusal: &Refusal, names: &Names, shell: &Shell) -> Words {
    let list = common::see(&shell.command(&["list"]));
    match refusal {
        Refusal::Blocked(_) => plain(t!(
            "Nothing was changed, because of the following.",
            "由于以下问题，没有做任何修改。"
        )),
        Refusal::WouldBreak(_) => plain(t!(
            "dsh could not load the result, so nothing was changed.",
            "执行后 dsh 将无法正常加载，因此没有做任何修改。"
        )),
        Refusal::NotBackedUp(_) => plain(t!(
            "No backup was made, because the registry is not sound. The earlier backups stay.",
            "工作区索引有问题，因此没有备份。之前的备份都还在。"
        )),
        Refusal::OtherBlocked(findings) => other_blocked(findings),
        Refusal::Blind(spot) => blind(names, spot),
        Refusal::WrongEncoding(name) => hinted(
            t!(
                "The registry is not {name} either, so nothing was changed.",
                "工作区索引也不是 {name} 编码，因此没有做任何修改。"
            ),
            t!(
                "Try another encoding, such as utf-16le or big5, or add --rebuild to salvage the intact parts.",
                "请换一种编码（例如 utf-16le 或 big5），或者用 --rebuild 抢救完好的部分。"
            ),
        ),
        Refusal::SessionRootEmpty => hinted(
            t!(
                "The session root is missing or empty, so every id would look stale.",
                "会话根目录不存在或是空的，所有会话 ID 都会被误判为失效。"
            ),
            t!(
                "Nothing was changed. Reconnect it, or name it with --sessions.",
                "没有做任何修改。请重新连接它，或用 --sessions 指定。"
            ),
        ),
        Refusal::NoSuchWorkspace(name) => hinted(
            t!(
                "No workspace has the id, path or title {name}.",
                "没有 ID、路径或标题为 {name} 的工作区。"
            ),
            list,
        ),
        Refusal::NoSuchSession(name) => single::no_such_session(name, shell),
        Refusal::NamesAWorkspace(workspace) => single::names_a_workspace(names, workspace),
        Refusal::Ambiguous { name, matches } => {
            let matches = common::list(
                &matches[..matches.len().min(5)],
                matches.len().saturating_sub(5),
            );
            hinted(
                t!(
                    "Several ids start with {name}: {matches}.",
                    "有多个 ID 以 {name} 开头：{matches}。"
                ),
                t!("Give more of the id.", "请提供更完整的 ID。"),
            )
        }
        Refusal::AmbiguousTitle { title, .. } => single::ambiguous_title(title),
        Refusal::NothingSetAsideAs(name) => single::nothing_set_aside_as(name, shell),
        Refusal::NotAWorkspace(path) => single::not_a_workspace(path, shell),
        Refusal::WorkspaceWithoutFolder { workspace, path } => {
            single::without_folder(names, workspace, path, shell)
        }
        Refusal::PartOfAnother { session, parent } => {
            single::part_of_another(names, session, parent)
        }
        Refusal::CannotTransfer { session, reason } => {
            single::cannot_transfer(names, session, *reason, shell)
        }
        Refusal::CannotSetAside { session, reason } => {
            single::cannot_set_aside(names, session, *reason, shell)
        }
        Refusal::NotADirectory(path) => hinted(
            t!(
                "{path} does not exist or is not a directory.",
                "“{path}”不存在或不是文件夹。"
            ),
            t!("Name a folder that exists.", "请指定一个存在的文件夹。"),
        ),
        Refusal::CannotAttach {
            workspace,
            session,
            cwd,
            reason,
        } => {
            let hint = common::see(&shell.command_on(&["list", "--session"], &[session.into()]));
            let workspace = names.workspace(workspace);
            let sessions = names.session(session);
            let why = why_not_attached(*reason, cwd.as_deref());
            hinted(
                t!(
                    "Cannot attach {sessions} to {workspace}: {why}.",
                    "无法把会话 {sessions} 加入工作区{workspace}：{why}。"
                ),
                hint,
            )
        }
        Refusal::NotInSameWorkspace(id) => hinted(
            t!(
                "Without --to, sessions move only within their workspace, and {id} is in another one or in none.",
                "不加 --to 时，会话只能在所属工作区内调整顺序，而 {id} 属于其他工作区或未分组。"
            ),
            list,
        ),
        Refusal::CannotMove { file, reason } => cannot_move(&names.file(file), *reason),
        Refusal::PlaceTaken(session) => {
            let sessions = names.session(session);
            hinted(
                t!(
                    "The new place of {sessions} is taken by a link or by another session, so nothing was moved.",
                    "会话 {sessions} 的新位置被链接或另一个会话占用，因此没有移动任何内容。"
                ),
                common::see(&shell.command(&["validate"])),
            )
        }
        Refusal::WouldLose(_) => rehearsal::would_lose(shell),
        Refusal::CannotEdit(file) => rehearsal::cannot_edit(file),
        Refusal::ChangedSince {
            file,
            has_later_changes,
            discarded,
        } => rehearsal::changed_since(file, *has_later_changes, !discarded.is_empty()),
        Refusal::KeptFileGone(file) => rehearsal::kept_file_gone(file),
        Refusal::WouldShorten(file) => rehearsal::would_shorten(file),
    }
}

fn other_blocked(findings: &[Finding]) -> Words {
    let message = t!(
        "The other registry cannot be used, so nothing was changed.",
        "无法使用另一个工作区索引，因此没有做任何修改。"
    );
    if findings
        .iter()
        .any(|finding| finding.problem() == Problem::RegistryNotUtf8)
    {
        hinted(
            message,
            t!(
                "merge takes --encoding as well.",
                "merge 同样支持 --encoding。"
            ),
        )
    } else {
        plain(message)
    }
}

fn blind(names: &Names, spot: &BlindSpot) -> Words {
    let file = names.file(&spot.file);
    match &spot.cause {
        Blindness::Damaged => hinted(
            t!(
                "{file} is damaged, so it is not known where dsh keeps its data.",
                "“{file}”已损坏，因此不知道 dsh 把数据存放在哪里。"
            ),
            t!(
                "Nothing was changed. validate says what to mend in that file.",
                "没有做任何修改。validate 会指出该文件中需要修改的地方。"
            ),
        ),
        Blindness::NotEvaluated(_) => hinted(
            t!(
                "{file} cannot be evaluated offline, so it is not known where dsh keeps its data.",
                "“{file}”无法离线求值，因此不知道 dsh 把数据存放在哪里。"
            ),
            t!(
                "Nothing was changed. Name the places with --sessions, --storages and --compression.",
                "没有做任何修改。请用 --sessions、--storages 和 --compression 指定。"
            ),
        ),
        Blindness::OtherBackend(name) => hinted(
            t!(
                "{file} shows that dsh keeps part of this home in the backend \"{name}\", which dsh-mend cannot read.",
                "“{file}”表明 dsh 把部分数据存放在“{name}”后端中，dsh-mend 无法读取。"
            ),
            t!(
                "Nothing was changed, since the plan would rest on an incomplete picture.",
                "信息不完整，无法安全地制定计划，因此没有做任何修改。"
            ),
        ),
    }
}

fn why_not_attached(reason: Reason, cwd: Option<&str>) -> Text {
    let path = cwd.map(shown).unwrap_or_default();
    match reason {
        Reason::CwdIsFile => t!(
            "its cwd {path} is not a directory",
            "它的工作目录“{path}”不是文件夹"
        ),
        Reason::OtherFolder => t!(
            "its cwd resolves to another directory, {path}",
            "它的工作目录是另一个文件夹“{path}”"
        ),
        Reason::CwdMissing | Reason::CwdBlocked => t!(
            "its cwd {path} does not resolve",
            "它的工作目录“{path}”无法解析"
        ),
        _ => reasons::clause(reason),
    }
}

fn cannot_move(file: &Text, reason: Reason) -> Words {
    if reason == Reason::BehindLink {
        return hinted(
            t!(
                "{file} is a symbolic link, so no header behind it can be rewritten.",
                "“{file}”是符号链接，因此无法改写它后面的会话头。"
            ),
            t!(
                "Nothing was moved. Put what it leads to in its place, and run the command again.",
                "没有移动任何内容。请用它指向的内容替换这个链接，然后重新运行。"
            ),
        );
    }
    let clause = reasons::clause(reason);
    let hint = if reason == Reason::LogTooNew {
        t!(
            "Nothing was moved. Upgrade dsh-mend, or take that session's folder out of the session root.",
            "没有移动任何内容。请升级 dsh-mend，或先把该会话的文件夹移出会话根目录。"
        )
    } else {
        t!(
            "Nothing was moved. Put that right and run the command again.",
            "没有移动任何内容。请解决后重新运行。"
        )
    };
    hinted(
        t!(
            "The header of {file} cannot be rewritten: {clause}.",
            "无法改写“{file}”的会话头：{clause}。"
        ),
        hint,
    )
}
