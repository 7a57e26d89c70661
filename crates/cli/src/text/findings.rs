//! What each finding says: its cause and its place.

use mend_engine::Problem;
use mend_engine::diagnose::{Detail, Finding};
use mend_home::registry::{FileFault, Operation, SyntaxError};

use super::failures::io_cause;
use super::{Subject, count, field_list, reasons, sessions};
use crate::output::{Names, shown};

/// One line for a whole run of findings, where the single ones would only be noise.
pub fn summary(run: &[Finding], names: &Names) -> Option<String> {
    let ids: Vec<_> = run
        .iter()
        .flat_map(|finding| finding.about.sessions.clone())
        .collect();
    let is_told_above = |finding: &Finding| {
        use mend_engine::Reason::{LogDamaged, LogMisplaced, LogUnreadable, PathNotCanonical};
        matches!(
            finding.detail,
            Detail::Reason(LogDamaged | LogMisplaced | LogUnreadable | PathNotCanonical)
        )
    };
    match run[0].problem {
        Problem::UngroupedSession => {
            let (folders, total) = (count(run.len(), "folder", "个文件夹"), sessions(ids.len()));
            Some(t!(
                "In no workspace: {total} in {folders}.",
                "有 {total}不属于任何工作区，分布在 {folders}中。"
            ))
        }
        Problem::MemberHidden if run.iter().all(is_told_above) => {
            let hidden = names.sessions(&ids);
            Some(t!(
                "Hidden from their workspaces by the problems above: {hidden}.",
                "因上述问题而不在工作区中显示的会话：{hidden}。"
            ))
        }
        _ => None,
    }
}

pub fn message(finding: &Finding, names: &Names) -> String {
    super::tightened(sentence(finding, names))
}

fn sentence(finding: &Finding, names: &Names) -> String {
    let Subject {
        file,
        path,
        workspace,
        other,
        sessions,
        count,
    } = Subject::of(&finding.about, names);
    let ids = &finding.about.workspaces;
    let detail = match &finding.detail {
        Detail::Text(text) => text.clone(),
        Detail::Fields(fields) => field_list(fields),
        Detail::Io(fault) => io_cause(fault),
        Detail::Reason(reason) => reasons::clause(*reason),
        Detail::Operation(Operation::Create) => t!("creating", "创建"),
        Detail::Operation(Operation::Delete) => t!("deleting", "删除"),
        Detail::File(FileFault::ByteOrderMark(encoding)) => encoding.to_string(),
        Detail::File(FileFault::Syntax(SyntaxError { line, column, text })) => {
            t!(
                "line {line}, column {column}: {text}",
                "第 {line} 行第 {column} 列：{text}"
            )
        }
        _ => String::new(),
    };
    let folder = match (ids.is_empty(), finding.about.sessions.is_empty()) {
        (true, _) => t!("{path}, the folder of {count},", "文件夹 {path}（{count}）"),
        (false, true) => {
            t!(
                "{path}, the folder of workspace {workspace},",
                "工作区{workspace}的文件夹 {path}"
            )
        }
        (false, false) => t!(
            "{path}, the folder of workspace {workspace} and {count},",
            "工作区{workspace}的文件夹 {path}（{count}）"
        ),
    };
    match finding.problem {
        Problem::ChangeInterrupted => t!(
            "A change by dsh-mend is under way or was interrupted; its journal is in {file}. Sessions may be hidden until it is settled.",
            "dsh-mend 的一次修改正在进行或已被中断，记录在 {file} 中。处理完之前，部分会话可能不可见。"
        ),
        Problem::PatchNotEvaluated => t!(
            "{file} says where dsh keeps its data in a way that cannot be evaluated offline ({detail}). Name the places with --sessions, --storages and --compression.",
            "{file} 对数据位置的设置无法离线求值（{detail}）。请用 --sessions、--storages 和 --compression 指定。"
        ),
        Problem::BackendUnsupported => t!(
            "{file} shows that dsh keeps part of this home in the backend \"{detail}\", which dsh-mend cannot read.",
            "{file} 表明 dsh 把部分数据存放在“{detail}”后端中，dsh-mend 无法读取。"
        ),
        Problem::FileUnreadable => t!(
            "{file} cannot be read: {detail}.",
            "无法读取 {file}：{detail}。"
        ),
        Problem::StorageUnwritable => t!(
            "dsh cannot save its registry in {file}: {detail}.",
            "dsh 无法把注册表保存到 {file}：{detail}。"
        ),
        Problem::RegistryHasBom => t!(
            "{file} was saved as {detail} with a byte order mark.",
            "{file} 被保存成了带 BOM 的 {detail}。"
        ),
        Problem::RegistryNotUtf8 => t!(
            "{file} is not UTF-8, so dsh garbles its titles and paths. Name its encoding (gbk on Chinese Windows); if it holds garbage instead, repair --rebuild salvages it.",
            "{file} 不是 UTF-8 编码，dsh 会把其中的标题和路径读成乱码。请指定它的编码（中文 Windows 上通常是 gbk）；如果是文件内容损坏，可以用 repair --rebuild 抢救。"
        ),
        Problem::RegistryLooseJson => t!(
            "{file} has comments, or a comma too many or too few.",
            "{file} 含有注释，或者多了、少了逗号。"
        ),
        Problem::RegistrySyntaxError => t!(
            "{file} has a syntax error. Correct it by hand, or have the rest salvaged. At {detail}",
            "{file} 有语法错误，可以手动改正，也可以抢救其余内容。位置：{detail}"
        ),
        Problem::RegistryCut if finding.detail == Detail::File(FileFault::Binary) => {
            t!(
                "{file} does not hold a JSON object.",
                "{file} 的内容不是 JSON 对象。"
            )
        }
        Problem::RegistryCut => {
            t!(
                "{file} is empty, cut short or filled with zeros.",
                "{file} 是空的、被截断了或被零字节填充。"
            )
        }
        Problem::UnitInvalid => {
            t!(
                "The \"unit\" header of {file} is missing or wrong.",
                "{file} 的 unit 头缺失或不正确。"
            )
        }
        Problem::VersionOutdated => t!(
            "{file} has schema version 1; dsh needs version 2.",
            "{file} 的结构版本是 1，而 dsh 需要版本 2。"
        ),
        Problem::VersionTooNew => t!(
            "{file} has schema version {detail}, which is newer than this dsh-mend.",
            "{file} 的结构版本是 {detail}，比当前的 dsh-mend 更新。"
        ),
        Problem::TableInvalid => t!(
            "The table of workspaces in {file} is missing or is not an object.",
            "{file} 中的工作区表缺失或不是对象。"
        ),
        Problem::RecordInvalid => t!(
            "In workspace {workspace}, missing or of the wrong type: {detail}.",
            "工作区{workspace}的以下字段缺失或类型不对：{detail}。"
        ),
        Problem::GlobalInvalid => t!(
            "In \"global\" of {file}, missing or of the wrong type: {detail}.",
            "{file} 的 global 中以下字段缺失或类型不对：{detail}。"
        ),
        Problem::PendingMutation => t!(
            "dsh was interrupted while {detail} workspace {workspace}.",
            "dsh 在{detail}工作区{workspace}时被中断。"
        ),
        Problem::PendingStillOrdered => t!(
            "A marker says that dsh was {detail} workspace {workspace}, yet that is in the sidebar's order.",
            "标记显示 dsh 正在{detail}工作区{workspace}，但它仍在侧边栏的顺序中。"
        ),
        Problem::OrderRepeats => t!(
            "The sidebar's order has workspace {workspace} more than once.",
            "工作区{workspace}在侧边栏的顺序中出现了不止一次。"
        ),
        Problem::OrderNamesNoRecord => t!(
            "The sidebar's order names workspace {workspace}, which has no record.",
            "侧边栏的顺序中有工作区 {workspace}，但没有它的记录。"
        ),
        Problem::RecordOutsideOrder => t!(
            "Workspace {workspace} is missing from the sidebar's order.",
            "工作区{workspace}不在侧边栏的顺序中。"
        ),
        Problem::PathClaimedTwice => t!(
            "Workspaces {workspace} and {other} both have the folder {path}.",
            "工作区{workspace}和{other}的文件夹都是 {path}。"
        ),
        Problem::SessionOwnedTwice if ids[0] == ids[1] => {
            let workspace = names.workspace(&ids[0]);
            t!(
                "{sessions} is listed twice under {workspace}.",
                "会话 {sessions} 在工作区{workspace}下出现了两次。"
            )
        }
        Problem::SessionOwnedTwice => {
            let owner = if ids[0] == detail { &workspace } else { &other };
            let verdict = (!path.is_empty()).then(|| {
                t!(
                    " Its header says {path}, so it belongs to {owner}.",
                    "它的会话头记录的是 {path}，所以应属于{owner}。"
                )
            });
            t!(
                "{sessions} is listed under both {workspace} and {other}.",
                "会话 {sessions} 同时列在工作区{workspace}和{other}下。"
            ) + &verdict.unwrap_or_default()
        }
        Problem::PathNotCanonical => {
            let real = shown(detail.as_ref());
            t!(
                "Workspace {workspace} has the path {path}, whose real path is {real}, so dsh hides its {count}.",
                "工作区{workspace}的路径是 {path}，而真实路径是 {real}，因此 dsh 隐藏了它的 {count}。"
            )
        }
        Problem::LogMisplaced if finding.detail == Detail::PutAside => t!(
            "{file} is a renamed or moved copy inside the session root.",
            "{file} 是留在会话根目录里的改名或挪动过的副本。"
        ),
        Problem::LogMisplaced if path.is_empty() => t!(
            "{file} is under a project, but its header has no cwd.",
            "{file} 位于某个项目下，但它的会话头没有工作目录。"
        ),
        Problem::LogMisplaced => t!(
            "{file} is under the wrong project: its header says {path}.",
            "{file} 放错了项目：它的会话头记录的是 {path}。"
        ),
        Problem::SessionDuplicated | Problem::SessionHasTwin => {
            let first = names.file(detail.as_ref());
            let twice = t!(
                "{sessions} has two folders: {first} and {file}.",
                "会话 {sessions} 有两个文件夹：{first} 和 {file}。"
            );
            let consequence = (finding.problem == Problem::SessionHasTwin).then(|| {
                t!(
                    " dsh lists the first, but cannot open it.",
                    "dsh 会列出前者，但无法打开。"
                )
            });
            twice + &consequence.unwrap_or_default()
        }
        Problem::GenerationCwdDiffers => t!(
            "{file} is an older generation with another cwd, {path}.",
            "{file} 是旧一代的日志，记录着另一个工作目录 {path}。"
        ),
        Problem::LogFramesJoined => t!(
            "{file} has its header and its events in one zstd frame.",
            "{file} 的会话头和事件被压缩在同一个 zstd 帧里。"
        ),
        Problem::LogDamaged => {
            t!(
                "{file} does not start with a sound header frame.",
                "{file} 的开头不是完好的会话头帧。"
            )
        }
        Problem::LogHeaderless => t!(
            "{file} is empty, or its header is cut short or incomplete, so dsh hides the session.",
            "{file} 是空的，或者会话头不完整，因此 dsh 隐藏了这个会话。"
        ),
        Problem::LogWrongCompression => t!(
            "{file} is not compressed the way that dsh is set to expect.",
            "{file} 的压缩方式与 dsh 的设置不符。"
        ),
        Problem::HomeWrongCompression => t!(
            "Every log in the session root ({file}) has the compression \"{detail}\", and dsh is set to the other. Set \"compression: {detail}\" for session-persistence-jsonl in cordis.patch.yml; if dsh gets that from --patch, pass --compression {detail}.",
            "会话根目录（{file}）中所有日志的压缩方式都是“{detail}”，而 dsh 的设置是另一种。请在 cordis.patch.yml 中为 session-persistence-jsonl 设置“compression: {detail}”；如果 dsh 是通过 --patch 得到这项设置的，请加上 --compression {detail}。"
        ),
        Problem::LogWithoutFolder => t!(
            "{file} lies in a project folder, without a session folder of its own.",
            "{file} 直接放在项目文件夹下，没有自己的会话文件夹。"
        ),
        Problem::LogVersionMismatch => t!(
            "The name of {file} and its header disagree on the format version.",
            "{file} 的文件名与会话头中的格式版本不一致。"
        ),
        Problem::HeaderRetired => t!(
            "The header of {file} has sandboxMode or approvalPolicy, which dsh has retired.",
            "{file} 的会话头含有 dsh 已废弃的 sandboxMode 或 approvalPolicy。"
        ),
        Problem::HeaderUnnameable => t!(
            "The header of {file} has an empty or invalid cwd or id.",
            "{file} 的会话头中，工作目录或 ID 为空或无效。"
        ),
        Problem::LogNotAFile => {
            t!(
                "{file} is a directory or a device, not a log.",
                "{file} 是目录或设备，而不是日志文件。"
            )
        }
        Problem::DateOutOfRange => t!(
            "The date of {file} is past the year 275760, and dsh is due to group it.",
            "{file} 的创建时间晚于 275760 年，而 dsh 正要给它分组。"
        ),
        Problem::HeaderOversized => t!(
            "{file} was not checked: its header is over 1 MiB, or its first frame over 2 GiB.",
            "未检查 {file}：它的会话头超过 1 MiB，或第一帧超过 2 GiB。"
        ),
        Problem::SessionStranded => t!(
            "{sessions} was left in {file} by a change whose journal is gone.",
            "会话 {sessions} 被遗留在 {file}，而那次修改的记录已不存在。"
        ),
        Problem::SessionBehindLink => t!(
            "{file} is a symbolic link, and dsh does not look at the {count} behind it.",
            "{file} 是符号链接，dsh 不会查看它后面的 {count}。"
        ),
        Problem::SessionRootEmpty => t!(
            "The registry lists sessions, but the session root ({file}) is missing or has no logs.",
            "注册表中列有会话，但会话根目录（{file}）不存在或其中没有日志。"
        ),
        Problem::FolderMissing => t!(
            "{folder} does not exist. Reconnect its drive, or say where it is now.",
            "{folder}不存在。请重新连接它所在的磁盘，或者指定它的新位置。"
        ),
        Problem::FolderUnreachable => {
            t!(
                "{folder} did not answer, or access to it was denied.",
                "{folder}没有响应，或者没有访问权限。"
            )
        }
        Problem::PathFromOtherSystem => t!(
            "{folder} is a path of another system. Say where it is on this one.",
            "{folder}是另一种操作系统的路径。请指定它在本机的位置。"
        ),
        Problem::CwdRelative => t!(
            "The cwd of {sessions} is the relative path {path}, which names no one folder.",
            "会话 {sessions} 的工作目录是相对路径 {path}，无法确定是哪个文件夹。"
        ),
        Problem::MemberWithoutLog
        | Problem::MemberWithoutFolder
        | Problem::MemberCwdUnresolved
        | Problem::MemberInWrongWorkspace
        | Problem::MemberHidden => {
            let cwd = if path.is_empty() {
                String::new()
            } else {
                t!(" (cwd {path})", "（工作目录 {path}）")
            };
            t!(
                "{workspace} lists {sessions}, which dsh hides: {detail}{cwd}.",
                "工作区{workspace}列有会话 {sessions}，但 dsh 隐藏了它：{detail}{cwd}。"
            )
        }
        Problem::ArchiveWithoutLog => t!(
            "Archived or pinned, but without a log: {sessions}.",
            "以下会话已归档或置顶，但没有日志：{sessions}。"
        ),
        Problem::LogTooNew => t!(
            "Written by a newer dsh or by a fork, and hidden from this one: {sessions}.",
            "以下会话由更新的 dsh 或其衍生版本写入，当前版本看不到：{sessions}。"
        ),
        Problem::NotSeeded => {
            t!(
                "dsh will group {count} at its next start.",
                "dsh 会在下次启动时给 {count}分组。"
            )
        }
        Problem::UngroupedSession => t!(
            "In no workspace, with the cwd {path}: {sessions}.",
            "工作目录为 {path} 的以下会话不属于任何工作区：{sessions}。"
        ),
        Problem::SessionArchived => {
            t!(
                "Archived, and so not in the sidebar: {count}.",
                "有 {count}已归档，因此不在侧边栏中。"
            )
        }
        Problem::SessionSetAside => {
            t!(
                "Set aside in {file}: {sessions}.",
                "以下会话已被隔离，存放在 {file}：{sessions}。"
            )
        }
    }
}
