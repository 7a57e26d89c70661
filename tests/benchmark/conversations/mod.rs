//! Checks and mends whole conversations, against decompression alone and against dsh.

mod writer;

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;

use mend_home::log::names;
use mend_testkit::{Sandbox, log, project, reference};
use rayon::prelude::*;

use crate::timing::{measure, number, print_table, sync};
use writer::{Fault, Writer};

/// With this and a folder as its arguments, the benchmark's own program is the yardstick.
pub const DECOMPRESS: &str = "--decompress";
const RUNS: usize = 5;

/// Decodes every log under `root` on all cores, the largest first, and keeps nothing.
pub fn decompress(root: &Path) {
    let files = walkdir::WalkDir::new(root).into_iter().map(Result::unwrap);
    let mut logs: Vec<_> = files.filter(|file| file.file_type().is_file()).collect();
    logs.sort_by_cached_key(|file| std::cmp::Reverse(file.metadata().unwrap().len()));
    logs.iter().par_bridge().for_each(|file| {
        let mut text = zstd::Decoder::new(File::open(file.path()).unwrap()).unwrap();
        let mut buffer = vec![0; 128 << 10];
        while text.read(&mut buffer).unwrap() > 0 {}
    });
}

struct Home {
    sandbox: Sandbox,
    logs: Vec<PathBuf>,
    text_length: usize,
    events: u64,
}

impl Home {
    /// Each writer adds turns until `is_done` says so of the log with that number.
    fn new(
        count: usize,
        writer: impl Fn(usize) -> Writer + Sync,
        is_done: impl Fn(usize, &Writer) -> bool + Sync,
    ) -> Self {
        let sandbox = Sandbox::described("no-registry\nfolder @api");
        let cwd = sandbox.path("@api");
        let cwd = cwd.to_str().unwrap();
        let write = |index: usize| {
            let mut writer = writer(index);
            while !is_done(index, &writer) {
                writer.add_turn();
            }
            let id = format!("session-{index}");
            let header = log::header(0, &id, 1_786_000_000_000, Some(cwd));
            let folder = sandbox.sessions.join(names::project_key(cwd)).join(id);
            fs::create_dir_all(&folder).unwrap();
            let file = folder.join("session.jsonl.zstd");
            fs::write(
                &file,
                [log::frame(format!("{header}\n").as_bytes()), writer.bytes].concat(),
            )
            .unwrap();
            (file, (writer.text_length, writer.seq))
        };
        let (logs, sizes): (Vec<_>, Vec<_>) = (0..count).into_par_iter().map(write).unzip();
        sandbox.run("seed --yes --quiet").exits(0);
        sync();
        Self {
            sandbox,
            logs,
            text_length: sizes.iter().map(|size| size.0).sum(),
            events: sizes.iter().map(|size| size.1).sum(),
        }
    }

    /// One log in nine is a conversation, six times as long as the subagents' logs between.
    fn like_a_real_one(megabytes: usize, fault: Fault) -> Self {
        let count = megabytes * 98 / 22;
        let unit = megabytes * 1_000_000 / (count * 14 / 9);
        let size = |index: usize| {
            if index.is_multiple_of(9) {
                6 * unit
            } else {
                unit
            }
        };
        // A turn overshoots by this much, on average.
        let is_done = |index, writer: &Writer| writer.bytes.len() + 20_000 > size(index);
        Self::new(count, |index| Writer::new(index as u64, fault), is_done)
    }

    fn megabytes(&self) -> u64 {
        self.logs
            .iter()
            .map(|log| log.metadata().unwrap().len())
            .sum::<u64>()
            / 1_000_000
    }

    fn check(&self) -> Command {
        self.sandbox.command("validate --dsh 0.2.1")
    }

    fn decompression(&self) -> Command {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.arg(DECOMPRESS).arg(&self.sandbox.sessions);
        command
    }

    fn zstd_test(&self) -> Command {
        let mut command = Command::new("zstd");
        command.args(["-t", "-q"]).args(&self.logs);
        command
    }

    /// Milliseconds for dsh 0.2.1 to read every log, without Node's own start-up.
    fn dsh(&self) -> f64 {
        let mut node = Command::new(reference().join("node/bin/node"));
        node.arg(project().join("tests/reference/conversations/time.mjs"));
        let output = node
            .arg(reference().join("0.2.1"))
            .args(&self.logs)
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout)
            .unwrap()
            .trim()
            .parse()
            .unwrap()
    }

    fn row(&self, name: &str, yardstick: fn(&Self) -> Command) -> Vec<String> {
        let checked = measure(&self.sandbox, RUNS, || self.check(), || yardstick(self));
        let mut row = vec![
            name.into(),
            format!("{} / {}", self.megabytes(), self.text_length / 1_000_000),
            format!("{:.1}", self.events as f64 / 1e6),
            number(checked.yardstick),
            checked.with_ratio(),
        ];
        let mut peak = checked.peak_mib;
        if self
            .sandbox
            .run("validate --dsh 0.2.1 --json")
            .list("findings")
            .is_empty()
        {
            let dsh = self.dsh();
            row.extend([
                format!("{} ({:.0})", number(dsh), dsh / checked.millis),
                String::new(),
            ]);
        } else {
            let mended = measure(
                &self.sandbox,
                3,
                || self.faulty_again("repair --dsh 0.2.1 --yes"),
                || self.faulty_again("validate --dsh 0.2.1"),
            );
            peak = peak.max(mended.peak_mib);
            row.extend([String::new(), mended.with_ratio()]);
        }
        row.push(number(peak));
        row
    }

    /// Takes back the last repair, and gives the command.
    fn faulty_again(&self, line: &str) -> Command {
        if self.sandbox.path("mend/kept").exists() {
            self.sandbox.run("undo --yes --quiet").exits(0);
        }
        _ = fs::remove_dir_all(self.sandbox.path("mend"));
        sync();
        self.sandbox.command(line)
    }
}

fn print(rows: Vec<Vec<String>>) {
    let titles = [
        "Home",
        "MB, file / text",
        "Million events",
        "Decompression",
        "Check (times that)",
        "dsh (times the check)",
        "Mend (times the check)",
        "Peak MiB",
    ];
    let table = [vec![titles.map(String::from).to_vec()], rows].concat();
    print_table("Whole conversations, in milliseconds:", &table);
}

fn rows_for_homes(megabytes: usize) -> Vec<Vec<String>> {
    let faults = [
        ("sound", Fault::None),
        ("one line to mend in each log", Fault::OldDescriptor),
        ("every log to renumber", Fault::PluginEvent),
    ];
    let row =
        |(name, fault)| Home::like_a_real_one(megabytes, fault).row(name, Home::decompression);
    faults.map(row).into()
}

pub fn homes(megabytes: usize) {
    print(rows_for_homes(megabytes));
}

pub fn single_logs() {
    let mut rows = Vec::new();
    let one_log = Home::new(
        1,
        |_| Writer::new(0, Fault::PluginEvent),
        |_, writer| writer.bytes.len() > 160_000_000,
    );
    rows.push(one_log.row("one log, against `zstd -t`", Home::zstd_test));
    drop(one_log);
    let unpacked = |_| Writer::new(0, Fault::PluginEvent).with_a_row_for_each_chunk();
    let many_rows = Home::new(1, unpacked, |_, writer| writer.seq > 4_000_000);
    rows.push(many_rows.row(
        "one log, a row for each event, against `zstd -t`",
        Home::zstd_test,
    ));
    print(rows);
}
