//! Commands and their undoing, with all that must hold on the way.

use serde_json::Value;

use super::Observer;
use crate::{Sandbox, Seen};

/// Runs `commands`, lets `check` see the result and the last exit status, and undoes them. On the
/// way: looking changes no byte, no event is lost, a second run writes nothing, and undo is exact.
pub fn round_trip(
    sandbox: &Sandbox,
    commands: &[String],
    observe: Observer,
    check: impl FnOnce(&Seen, i32),
) {
    let everything = sandbox.all_files();
    let files = sandbox.files();
    let bodies = sandbox.bodies();
    let before = observe(sandbox);
    for look in ["validate".into(), format!("{} --dry-run", commands[0])] {
        assert_ne!(sandbox.run(&look).status, 101);
        assert!(sandbox.all_files() == everything, "{look} wrote something");
    }

    let (status, history_ids) = run_all(sandbox, commands, observe);
    if history_ids.is_empty() {
        let is_unchanged = sandbox.all_files() == everything;
        assert!(is_unchanged, "files changed without a history entry");
    }
    let after = observe(sandbox);
    sandbox.assert_bodies(&bodies, "after the commands");
    assert_no_event_is_lost(sandbox, &before, &after);
    check(&after, status);

    assert_writes_nothing_more(sandbox, commands.last().unwrap());
    undo_all(sandbox, &history_ids, before.ok);
    sandbox.assert_files(&files, "after undo");
    if !files.keys().any(|path| path.contains("/.mend/")) {
        let stage = sandbox.sessions.join(".mend");
        assert!(!stage.exists(), "the stage is still there");
    }
}

/// The last exit status, and the history entries that were made.
fn run_all(sandbox: &Sandbox, commands: &[String], observe: Observer) -> (i32, Vec<u64>) {
    let mut status = 0;
    let mut history_ids = Vec::new();
    for command in commands {
        let ran = sandbox.run(&format!("{command} --yes --json"));
        let report = ran.json();
        history_ids.extend(report["historyId"].as_u64());
        status = ran.status;
        if status == 0 && report["changed"] != false {
            let Seen { ok, error, .. } = observe(sandbox);
            assert!(
                ok,
                "dsh does not start after {command}: {error}\n{report:#}"
            );
        }
    }
    (status, history_ids)
}

fn assert_no_event_is_lost(sandbox: &Sandbox, before: &Seen, after: &Seen) {
    for (id, count) in &before.events {
        let count_after = after.events.get(id).and_then(Value::as_u64);
        if count_after < count.as_u64() {
            let was_set_aside = is_set_aside(sandbox, id);
            assert!(was_set_aside, "{id} had {count} events: {after:#?}");
        }
    }
}

fn is_set_aside(sandbox: &Sandbox, id: &str) -> bool {
    let report = sandbox.run("session restore --json").json();
    let copies = report["setAside"].as_array().unwrap();
    copies.iter().any(|copy| copy["id"] == id)
}

fn assert_writes_nothing_more(sandbox: &Sandbox, command: &str) {
    let before = sandbox.all_files();
    let again = sandbox.run(&format!("{command} --yes")).out;
    let is_unchanged = sandbox.all_files() == before;
    assert!(is_unchanged, "a second {command} wrote something:\n{again}");
}

fn undo_all(sandbox: &Sandbox, history_ids: &[u64], started_before: bool) {
    let mut last_report = None;
    for id in history_ids.iter().rev() {
        let ran = sandbox.run(&format!("undo {id} --yes --json"));
        last_report = Some(ran.exits(0).json());
    }
    if let Some(report) = last_report {
        let starts = report["starts"] != false;
        assert_eq!(starts, started_before, "the verdict after undo: {report:#}");
    }
}
