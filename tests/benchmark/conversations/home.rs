//! A home of whole conversations, and what is timed on it.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use mend_home::log::{Compression, LogName, names};
use mend_testkit::{Sandbox, log, project, reference};
use rayon::prelude::*;

use super::decompression;
use crate::timing::{measure, millis, number, sync};

pub const HEADING: [&str; 9] = [
    "Home",
    "MB, file / text",
    "Million events",
    "Decompression",
    "`validate` (times that)",
    "dsh (times `validate`)",
    "`repair` (times `validate`)",
    "Peak MiB",
    "Export",
];

/// A log after its header.
#[derive(Default)]
pub struct Body {
    pub bytes: Vec<u8>,
    pub text_length: usize,
    pub events: u64,
}

pub struct Home {
    sandbox: Sandbox,
    logs: Vec<PathBuf>,
    text_length: usize,
    events: u64,
}

impl Home {
    pub fn new(count: usize, name: LogName, body: impl Fn(usize) -> Body + Sync) -> Self {
        let is_plain = name.compression == Compression::None;
        let mut description = String::from("no-registry\nfolder @api\n");
        if is_plain {
            description += "patch sessions none\n";
        }
        let sandbox = Sandbox::described(&description);
        let cwd = sandbox.path("@api");
        let cwd = cwd.to_str().unwrap();
        let write = |index: usize| {
            let id = format!("session-{index}");
            let header = log::header(name.generation, &id, 1_786_000_000_000, Some(cwd));
            let head = log::bytes(&header, &[], if is_plain { "plain" } else { "zstd" });
            let folder = sandbox.sessions.join(names::project_key(cwd)).join(id);
            fs::create_dir_all(&folder).unwrap();
            let file = folder.join(name.to_string());
            let body = body(index);
            fs::write(&file, [head, body.bytes].concat()).unwrap();
            (file, (body.text_length, body.events))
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

    /// The cells under [`HEADING`]. dsh reads a sound home, and `repair` mends any other.
    pub fn row(&self, name: &str) -> Vec<String> {
        let sandbox = &self.sandbox;
        let check = || sandbox.command("validate --dsh 0.2.1");
        let checked = measure(sandbox, 5, check, || {
            decompression::command(&sandbox.sessions)
        });
        let mut row = vec![
            name.into(),
            format!("{} / {}", self.megabytes(), self.text_length / 1_000_000),
            format!("{:.2}", self.events as f64 / 1e6),
            number(checked.yardstick),
            checked.with_ratio(),
        ];
        let exported = millis(self.export());
        let mut peak = checked.peak_mib;
        let findings = sandbox.run("validate --dsh 0.2.1 --json").list("findings");
        if findings.is_empty() {
            let dsh = self.dsh();
            row.push(format!("{} ({:.0})", number(dsh), dsh / checked.millis));
            row.push(String::new());
        } else {
            let mended = measure(
                sandbox,
                3,
                || self.repair(),
                || {
                    // A repair that left a fault would have been timed for less than its work.
                    sandbox.run("validate --dsh 0.2.1").exits(0);
                    self.take_back_repair();
                    check()
                },
            );
            peak = peak.max(mended.peak_mib);
            row.extend([String::new(), mended.with_ratio()]);
        }
        row.extend([number(peak), number(exported)]);
        row
    }

    fn megabytes(&self) -> u64 {
        self.logs
            .iter()
            .map(|log| log.metadata().unwrap().len())
            .sum::<u64>()
            / 1_000_000
    }

    fn export(&self) -> Command {
        let mut export = self.sandbox.command("session export");
        export.args((0..self.logs.len()).map(|index| format!("session-{index}")));
        export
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

    fn repair(&self) -> Command {
        self.take_back_repair();
        self.sandbox.command("repair --dsh 0.2.1 --yes")
    }

    fn take_back_repair(&self) {
        if self.sandbox.path("mend/kept").exists() {
            self.sandbox.run("undo --yes --quiet").exits(0);
        }
        _ = fs::remove_dir_all(self.sandbox.path("mend"));
        sync();
    }
}
