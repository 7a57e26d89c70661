//! The session root, and the folders and logs in it.

use std::path::Path;

use mend_engine::finding::LogPlace;
use mend_home::SessionId;
use mend_home::layout::SessionRow;
use mend_home::log::Compression;

use crate::redact::Text;
use crate::terminal::shown;
use crate::text::{Names, common};

pub fn log_misplaced(
    names: &Names,
    log: &LogPlace,
    cwd: Option<&str>,
    is_hidden_by_hand: bool,
) -> Text {
    let file = names.file(&log.file);
    if is_hidden_by_hand {
        return t!(
            "{file} was renamed or moved, but is still inside the session root, where dsh reads every folder.",
            "“{file}”被改名或挪动过，但仍在会话根目录里，而 dsh 会读取其中的每个文件夹。"
        );
    }
    let Some(path) = cwd.map(shown) else {
        return t!(
            "{file} is under a project, but its header has no cwd.",
            "“{file}”位于某个项目下，但它的会话头没有工作目录。"
        );
    };
    t!(
        "{file} is under the wrong project: its header says {path}.",
        "“{file}”放错了项目：它的会话头记录的是“{path}”。"
    )
}

pub fn session_duplicated(names: &Names, twin: &LogPlace, original: &Path) -> Text {
    let file = names.file(&twin.file);
    let session = names.session(&twin.session);
    let first = names.file(original);
    t!(
        "{session} has two folders: {first} and {file}.",
        "会话 {session} 有两个文件夹：“{first}”和“{file}”。"
    )
}

pub fn session_has_twin(names: &Names, twin: &LogPlace, original: &Path) -> Text {
    session_duplicated(names, twin, original)
        + t!(
            " dsh lists the first, but cannot open it.",
            "dsh 会列出前者，但无法打开。"
        )
}

pub fn generation_cwd_differs(names: &Names, log: &LogPlace, cwd: Option<&str>) -> Text {
    let file = names.file(&log.file);
    let path = cwd.map(shown).unwrap_or_default();
    t!(
        "{file} is an older generation with another cwd, {path}.",
        "“{file}”是旧一代的日志，记录着另一个工作目录“{path}”。"
    )
}

pub fn log_frames_joined(names: &Names, log: &LogPlace) -> Text {
    let file = names.file(&log.file);
    t!(
        "{file} was compressed in a way that dsh cannot read: its header and its events share one zstd frame.",
        "“{file}”的压缩方式 dsh 无法读取：会话头和事件被压缩在同一个 zstd 帧里。"
    )
}

pub fn log_damaged(names: &Names, log: &LogPlace) -> Text {
    let file = names.file(&log.file);
    t!(
        "The start of {file} is damaged, so dsh cannot tell which session it is.",
        "“{file}”的开头已损坏，dsh 无法识别这个会话。"
    )
}

pub fn log_headerless(names: &Names, log: &LogPlace) -> Text {
    let file = names.file(&log.file);
    t!(
        "{file} is empty, or its header is cut short or incomplete, so dsh hides the session.",
        "“{file}”是空的，或者会话头不完整，因此 dsh 隐藏了这个会话。"
    )
}

pub fn log_wrong_compression(names: &Names, log: &LogPlace) -> Text {
    let file = names.file(&log.file);
    t!(
        "{file} is not compressed the way that dsh is set to expect.",
        "“{file}”的压缩方式与 dsh 的设置不符。"
    )
}

/// A `config` replaces the earlier one whole, so the advised row has to repeat the root.
pub fn home_wrong_compression(
    names: &Names,
    root: &Path,
    found: Compression,
    row: &SessionRow,
) -> Text {
    let (file, patch) = (names.file(root), names.file(&row.patch));
    let detail = found.name();
    let is_plain_name = file
        .as_str()
        .chars()
        .all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'));
    let root = if is_plain_name {
        text!("!!js dshHomePath('{file}')")
    } else {
        let root = root.to_string_lossy().replace('\'', "''");
        text!("'{root}'")
    };
    let id = Text::identifier(&row.id);
    let row = text!("- {{ id: {id}, config: {{ root: {root}, compression: {detail} }} }}");
    t!(
        "Every log in the session root ({file}) has the compression \"{detail}\", and dsh is set to the other. If dsh gets \"{detail}\" from --patch, pass --compression {detail}. Otherwise end {patch} with this row, in place of any []: {row}",
        "会话根目录“{file}”中所有日志的压缩方式都是“{detail}”，而 dsh 的设置是另一种。如果 dsh 是通过 --patch 得到这项设置的，请加上 --compression {detail}。否则请在“{patch}”末尾加上这个条目（如有 [] 请删掉）：{row}"
    )
}

pub fn log_without_folder(names: &Names, log: &LogPlace) -> Text {
    let file = names.file(&log.file);
    t!(
        "{file} lies in a project folder, without a session folder of its own.",
        "“{file}”直接放在项目文件夹下，没有自己的会话文件夹。"
    )
}

pub fn log_version_mismatch(names: &Names, log: &LogPlace) -> Text {
    let file = names.file(&log.file);
    t!(
        "The name of {file} and its header disagree on the format version.",
        "“{file}”的文件名与会话头中的格式版本不一致。"
    )
}

pub fn header_retired(names: &Names, log: &LogPlace) -> Text {
    let file = names.file(&log.file);
    t!(
        "The header of {file} has sandboxMode or approvalPolicy, which dsh has retired.",
        "“{file}”的会话头含有 dsh 已废弃的沙箱或审批设置（sandboxMode、approvalPolicy）。"
    )
}

pub fn header_unnameable(names: &Names, log: &LogPlace) -> Text {
    let file = names.file(&log.file);
    t!(
        "The header of {file} has an empty or invalid cwd or id.",
        "“{file}”的会话头中，工作目录或 ID 为空或无效。"
    )
}

pub fn log_not_a_file(names: &Names, log: &LogPlace) -> Text {
    let file = names.file(&log.file);
    t!(
        "{file} is a directory or a device, not a log.",
        "“{file}”是目录或设备，而不是日志文件。"
    )
}

pub fn date_out_of_range(names: &Names, log: &LogPlace) -> Text {
    let file = names.file(&log.file);
    t!(
        "The date in {file} is past the year 275760, which makes dsh's first grouping of sessions fail.",
        "“{file}”的创建时间晚于 275760 年，这会使 dsh 的首次分组失败。"
    )
}

pub fn header_oversized(names: &Names, log: &LogPlace) -> Text {
    let file = names.file(&log.file);
    t!(
        "{file} was not checked: its header is over 1 MiB, or its first frame over 2 GiB.",
        "未检查“{file}”：它的会话头超过 1 MiB，或第一帧超过 2 GiB。"
    )
}

pub fn session_stranded(names: &Names, log: &LogPlace) -> Text {
    let file = names.file(&log.file);
    let session = names.session(&log.session);
    t!(
        "{session} was left in {file} by a change whose journal is gone.",
        "会话 {session} 被遗留在“{file}”，而那次修改的记录已不存在。"
    )
}

pub fn session_behind_link(names: &Names, link: &Path, sessions: &[SessionId]) -> Text {
    let file = names.file(link);
    let count = common::sessions(sessions.len());
    t!(
        "{file} is a symbolic link, and dsh does not look at the {count} behind it.",
        "“{file}”是符号链接，dsh 不会查看它后面的 {count}。"
    )
}

pub fn session_root_empty(names: &Names, root: &Path) -> Text {
    let file = names.file(root);
    t!(
        "The registry lists sessions, but the session root ({file}) is missing or has no logs.",
        "工作区索引中列有会话，但会话根目录“{file}”不存在或其中没有日志。"
    )
}

pub fn sync_conflict_copy(names: &Names, log: &LogPlace) -> Text {
    let file = names.file(&log.file);
    let session = names.session(&log.session);
    t!(
        "{file} is a sync tool's conflict copy of {session}. It may have turns that dsh does not show.",
        "“{file}”是同步工具为会话 {session} 留下的冲突副本，其中可能有 dsh 没有显示的对话。"
    )
}

pub fn log_backup(names: &Names, log: &LogPlace) -> Text {
    let file = names.file(&log.file);
    let session = names.session(&log.session);
    t!(
        "{file} is a backup of {session}, which dsh does not read.",
        "“{file}”是会话 {session} 的备份，dsh 不会读取它。"
    )
}
