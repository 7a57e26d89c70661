//! The yardstick of a check: the benchmark's own program, decoding logs and keeping nothing.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::process::Command;

use rayon::prelude::*;

/// It is followed by the session root.
pub const FLAG: &str = "--decompress";

pub fn command(root: &Path) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.arg(FLAG).arg(root);
    command
}

/// On all cores, the largest log first. A plain log is only read.
pub fn run(root: &Path) {
    let files = walkdir::WalkDir::new(root).into_iter().map(Result::unwrap);
    let mut logs: Vec<_> = files.filter(|file| file.file_type().is_file()).collect();
    logs.sort_by_cached_key(|file| std::cmp::Reverse(file.metadata().unwrap().len()));
    logs.iter().par_bridge().for_each(|log| {
        let mut text: Box<dyn Read> = Box::new(File::open(log.path()).unwrap());
        if log.path().extension() == Some("zstd".as_ref()) {
            text = Box::new(zstd::Decoder::new(text).unwrap());
        }
        let mut buffer = vec![0; 128 << 10];
        while text.read(&mut buffer).unwrap() > 0 {}
    });
}
