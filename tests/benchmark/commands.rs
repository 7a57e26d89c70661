//! Times each command on a home that gives it work to do, against the floor.

use std::fs;
use std::path::Path;
use std::process::Command;

use mend_testkit::Sandbox;
use serde_json::{Value, json};

use crate::home::{Home, write_log};
use crate::timing::{Measured, floor, measure, sync};

pub fn command(sandbox: &Sandbox, line: &str) -> Command {
    let mut command = sandbox.command(line);
    // The floor reads headers only. Whole conversations have a yardstick of their own.
    if matches!(line, "validate" | "repair") {
        command.arg("--quick");
    }
    command.arg("--yes");
    command
}

/// `prepare` runs before each run of the command, and is not timed.
pub fn time(home: &Home, runs: usize, line: &str, prepare: impl Fn()) -> Measured {
    let sandbox = &home.sandbox;
    let prepared = || {
        prepare();
        command(sandbox, line)
    };
    measure(sandbox, runs, prepared, || floor(sandbox))
}

fn usual_runs(home: &Home) -> usize {
    if home.logs.len() > 10_000 { 3 } else { 15 }
}

/// Edits the members of a tenth of the workspaces, and of at least one.
fn with_members(sound: &Value, edit: fn(&mut Vec<Value>, usize)) -> Value {
    let mut registry = sound.clone();
    let table = registry["tables"]["workspaces"].as_object_mut().unwrap();
    for (number, record) in table.values_mut().enumerate().step_by(10) {
        edit(record["sessionIds"].as_array_mut().unwrap(), number);
    }
    registry
}

/// The check, and the commands that mend nothing but the registry.
pub fn on_registry(home: &Home) -> Vec<(&'static str, Measured)> {
    let sound = home.sandbox.registry_json();
    let with_stale_ids = with_members(&sound, |ids, number| {
        ids.push(format!("gone-{number}").into())
    });
    let with_ungrouped = with_members(&sound, |ids, _| ids.truncate(ids.len() / 2));
    let mut version_1 = sound.clone();
    version_1["unit"]["version"] = json!(1);
    version_1["global"] = Value::Null;
    let mut pending = sound.clone();
    pending["global"]["pendingMutation"] = json!({ "operation": "create", "workspaceId": "x" });

    let cases = [
        ("`validate --quick`", "validate", Some(&sound)),
        ("`repair --quick`, sound home", "repair", Some(&sound)),
        ("`seed`", "seed", None),
        ("`prune`", "prune", Some(&with_stale_ids)),
        ("`adopt`", "adopt", Some(&with_ungrouped)),
        ("`migrate`", "migrate", Some(&version_1)),
        ("`recover`", "recover", Some(&pending)),
    ];
    let mut results = Vec::new();
    for (name, line, registry) in cases {
        let text = registry.map(|registry| format!("{registry:#}\n"));
        let measured = time(home, usual_runs(home), line, || home.reset(text.as_deref()));
        results.push((name, measured));
    }
    results
}

/// The commands for a home that is sound.
pub fn everyday(home: &Home, sound: &str) -> Vec<(&'static str, Measured)> {
    let registry: Value = serde_json::from_str(sound).unwrap();
    let first = registry["global"]["workspaceIds"][0].as_str().unwrap();
    let member = &registry["tables"]["workspaces"][first]["sessionIds"][0];
    let archive = format!("session archive {member}");
    let runs = usual_runs(home);

    let mut results = Vec::new();
    for (name, line) in [
        ("`validate --quick --redact`", "validate --quick --redact"),
        ("`list`", "list"),
        ("`list --redact`", "list --redact"),
        ("`list --sort size`", "list --sort size"),
        ("`workspace add`", "workspace add @"),
        ("`session archive`", &archive),
        ("`backup`", "backup"),
    ] {
        results.push((name, time(home, runs, line, || home.reset(Some(sound)))));
    }
    let seed_anew = || {
        home.reset(Some(sound));
        home.sandbox.run("backup --quiet").exits(0);
        fs::remove_file(home.sandbox.registry()).unwrap();
        home.sandbox.run("seed --yes --quiet").exits(0);
        sync();
    };
    results.push(("`restore`", time(home, runs, "restore", seed_anew)));
    home.reset(Some(sound));
    results
}

/// The commands that move sessions, and those that read the history.
pub fn on_tree(home: &Home) -> Vec<(&'static str, Measured)> {
    let sandbox = &home.sandbox;
    let mut rng = fastrand::Rng::with_seed(0);
    let (old, new) = (sandbox.path("@old"), sandbox.path("@new"));
    let mut write = |sessions: &Path, project: &Path| {
        fs::create_dir_all(project).unwrap();
        Vec::from_iter((0..20).map(|_| write_log(sessions, &mut rng, project.to_str(), b"")))
    };
    let logs = write(&sandbox.sessions, &old);
    write(&sandbox.root.join("other/sessions"), &new);
    let session = logs[0].parent().unwrap().file_name().unwrap().display();
    let move_one = format!(
        "session move {session} --to '{}'",
        home.projects[0].display()
    );
    let set_aside = format!("session set-aside {session}");
    sandbox.run("adopt --create --yes --quiet").exits(0);
    home.forget_history();

    let runs = usual_runs(home);
    let mut results = Vec::new();
    for (name, line) in [
        ("`session move`", move_one.as_str()),
        ("`session set-aside`", &set_aside),
        ("`relocate`, 20 sessions", "relocate @old @new"),
        ("`merge`, 20 sessions", "merge other"),
    ] {
        results.push((name, time(home, runs, line, || home.undo())));
    }
    results.push(("`undo`", time(home, runs, "undo", sync)));
    results.push(("`history`", time(home, runs, "history", || {})));
    results
}
