//! When nothing may be written: no consent, a running dsh, another run.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use mend_testkit::{Ran, Sandbox};

/// A process that is called dsh, and waits.
pub struct Impostor(pub Child);

impl Impostor {
    pub fn start(sandbox: &Sandbox, prepare: impl FnOnce(&mut Command)) -> Self {
        let mut command = cfg_select! {
            unix => {{
                let mut command = sandbox.program("sh");
                std::os::unix::process::CommandExt::arg0(&mut command, "dsh");
                command
            }}
            _ => {{
                let program = sandbox.root.join("dsh.exe");
                // One that is running cannot be written over.
                if !program.exists() {
                    fs::copy(std::env::var_os("ComSpec").unwrap(), &program).unwrap();
                }
                sandbox.program(program)
            }}
        };
        prepare(command.stdin(Stdio::piped()).stdout(Stdio::piped()));
        let mut shell = command.spawn().unwrap();
        writeln!(shell.stdin.as_ref().unwrap(), "echo up").unwrap();
        let mut lines = BufReader::new(shell.stdout.as_mut().unwrap()).split(b'\n');
        let is_up = lines.any(|line| line.unwrap().trim_ascii_end().ends_with(b"up"));
        assert!(is_up, "the shell did not start");
        Self(shell)
    }
}

impl Drop for Impostor {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[track_caller]
pub fn assert_refused(sandbox: &Sandbox, line: &str, name: &str) {
    let before = sandbox.files();
    let report = sandbox.run(&format!("{line} --json")).exits(3).json();
    assert_eq!(
        (&report["error"]["name"], &report["changed"]),
        (&name.into(), &false.into())
    );
    sandbox.assert_files(&before, line);
}

#[test]
fn without_a_terminal_a_plan_needs_yes() {
    let sandbox = Sandbox::named("demo");
    assert_refused(&sandbox, "repair", "not-confirmed");
    sandbox.run("repair").says("Plan for").says("--yes");
    assert!(!sandbox.path("mend").exists());
}

#[test]
fn a_dsh_on_this_home_blocks_and_one_on_another_does_not() {
    let (sandbox, elsewhere) = (Sandbox::named("demo"), Sandbox::named("demo"));
    let dsh = Impostor::start(&sandbox, |_| {});
    assert_refused(&sandbox, "repair --yes", "dsh-running");
    sandbox
        .run("repair --yes")
        .says(&format!("process {}", dsh.0.id()));
    sandbox.run("repair --dry-run").exits(0);
    elsewhere.run("repair --yes").exits(0);
    sandbox.run("repair --yes --force").exits(0);
}

#[test]
fn a_relative_dsh_home_counts_from_that_process() {
    let sandbox = Sandbox::named("demo");
    let _dsh = Impostor::start(&sandbox, |dsh| {
        dsh.current_dir(sandbox.path("@api"))
            .env("DSH_HOME", "../../home");
    });
    assert_refused(&sandbox, "repair --yes", "dsh-running");
}

#[test]
#[cfg(unix)]
fn a_held_session_lock_blocks() {
    let sandbox = Sandbox::described("workspace api\nsession s1 in=api lock\norder api");
    let lock = fs::File::open(sandbox.path("sessions/{key@api}/s1/session.lock")).unwrap();
    fs4::FileExt::try_lock(&lock).unwrap();
    assert_refused(&sandbox, "repair --yes", "dsh-running");
    fs4::FileExt::unlock(&lock).unwrap();
    sandbox.run("repair --yes").exits(0);
}

#[test]
fn a_second_run_waits_for_nobody() {
    let sandbox = Sandbox::of(&mend_testkit::Fixture::named("demo").with("file mend/lock"));
    let lock = fs::File::open(sandbox.path("mend/lock")).unwrap();
    fs4::FileExt::try_lock(&lock).unwrap();
    assert_eq!(
        sandbox.run("repair --yes --json").exits(3).json()["error"]["name"],
        "busy"
    );
}

#[test]
fn runs_at_once_never_lose_each_others_changes() {
    let sandbox = Sandbox::described("workspace api\nfolder @0 @1 @2 @3 @4 @5 @6 @7");
    let start = |number| {
        sandbox
            .command(&format!("workspace add @{number} --yes"))
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    };
    let runs: Vec<_> = (0..8).map(start).collect();
    let ends: Vec<_> = runs
        .into_iter()
        .map(|run| Ran::from(run.wait_with_output().unwrap()))
        .collect();
    assert!(
        ends.iter().all(|ran| matches!(ran.status, 0 | 3)),
        "{ends:#?}"
    );
    let done = ends.iter().filter(|ran| ran.status == 0).count();
    assert!(done > 0);
    assert_eq!(
        sandbox.run("validate --strict --json").exits(0).json()["workspaceCount"],
        1 + done
    );
    assert_eq!(sandbox.run("history --json").list("entries").len(), done);
}

#[test]
fn ignore_pid_skips_that_process_alone() {
    let sandbox = Sandbox::named("demo");
    let launcher = Impostor::start(&sandbox, |_| {});
    let dsh = Impostor::start(&sandbox, |_| {});
    let repair = format!("repair --yes --ignore-pid {}", launcher.0.id());
    let advice = format!("--ignore-pid {}", dsh.0.id());
    sandbox.run(&repair).exits(3).says(&advice);
    sandbox.run(&format!("{repair} {advice}")).exits(0);
}

#[test]
#[cfg(unix)]
fn a_dsh_that_calls_us_blocks_like_any_other() {
    let sandbox = Sandbox::named("demo");
    let run_by_dsh = |flags: &str| {
        let mut dsh = sandbox.program("sh");
        std::os::unix::process::CommandExt::arg0(&mut dsh, "dsh");
        // With a command after ours, the shell stays as our parent.
        dsh.args(["-c", &format!("\"$0\" repair --yes {flags}; exit $?")]);
        mend_testkit::RunToEnd::run(dsh.arg(mend_testkit::binary("dsh-mend")))
    };
    run_by_dsh("").exits(3).says("dsh is running");
    run_by_dsh("--ignore-pid $$").exits(0);
}

#[test]
fn undo_names_a_running_dsh_before_it_advises_force() {
    let sandbox = Sandbox::described("workspace api");
    sandbox.run("workspace rename api ours --yes").exits(0);
    let registry = fs::read_to_string(sandbox.registry()).unwrap();
    fs::write(sandbox.registry(), registry.replace("ours", "theirs")).unwrap();
    let dsh = Impostor::start(&sandbox, |_| {});
    for line in ["undo --yes", "undo --dry-run"] {
        let ran = sandbox.run(line).exits(3);
        let ran = ran.says(&format!("process {}", dsh.0.id())).says("tray");
        assert!(!ran.err.contains("--force"), "{ran:?}");
    }
    drop(dsh);
    sandbox.run("undo --yes").exits(3).says("--force");
}
