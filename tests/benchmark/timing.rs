//! Measures a command against a yardstick. The two take turns, so that both meet the same noise.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use mend_testkit::{RunToEnd, Sandbox, project, reference};

#[derive(Clone, Copy)]
pub struct Measured {
    pub millis: f64,
    pub yardstick: f64,
    pub peak_mib: f64,
}

pub fn millis(mut command: Command) -> f64 {
    let started = Instant::now();
    let ended = command.stdout(Stdio::null()).output().unwrap();
    assert!(
        matches!(ended.status.code(), Some(0 | 1)),
        "{command:?}: {ended:?}"
    );
    started.elapsed().as_secs_f64() * 1000.0
}

/// Through GNU time, since a child of this process would count our own memory as its peak.
fn peak_mib(sandbox: &Sandbox, command: &Command) -> f64 {
    let mut time = sandbox.program("time");
    let report = time
        .args(["-f", "%M"])
        .arg(command.get_program())
        .args(command.get_args())
        .stdout(Stdio::null())
        .run();
    let kib: f64 = report.err.lines().last().unwrap().parse().unwrap();
    kib / 1024.0
}

/// Medians of `runs`. The closures put the home back and give the command; that part is not timed.
pub fn measure(
    sandbox: &Sandbox,
    runs: usize,
    command: impl Fn() -> Command,
    yardstick: impl Fn() -> Command,
) -> Measured {
    let peak_mib = peak_mib(sandbox, &command());
    let (mut own, mut other): (Vec<_>, Vec<_>) = (0..runs)
        .map(|_| (millis(command()), millis(yardstick())))
        .unzip();
    own.sort_by(f64::total_cmp);
    other.sort_by(f64::total_cmp);
    Measured {
        millis: own[runs / 2],
        yardstick: other[runs / 2],
        peak_mib,
    }
}

pub fn floor(sandbox: &Sandbox) -> Command {
    let mut floor = Command::new(reference().join("floor"));
    floor.arg(&sandbox.sessions);
    floor
}

/// How long the registry of dsh 0.2.1 takes to start, without Node's own start-up, and its peak memory.
pub fn dsh(sandbox: &Sandbox) -> (f64, f64) {
    let mut node = Command::new(reference().join("node/bin/node"));
    node.arg(project().join("tests/reference/judge.mjs"))
        .arg(reference().join("0.2.1"));
    let judge = node
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let request = serde_json::json!({ "storages": sandbox.path("storages"), "sessions": sandbox.sessions, "brief": true });
    writeln!(judge.stdin.as_ref().unwrap(), "{request}").unwrap();
    let seen: serde_json::Value =
        serde_json::from_slice(&judge.wait_with_output().unwrap().stdout).unwrap();
    (
        seen["startMs"].as_f64().unwrap_or_else(|| panic!("{seen}")),
        seen["peakKib"].as_f64().unwrap() / 1024.0,
    )
}

pub fn sync() {
    assert!(Command::new("sync").status().unwrap().success());
}

/// The yardstick of a command that copies sessions. It replaces the last such copy.
pub fn synced_copy(sandbox: &Sandbox, folder: &Path) -> Command {
    _ = std::fs::remove_dir_all(sandbox.root.join("copy"));
    sync();
    let mut copy = sandbox.program("sh");
    copy.args(["-c", "cp -r \"$0\" copy && sync"]).arg(folder);
    copy
}

pub fn number(value: f64) -> String {
    if value < 10.0 {
        format!("{value:.1}")
    } else {
        format!("{value:.0}")
    }
}

impl Measured {
    pub fn with_ratio(&self) -> String {
        format!(
            "{} ({:.2})",
            number(self.millis),
            self.millis / self.yardstick
        )
    }
}

pub fn print_table(title: &str, rows: &[Vec<String>]) {
    println!(
        "\n{title}\n\n| {} |\n|---{}|",
        rows[0].join(" | "),
        "|--:".repeat(rows[0].len() - 1)
    );
    for row in &rows[1..] {
        println!("| {} |", row.join(" | "));
    }
}
