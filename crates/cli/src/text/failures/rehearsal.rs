//! Refusals of a plan that would take more from the user than was asked for.

use std::path::Path;

use super::words::{Words, hinted};
use crate::terminal::{Shell, shown};

pub fn would_lose(shell: &Shell) -> Words {
    let list = shell.command(&["list"]);
    hinted(
        t!(
            "Nothing was changed, because this command would also have taken away:",
            "没有做任何修改，因为这条命令还会造成以下损失："
        ),
        t!(
            "Check its arguments against the workspaces and their folders: {list}",
            "请对照各工作区及其文件夹，检查命令的参数：{list}"
        ),
    )
}

pub fn cannot_edit(file: &Path) -> Words {
    let file = shown(file);
    hinted(
        t!(
            "Nothing was changed, because {file} does not hold what this command has to edit.",
            "没有做任何修改，因为“{file}”里没有这条命令需要改写的内容。"
        ),
        t!(
            "Move that file out of its folder, and run the command again.",
            "请把这个文件移出所在的文件夹，然后重新运行。"
        ),
    )
}

/// With `has_list`, what `--force` would discard is listed under the message.
pub fn changed_since(file: &Path, has_later_changes: bool, has_list: bool) -> Words {
    let file = shown(file);
    let mut message = if has_later_changes {
        t!("{file} has changed since.", "“{file}”在那之后又被修改过。")
    } else {
        t!(
            "{file} has changed since, through dsh or by hand.",
            "“{file}”在那之后又被 dsh 或手动修改过。"
        )
    };
    if has_list {
        message += t!(
            " With --force, the undo would discard that too:",
            "加上 --force 后，撤销会连同这些修改一起丢弃："
        );
    }
    let hint = if has_later_changes {
        t!(
            "Nothing was changed. Undo dsh-mend's later changes first, or see the whole plan with --force --dry-run.",
            "没有做任何修改。请先撤销 dsh-mend 之后做的修改，或者用 --force --dry-run 查看完整的计划。"
        )
    } else {
        t!(
            "Nothing was changed. To see the whole plan, add --force --dry-run. No undo takes a new turn away.",
            "没有做任何修改。加上 --force --dry-run 可以查看完整的计划。撤销不会丢掉新增的对话。"
        )
    };
    hinted(message, hint)
}

pub fn would_shorten(file: &Path) -> Words {
    let file = shown(file);
    hinted(
        t!(
            "{file} was written to since, and the undo would hide those turns.",
            "“{file}”之后又写入了新的对话，撤销会使它们不可见。"
        ),
        t!(
            "Nothing was changed. This change can no longer be taken back, not even with --force.",
            "没有做任何修改。这次修改已经无法撤销，加上 --force 也不行。"
        ),
    )
}

pub fn kept_file_gone(file: &Path) -> Words {
    let file = shown(file);
    hinted(
        t!(
            "{file} is gone, and the undo would have to bring it back.",
            "“{file}”已不存在，而撤销需要用它来还原。"
        ),
        t!(
            "Nothing was changed. This change can be undone in full only with that back in its place.",
            "没有做任何修改。只有把它放回原处，才能完整撤销这次修改。"
        ),
    )
}
