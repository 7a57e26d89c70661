//! What a plan says of processes that may be dsh.

use mend_home::system::guard::NamedProcess;

use super::common;
use crate::redact::Text;

pub fn uninspected(process: &NamedProcess) -> Text {
    let NamedProcess { pid, command } = process;
    t!(
        "Process {pid} cannot be inspected. If it is dsh on this home, quit it first: {command}",
        "无法检查进程 {pid}。如果它是正在使用这个数据目录的 dsh，请先退出它：{command}"
    )
}

pub fn question_despite(processes: &[NamedProcess]) -> Text {
    let pids: Vec<_> = processes.iter().map(|process| process.pid).collect();
    let pids = common::list(&pids, 0);
    t!(
        "dsh may be running as process {pids}. Apply this plan? [y/N]",
        "进程 {pids} 可能是 dsh。是否仍要执行以上计划？[y/N]"
    )
}
