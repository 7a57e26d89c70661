//! The guard before real Node processes that stand in for dsh, started in each way that dsh can be.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use mend_testkit::{Sandbox, reference};

/// Says that it is up, and waits until it is killed.
const IDLE: &str = "console.log('up'); setInterval(() => {}, 1000)\n";
const RENAME: &str = "workspace rename api other --yes";

fn node() -> PathBuf {
    reference().join("node/bin/node")
}

/// A home, with an installed dsh, a checkout of dsh and another package beside it.
fn machine() -> Sandbox {
    let sandbox = Sandbox::described("workspace api\nsession s1 in=api");
    for (package, name, script) in [
        ("installed", "@deepseek-ai/dsh", "lib/bin.js"),
        ("apps/cli", "@deepseek-ai/dsh", "src/bin.ts"),
        ("site", "site", "lib/bin.js"),
    ] {
        let manifest = format!(r#"{{"name":"{name}"}}"#);
        put(&sandbox, &format!("{package}/package.json"), &manifest);
        put(&sandbox, &format!("{package}/{script}"), IDLE);
    }
    put(&sandbox, "pre.mjs", "");
    std::os::unix::fs::symlink("installed/lib/bin.js", sandbox.root.join("harness")).unwrap();
    sandbox
}

fn put(sandbox: &Sandbox, path: &str, content: &str) {
    let file = sandbox.root.join(path);
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(file, content).unwrap();
}

struct Running(Child);

impl Running {
    fn start(command: &mut Command) -> Self {
        let mut running = Self(command.stdout(Stdio::piped()).spawn().unwrap());
        let mut lines = BufReader::new(running.0.stdout.as_mut().unwrap()).lines();
        assert!(lines.next().is_some(), "{command:?} did not start");
        running
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[track_caller]
fn assert_blocks(sandbox: &Sandbox, command: &mut Command) {
    let dsh = Running::start(command);
    let named = format!("dsh is running on this home: process {}", dsh.0.id());
    sandbox.run(RENAME).exits(3).says(&named);
}

#[test]
fn dsh_is_found_however_it_is_started() {
    let sandbox = machine();
    let node = || sandbox.program(node());
    let from_source = ["--import", "./pre.mjs", "apps/cli/src/bin.ts", "web"];
    assert_blocks(&sandbox, node().args(from_source));
    let after_options = ["--disable-warning", "X", "--no-warnings", "harness"];
    assert_blocks(&sandbox, node().args(after_options));
    let package = sandbox.root.join("installed");
    assert_blocks(&sandbox, node().current_dir(package).arg("lib/bin.js"));
    assert_blocks(&sandbox, node().arg0("/opt/Deck/deck").arg("harness"));
}

#[test]
fn a_copy_of_node_under_another_name_is_found() {
    let sandbox = machine();
    let copy = sandbox.root.join("deck");
    // Copied by another process, so that no child of ours inherits the file while it is open for writing.
    assert!(
        Command::new("cp")
            .arg(node())
            .arg(&copy)
            .status()
            .unwrap()
            .success()
    );
    let mut deck = sandbox.program(copy);
    deck.env("LD_LIBRARY_PATH", reference().join("node/lib"));
    assert_blocks(&sandbox, deck.arg("installed/lib/bin.js"));
}

#[test]
fn a_dsh_on_another_home_blocks_if_it_shares_a_root() {
    let sandbox = machine();
    let row = |id: &str, root: &str| {
        let root = sandbox.path(root);
        format!("- id: {id}\n  config:\n    root: {}\n", root.display())
    };
    let storages = row("storage-json", "storages");
    let sessions = row("session-persistence-jsonl", "sessions");
    put(&sandbox, "a/cordis.patch.yml", &storages);
    put(&sandbox, "b/profiles/web/cordis.patch.yml", &sessions);
    put(&sandbox, "b/profiles/apart/cordis.patch.yml", "[]");
    let dsh_on = |home: &str| {
        let mut dsh = sandbox.program(node());
        dsh.env("DSH_HOME", sandbox.root.join(home)).arg("harness");
        dsh
    };
    assert_blocks(&sandbox, &mut dsh_on("a"));
    assert_blocks(&sandbox, dsh_on("b").arg("web"));
    assert_blocks(
        &sandbox,
        dsh_on("c").args(["--patch", "a/cordis.patch.yml"]),
    );
    let _apart = Running::start(dsh_on("b").args(["--profile", "apart"]));
    sandbox.run(RENAME).exits(0);
}

#[test]
fn what_only_mentions_dsh_does_not_block() {
    let sandbox = machine();
    let npm = format!("process.title = 'npm view @deepseek-ai/dsh'; {IDLE}");
    let _others = [
        Running::start(sandbox.program(node()).args(["-e", &npm])),
        Running::start(sandbox.program(node()).args(["site/lib/bin.js", "harness"])),
        Running::start(sandbox.program("tail").args(["-f", "installed/lib/bin.js"])),
    ];
    sandbox.run(RENAME).exits(0);
}
