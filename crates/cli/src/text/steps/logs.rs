//! Steps that move or rewrite a session's files.

use mend_engine::plan::{AsideReason, SessionFile};

use mend_home::SessionId;

use crate::terminal::shown;
use crate::text::{Names, reasons};

pub fn set_aside(names: &Names, from: &SessionFile, reason: AsideReason) -> String {
    let file = names.file(&from.file);
    let reason = reasons::set_aside(reason);
    let session = names.session(&from.session);
    t!(
        "Set aside {file}, of {session}: {reason}.",
        "隔离会话 {session} 的 {file}：{reason}。"
    )
}

pub fn file_session(names: &Names, from: &SessionFile) -> String {
    let file = names.file(&from.file);
    let session = names.session(&from.session);
    t!(
        "Move {session} from {file} to where its header says.",
        "把会话 {session} 从 {file} 移到会话头所指的位置。"
    )
}

pub fn change_cwd(names: &Names, from: &SessionFile, cwd: Option<&str>) -> String {
    let session = names.session(&from.session);
    let path = cwd.map(shown).unwrap_or_default();
    t!(
        "File {session} under the cwd {path}.",
        "把会话 {session} 的工作目录设为 {path}。"
    )
}

pub fn restore_session(names: &Names, from: &SessionFile) -> String {
    let session = names.session(&from.session);
    t!("Bring back {session}.", "恢复会话 {session}。")
}

pub fn copy_session(names: &Names, from: &SessionFile) -> String {
    let session = names.session(&from.session);
    t!("Copy in {session}.", "复制会话 {session}。")
}

pub fn copy_aside(names: &Names, from: &SessionFile, reason: AsideReason) -> String {
    let file = names.file(&from.file);
    let reason = reasons::set_aside(reason);
    let session = names.session(&from.session);
    t!(
        "Keep a copy of {file}, of {session}, among the sessions set aside: {reason}.",
        "把会话 {session} 的 {file} 复制一份隔离保存：{reason}。"
    )
}

pub fn reframe_log(names: &Names, from: &SessionFile) -> String {
    let session = names.session(&from.session);
    t!(
        "Give the header of {session} a frame of its own; the text stays the same.",
        "让会话 {session} 的会话头单独成帧；文本内容不变。"
    )
}

pub fn convert_log(names: &Names, from: &SessionFile) -> String {
    let file = names.file(&from.file);
    let session = names.session(&from.session);
    t!(
        "Convert {file}, of {session}, to this home's compression.",
        "把会话 {session} 的 {file} 转换为当前主目录的压缩方式。"
    )
}

pub fn rename_log(names: &Names, from: &SessionFile) -> String {
    let file = names.file(&from.file);
    let session = names.session(&from.session);
    t!(
        "Rename {file}, of {session}, to match its header.",
        "按会话头重命名会话 {session} 的 {file}。"
    )
}

pub fn reunite_log(names: &Names, from: &SessionFile) -> String {
    let file = names.file(&from.file);
    let session = names.session(&from.session);
    t!(
        "Put the older generation {file} back with the rest of {session}.",
        "把旧一代日志 {file} 放回会话 {session} 的文件夹。"
    )
}

pub fn use_copy(names: &Names, from: &SessionFile) -> String {
    let file = names.file(&from.file);
    let session = names.session(&from.session);
    t!(
        "Make {file} the log of {session}.",
        "把“{file}”用作会话 {session} 的日志。"
    )
}

pub fn redirect_set_aside(names: &Names, sessions: &[SessionId], cwd: &str) -> String {
    let sessions = names.sessions(sessions);
    let path = shown(cwd);
    t!(
        "Note {path} as the cwd of what is set aside of {sessions}, in case it is restored.",
        "记下“{path}”，作为被隔离的会话 {sessions} 日后恢复时的工作目录。"
    )
}
