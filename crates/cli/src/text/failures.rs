//! Errors: what went wrong and where, then what to do about it.

use std::io::ErrorKind;

use mend_engine::Reason;
use mend_engine::plan::Refusal;
use mend_home::layout::Blindness;
use mend_home::system::processes::Sighting;
use mend_home::{Error as Home, IoFault};
use mend_journal::Error as Journal;

use super::{Subject, reasons, ui, usage};
use crate::failure::Failure;
use crate::output::{Names, Shell, shown};

/// A message and a hint.
pub type Words = (String, Option<String>);

fn hinted(message: String, hint: String) -> Words {
    (message, Some(hint))
}

pub fn io_cause(
    IoFault {
        kind, cause, owner, ..
    }: &IoFault,
) -> String {
    match (kind, owner) {
        (ErrorKind::PermissionDenied, Some(owner)) => {
            t!(
                "permission denied; it belongs to {owner}",
                "没有权限，它属于用户 {owner}"
            )
        }
        (ErrorKind::PermissionDenied, None) => t!("permission denied", "没有权限"),
        (ErrorKind::NotFound, _) => t!("it does not exist", "它不存在"),
        (ErrorKind::StorageFull | ErrorKind::QuotaExceeded, _) => {
            t!("no space is left on the disk", "磁盘空间不足")
        }
        (ErrorKind::ReadOnlyFilesystem, _) => {
            t!("the file system is read-only", "文件系统是只读的")
        }
        (ErrorKind::FileTooLarge, _) => {
            t!(
                "it is larger than the limit of {cause}",
                "它超过了 {cause} 的上限"
            )
        }
        (ErrorKind::InvalidInput | ErrorKind::IsADirectory, _) => {
            t!("it is not a regular file", "它不是普通文件")
        }
        (ErrorKind::NotADirectory, _) => {
            t!(
                "a file stands where a folder should be",
                "本应是文件夹的位置是一个文件"
            )
        }
        _ => t!("{cause}", "系统错误 {cause}"),
    }
}

pub fn message_and_hint(failure: &Failure, shell: &Shell) -> Words {
    match failure {
        Failure::Usage(error) => usage::of_error(error),
        Failure::NoSuchFolder(flag, path) => {
            let path = shown(path);
            hinted(
                t!(
                    "{path} does not exist or is not a folder.",
                    "{path} 不存在或不是文件夹。"
                ),
                t!(
                    "Check the path given as {flag}.",
                    "请检查 {flag} 指定的路径。"
                ),
            )
        }
        Failure::SameHome => (
            t!(
                "A home cannot be merged into itself.",
                "不能把主目录合并到它自己。"
            ),
            None,
        ),
        Failure::WrongEncoding(name) => hinted(
            t!(
                "The registry is not {name} either, so nothing was changed.",
                "注册表也不是 {name} 编码，因此没有做任何修改。"
            ),
            t!(
                "Try another encoding, such as utf-16le or big5, or have what is whole salvaged with --rebuild.",
                "请换一种编码（例如 utf-16le 或 big5），或者用 --rebuild 抢救完好的部分。"
            ),
        ),
        Failure::UnknownProblem(query) => hinted(
            t!(
                "No problem is called \"{query}\", and that text is in no error of dsh that we know.",
                "没有名为“{query}”的问题，已知的 dsh 报错中也没有这段文字。"
            ),
            t!(
                "dsh-mend explain lists every problem, and dsh-mend validate checks your home.",
                "dsh-mend explain 会列出所有问题，dsh-mend validate 可以检查你的主目录。"
            ),
        ),
        Failure::Home(error) => of_home(error),
        Failure::Refused { words, .. } => words.clone(),
        Failure::Journal(error) => of_journal(error, shell),
        Failure::DshRunning(sighting) => of_sighting(sighting),
        Failure::NeedsYes => hinted(
            t!(
                "Nothing was changed: there is no terminal to ask at.",
                "没有做任何修改：当前没有可供确认的终端。"
            ),
            t!("Add --yes to apply the plan.", "加上 --yes 即可执行计划。"),
        ),
        Failure::Declined => (
            t!(
                "Not confirmed, so nothing was changed.",
                "未确认，没有做任何修改。"
            ),
            None,
        ),
    }
}

fn of_home(error: &Home) -> Words {
    match error {
        Home::Io(fault) => {
            let (file, cause) = (shown(&fault.file), io_cause(fault));
            hinted(
                t!("{file}: {cause}.", "{file}：{cause}。"),
                t!(
                    "Nothing was changed. Put that right and run the command again.",
                    "没有做任何修改。请解决后重新运行。"
                ),
            )
        }
        Home::NoUserHome => hinted(
            t!("Your home folder is not known.", "无法确定你的用户目录。"),
            t!(
                "Name the dsh home with --home.",
                "请用 --home 指定 dsh 主目录。"
            ),
        ),
        Home::UnknownProfile { name, known } => {
            let known = ui::list(known, 0);
            (
                t!(
                    "This home has no profile called {name}.",
                    "这个主目录没有名为 {name} 的 profile。"
                ),
                (!known.is_empty()).then(|| t!("It has {known}.", "现有的 profile：{known}。")),
            )
        }
        Home::ProfilesDisagree(names) => {
            let names = ui::list(names, 0);
            hinted(
                t!(
                    "The patch files of the profiles {names} disagree on where or how dsh keeps its data.",
                    "以下 profile 的补丁文件对数据的存放位置或方式设置不一致：{names}。"
                ),
                t!(
                    "Name the one that you start dsh with, as in --profile web.",
                    "请指定你启动 dsh 时所用的那个，例如 --profile web。"
                ),
            )
        }
        Home::UnknownUser(name) => hinted(
            t!(
                "There is no user called {name}.",
                "没有名为 {name} 的用户。"
            ),
            t!(
                "--user takes a name or a number.",
                "--user 接受用户名或数字 UID。"
            ),
        ),
        Home::CannotBecome(name) => hinted(
            t!(
                "Cannot act as the user {name}.",
                "无法以用户 {name} 的身份运行。"
            ),
            t!(
                "Run dsh-mend as that user, or as root.",
                "请以该用户或 root 的身份运行 dsh-mend。"
            ),
        ),
        Home::StoreTooNew(folder) => {
            let folder = shown(folder);
            hinted(
                t!(
                    "{folder} was written by a newer dsh-mend.",
                    "{folder} 是由更新版本的 dsh-mend 写入的。"
                ),
                t!("Upgrade dsh-mend.", "请升级 dsh-mend。"),
            )
        }
        Home::StoreDamaged { file, cause } => {
            let file = shown(file);
            hinted(
                t!("{file} is damaged: {cause}.", "{file} 已损坏：{cause}。"),
                t!(
                    "Move it out of mend/, with its folder if it is an entry. dsh-mend repair then brings back any session that was in transit.",
                    "请把它移出 mend/（如果是一条修改记录，连同所在的文件夹）。之后 dsh-mend repair 会找回所有正在移动的会话。"
                ),
            )
        }
    }
}

fn of_sighting(sighting: &Sighting) -> Words {
    let stop = t!(
        "Nothing was changed. Stop dsh first: it would overwrite the change from memory.",
        "没有做任何修改。请先退出 dsh，否则它会用内存中的数据覆盖这次修改。"
    );
    let check = t!(
        "Nothing was changed. If you are sure that no dsh uses this home, add --force.",
        "没有做任何修改。如果确定没有 dsh 在使用这个主目录，可以加上 --force。"
    );
    match sighting {
        Sighting::Serves { pid, command } => hinted(
            t!(
                "dsh is running on this home: process {pid}, {command}",
                "dsh 正在使用这个主目录：进程 {pid}，{command}"
            ),
            stop,
        ),
        Sighting::HoldsLock(folder) => {
            let folder = shown(folder);
            hinted(
                t!(
                    "dsh is running on this home: it holds the lock of {folder}",
                    "dsh 正在使用这个主目录：它锁定了 {folder}"
                ),
                stop,
            )
        }
        Sighting::HomeUnknown { pid, command } => hinted(
            t!(
                "Process {pid} looks like dsh, and its home cannot be told: {command}",
                "进程 {pid} 看起来是 dsh，但无法确定它使用哪个主目录：{command}"
            ),
            check,
        ),
        Sighting::NoProcessList => hinted(
            t!(
                "The process list cannot be read, so a running dsh cannot be ruled out.",
                "无法读取进程列表，因此不能排除 dsh 正在运行。"
            ),
            check,
        ),
    }
}

fn of_journal(error: &Journal, shell: &Shell) -> Words {
    let again = t!(
        "Nothing was changed. Run the command again.",
        "没有做任何修改。请重新运行。"
    );
    let file = match error {
        Journal::ChangedMeanwhile(file)
        | Journal::LeadsOutside(file)
        | Journal::ChangedSince(file)
        | Journal::WouldShorten(file) => shown(file),
        _ => String::new(),
    };
    match error {
        Journal::Home(error) => of_home(error),
        Journal::SessionInUse(folder) => of_sighting(&Sighting::HoldsLock(folder.clone())),
        Journal::Busy => hinted(
            t!(
                "Another dsh-mend is changing this home.",
                "另一个 dsh-mend 正在修改这个主目录。"
            ),
            again,
        ),
        Journal::ChangedMeanwhile(_) => hinted(
            t!(
                "{file} changed after the plan was made.",
                "计划生成之后，{file} 发生了变化。"
            ),
            again,
        ),
        Journal::LeadsOutside(_) => hinted(
            t!(
                "{file} is a link, or leads out of the home's own folders.",
                "{file} 是链接，或者指向主目录之外。"
            ),
            t!(
                "Nothing was changed. Put the real file or folder in its place.",
                "没有做任何修改。请把它替换为真实的文件或文件夹。"
            ),
        ),
        Journal::NoSpace {
            folder,
            needed,
            free,
        } => {
            let (folder, needed, free) = (shown(folder), ui::size(*needed), ui::size(*free));
            hinted(
                t!(
                    "This change needs {needed} on the disk of {folder}, and {free} is free.",
                    "这次修改需要 {folder} 所在磁盘有 {needed} 空间，目前只剩 {free}。"
                ),
                t!(
                    "Nothing was changed. Free some space and run the command again.",
                    "没有做任何修改。请腾出空间后重新运行。"
                ),
            )
        }
        Journal::OtherRoots([sessions, storages]) => hinted(
            t!(
                "That change was made with the session root {sessions} and the storage root {storages}.",
                "那次修改使用的会话根目录是 {sessions}，存储根目录是 {storages}。"
            ),
            t!(
                "Name the same ones with --sessions and --storages, or --profile.",
                "请用 --sessions 和 --storages（或 --profile）指定相同的目录。"
            ),
        ),
        Journal::NoSuchEntry(id) => {
            let id = id.unwrap_or_default();
            hinted(
                t!(
                    "The history has no change {id}.",
                    "历史中没有第 {id} 次修改。"
                ),
                ui::see(&shell.command(&["history"])),
            )
        }
        Journal::ChangedSince(_) => hinted(
            t!(
                "{file} has changed since, and the undo would take that back too.",
                "{file} 在那之后又被修改过，撤销会连同这些修改一起还原。"
            ),
            t!(
                "Nothing was changed. Undo the later changes first, or add --force.",
                "没有做任何修改。请先撤销之后的修改，或者加上 --force。"
            ),
        ),
        Journal::WouldShorten(_) => (
            t!(
                "{file} was written to since, and the undo would hide those turns. Nothing was changed.",
                "{file} 之后又写入了新的对话，撤销会使它们不可见。没有做任何修改。"
            ),
            None,
        ),
        Journal::Interrupted(cause) => {
            let repair = shell.command(&["repair"]);
            hinted(
                of_journal(cause, shell).0,
                t!(
                    "The change stopped half-way, and nothing is lost. Put that right; then this settles it: {repair}",
                    "修改中途停止，但没有丢失任何内容。解决后运行以下命令即可处理：{repair}"
                ),
            )
        }
    }
}

pub fn of_refusal(refusal: &Refusal, names: &Names, shell: &Shell) -> Words {
    let list = ui::see(&shell.command(&["list"]));
    match refusal {
        Refusal::Blocked(_) => (
            t!(
                "Nothing was changed, because of the following.",
                "由于以下问题，没有做任何修改。"
            ),
            None,
        ),
        Refusal::WouldBreak(_) => (
            t!(
                "dsh would not start on the result, so nothing was changed.",
                "执行后 dsh 将无法启动，因此没有做任何修改。"
            ),
            None,
        ),
        Refusal::OtherBlocked(findings) => (
            t!(
                "The other registry cannot be used, so nothing was changed.",
                "无法使用另一个注册表，因此没有做任何修改。"
            ),
            findings
                .iter()
                .any(|finding| finding.problem == mend_engine::Problem::RegistryNotUtf8)
                .then(|| {
                    t!(
                        "merge takes --encoding as well.",
                        "merge 同样支持 --encoding。"
                    )
                }),
        ),
        Refusal::Blind(spot) => {
            let file = names.file(&spot.file);
            match &spot.cause {
                Blindness::NotEvaluated(text) => hinted(
                    t!(
                        "{file} cannot be evaluated offline ({text}), so it is not known where dsh keeps its data.",
                        "{file} 无法离线求值（{text}），因此不知道 dsh 把数据存放在哪里。"
                    ),
                    t!(
                        "Nothing was changed. Name the places with --sessions, --storages and --compression.",
                        "没有做任何修改。请用 --sessions、--storages 和 --compression 指定。"
                    ),
                ),
                Blindness::OtherBackend(name) => hinted(
                    t!(
                        "{file} shows that dsh keeps part of this home in the backend \"{name}\", which dsh-mend cannot read.",
                        "{file} 表明 dsh 把部分数据存放在“{name}”后端中，dsh-mend 无法读取。"
                    ),
                    t!(
                        "Nothing was changed, since the plan would rest on an incomplete picture.",
                        "信息不完整，无法安全地制定计划，因此没有做任何修改。"
                    ),
                ),
            }
        }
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
                "No workspace has the id or path {name}.",
                "没有 ID 或路径为 {name} 的工作区。"
            ),
            list,
        ),
        Refusal::NoSuchSession(name) => hinted(
            t!("No such session was found: {name}.", "找不到会话 {name}。"),
            list,
        ),
        Refusal::Ambiguous { name, matches } => {
            let matches = ui::list(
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
        Refusal::NotADirectory(path) => hinted(
            t!(
                "{path} does not exist or is not a directory.",
                "{path} 不存在或不是文件夹。"
            ),
            t!("Name a folder that exists.", "请指定一个存在的文件夹。"),
        ),
        Refusal::CannotAttach(reason, about) => {
            let (
                Subject {
                    path,
                    workspace,
                    sessions,
                    ..
                },
                clause,
            ) = (Subject::of(about, names), reasons::clause(*reason));
            let why = match reason {
                Reason::CwdIsFile => {
                    t!(
                        "its cwd {path} is not a directory",
                        "它的工作目录 {path} 不是文件夹"
                    )
                }
                Reason::OtherFolder => {
                    t!(
                        "its cwd resolves to another directory, {path}",
                        "它的工作目录是另一个文件夹 {path}"
                    )
                }
                Reason::CwdMissing | Reason::CwdBlocked => {
                    t!(
                        "its cwd {path} does not resolve",
                        "它的工作目录 {path} 无法解析"
                    )
                }
                _ => clause,
            };
            hinted(
                t!(
                    "Cannot attach {sessions} to {workspace}: {why}.",
                    "无法把会话 {sessions} 加入工作区{workspace}：{why}。"
                ),
                ui::see(&shell.command(&["list", "--session", &about.sessions[0]])),
            )
        }
        Refusal::NotInSameWorkspace(id) => hinted(
            t!(
                "Sessions move only within their workspace, and {id} is in another one or in none.",
                "会话只能在所属工作区内调整顺序，而 {id} 属于其他工作区或未分组。"
            ),
            list,
        ),
        Refusal::CannotMove(Reason::BehindLink, about) => {
            let file = Subject::of(about, names).file;
            hinted(
                t!(
                    "{file} is a symbolic link, so no header behind it can be rewritten.",
                    "{file} 是符号链接，因此无法改写它后面的会话头。"
                ),
                t!(
                    "Nothing was moved. Put what it leads to in its place, and run the command again.",
                    "没有移动任何内容。请用它指向的内容替换这个链接，然后重新运行。"
                ),
            )
        }
        Refusal::CannotMove(reason, about) => {
            let (file, clause) = (Subject::of(about, names).file, reasons::clause(*reason));
            let hint = match reason {
                Reason::LogTooNew => t!(
                    "Nothing was moved. Upgrade dsh-mend, or take that session's folder out of the session root.",
                    "没有移动任何内容。请升级 dsh-mend，或先把该会话的文件夹移出会话根目录。"
                ),
                _ => t!(
                    "Nothing was moved. Put that right and run the command again.",
                    "没有移动任何内容。请解决后重新运行。"
                ),
            };
            hinted(
                t!(
                    "The header of {file} cannot be rewritten: {clause}.",
                    "无法改写 {file} 的会话头：{clause}。"
                ),
                hint,
            )
        }
        Refusal::PlaceTaken(about) => {
            let sessions = Subject::of(about, names).sessions;
            hinted(
                t!(
                    "The new place of {sessions} is taken by a link or by another session, so nothing was moved.",
                    "会话 {sessions} 的新位置被链接或另一个会话占用，因此没有移动任何内容。"
                ),
                ui::see(&shell.command(&["validate"])),
            )
        }
    }
}
