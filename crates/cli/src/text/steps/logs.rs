//! Steps that move or rewrite a session's files.

use mend_engine::plan::{AsideReason, SessionFile};

use mend_home::SessionId;

use crate::redact::Text;
use crate::terminal::shown;
use crate::text::{Names, reasons};

pub fn set_aside(names: &Names, from: &SessionFile, reason: AsideReason) -> Text {
    let file = names.file(&from.file);
    let reason = reasons::set_aside(reason);
    let session = names.session(&from.session);
    t!(
        "Set aside {file}, which belongs to {session}: {reason}.",
        "隔离会话 {session} 的“{file}”：{reason}。"
    )
}

pub fn file_session(names: &Names, from: &SessionFile) -> Text {
    let file = names.file(&from.file);
    let session = names.session(&from.session);
    t!(
        "Move {session} from {file} to the folder where dsh looks for it.",
        "把会话 {session} 从“{file}”移到 dsh 查找它的位置。"
    )
}

pub fn change_cwd(names: &Names, from: &SessionFile, cwd: Option<&str>) -> Text {
    let session = names.session(&from.session);
    let path = cwd.map(shown).unwrap_or_default();
    t!(
        "Change the project folder of {session} to {path}.",
        "把会话 {session} 的工作目录设为“{path}”。"
    )
}

pub fn restore_session(names: &Names, from: &SessionFile) -> Text {
    let session = names.session(&from.session);
    t!("Bring back {session}.", "恢复会话 {session}。")
}

pub fn copy_session(names: &Names, from: &SessionFile) -> Text {
    let session = names.session(&from.session);
    t!("Copy in {session}.", "复制会话 {session}。")
}

pub fn copy_aside(names: &Names, from: &SessionFile, reason: AsideReason) -> Text {
    let file = names.file(&from.file);
    let reason = reasons::set_aside(reason);
    let session = names.session(&from.session);
    t!(
        "Set aside a copy of {file}, which belongs to {session}: {reason}.",
        "把会话 {session} 的“{file}”复制一份隔离保存：{reason}。"
    )
}

pub fn reframe_log(names: &Names, from: &SessionFile) -> Text {
    let session = names.session(&from.session);
    t!(
        "Compress the log of {session} again, the way dsh needs it; the conversation stays the same.",
        "按 dsh 要求的方式重新压缩会话 {session} 的日志；对话内容不变。"
    )
}

pub fn convert_log(names: &Names, from: &SessionFile) -> Text {
    let file = names.file(&from.file);
    let session = names.session(&from.session);
    t!(
        "Convert {file}, the log of {session}, to this home's compression.",
        "把会话 {session} 的“{file}”转换为当前数据目录的压缩方式。"
    )
}

pub fn rename_log(names: &Names, from: &SessionFile) -> Text {
    let file = names.file(&from.file);
    let session = names.session(&from.session);
    t!(
        "Rename {file}, the log of {session}, to match its header.",
        "按会话头重命名会话 {session} 的“{file}”。"
    )
}

pub fn reunite_log(names: &Names, from: &SessionFile) -> Text {
    let file = names.file(&from.file);
    let session = names.session(&from.session);
    t!(
        "Put the older generation {file} back with the rest of {session}.",
        "把旧一代日志“{file}”放回会话 {session} 的文件夹。"
    )
}

pub fn use_copy(names: &Names, from: &SessionFile) -> Text {
    let file = names.file(&from.file);
    let session = names.session(&from.session);
    t!(
        "Make {file} the log of {session}.",
        "把“{file}”用作会话 {session} 的日志。"
    )
}

pub fn redirect_set_aside(names: &Names, sessions: &[SessionId], cwd: &str) -> Text {
    let sessions = names.sessions(sessions);
    let path = shown(cwd);
    t!(
        "Remember {path} as the project folder for the set-aside copies of {sessions}, in case they are restored.",
        "记下“{path}”，作为被隔离的会话 {sessions} 日后恢复时的工作目录。"
    )
}
