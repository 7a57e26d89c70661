//! A dsh that is running, or may be.

use mend_home::system::guard::Sighting;

use super::words::{Words, hinted};
use crate::redact::Text;
use crate::terminal::shown;

pub fn words(sighting: &Sighting) -> Words {
    match sighting {
        Sighting::Serves { pid, command } => hinted(
            t!(
                "dsh is running on this home: process {pid}, {command}",
                "dsh 正在使用这个数据目录：进程 {pid}，{command}"
            ),
            stop_unless_mistaken(*pid),
        ),
        Sighting::HoldsLock(folder) => {
            let folder = shown(folder);
            hinted(
                t!(
                    "dsh is running on this home: it holds the lock of {folder}",
                    "dsh 正在使用这个数据目录：它锁定了“{folder}”"
                ),
                stop_dsh(),
            )
        }
        Sighting::HomeUnknown { pid, command } => hinted(
            t!(
                "Process {pid} looks like dsh, and it is not known which home it uses: {command}",
                "进程 {pid} 看起来是 dsh，但无法确定它使用哪个数据目录：{command}"
            ),
            stop_unless_mistaken(*pid),
        ),
        Sighting::PortInUse { process, port } => {
            let (pid, command) = (process.pid, &process.command);
            hinted(
                t!(
                    "dsh's port {port} is in use, and process {pid} cannot be inspected: {command}",
                    "dsh 的端口 {port} 正被占用，而且无法检查进程 {pid}：{command}"
                ),
                stop_unless_mistaken(pid),
            )
        }
        Sighting::NoProcessList => hinted(
            t!(
                "The process list cannot be read, so a running dsh cannot be ruled out.",
                "无法读取进程列表，因此不能排除 dsh 正在运行。"
            ),
            t!(
                "Nothing was changed. If you are sure that no dsh uses this home, add --force.",
                "没有做任何修改。如果确定没有 dsh 在使用这个数据目录，可以加上 --force。"
            ),
        ),
    }
}

fn stop_dsh() -> Text {
    t!(
        "Nothing was changed. Stop dsh first: it would overwrite the change from memory. The desktop application stays in the tray when its window is closed.",
        "没有做任何修改。请先退出 dsh，否则它会用内存中的数据覆盖这次修改。桌面应用关闭窗口后仍会留在系统托盘中。"
    )
}

fn stop_unless_mistaken(pid: u32) -> Text {
    let stop = stop_dsh();
    t!(
        "{stop} If that process is no dsh on this home, add --ignore-pid {pid}",
        "{stop}如果该进程并不是使用这个数据目录的 dsh，可以加上 --ignore-pid {pid}"
    )
}
