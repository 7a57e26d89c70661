//! A dsh that is running, or may be.

use mend_home::system::processes::Sighting;

use super::words::{Words, hinted};
use crate::terminal::shown;

pub fn words(sighting: &Sighting) -> Words {
    let stop = t!(
        "Nothing was changed. Stop dsh first: it would overwrite the change from memory.",
        "没有做任何修改。请先退出 dsh，否则它会用内存中的数据覆盖这次修改。"
    );
    let check = t!(
        "Nothing was changed. If you are sure that no dsh uses this home, add --force.",
        "没有做任何修改。如果确定没有 dsh 在使用这个主目录，可以加上 --force。"
    );
    match sighting {
        Sighting::Serves { pid, command } => hinted(
            t!(
                "dsh is running on this home: process {pid}, {command}",
                "dsh 正在使用这个主目录：进程 {pid}，{command}"
            ),
            stop,
        ),
        Sighting::HoldsLock(folder) => {
            let folder = shown(folder);
            hinted(
                t!(
                    "dsh is running on this home: it holds the lock of {folder}",
                    "dsh 正在使用这个主目录：它锁定了 {folder}"
                ),
                stop,
            )
        }
        Sighting::HomeUnknown { pid, command } => hinted(
            t!(
                "Process {pid} looks like dsh, and its home cannot be told: {command}",
                "进程 {pid} 看起来是 dsh，但无法确定它使用哪个主目录：{command}"
            ),
            check,
        ),
        Sighting::NoProcessList => hinted(
            t!(
                "The process list cannot be read, so a running dsh cannot be ruled out.",
                "无法读取进程列表，因此不能排除 dsh 正在运行。"
            ),
            check,
        ),
    }
}
