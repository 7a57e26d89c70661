//! Why a session is hidden, left alone or set aside.

use mend_engine::Reason;
use mend_engine::plan::AsideReason;

use crate::redact::Text;

/// A word or two for a column, and a clause that fits one session or many.
fn words(reason: Reason) -> (Text, Text) {
    match reason {
        Reason::NoCwd => (
            t!("no cwd", "无工作目录"),
            t!("the header has no cwd", "会话头没有记录工作目录"),
        ),
        Reason::CwdIsFile => (
            t!("not a folder", "不是文件夹"),
            t!(
                "the cwd is a file, not a directory",
                "工作目录是一个文件，而不是文件夹"
            ),
        ),
        Reason::CwdMissing => (
            t!("folder gone", "目录不存在"),
            t!("the cwd does not exist", "工作目录不存在"),
        ),
        Reason::CwdBlocked => (
            t!("folder gone", "目录不存在"),
            t!("the cwd does not resolve", "工作目录无法解析"),
        ),
        Reason::CwdUnreachable => (
            t!("unreachable", "无法访问"),
            t!(
                "the folder did not answer, or access to it was denied",
                "文件夹没有响应，或者没有访问权限"
            ),
        ),
        Reason::CwdRelative => (
            t!("relative cwd", "相对路径"),
            t!("the cwd is a relative path", "工作目录是相对路径"),
        ),
        Reason::CwdFromOtherSystem => (
            t!("other system", "其他系统"),
            t!(
                "the cwd is a path of another system",
                "工作目录是另一种操作系统的路径"
            ),
        ),
        Reason::OtherFolder => (
            t!("other folder", "目录不符"),
            t!(
                "the cwd is another folder than the workspace's",
                "工作目录不是该工作区的文件夹"
            ),
        ),
        Reason::PathNotCanonical => (
            t!("linked path", "路径不规范"),
            t!(
                "the workspace's path is not its real path",
                "工作区的路径不是它的真实路径"
            ),
        ),
        Reason::NoLog => (
            t!("no log", "无日志"),
            t!("there is no log anywhere", "任何地方都找不到会话日志"),
        ),
        Reason::LogDamaged => (
            t!("damaged", "已损坏"),
            t!("the log is damaged", "会话日志已损坏"),
        ),
        Reason::LogUnreadable => (
            t!("unreadable", "无法读取"),
            t!("the log cannot be read", "会话日志无法读取"),
        ),
        Reason::LogMisplaced => (
            t!("misplaced", "位置不对"),
            t!(
                "the log is not where dsh looks for it",
                "会话日志不在 dsh 查找的位置"
            ),
        ),
        Reason::LogTooNew => (
            t!("too new", "版本过新"),
            t!(
                "the log is from a newer dsh or from a fork",
                "会话日志来自更新的 dsh 或其衍生版本"
            ),
        ),
        Reason::SetAside => (
            t!("set aside", "已隔离"),
            t!("the log is set aside", "会话日志已被隔离"),
        ),
        Reason::BehindLink => (
            t!("behind a link", "符号链接"),
            t!(
                "the log lies behind a symbolic link",
                "会话日志位于符号链接之后"
            ),
        ),
        Reason::OtherProfile => (
            t!("other profile", "其他 profile"),
            t!(
                "the log is under another profile's session root",
                "会话日志在另一个 profile 的会话根目录下"
            ),
        ),
        Reason::MaybeElsewhere => (
            t!("not found", "未找到"),
            t!(
                "no log was found, but one may exist where dsh-mend cannot look",
                "没有找到会话日志，但不能排除它在别处"
            ),
        ),
        Reason::Mentioned => (
            t!("claimed", "被引用"),
            t!(
                "a registry key that dsh-mend does not know mentions the id",
                "工作区索引中有未知的键引用了该 ID"
            ),
        ),
        Reason::Subagent => (
            t!("subagent", "子代理"),
            t!(
                "the sidebar shows no subagent sessions",
                "侧边栏不显示子代理会话"
            ),
        ),
        Reason::Side => (
            t!("side session", "旁支会话"),
            t!("the sidebar shows no side sessions", "侧边栏不显示旁支会话"),
        ),
        Reason::Archived => (
            t!("archived", "已归档"),
            t!(
                "the sidebar shows no archived sessions",
                "侧边栏不显示已归档的会话"
            ),
        ),
        Reason::Ungrouped => (
            t!("ungrouped", "未分组"),
            t!(
                "dsh groups history by folder only at its first start",
                "dsh 只在首次启动时按文件夹给历史会话分组"
            ),
        ),
        Reason::NotSeeded => (
            t!("not seeded", "尚未分组"),
            t!(
                "dsh has not grouped its history yet",
                "dsh 还没有给历史会话分组"
            ),
        ),
        Reason::NoWorkspace => (
            t!("no workspace", "无工作区"),
            t!(
                "the folder is not a workspace yet; adopt --create makes it one",
                "该文件夹还不是工作区，adopt --create 可以创建"
            ),
        ),
        Reason::InTemporaryFolder => (
            t!("temporary", "临时目录"),
            t!(
                "the folder is a temporary one; name it after adopt --create to make it a workspace",
                "该文件夹在临时目录下，要在 adopt --create 后面写出它才会创建工作区"
            ),
        ),
    }
}

pub fn label(reason: Reason) -> Text {
    words(reason).0
}

pub fn clause(reason: Reason) -> Text {
    words(reason).1
}

/// Explains a label under a table.
pub fn footnote(reason: Reason) -> Text {
    let (label, clause) = words(reason);
    t!("{label}: {clause}.", "{label}：{clause}。")
}

pub fn set_aside(reason: AsideReason) -> Text {
    match reason {
        AsideReason::Requested => t!("you asked for it", "应你的要求"),
        AsideReason::HiddenByHand => {
            t!(
                "someone had renamed it or moved it out of the way",
                "它曾被人为改名或挪开"
            )
        }
        AsideReason::Duplicate => t!(
            "the copy that stays contains all of it",
            "保留的副本已包含它的全部内容"
        ),
        AsideReason::Diverged => t!(
            "it has turns that differ from the copy that stays",
            "它与保留的副本内容有分歧"
        ),
        AsideReason::Damaged => t!("it has no header that can be read", "它没有可读取的会话头"),
        AsideReason::RetiredHeader => {
            t!(
                "its header has policy fields that dsh has retired",
                "它的会话头含有 dsh 已废弃的策略字段"
            )
        }
        AsideReason::Unnameable => {
            t!(
                "its header has an empty or invalid cwd or id",
                "它的会话头里工作目录或 ID 为空或无效"
            )
        }
        AsideReason::NotAFile => t!("its log is not a regular file", "它的日志不是普通文件"),
        AsideReason::OtherSession => t!(
            "it lay in another session's folder",
            "它位于另一个会话的文件夹中"
        ),
        AsideReason::DateOutOfRange => {
            t!(
                "its date is past what dsh can handle",
                "它的创建时间超出了 dsh 能处理的范围"
            )
        }
        AsideReason::TooNew => t!(
            "the dsh of this home cannot read its format, and would hide the session",
            "这个数据目录的 dsh 读不了它的格式，会因此隐藏该会话"
        ),
        AsideReason::PlaceTaken => t!(
            "its proper place is taken by something that cannot be moved",
            "它应在的位置被无法移动的内容占用"
        ),
    }
}
