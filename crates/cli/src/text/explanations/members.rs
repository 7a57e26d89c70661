//! Sessions that the sidebar does not show under a workspace.

use super::Explanation;

pub fn member_without_log() -> Explanation {
    Explanation {
        summary: t!(
            "A workspace lists a session that has no log anywhere.",
            "工作区列有一个任何地方都没有日志的会话。"
        ),
        detail: t!(
            "The log was deleted. If a backup has it, merge brings it back. Otherwise prune drops the id.",
            "日志已被删除。如果备份中还有，可以用 merge 找回；否则用 prune 去掉这个 ID。"
        ),
    }
}

pub fn member_without_folder() -> Explanation {
    Explanation {
        summary: t!(
            "A workspace lists a session that has no cwd, or whose cwd is a file.",
            "工作区列有一个没有工作目录、或工作目录是文件的会话。"
        ),
        detail: t!(
            "dsh can show it only as ungrouped. prune drops the id and leaves the log.",
            "dsh 只能把它显示为未分组。prune 会去掉这个 ID，日志保持不变。"
        ),
    }
}

pub fn member_cwd_unresolved() -> Explanation {
    Explanation {
        summary: t!(
            "A workspace lists a session whose cwd does not resolve.",
            "工作区列有一个工作目录无法解析的会话。"
        ),
        detail: t!(
            "dsh hides it and drops it at its next write. Reconnect the drive, or relocate the folder. If it is gone for good, prune --unresolved drops the id.",
            "dsh 会隐藏它，并在下次写入时把它去掉。请重新连接磁盘，或用 relocate 指定新位置。如果确实不再需要，可以用 prune --unresolved 去掉这个 ID。"
        ),
    }
}

pub fn member_in_wrong_workspace() -> Explanation {
    Explanation {
        summary: t!(
            "A workspace lists a session whose cwd is another folder.",
            "工作区列有一个工作目录是其他文件夹的会话。"
        ),
        detail: t!(
            "Moving an id by hand does not move a session: dsh goes by the header. adopt puts it where its cwd says, and relocate changes the cwd.",
            "手动挪动 ID 并不能移动会话，dsh 以会话头为准。adopt 会把它放到工作目录对应的工作区，relocate 则可以修改工作目录。"
        ),
    }
}

pub fn member_hidden() -> Explanation {
    Explanation {
        summary: t!(
            "A workspace lists a session that dsh hides although its log exists, or may.",
            "工作区列有一个被 dsh 隐藏的会话，但它的日志存在（或可能存在）。"
        ),
        detail: t!(
            "The log is damaged, misplaced, too new, set aside or out of sight, or the workspace's path is not its real path; where that is a problem, it has a finding of its own. prune never drops such an id, but dsh does at its next write. adopt brings it back once the cause is gone.",
            "日志可能已损坏、位置不对、版本过新、已被隔离或位于别处，也可能是工作区的路径不是真实路径；如果这是个问题，会另有一条报告。prune 绝不会去掉这类 ID，但 dsh 下次写入时会。原因消除后，可以用 adopt 把它放回来。"
        ),
    }
}

pub fn archive_without_log() -> Explanation {
    Explanation {
        summary: t!(
            "An archived or pinned id has no log.",
            "已归档或置顶的 ID 没有日志。"
        ),
        detail: t!(
            "It is harmless, and dsh never clears these lists. prune --archived does.",
            "这没有危害，dsh 也从不清理这两个列表。prune --archived 可以清理。"
        ),
    }
}

pub fn log_too_new() -> Explanation {
    Explanation {
        summary: t!(
            "A log was written by a newer dsh or by a fork.",
            "日志由更新的 dsh 或其衍生版本写入。"
        ),
        detail: t!(
            "This release hides the session, and dsh-mend leaves it alone. Upgrade dsh, or open the session with the dsh that wrote it. Where no release that dsh-mend knows reads the log, this is only a note.",
            "这个版本会隐藏该会话，dsh-mend 也不会改动它。请升级 dsh，或者用写入它的那个 dsh 打开。如果 dsh-mend 已知的版本都读不了这份日志，则只是一条提示。"
        ),
    }
}

pub fn not_seeded() -> Explanation {
    Explanation {
        summary: t!(
            "dsh has not grouped its history yet.",
            "dsh 还没有给历史会话分组。"
        ),
        detail: t!(
            "It does so at its next start. seed does the same ahead of time, for example while an image is built.",
            "它会在下次启动时进行。seed 可以提前完成，例如在构建镜像时。"
        ),
    }
}

pub fn ungrouped_session() -> Explanation {
    Explanation {
        summary: t!("A session is in no workspace.", "会话不属于任何工作区。"),
        detail: t!(
            "dsh groups by folder only at its first start. Later sessions from headless runs, bots and IDEs stay under Ungrouped, as do those of a workspace that was removed and added again. adopt files them.",
            "dsh 只在首次启动时按文件夹分组。之后由无界面运行、机器人或 IDE 创建的会话会一直留在“未分组”中，移除后又重新添加的工作区的会话也是如此。adopt 可以把它们归位。"
        ),
    }
}

pub fn session_archived() -> Explanation {
    Explanation {
        summary: t!("A session is archived.", "会话已归档。"),
        detail: t!(
            "The sidebar hides it, and some releases offer no way back. list --archived shows these sessions, and session unarchive returns each to its old place.",
            "侧边栏会隐藏它，而且有些版本没有取消归档的入口。list --archived 可以列出这些会话，session unarchive 可以让它们回到原来的位置。"
        ),
    }
}

pub fn session_set_aside() -> Explanation {
    Explanation {
        summary: t!(
            "dsh-mend has set a session aside.",
            "dsh-mend 隔离了一个会话。"
        ),
        detail: t!(
            "It lies in mend/set-aside/ and never expires. session restore lists these copies with their reasons, and brings them back.",
            "它存放在 mend/set-aside/ 中，永不过期。session restore 会列出这些副本及原因，也可以恢复它们。"
        ),
    }
}
