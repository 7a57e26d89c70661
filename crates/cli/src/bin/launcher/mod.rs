//! What each `dsh-mend-<tool>` does: it hands over to the `dsh-mend` in its own folder.
//!
//! A link to that binary would be smaller still, but neither a wheel, nor a zip, nor
//! `cargo install` can make one. Nothing here may use the library, or it would be linked again.

#[cfg(windows)]
mod windows;

use std::convert::Infallible;
use std::env::{self, consts::EXE_SUFFIX};
use std::process::{self, Command};
use std::{fs, io};

#[cfg(windows)]
use windows::hand_over;

const NAME: &str = env!("CARGO_BIN_NAME");
const COULD_NOT_RUN: i32 = 2;

pub fn run() -> ! {
    let Err(error) = start_suite();
    let suite = format!("dsh-mend{EXE_SUFFIX}");
    eprintln!("error: {NAME} cannot start {suite}, which has to be in the same folder: {error}");
    eprintln!("Put the two together, or install dsh-mend again.");
    eprintln!("错误：{NAME} 无法启动 {suite}。请把两者放在同一个文件夹中，或重新安装 dsh-mend。");
    process::exit(COULD_NOT_RUN)
}

fn start_suite() -> io::Result<Infallible> {
    // macOS and Windows name the link that we were reached by. Some Windows drives resolve no path.
    let own = env::current_exe()?;
    let own = fs::canonicalize(&own).unwrap_or(own);
    let mut suite = Command::new(own.with_file_name(format!("dsh-mend{EXE_SUFFIX}")));
    suite.arg(NAME).args(env::args_os().skip(1));
    hand_over(suite)
}

/// The process stays the same, and so do its signals, its streams and its exit status.
#[cfg(unix)]
fn hand_over(mut suite: Command) -> io::Result<Infallible> {
    use std::os::unix::process::CommandExt;

    Err(suite.exec())
}
