//! A copy of the registry that `restore` cannot find or use.

use std::path::Path;

use mend_home::CopyFlaw;

use super::words::{Words, hinted};
use crate::terminal::{Shell, shown};

pub fn none_at_all() -> Words {
    hinted(
        t!(
            "There is no sound copy of the registry: no backup, none in the history, and none beside it.",
            "没有找到工作区索引的完好副本：备份、修改历史和它旁边的文件中都没有。"
        ),
        t!(
            "If you have one elsewhere, such as in the recycle bin, name its file. From now on, backup can keep copies.",
            "如果别处有副本（例如回收站里），请指定它的文件。今后可以用 backup 来备份。"
        ),
    )
}

pub fn unknown(name: &Path, shell: &Shell) -> Words {
    let name = shown(name);
    let history = shell.command(&["history"]);
    hinted(
        t!(
            "{name} is neither a file nor the id of a copy of the registry.",
            "“{name}”既不是文件，也不是工作区索引副本的编号。"
        ),
        t!(
            "A session that was set aside comes back with session restore. To list the backups: {history}",
            "被隔离的会话要用 session restore 恢复。列出备份：{history}"
        ),
    )
}

pub fn ambiguous(number: u64) -> Words {
    hinted(
        t!(
            "{number} is the number of both a backup and a change.",
            "{number} 既是一份备份的编号，也是一次修改的编号。"
        ),
        t!(
            "Name b{number} for the backup, or before-{number} or after-{number} for the registry around that change.",
            "要用备份，请指定 b{number}；要用那次修改前后的工作区索引，请指定 before-{number} 或 after-{number}。"
        ),
    )
}

pub fn not_sound(file: &Path, flaw: CopyFlaw, shell: &Shell) -> Words {
    let merge = shell.command_on(&["merge"], &[file.into()]);
    let file = shown(file);
    let message = match flaw {
        CopyFlaw::Folder => t!(
            "{file} is a folder without a registry.",
            "文件夹“{file}”中没有工作区索引。"
        ),
        CopyFlaw::NoRegistry => t!(
            "{file} is not a registry of workspaces.",
            "“{file}”不是工作区索引。"
        ),
        CopyFlaw::Encoding => t!(
            "{file} is not saved as UTF-8.",
            "“{file}”不是以 UTF-8 保存的。"
        ),
        CopyFlaw::NotWhole => t!(
            "{file} is cut short, or its JSON is broken.",
            "“{file}”不完整，或者其中的 JSON 已损坏。"
        ),
        CopyFlaw::Invalid => t!(
            "{file} has faults of its own, or is in an earlier format.",
            "“{file}”本身有错误，或者是较早的格式。"
        ),
        CopyFlaw::TooNew => t!(
            "{file} was written by a later dsh than this dsh-mend knows.",
            "“{file}”由更新的 dsh 写入，当前的 dsh-mend 还不认识。"
        ),
        CopyFlaw::Empty => t!("{file} has no workspaces.", "“{file}”中没有任何工作区。"),
    };
    let hint = match flaw {
        CopyFlaw::Folder | CopyFlaw::NoRegistry | CopyFlaw::Empty => t!(
            "Name a copy of storages/workspace.json, or none to have one chosen.",
            "请指定 storages/workspace.json 的副本；不指定则自动选择。"
        ),
        CopyFlaw::Encoding => t!(
            "Save it as UTF-8 in an editor, and run the command again.",
            "请用编辑器把它另存为 UTF-8，然后重新运行。"
        ),
        CopyFlaw::NotWhole | CopyFlaw::Invalid => t!(
            "Name another copy. To take what is usable in this one, run: {merge}",
            "请指定其他副本。要采用这份副本中可用的部分，请运行：{merge}"
        ),
        CopyFlaw::TooNew => t!("Update dsh-mend.", "请升级 dsh-mend。"),
    };
    hinted(message, hint)
}
