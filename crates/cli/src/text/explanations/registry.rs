//! A registry that is gone, or that contradicts itself.

use super::Explanation;

pub fn registry_deleted() -> Explanation {
    Explanation {
        summary: t!(
            "The registry is gone, and there is a copy of it.",
            "工作区索引不见了，但还有它的副本。"
        ),
        detail: t!(
            "Deleting workspace.json is a common remedy. dsh then groups all sessions anew, without your titles, order and archive. restore brings those back from the copy that the report names. If you meant to start afresh, start dsh or run seed, and the warning goes.",
            "删除 workspace.json 是常见的应急办法。之后 dsh 会把所有会话重新分组，你设置的标题、顺序和归档记录都不会保留。restore 可以从报告中给出的副本把它们找回来。如果你本来就想重新开始，启动 dsh 或运行 seed 后，这条警告就会消失。"
        ),
    }
}

pub fn registry_seeded_anew() -> Explanation {
    Explanation {
        summary: t!(
            "dsh has grouped the sessions anew, and a copy still has your titles.",
            "dsh 已把会话重新分组，而副本中仍有你设置的标题。"
        ),
        detail: t!(
            "dsh does that when it finds no workspace.json. restore brings back the titles, order, archive and pins, and keeps the workspaces and sessions that came later. If you meant to start afresh, there is nothing to do.",
            "找不到 workspace.json 时 dsh 就会这样做。restore 可以找回标题、顺序、归档和置顶，并保留之后新增的工作区和会话。如果你本来就想重新开始，则无需处理。"
        ),
    }
}

pub fn pending_mutation() -> Explanation {
    Explanation {
        summary: t!(
            "dsh was interrupted while creating or deleting a workspace.",
            "dsh 在创建或删除工作区时被中断。"
        ),
        detail: t!(
            "dsh settles this itself at its next start. recover does the same offline: it rolls back a create and finishes a delete.",
            "dsh 下次启动时会自行处理。recover 可以离线完成同样的事：回滚创建，完成删除。"
        ),
    }
}

pub fn pending_still_ordered() -> Explanation {
    Explanation {
        summary: t!(
            "A pending marker names a workspace that is still in the order.",
            "未完成标记所指的工作区仍在顺序中。"
        ),
        detail: t!(
            "dsh never leaves this state, so the file was edited or merged. repair keeps the workspace and clears the marker.",
            "dsh 自己不会留下这种状态，说明文件被编辑或合并过。repair 会保留该工作区并清除标记。"
        ),
    }
}

pub fn order_repeats() -> Explanation {
    Explanation {
        summary: t!(
            "The order of workspaces repeats an id.",
            "工作区顺序中有重复的 ID。"
        ),
        detail: t!(
            "The file was edited or merged. repair keeps the first place.",
            "文件被编辑或合并过。repair 会保留第一个位置。"
        ),
    }
}

pub fn order_names_no_record() -> Explanation {
    Explanation {
        summary: t!(
            "The order of workspaces names one that has no record.",
            "工作区顺序中有一项没有对应的记录。"
        ),
        detail: t!(
            "A record was deleted by hand. repair drops the entry; adopt --create makes a workspace for its sessions again.",
            "某条记录被手动删除了。repair 会去掉这一项；adopt --create 可以为它的会话重新创建工作区。"
        ),
    }
}

pub fn record_outside_order() -> Explanation {
    Explanation {
        summary: t!(
            "A workspace is missing from the order.",
            "某个工作区不在顺序中。"
        ),
        detail: t!(
            "A record was added by hand. repair puts it at the end, or merges it if its path is taken.",
            "某条记录是手动添加的。repair 会把它放到末尾；如果路径重复，则进行合并。"
        ),
    }
}

pub fn path_claimed_twice() -> Explanation {
    Explanation {
        summary: t!("Two workspaces have one path.", "两个工作区的路径相同。"),
        detail: t!(
            "If the sessions of one agree on another folder, repair gives it that path back. Otherwise it merges them into the first, with every session of both; a chosen title beats a default one.",
            "如果其中一个的会话都指向另一个文件夹，repair 会把那个路径还给它。否则合并到靠前的那个，保留双方的全部会话；自定义标题优先于默认标题。"
        ),
    }
}

pub fn session_owned_twice() -> Explanation {
    Explanation {
        summary: t!(
            "A session is listed in two workspaces, or twice in one.",
            "一个会话被列在两个工作区下，或在同一个工作区下出现两次。"
        ),
        detail: t!(
            "An id was copied by hand or by a tool. repair keeps it in the workspace that its header's cwd names, else in the first.",
            "某个 ID 被手动或被工具复制了。repair 会把它留在会话头的工作目录所对应的工作区，否则留在靠前的那个。"
        ),
    }
}

pub fn path_not_canonical() -> Explanation {
    Explanation {
        summary: t!(
            "A workspace's path is not its real path, so dsh hides all its sessions.",
            "工作区的路径不是真实路径，dsh 因此隐藏了它的所有会话。"
        ),
        detail: t!(
            "The path goes through a symbolic link or a junction, or ends in a slash. repair stores the real path, and merges if another workspace has it.",
            "路径经过了符号链接或目录联接，或者以斜杠结尾。repair 会改存真实路径；如果与其他工作区重复，则进行合并。"
        ),
    }
}
