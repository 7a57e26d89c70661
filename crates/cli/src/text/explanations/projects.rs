//! Project folders that dsh cannot reach.

use super::Explanation;

pub fn folder_missing() -> Explanation {
    Explanation {
        summary: t!("A project folder does not exist.", "项目文件夹不存在。"),
        detail: t!(
            "If its drive or share is offline, reconnect it first: releases before 0.2.1 drop its sessions from the workspace at their next write. If it was moved or renamed, relocate makes workspace and sessions follow; that also corrects a mistyped path. relocate --find searches for its new place. If it is gone for good, remove the workspace. No conversation is deleted in any of these cases.",
            "如果是磁盘或共享离线，请先重新连接：0.2.1 之前的版本会在下次写入时把其中的会话移出工作区。如果是被移动或改名，relocate 可以让工作区和会话跟随，也能改正写错的路径。relocate --find 可以查找它的新位置。如果确实不再需要，可以移除该工作区。以上任何情况都不会删除对话。"
        ),
    }
}

pub fn folder_unreachable() -> Explanation {
    Explanation {
        summary: t!(
            "A project folder did not answer within 5 seconds, or access was denied.",
            "项目文件夹在 5 秒内没有响应，或者没有访问权限。"
        ),
        detail: t!(
            "It may well exist, so nothing of it is ever pruned. Reconnect the share or correct the permissions before dsh runs.",
            "它很可能仍然存在，所以绝不会被清理。请在运行 dsh 之前重新连接共享或修正权限。"
        ),
    }
}

pub fn path_from_other_system() -> Explanation {
    Explanation {
        summary: t!(
            "A path belongs to another system.",
            "路径属于另一种操作系统。"
        ),
        detail: t!(
            "The home was carried between Windows and Linux or macOS, and dsh lists none of these sessions. relocate rewrites them for this machine. A home that is synced both ways would then break on the other machine: keep two homes and use merge --map instead.",
            "数据目录在 Windows 与 Linux 或 macOS 之间迁移过，dsh 不会列出这些会话。relocate 可以把它们改写为本机路径。如果数据目录是双向同步的，另一台机器上就会出问题：请改用两个数据目录，并通过 merge --map 合并。"
        ),
    }
}

pub fn cwd_relative() -> Explanation {
    Explanation {
        summary: t!(
            "A session's cwd is a relative path.",
            "会话的工作目录是相对路径。"
        ),
        detail: t!(
            "A script made the session. Its folder depends on where dsh is started, and releases from 0.1.5 hide it. dsh-mend never guesses that folder, and never prunes the session. Name both ends to relocate.",
            "这个会话是脚本创建的。它对应哪个文件夹取决于 dsh 的启动位置，0.1.5 起的版本会隐藏它。dsh-mend 不会猜测这个文件夹，也不会清理该会话。请用 relocate 指明新旧两个路径。"
        ),
    }
}
