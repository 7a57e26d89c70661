//! Random commands with wrong but plausible arguments, while folders move and dsh runs in between.
//! Whatever they do, dsh hides no session and no turn that the plan did not name.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use fastrand::Rng;
use mend_testkit::harness::for_all;
use mend_testkit::{Ask, Fixture, Judge, RELEASES, Sandbox, Seen, count_from};
use serde_json::Value;

const HOME: &str = "folder @code/api @code/web @code/api/docs @notes @code/work @moved
workspace api path=@code/api title=Backend
workspace web path=@code/web
workspace docs path=@code/api/docs
workspace notes title=Notes
session s1 in=api title=First
session s2 in=api
session s3 in=web title=Third
session s4 in=web
session s5 in=docs
session s6 in=notes
session s7 cwd=@code/web
session sub cwd=@code/api header.origin=subagent
archive s2";

const PROJECTS: [&str; 8] = [
    "@code/api",
    "@code/web",
    "@code/api/docs",
    "@notes",
    "@code/work/api",
    "@code/work/web",
    "@moved/api",
    "@moved/web",
];
const PARENTS: [&str; 4] = ["@", "@code", "@code/work", "@moved"];

/// The steps and remarks that tell the user of something taken away.
const TAKING_AWAY: [&str; 8] = [
    "archive-sessions",
    "detach-sessions",
    "drop-record",
    "prune-session",
    "remove-workspace",
    "set-aside",
    "older-generation-shows",
    "taken-back",
];

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

fn command(rng: &mut Rng) -> String {
    let session = format!("s{}", rng.u8(1..=7));
    let [project, other_project] = [pick(rng, &PROJECTS), pick(rng, &PROJECTS)];
    let [parent, other_parent] = [pick(rng, &PARENTS), pick(rng, &PARENTS)];
    match rng.u8(..20) {
        0..3 => format!("relocate {parent} {other_parent}"),
        3 => format!("relocate {project} {other_project}"),
        4 => format!("relocate {project} {parent}"),
        5 => format!("relocate {parent} {project}"),
        6 => "merge backup".into(),
        7 => pick(
            rng,
            &[
                "merge backup/storages/workspace.json",
                "merge backup --fresh",
            ],
        )
        .into(),
        8 => format!("merge backup --map {{{parent}}}={{{other_parent}}}"),
        9 | 10 => pick(rng, &["undo", "undo --force"]).into(),
        11 => format!("undo {} --force", rng.u8(1..5)),
        12 => pick(rng, &["prune", "prune --unresolved --archived"]).into(),
        13 => pick(rng, &["adopt", "adopt --create"]).into(),
        14 => format!(
            "session {} {session}",
            pick(rng, &["detach", "archive", "unarchive", "move", "restore"])
        ),
        15 => format!("session attach {project} {session}"),
        16 => format!(
            "workspace {} {project}",
            pick(rng, &["add", "remove", "move"])
        ),
        17 => format!("workspace rename {project} Renamed"),
        18 => "session restore --all".into(),
        _ => pick(rng, &["repair", "seed", "recover", "migrate"]).into(),
    }
}

/// Moves one project, so that a tree ends half moved. A move that cannot be made is no event.
fn move_a_project(sandbox: &Sandbox, rng: &mut Rng) -> String {
    let from = sandbox.path(pick(rng, &PROJECTS));
    let to = sandbox
        .path(pick(rng, &PARENTS))
        .join(from.file_name().unwrap());
    let outcome = fs::rename(&from, &to);
    format!("moved {from:?} to {to:?}: {outcome:?}")
}

/// dsh writes every record, which drops the members that it filters, and one conversation goes on.
fn run_dsh(sandbox: &Sandbox, rng: &mut Rng) -> String {
    let append = vec![format!("s{}", rng.u8(1..=7))];
    let told = format!("dsh ran, and added a turn to {append:?}");
    Judge::ask(
        sandbox,
        Ask {
            for_real: true,
            touch: true,
            load: true,
            append,
            ..Ask::default()
        },
    );
    told
}

/// Someone renames a session's folder to get it out of the way, and `repair` follows.
fn hide_by_hand(sandbox: &Sandbox, rng: &mut Rng) -> String {
    let id = format!("s{}", rng.u8(1..=7));
    for project in fs::read_dir(&sandbox.sessions).unwrap() {
        let folder = project.unwrap().path().join(&id);
        _ = fs::rename(&folder, folder.with_extension("bak"));
    }
    sandbox.run("repair --yes").exits(0);
    format!("{id} was renamed, and set aside by repair")
}

fn back_up(sandbox: &Sandbox) -> String {
    let backup = sandbox.root.join("backup");
    _ = fs::remove_dir_all(&backup);
    assert!(
        Command::new("cp")
            .arg("-a")
            .args([&sandbox.home, &backup])
            .status()
            .unwrap()
            .success()
    );
    "a backup was made".into()
}

fn shown(seen: &Seen) -> BTreeSet<&str> {
    let members = seen
        .workspaces
        .iter()
        .flat_map(|workspace| &workspace.session_ids);
    members
        .filter(|id| *id != "sub" && !seen.archived_session_ids.contains(id))
        .map(String::as_str)
        .collect()
}

fn named_as_taken_away(report: &Value) -> BTreeSet<&str> {
    let mut named = BTreeSet::new();
    for (list, key) in [("steps", "action"), ("remarks", "name")] {
        for item in report[list].as_array().unwrap() {
            if TAKING_AWAY.contains(&item[key].as_str().unwrap()) {
                named.extend(
                    item["sessions"]
                        .as_array()
                        .unwrap()
                        .iter()
                        .filter_map(Value::as_str),
                );
            }
        }
    }
    named
}

fn check_command(sandbox: &Sandbox, line: &str, story: &[String]) {
    let (before, files) = (Judge::look(sandbox), sandbox.files());
    let report = sandbox.run(&format!("{line} --yes --json")).json();
    if report["changed"] != true {
        return sandbox.assert_files(&files, line);
    }
    let mut after = Judge::look(sandbox);
    if !after.ok {
        assert!(
            line.starts_with("undo") && report["starts"] == false,
            "{story:#?}\n{}",
            after.error
        );
        sandbox.run("repair --yes").exits(0);
        after = Judge::look(sandbox);
    } else {
        let counts = [&before, &after].map(|seen| Value::from(shown(seen).len()));
        assert_eq!(
            [&report["shownBefore"], &report["shownAfter"]],
            counts.each_ref(),
            "{story:#?}\n{report:#}"
        );
    }

    let (named, still_shown) = (named_as_taken_away(&report), shown(&after));
    for id in shown(&before) {
        assert!(
            still_shown.contains(id) || named.contains(id),
            "{id} is hidden: {story:#?}\n{report:#}"
        );
    }
    // A newer format may count the same turns as more events, but never as fewer.
    for (id, events) in &before.events {
        let is_whole = after.events.get(id).and_then(Value::as_u64) >= events.as_u64();
        assert!(
            is_whole || named.contains(id.as_str()),
            "{id} lost turns: {story:#?}\n{report:#}"
        );
    }
}

#[test]
fn no_mistake_hides_a_session_that_the_plan_did_not_name() {
    let first = count_from("FIRST_SEED", 0);
    let seeds = Vec::from_iter(first..first + count_from("RANDOM_HOMES", 200) / 4);
    for_all(
        &seeds,
        |seed| format!("seed {seed}"),
        |seed| {
            let rng = &mut Rng::with_seed(*seed);
            let sandbox = Sandbox::for_release(
                &Fixture::new("mistakes", HOME),
                RELEASES[*seed as usize % RELEASES.len()],
            );
            let mut story = vec![back_up(&sandbox)];
            let mut line = command(rng);
            for _ in 0..30 {
                match rng.u8(..16) {
                    0..3 => story.push(move_a_project(&sandbox, rng)),
                    3..5 => story.push(run_dsh(&sandbox, rng)),
                    5 => story.push(hide_by_hand(&sandbox, rng)),
                    6 => story.push(back_up(&sandbox)),
                    choice => {
                        let is_repeated = choice == 7;
                        if !is_repeated {
                            line = command(rng);
                        }
                        story.push(line.clone());
                        check_command(&sandbox, &line, &story);
                    }
                }
            }
        },
    );
}
