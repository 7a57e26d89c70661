//! The session root, and the folders and logs in it.

use super::Explanation;

pub fn log_misplaced() -> Explanation {
    Explanation {
        summary: t!(
            "A session's folder is not where its header says.",
            "会话文件夹不在会话头所指的位置。"
        ),
        detail: t!(
            "dsh scans every folder in the session root, .bak and .trash included. repair moves a session that is under the wrong project. One that someone renamed or moved out of the way is set aside, since putting it back would revive a deleted chat; session restore does that.",
            "dsh 会扫描会话根目录下的所有文件夹，包括 .bak 和 .trash。放错项目的会话会被 repair 移到正确位置。被人为改名或挪开的则会被隔离保存，因为放回去等于恢复已删除的对话；如有需要，请用 session restore。"
        ),
    }
}

pub fn session_duplicated() -> Explanation {
    Explanation {
        summary: t!("One session has two folders.", "同一个会话有两个文件夹。"),
        detail: t!(
            "A project was moved by copying. If one copy holds all of the other, repair keeps the longer, under the cwd that exists. If they diverge it keeps the one in its proper place. The other copy is always set aside.",
            "通常是用复制的方式迁移项目造成的。如果一个副本包含另一个的全部内容，repair 会保留较长的，并使用仍然存在的工作目录；内容有分歧时保留位置正确的那个。另一个副本总是被隔离保存。"
        ),
    }
}

pub fn session_has_twin() -> Explanation {
    Explanation {
        summary: t!(
            "dsh lists a session but cannot open it, because another project has a log under its id.",
            "dsh 能列出某个会话却打不开，因为另一个项目下有同一 ID 的日志。"
        ),
        detail: t!(
            "repair sets aside a twin that is empty or damaged. One that is too new or from another system is only named: move it out of the session root yourself.",
            "如果那份日志是空的或已损坏，repair 会把它隔离。版本过新或来自其他系统的只会被指出，请自行把它移出会话根目录。"
        ),
    }
}

pub fn generation_cwd_differs() -> Explanation {
    Explanation {
        summary: t!(
            "An older generation of a log has another cwd than the newest.",
            "旧一代日志的工作目录与最新一代不同。"
        ),
        detail: t!(
            "A tool moved the session and rewrote only the newest log. Later releases never read the old one. For one that does, repair gives it the newest generation's cwd.",
            "某个工具移动会话时只改写了最新的日志。较新的 dsh 不会读取旧日志；对于会读取的版本，repair 会把它的工作目录改成与最新一代相同。"
        ),
    }
}

pub fn log_frames_joined() -> Explanation {
    Explanation {
        summary: t!(
            "A log has its header and its events in one zstd frame.",
            "日志的会话头和事件在同一个 zstd 帧里。"
        ),
        detail: t!(
            "It was recompressed with the zstd command. Later releases start but hide the session. repair gives the header a frame of its own; the text stays identical and the original is kept.",
            "它被 zstd 命令重新压缩过。较新的 dsh 能启动，但会隐藏该会话。repair 会让会话头单独成帧；文本内容完全不变，原文件也会保留。"
        ),
    }
}

pub fn log_damaged() -> Explanation {
    Explanation {
        summary: t!(
            "A log does not start with a sound header frame.",
            "日志的开头不是完好的会话头帧。"
        ),
        detail: t!(
            "A crash filled it with zeros, or a tool wrote it wrongly. Later releases start but hide the session. repair sets the file aside and invents no header; an older generation beside it then shows.",
            "可能是崩溃后被零字节填充，或被工具写坏了。较新的 dsh 能启动，但会隐藏该会话。repair 会隔离这个文件，不会凭空编造会话头；如果旁边有旧一代日志，它将显示出来。"
        ),
    }
}

pub fn log_headerless() -> Explanation {
    Explanation {
        summary: t!(
            "A log is empty, or its header is cut short or incomplete.",
            "日志是空的，或者会话头不完整。"
        ),
        detail: t!(
            "dsh passes over it, and does not fall back on an older generation beside it. repair sets the file aside, so that the older one shows.",
            "dsh 会跳过它，也不会改用旁边的旧一代日志。repair 会隔离这个文件，让旧日志显示出来。"
        ),
    }
}

pub fn log_wrong_compression() -> Explanation {
    Explanation {
        summary: t!(
            "A plain log lies among compressed ones, or the reverse.",
            "压缩日志中混有未压缩的日志，或者相反。"
        ),
        detail: t!(
            "Someone unpacked it to read it. With two copies, repair keeps the one that holds more. An only copy is converted.",
            "通常是有人为了查看而解压了它。有两个副本时，repair 保留内容更多的那个；只有一个副本时则进行转换。"
        ),
    }
}

pub fn home_wrong_compression() -> Explanation {
    Explanation {
        summary: t!(
            "Every log has the other compression than dsh is set to.",
            "所有日志的压缩方式都与 dsh 的设置相反。"
        ),
        detail: t!(
            "The setting is what changed, so no log is rewritten. In cordis.patch.yml, give the row session-persistence-jsonl a config with root: !!js dshHomePath('sessions') and with compression: none or zstd, as the report says.",
            "变的是设置，所以不会改写任何日志。请在 cordis.patch.yml 中为 session-persistence-jsonl 添加 config，写上 root: !!js dshHomePath('sessions')，并按报告的提示把 compression 设为 none 或 zstd。"
        ),
    }
}

pub fn log_without_folder() -> Explanation {
    Explanation {
        summary: t!(
            "A log lies directly in a project folder.",
            "日志直接放在项目文件夹下。"
        ),
        detail: t!(
            "It was exported or copied there. repair files it in a session folder, or chooses between it and the copy that is there.",
            "它是被导出或复制到那里的。repair 会把它放进会话文件夹；如果那里已有副本，则在两者之间取舍。"
        ),
    }
}

pub fn log_version_mismatch() -> Explanation {
    Explanation {
        summary: t!(
            "A log's name and its header disagree on the format version.",
            "日志的文件名与会话头中的格式版本不一致。"
        ),
        detail: t!(
            "The file was renamed. repair names it after its header, and chooses between the copies if that name is taken.",
            "文件被改过名。repair 会按会话头重新命名；如果该名称已被占用，则在两个副本之间取舍。"
        ),
    }
}

pub fn header_retired() -> Explanation {
    Explanation {
        summary: t!(
            "A header has sandboxMode or approvalPolicy.",
            "会话头含有 sandboxMode 或 approvalPolicy。"
        ),
        detail: t!(
            "A build from before the first release wrote it, and no release reads it. repair sets the log aside.",
            "它由正式发布之前的构建写入，任何正式版本都无法读取。repair 会隔离这个日志。"
        ),
    }
}

pub fn header_unnameable() -> Explanation {
    Explanation {
        summary: t!(
            "A header has an empty or invalid cwd or id.",
            "会话头的工作目录或 ID 为空或无效。"
        ),
        detail: t!(
            "No folder name follows from it. An empty cwd stops releases up to 0.1.2 and is hidden by later ones. repair sets the log aside.",
            "无法由它得出文件夹名。工作目录为空时，0.1.2 及更早的版本无法启动，之后的版本会隐藏该会话。repair 会隔离这个日志。"
        ),
    }
}

pub fn log_not_a_file() -> Explanation {
    Explanation {
        summary: t!(
            "A directory, a FIFO or a device has a log's name.",
            "某个目录、FIFO 或设备使用了日志的文件名。"
        ),
        detail: t!(
            "A bind mount of a file that did not exist leaves such a directory. repair sets it aside.",
            "绑定挂载一个不存在的文件时就会留下这样的目录。repair 会把它隔离。"
        ),
    }
}

pub fn date_out_of_range() -> Explanation {
    Explanation {
        summary: t!(
            "A session's date is past what JavaScript can hold.",
            "会话的创建时间超出了 JavaScript 的范围。"
        ),
        detail: t!(
            "It stops only dsh's first grouping of history. repair sets the session aside, and once dsh has started, session restore can bring it back.",
            "它只会让 dsh 的首次分组失败。repair 会隔离这个会话；dsh 启动过一次后，可以用 session restore 恢复。"
        ),
    }
}

pub fn header_oversized() -> Explanation {
    Explanation {
        summary: t!(
            "A log is past dsh-mend's limits and was not checked.",
            "日志超出了 dsh-mend 的上限，未被检查。"
        ),
        detail: t!(
            "Its first line is over 1 MiB, or its first frame expands to over 2 GiB. dsh writes no such log. Move its folder out of the session root.",
            "它的第一行超过 1 MiB，或第一帧解压后超过 2 GiB。dsh 不会写出这样的日志。请把它的文件夹移出会话根目录。"
        ),
    }
}

pub fn session_stranded() -> Explanation {
    Explanation {
        summary: t!(
            "A session was left in dsh-mend's staging folder.",
            "某个会话被遗留在 dsh-mend 的中转文件夹里。"
        ),
        detail: t!(
            "A change was interrupted, and its journal in mend/ was then removed. repair files the session where its header says.",
            "一次修改被中断后，mend/ 中的记录又被删除了。repair 会把会话放回会话头所指的位置。"
        ),
    }
}

pub fn session_behind_link() -> Explanation {
    Explanation {
        summary: t!(
            "A project or session folder is a symbolic link.",
            "某个项目或会话文件夹是符号链接。"
        ),
        detail: t!(
            "dsh does not list what is behind it. Put the real folder in its place. To keep sessions on another disk, link the whole session root instead.",
            "dsh 不会列出链接后面的内容。请把真实的文件夹放回原位。如果想把会话放在另一块磁盘上，请改为链接整个会话根目录。"
        ),
    }
}

pub fn session_root_empty() -> Explanation {
    Explanation {
        summary: t!(
            "The registry lists sessions, but the session root has none.",
            "工作区索引中列有会话，但会话根目录里一个也没有。"
        ),
        detail: t!(
            "Its drive may be unplugged, or dsh may be set to another root. Reconnect it before dsh runs, since dsh drops these members at its next write, or name the root with --sessions.",
            "可能是磁盘未连接，或 dsh 使用的是另一个根目录。请在运行 dsh 之前重新连接，因为 dsh 下次写入时会去掉这些会话；也可以用 --sessions 指定根目录。"
        ),
    }
}

pub fn sync_conflict_copy() -> Explanation {
    Explanation {
        summary: t!(
            "A sync tool has left a second copy beside a log.",
            "同步工具在日志旁留下了另一份副本。"
        ),
        detail: t!(
            "Two machines wrote the session, and Syncthing, Dropbox, OneDrive, Nextcloud or iCloud kept both files. dsh reads only one. repair keeps the copy that holds all of the other, or else the one that dsh shows now, and sets the other aside. session restore swaps them.",
            "两台机器都写入了这个会话，Syncthing、Dropbox、OneDrive、Nextcloud 或 iCloud 把两个文件都保留了下来，而 dsh 只读取其中一个。repair 会保留包含另一份全部内容的副本；内容有分歧时保留 dsh 现在显示的那份，并隔离另一份。可以用 session restore 互换。"
        ),
    }
}

pub fn log_backup() -> Explanation {
    Explanation {
        summary: t!(
            "A backup of a log lies in its session's folder.",
            "会话文件夹中有一份日志备份。"
        ),
        detail: t!(
            "If the log itself is destroyed, repair puts the backup in its place. Beside a sound log, or alone, it is left as it is, since someone may have meant that. To use it, quit dsh and give it the log's name.",
            "如果日志本身已损毁，repair 会用备份取代它。如果日志完好，或者只剩下备份，则保持原样，因为这可能是有意为之。如需使用它，请先退出 dsh，再把它改成日志的文件名。"
        ),
    }
}
