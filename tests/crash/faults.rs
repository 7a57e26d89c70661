//! Faults at the calls of every scenario, and what must hold afterwards.
//!
//! `CRASH_PERCENT` is the share of the cases that runs, and `CRASH_SEED` chooses them.

use std::collections::BTreeMap;
use std::os::unix::fs::MetadataExt;

use mend_testkit::harness::for_all;
use mend_testkit::{Ask, Files, Judge, Ran, Sandbox, Seen, count_from};

use crate::order;
use crate::scenario::{self, Scenario};
use crate::trace::{self, Call, Fault};

#[test]
fn no_fault_at_any_call_breaks_a_promise() {
    let (mut all_points, mut all_runs) = (0, 0);
    for scenario in scenario::all() {
        let ends = Ends::of(&scenario);
        let calls = ends.calls.iter().filter(|call| call.changes_disk());
        let all_cases: Vec<_> = calls.clone().flat_map(Case::all_at).collect();
        let possible = all_cases.len();
        let cases = sample(all_cases);
        for_all(
            &cases,
            |case| format!("{}: {case}", scenario.name),
            |case| check_case(&scenario, &ends, case),
        );
        let (points, runs) = (calls.count(), cases.len());
        println!(
            "{points:>4} points {runs:>5} of {possible:>5} runs  {}",
            scenario.name
        );
        all_points += points;
        all_runs += runs;
    }
    println!("{all_points} crash points, {all_runs} runs");
}

/// The same share of each kind of fault, and at least one of each.
fn sample(cases: Vec<Case>) -> Vec<Case> {
    let percent = count_from("CRASH_PERCENT", 20) as usize;
    let mut random = fastrand::Rng::with_seed(count_from("CRASH_SEED", 1));
    let mut by_kind: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for case in cases {
        by_kind
            .entry((case.fault, case.lets_dsh_write))
            .or_default()
            .push(case);
    }
    let mut chosen = Vec::new();
    for mut kind in by_kind.into_values() {
        random.shuffle(&mut kind);
        kind.truncate((kind.len() * percent).div_ceil(100).max(1));
        chosen.append(&mut kind);
    }
    chosen
}

struct Case<'a> {
    call: &'a Call,
    fault: Fault,
    /// Whether dsh writes before our next run.
    lets_dsh_write: bool,
}

impl<'a> Case<'a> {
    fn all_at(call: &'a Call) -> Vec<Self> {
        let case = |fault, lets_dsh_write| Self {
            call,
            fault,
            lets_dsh_write,
        };
        let mut cases = vec![case(Fault::Kill, false)];
        for code in ["ENOSPC", "EIO", "EACCES"] {
            cases.push(case(Fault::Error(code), false));
        }
        // What dsh sees changes only at a rename.
        if call.is_rename() {
            cases.extend([case(Fault::Kill, true), case(Fault::CtrlC, false)]);
        }
        cases
    }
}

impl std::fmt::Display for Case<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(
            formatter,
            "{:?} at {} (dsh writes: {})",
            self.fault, self.call.line, self.lets_dsh_write
        )
    }
}

/// A scenario's home before its command, and after an undisturbed run.
struct Ends {
    before: Seen,
    after: Seen,
    startup_files_after: Files,
    calls: Vec<Call>,
}

impl Ends {
    fn of(scenario: &Scenario) -> Self {
        let stage = scenario.stage();
        let before = Judge::look(&stage.sandbox);
        let (ran, calls) = trace::run(&stage.sandbox, &scenario.command, None);
        assert_eq!(ran.json()["changed"], true, "{}", ran.out);
        assert_eq!(order::check(&calls, &stage.sandbox), Ok(()));
        Self {
            before,
            after: Judge::look(&stage.sandbox),
            startup_files_after: startup_files(stage.sandbox.files()),
            calls,
        }
    }

    fn both_start(&self) -> bool {
        self.before.ok && self.after.ok
    }
}

fn check_case(scenario: &Scenario, ends: &Ends, case: &Case) {
    let stage = scenario.stage();
    let sandbox = &stage.sandbox;
    let files = sandbox.files();
    let (ran, calls) = trace::run(sandbox, &scenario.command, Some((case.call, case.fault)));
    let is_aimed_at = |made: &Call| made.name == case.call.name && made.number == case.call.number;
    let has_hit = calls.iter().any(|made| made.is_hit && is_aimed_at(made));
    assert!(has_hit, "the fault missed its call");

    sandbox.assert_bodies(&stage.bodies, "after the fault");
    if let Fault::Error(_) = case.fault {
        assert_error_is_true(scenario, sandbox, &ran, &files);
    }
    assert_backups_are_whole(sandbox);
    let is_reported = sandbox.run("validate").out.contains("change-interrupted");
    assert_eq!(is_reported, is_pending(sandbox));

    let between = if case.lets_dsh_write {
        let_dsh_write(sandbox, ends)
    } else {
        Judge::ask(sandbox, Ask::default())
    };
    if ends.both_start() {
        assert!(between.ok, "dsh no longer starts: {}", between.error);
    }

    settle(sandbox);
    let allowed = [&startup_files(files.clone()), &ends.startup_files_after];
    let is_whole = allowed.contains(&&startup_files(sandbox.files()));
    assert!(
        is_whole,
        "the configuration is neither as before nor as after"
    );
    if case.lets_dsh_write && between.ok {
        assert_work_of_dsh_is_kept(sandbox, ends, &between);
    } else {
        sandbox.assert_bodies(&stage.bodies, "after resuming");
        assert_all_or_nothing(scenario, sandbox, ends, &files);
        if let Some(owner) = scenario.owner_of_roots {
            assert_sessions_belong_to(sandbox, owner);
        }
    }
}

fn assert_backups_are_whole(sandbox: &Sandbox) {
    for entry in std::fs::read_dir(sandbox.path("mend/backups"))
        .into_iter()
        .flatten()
    {
        let saved = std::fs::read(entry.unwrap().path()).unwrap();
        assert_eq!(saved, std::fs::read(sandbox.registry()).unwrap());
    }
}

fn assert_sessions_belong_to(sandbox: &Sandbox, owner: u32) {
    for entry in walkdir::WalkDir::new(&sandbox.sessions) {
        let path = entry.unwrap().path().to_owned();
        assert_eq!(path.metadata().unwrap().uid(), owner, "{path:?}");
    }
}

/// The registry's judge does not read these.
fn startup_files(mut files: Files) -> Files {
    let names = ["/cordis.patch.yml", "/package.json", "/schedule.json"];
    files.retain(|path, _| names.iter().any(|name| path.ends_with(name)));
    files
}

fn is_pending(sandbox: &Sandbox) -> bool {
    sandbox.path("mend/pending").exists()
}

/// `io` says that nothing was changed, and `interrupted` that a change is still open.
fn assert_error_is_true(scenario: &Scenario, sandbox: &Sandbox, ran: &Ran, files: &Files) {
    let report = ran.json();
    let error = report["error"]["name"].as_str();
    assert!(
        matches!(error, None | Some("io" | "interrupted")),
        "{ran:?}"
    );
    if scenario.is_resumption {
        return;
    }
    if is_pending(sandbox) {
        assert_eq!(error, Some("interrupted"), "{ran:?}");
    }
    if error == Some("io") {
        sandbox.assert_files(files, "after an error that claims to have changed nothing");
    }
}

/// Any writing command settles the change. This one has nothing of its own to do.
fn settle(sandbox: &Sandbox) {
    let next = sandbox.run("workspace remove nothing --yes");
    assert!(!is_pending(sandbox), "{next:?}");
    // What is half written at the top of mend/ is replaced by the next change.
    let is_litter = |path: &String| {
        path.contains(".mend") && !path.starts_with("home/mend/.") && !path.contains("/scratch/")
    };
    let litter: Vec<_> = sandbox.all_files().into_keys().filter(is_litter).collect();
    assert_eq!(litter, [""; 0]);
}

/// What the user has: the sidebar, the archive and every event. `None` while dsh does not start.
fn view(seen: &Seen) -> Option<String> {
    // In place of a count there may be an error, which names the sandbox's own folder.
    let events = Vec::from_iter(seen.events.iter().map(|(id, count)| (id, count.as_u64())));
    let parts = (seen.sidebar(), &seen.archived_session_ids, events);
    seen.ok.then(|| format!("{parts:?}"))
}

/// The change is complete, or it is rolled back and can be made again.
fn assert_all_or_nothing(scenario: &Scenario, sandbox: &Sandbox, ends: &Ends, files: &Files) {
    let settled = view(&Judge::look(sandbox));
    if settled == view(&ends.after) {
        return;
    }
    let is_rolled_back = !scenario.is_resumption && settled == view(&ends.before);
    assert!(is_rolled_back, "neither before nor after: {settled:?}");
    sandbox.assert_files(files, "after the rollback");
    sandbox.run(&format!("{} --yes", scenario.command)).exits(0);
    assert_eq!(view(&Judge::look(sandbox)), view(&ends.after));
}

/// dsh prunes every record, adds a workspace, and adds a turn to every session that it can open.
fn let_dsh_write(sandbox: &Sandbox, ends: &Ends) -> Seen {
    let folder = sandbox.path("@meanwhile");
    std::fs::create_dir_all(&folder).unwrap();
    let mut readable = Judge::look(sandbox).events;
    readable.retain(|id, count| count.is_u64() && ends.after.events.contains_key(id));
    let ask = Ask {
        for_real: true,
        touch: true,
        load: true,
        append: readable.into_keys().collect(),
        create: Some(folder),
        ..Ask::default()
    };
    Judge::ask(sandbox, ask)
}

fn assert_work_of_dsh_is_kept(sandbox: &Sandbox, ends: &Ends, between: &Seen) {
    let mut seen = Judge::look(sandbox);
    // Rolling a repair back gives the broken home back.
    if !ends.both_start() && !seen.ok {
        sandbox.run("repair --yes").exits(0);
        seen = Judge::look(sandbox);
    }
    assert!(seen.ok, "{}", seen.error);
    for (id, count) in &between.events {
        if ends.after.events.contains_key(id) {
            let is_kept = seen.events[id].as_u64() >= count.as_u64();
            assert!(is_kept, "{id} lost the turn that dsh added: {seen:?}");
        }
    }
    let (theirs, ours): (Vec<_>, Vec<_>) = sorted_sidebar(&seen)
        .into_iter()
        .partition(|line| line.starts_with("meanwhile"));
    assert_eq!(theirs.len(), 1, "the workspace that dsh added is gone");
    let allowed = [sorted_sidebar(&ends.before), sorted_sidebar(&ends.after)];
    assert!(
        allowed.contains(&ours),
        "a member is lost: {ours:?} {allowed:?}"
    );
}

fn sorted_sidebar(seen: &Seen) -> Vec<String> {
    let mut lines = seen.sidebar();
    lines.sort();
    lines
}
