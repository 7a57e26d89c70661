//! Times each command on a home that gives it work to do, against the floor.

use std::fs;
use std::process::Command;

use mend_testkit::{Sandbox, binary};
use serde_json::{Value, json};

use crate::home::{Home, write_log};
use crate::timing::{Measured, floor, measure, sync};

/// The tool's own binary where it has one.
pub fn command(sandbox: &Sandbox, line: &str) -> Command {
    let mut command = sandbox.command(line);
    if dsh_mend::TOOLS.contains(&line) {
        command = sandbox.program(binary(&format!("dsh-mend-{line}")));
    }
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
    if home.logs.len() > 10_000 { 5 } else { 15 }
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

/// The commands that change nothing but the registry.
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
    let first = sound["global"]["workspaceIds"][0].as_str().unwrap();
    let member = &sound["tables"]["workspaces"][first]["sessionIds"][0];
    let archive = format!("session archive {member}");

    let cases = [
        ("validate", "validate", Some(&sound)),
        ("repair, sound home", "repair", Some(&sound)),
        ("seed", "seed", None),
        ("prune", "prune", Some(&with_stale_ids)),
        ("adopt", "adopt", Some(&with_ungrouped)),
        ("migrate", "migrate", Some(&version_1)),
        ("recover", "recover", Some(&pending)),
        ("list", "list", Some(&sound)),
        ("workspace add", "workspace add @", Some(&sound)),
        ("session archive", &archive, Some(&sound)),
    ];
    let mut results = Vec::new();
    for (name, line, registry) in cases {
        let text = registry.map(|registry| format!("{registry:#}\n"));
        let measured = time(home, usual_runs(home), line, || home.reset(text.as_deref()));
        results.push((name, measured));
    }
    results
}

/// The commands that move twenty sessions, and those that read the history.
pub fn on_tree(home: &Home) -> Vec<(&'static str, Measured)> {
    let sandbox = &home.sandbox;
    let mut rng = fastrand::Rng::with_seed(0);
    let other_sessions = sandbox.root.join("other/sessions");
    for (sessions, project) in [(&sandbox.sessions, "@old"), (&other_sessions, "@new")] {
        let project = sandbox.path(project);
        fs::create_dir_all(&project).unwrap();
        for _ in 0..20 {
            write_log(sessions, &mut rng, project.to_str(), b"");
        }
    }
    sandbox.run("adopt --create --yes --quiet").exits(0);
    home.forget_history();

    let runs = usual_runs(home);
    let relocate = time(home, runs, "relocate @old @new", || home.undo());
    let merge = time(home, runs, "merge other", || home.undo());
    vec![
        ("relocate 20 sessions", relocate),
        ("merge 20 sessions", merge),
        ("undo", time(home, runs, "undo", sync)),
        ("history", time(home, runs, "history", || {})),
    ]
}
