//! A change that could not be made.

use std::path::Path;

use mend_home::system::guard::Sighting;
use mend_journal::Error;

use super::words::{Words, hinted};
use super::{guard, home};
use crate::terminal::{Shell, shown, size};

pub fn words(error: &Error, shell: &Shell) -> Words {
    let again = t!(
        "Nothing was changed. Run the command again.",
        "没有做任何修改。请重新运行。"
    );
    match error {
        Error::Home(error) => home::words(error, shell),
        Error::SessionInUse(folder) => guard::words(&Sighting::HoldsLock(folder.clone())),
        Error::Busy => hinted(
            t!(
                "Another dsh-mend is changing this home.",
                "另一个 dsh-mend 正在修改这个数据目录。"
            ),
            again,
        ),
        Error::ChangedMeanwhile(file) => {
            let file = shown(file);
            hinted(
                t!(
                    "{file} changed after the plan was made.",
                    "计划生成之后，“{file}”发生了变化。"
                ),
                again,
            )
        }
        Error::ChangedSince(file) => changed_since(file),
        Error::AccessWouldChange(file) => access_would_change(file),
        Error::NamesClash { wanted, other } => names_clash(wanted, other),
        Error::NoSpace {
            folder,
            needed,
            free,
        } => {
            let (folder, needed, free) = (shown(folder), size(*needed), size(*free));
            hinted(
                t!(
                    "This change needs {needed} on the disk of {folder}, and {free} is free.",
                    "这次修改需要“{folder}”所在磁盘有 {needed} 空间，目前只剩 {free}。"
                ),
                t!(
                    "Nothing was changed. Free some space and run the command again.",
                    "没有做任何修改。请腾出空间后重新运行。"
                ),
            )
        }
        Error::Interrupted(cause) => {
            let repair = shell.command(&["repair"]);
            hinted(
                words(cause, shell).message,
                t!(
                    "The change stopped half-way, and nothing is lost. Put that right; then this settles it: {repair}",
                    "修改中途停止，但没有丢失任何内容。解决后运行以下命令即可处理：{repair}"
                ),
            )
        }
    }
}

fn changed_since(file: &Path) -> Words {
    let file = shown(file);
    hinted(
        t!(
            "{file} has been given another header since, so this change cannot be taken back.",
            "“{file}”的会话头在那之后又被改写过，因此无法撤销这次修改。"
        ),
        t!(
            "Nothing was changed. Undo the later changes first.",
            "没有做任何修改。请先撤销之后的修改。"
        ),
    )
}

fn access_would_change(file: &Path) -> Words {
    let file = shown(file);
    hinted(
        t!(
            "The owner, group or ACL of {file} cannot be kept, so someone would gain or lose access.",
            "无法保留“{file}”的所有者、用户组或 ACL，会有人因此获得或失去访问权限。"
        ),
        t!(
            "Nothing was changed. Run the command as root or administrator, or give it to your own user and group first.",
            "没有做任何修改。请以 root 或管理员身份运行，或者先把它改为属于你自己的用户和用户组。"
        ),
    )
}

fn names_clash(wanted: &Path, other: &Path) -> Words {
    let (wanted, other) = (shown(wanted), shown(other));
    hinted(
        t!(
            "This disk ignores letter case and takes {wanted} for {other}, so dsh would not start.",
            "这个磁盘不区分大小写，会把“{wanted}”当作“{other}”，dsh 将因此无法启动。"
        ),
        t!(
            "Nothing was changed. Relocate one of the two projects to a name that differs by more than case. To change only the case, go by way of such a name.",
            "没有做任何修改。请用 relocate 把其中一个项目改到不只是大小写不同的名称。如果只想改大小写，可以先改到这样的名称再改回来。"
        ),
    )
}
