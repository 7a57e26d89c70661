//! Why a session cannot be found, moved or set aside.

use mend_engine::Reason;
use mend_home::{SessionId, WorkspaceId};

use super::words::{Words, hinted};
use crate::redact::Text;
use crate::terminal::{Shell, shown};
use crate::text::common::{self, tightened};
use crate::text::{Names, reasons};

pub fn no_such_session(name: &str, shell: &Shell) -> Words {
    let is_like_an_id =
        name.starts_with("session-") || name.chars().all(|c| c.is_ascii_hexdigit() || c == '-');
    let is_like_a_title = !is_like_an_id && !name.starts_with('-');
    let name = Text::private(name);
    let message = t!(
        "No such session was found: \"{name}\".",
        "找不到会话“{name}”。"
    );
    if !is_like_a_title {
        return hinted(message, common::see(&shell.command(&["list"])));
    }
    let command = shell.command_on(&["list", "--search"], &[name]);
    hinted(
        message,
        t!(
            "Give a title in full, and in quotes if it has spaces. To find it: {command}",
            "标题要写完整，含空格时要加引号。查找：{command}"
        ),
    )
}

pub fn names_a_workspace(names: &Names, workspace: &WorkspaceId) -> Words {
    let workspace = names.workspace(workspace);
    hinted(
        t!(
            "{workspace} is a workspace, not a session.",
            "{workspace}是工作区，不是会话。"
        ),
        t!(
            "To move sessions there, put --to in front of it.",
            "要把会话移到那里，请在它前面加上 --to。"
        ),
    )
}

pub fn ambiguous_title(title: &str) -> Words {
    let title = Text::title(title);
    hinted(
        t!(
            "The title \"{title}\" fits more than one:",
            "标题“{title}”对应不止一项："
        ),
        t!("Name the one you mean by its id.", "请用 ID 指定其中一个。"),
    )
}

pub fn nothing_set_aside_as(name: &str, shell: &Shell) -> Words {
    let name = Text::private(name);
    hinted(
        t!(
            "No session that is set aside has the id or title \"{name}\".",
            "被隔离的会话中，没有 ID 或标题为“{name}”的。"
        ),
        common::see(&shell.command(&["session", "restore"])),
    )
}

pub fn not_a_workspace(path: &str, shell: &Shell) -> Words {
    let command = shell.command_on(&["workspace", "add"], &[Text::private(path)]);
    let path = shown(path);
    hinted(
        t!(
            "The folder {path} is not a workspace.",
            "文件夹“{path}”还不是工作区。"
        ),
        t!("Add it first: {command}", "请先添加：{command}"),
    )
}

pub fn without_folder(names: &Names, workspace: &WorkspaceId, path: &str, shell: &Shell) -> Words {
    let (workspace, path) = (names.workspace(workspace), shown(path));
    let command = shell.find_folders();
    hinted(
        t!(
            "The folder of {workspace}, {path}, is missing or cannot be reached, so no conversation could go on there.",
            "工作区{workspace}的文件夹“{path}”不存在或无法访问，对话无法在那里继续。"
        ),
        t!(
            "Reconnect its drive or, if it has moved, run: {command}",
            "请重新连接它所在的磁盘；如果它已被移动，请运行：{command}"
        ),
    )
}

pub fn part_of_another(names: &Names, session: &SessionId, parent: &SessionId) -> Words {
    let (session, parent) = (names.session(session), names.session(parent));
    hinted(
        tightened(t!(
            "{session} is a subagent or side session of {parent}, and goes only together with it.",
            "会话 {session} 是 {parent} 的子代理或旁支会话，只能随它一起移动。"
        )),
        t!(
            "Name that conversation instead.",
            "请改为指定它所属的对话。"
        ),
    )
}

pub fn cannot_transfer(names: &Names, id: &SessionId, reason: Reason, shell: &Shell) -> Words {
    let (session, why) = (names.session(id), reasons::clause(reason));
    hinted(
        tightened(t!(
            "Nothing was moved, because of {session}: {why}.",
            "无法移动会话 {session}：{why}。没有做任何修改。"
        )),
        next_step(id, reason, shell),
    )
}

pub fn cannot_set_aside(names: &Names, id: &SessionId, reason: Reason, shell: &Shell) -> Words {
    let (session, why) = (names.session(id), reasons::clause(reason));
    hinted(
        tightened(t!(
            "Nothing was set aside, because of {session}: {why}.",
            "无法隔离会话 {session}：{why}。没有做任何修改。"
        )),
        next_step(id, reason, shell),
    )
}

fn next_step(id: &SessionId, reason: Reason, shell: &Shell) -> Text {
    match reason {
        Reason::SetAside => common::run(&shell.command_on(&["session", "restore"], &[id.into()])),
        Reason::LogTooNew => t!(
            "It takes a dsh and a dsh-mend that know its format.",
            "需要能识别这种格式的 dsh 和 dsh-mend。"
        ),
        Reason::NoCwd => {
            let command = shell.command_on(&["session", "export"], &[id.into()]);
            t!(
                "It can belong to no workspace. To save its text, run: {command}",
                "它无法属于任何工作区。要保存其文字，请运行：{command}"
            )
        }
        Reason::NoLog => common::run(&shell.command(&["prune"])),
        _ => common::see(&shell.command(&["validate"])),
    }
}
