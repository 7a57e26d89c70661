//! The home as a whole: where its data lies, and who may touch it.

use super::Explanation;

pub fn change_interrupted() -> Explanation {
    Explanation {
        summary: t!(
            "A change by dsh-mend did not reach its end.",
            "dsh-mend 的一次修改没有完成。"
        ),
        detail: t!(
            "It was killed, the power failed or the disk gave an error. Nothing is lost, though sessions in transit are hidden. The next command that writes first finishes the change or rolls it back.",
            "它被终止了，或者遇到了断电、磁盘错误。没有丢失任何内容，只是正在移动的会话暂时不可见。下一条写入命令会先完成或回滚这次修改。"
        ),
    }
}

pub fn patch_not_evaluated() -> Explanation {
    Explanation {
        summary: t!(
            "A patch file sets a root or a backend in a way that cannot be known offline.",
            "补丁文件对根目录或后端的设置无法离线确定。"
        ),
        detail: t!(
            "Only absolute paths, plain values and dshHomePath(...) are understood; not other scripts or relative paths. dsh --profile web --dump-config prints the real values. Pass them as --sessions, --storages and --compression.",
            "只能识别绝对路径、普通值和 dshHomePath(...)，不能识别其他脚本或相对路径。dsh --profile web --dump-config 会显示实际的值，请通过 --sessions、--storages 和 --compression 传入。"
        ),
    }
}

pub fn backend_unsupported() -> Explanation {
    Explanation {
        summary: t!(
            "dsh keeps the registry or the sessions in a database.",
            "dsh 把工作区索引或会话存放在数据库中。"
        ),
        detail: t!(
            "dsh-mend reads only the JSON registry and JSONL logs. It reports what it can see, and refuses any change that would rest on the rest.",
            "dsh-mend 只读取 JSON 工作区索引和 JSONL 日志。它会报告能看到的部分，并拒绝任何依赖其余部分的修改。"
        ),
    }
}

pub fn file_unreadable() -> Explanation {
    Explanation {
        summary: t!(
            "dsh cannot read the registry, a log or a folder.",
            "dsh 无法读取工作区索引、某个日志或文件夹。"
        ),
        detail: t!(
            "Most often root owns it, after sudo or docker cp; the report gives the command that hands it back. A loop of links, a device or a file past the size limit has to be moved away by hand.",
            "最常见的原因是用过 sudo 或 docker cp 之后文件归 root 所有，报告中给出了改回所有者的命令。循环链接、设备文件或超过大小上限的文件需要手动移走。"
        ),
    }
}

pub fn storage_unwritable() -> Explanation {
    Explanation {
        summary: t!("dsh cannot save its registry.", "dsh 无法保存工作区索引。"),
        detail: t!(
            "The folder is read-only or belongs to someone else. That stops dsh at its first start, and later makes every change fail. Give the folder back to the user who runs dsh.",
            "文件夹是只读的，或者属于其他用户。首次启动会因此失败，之后的每次修改也会失败。请把文件夹交还给运行 dsh 的用户。"
        ),
    }
}
