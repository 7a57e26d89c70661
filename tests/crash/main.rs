//! Kills dsh-mend at every system call that changes the disk, fails each in three ways, and holds
//! what is left to the promises in `docs/safety.md`. Needs root, strace and the dsh releases.

mod order;
mod scenario;
mod trace;

use mend_testkit::harness::for_all;
use mend_testkit::{Ask, Judge, Sandbox, Seen};
use scenario::{Scenario, Stage};
use trace::{Call, Fault};

/// What the user has: the sidebar, the archive and every event. `None` while dsh does not start.
fn view(seen: &Seen) -> Option<String> {
    seen.ok.then(|| {
        format!(
            "{:?} {:?} {:?}",
            seen.sidebar(),
            seen.archived_session_ids,
            seen.events
        )
    })
}

/// A scenario's home before its command, and after an undisturbed run.
struct Ends {
    before: Seen,
    after: Seen,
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
            calls,
        }
    }
}

fn check_point(scenario: &Scenario, ends: &Ends, call: &Call, fault: Fault, lets_dsh_write: bool) {
    let Stage {
        sandbox, bodies, ..
    } = &scenario.stage();
    let files = sandbox.files();
    let (ran, calls) = trace::run(sandbox, &scenario.command, Some((call, fault)));
    assert!(
        calls
            .iter()
            .any(|made| made.is_hit && made.name == call.name && made.number == call.number),
        "the fault missed its call"
    );
    sandbox.assert_bodies(bodies, "after the fault");
    let is_pending = sandbox.path("mend/pending").exists();
    if let Fault::Error(_) = fault {
        let error = &ran.json()["error"]["name"];
        assert!(
            matches!(error.as_str(), None | Some("io" | "interrupted")),
            "{}",
            ran.out
        );
        assert!(
            !is_pending || error == "interrupted" || scenario.is_resumption,
            "{}",
            ran.out
        );
        if error == "io" && !scenario.is_resumption {
            sandbox.assert_files(&files, "after an error that claims to have changed nothing");
        }
    }
    assert_eq!(
        sandbox.run("validate").out.contains("change-interrupted"),
        is_pending
    );

    let between = if lets_dsh_write {
        let_dsh_write(sandbox, ends)
    } else {
        Judge::ask(sandbox, Ask::default())
    };
    assert!(
        between.ok || !ends.before.ok || !ends.after.ok,
        "dsh no longer starts: {}",
        between.error
    );

    // Any writing command settles the change. This one has nothing of its own to do.
    let next = sandbox.run("workspace remove nothing --yes");
    assert!(!sandbox.path("mend/pending").exists(), "{next:?}");
    // What is half written at the top of mend/ is replaced by the next change.
    let is_litter = |path: &String| {
        path.contains(".mend") && !path.starts_with("home/mend/.") && !path.contains("/scratch/")
    };
    let litter: Vec<_> = sandbox.all_files().into_keys().filter(is_litter).collect();
    assert_eq!(litter, [""; 0]);
    if lets_dsh_write && between.ok {
        return check_after_dsh(sandbox, ends, &between);
    }
    sandbox.assert_bodies(bodies, "after resuming");
    let settled = view(&Judge::look(sandbox));
    if settled != view(&ends.after) {
        assert!(
            !scenario.is_resumption && settled == view(&ends.before),
            "neither before nor after: {settled:?}"
        );
        sandbox.assert_files(&files, "after the rollback");
        sandbox.run(&format!("{} --yes", scenario.command)).exits(0);
        assert_eq!(view(&Judge::look(sandbox)), view(&ends.after));
    }
}

/// dsh prunes every record, adds a workspace, and adds a turn to every session that it can open.
fn let_dsh_write(sandbox: &Sandbox, ends: &Ends) -> Seen {
    std::fs::create_dir_all(sandbox.path("@meanwhile")).unwrap();
    let readable = Judge::look(sandbox)
        .events
        .into_iter()
        .filter(|(id, count)| count.is_u64() && ends.after.events.contains_key(id));
    let (append, create) = (
        readable.map(|(id, _)| id).collect(),
        Some(sandbox.path("@meanwhile")),
    );
    Judge::ask(
        sandbox,
        Ask {
            for_real: true,
            touch: true,
            load: true,
            append,
            create,
            ..Ask::default()
        },
    )
}

fn check_after_dsh(sandbox: &Sandbox, ends: &Ends, between: &Seen) {
    let mut seen = Judge::look(sandbox);
    // Rolling a repair back gives the broken home back.
    let has_broken_end = !ends.before.ok || !ends.after.ok;
    if has_broken_end && !seen.ok {
        sandbox.run("repair --yes").exits(0);
        seen = Judge::look(sandbox);
    }
    assert!(seen.ok, "{}", seen.error);
    for (id, count) in between
        .events
        .iter()
        .filter(|(id, _)| ends.after.events.contains_key(*id))
    {
        assert!(
            seen.events[id].as_u64() >= count.as_u64(),
            "{id} lost the turn that dsh added: {seen:?}"
        );
    }
    let (theirs, ours): (Vec<_>, Vec<_>) = seen
        .sidebar()
        .into_iter()
        .partition(|line| line.starts_with("meanwhile"));
    assert_eq!(theirs.len(), 1, "the workspace that dsh added is gone");
    let mut unsorted = [ours, ends.before.sidebar(), ends.after.sidebar()];
    unsorted.iter_mut().for_each(|lines| lines.sort());
    assert!(
        unsorted[1..].contains(&unsorted[0]),
        "a member is lost: {unsorted:?}"
    );
}

#[test]
fn no_fault_at_any_call_breaks_a_promise() {
    let (mut points, mut runs) = (0, 0);
    for scenario in scenario::all() {
        let ends = Ends::of(&scenario);
        let calls: Vec<_> = ends
            .calls
            .iter()
            .filter(|call| call.changes_disk())
            .collect();
        let cases: Vec<_> = calls
            .iter()
            .flat_map(|call| faults_at(call).map(move |(fault, dsh)| (*call, fault, dsh)))
            .collect();
        let name = |(call, fault, dsh): &(&Call, Fault, bool)| {
            format!(
                "{}: {fault:?} at {} (dsh writes: {dsh})",
                scenario.name, call.line
            )
        };
        for_all(&cases, name, |(call, fault, dsh)| {
            check_point(&scenario, &ends, call, *fault, *dsh)
        });
        println!(
            "{:>4} points {:>5} runs  {}",
            calls.len(),
            cases.len(),
            scenario.name
        );
        (points, runs) = (points + calls.len(), runs + cases.len());
    }
    println!("{points} crash points, {runs} runs");
}

/// Each with whether dsh writes before the next run. What dsh sees changes only at a rename.
fn faults_at(call: &Call) -> impl Iterator<Item = (Fault, bool)> {
    let always = [
        Fault::Kill,
        Fault::Error("ENOSPC"),
        Fault::Error("EIO"),
        Fault::Error("EACCES"),
    ]
    .map(|fault| (fault, false));
    always.into_iter().chain(
        [(Fault::Kill, true), (Fault::CtrlC, false)]
            .into_iter()
            .filter(|_| call.name.starts_with("rename")),
    )
}

#[test]
fn the_order_of_syncs_holds_when_threads_share_the_work() {
    let sessions: String = (0..80)
        .map(|number| format!("session s{number} in=old title=t\n"))
        .collect();
    let sandbox = Sandbox::described(&format!("folder @new\nworkspace old\n{sessions}"));
    let calls = trace::run_with_threads(&sandbox, "relocate @old @new");
    assert!(calls.iter().filter(|call| call.name == "fsync").count() > 160);
    assert_eq!(order::check(&calls, &sandbox), Ok(()));
}

#[test]
fn the_check_of_the_order_misses_no_sync_of_a_file_nor_the_journal() {
    let sandbox = Sandbox::named("relocate-moved-folder");
    let (_, calls) = trace::run(&sandbox, "relocate @old @new", None);
    let without = |is_gone: &dyn Fn(usize, &Call) -> bool| {
        let rest: Vec<_> = calls
            .iter()
            .enumerate()
            .filter(|(index, call)| !is_gone(*index, call))
            .map(|(_, call)| call.clone())
            .collect();
        order::check(&rest, &sandbox)
    };
    let created: Vec<_> = calls
        .iter()
        .filter(|call| call.line.contains("O_EXCL"))
        .map(|call| &call.paths[0])
        .collect();
    let file_syncs = calls
        .iter()
        .enumerate()
        .filter(|(_, call)| call.name == "fsync" && created.contains(&&call.paths[0]));
    assert!(
        file_syncs
            .map(|(sync, _)| assert!(
                without(&|index, _| index == sync).is_err(),
                "{}",
                calls[sync].line
            ))
            .count()
            > 10
    );
    assert!(
        without(&|_, call| call.name == "fsync" && !created.contains(&&call.paths[0])).is_err()
    );
    assert!(without(&|_, call| call.line.contains("/mend/")).is_err());
}

/// strace holds the look-up for longer than dsh-mend is willing to wait.
#[test]
fn a_folder_that_hangs_is_unreachable_and_never_gone() {
    let sandbox = Sandbox::described(
        "workspace api path=@share\nworkspace web\nsession s1 in=api\nsession s2 in=web",
    );
    let mut strace = sandbox.program("strace");
    strace
        .args([
            "-f",
            "-o",
            "/dev/null",
            "-e",
            "inject=%%stat,readlink:delay_enter=8s",
            "-P",
        ])
        .arg(sandbox.path("@share"));
    let ran = mend_testkit::Ran::from(
        strace
            .arg(mend_testkit::binary("dsh-mend"))
            .args(["prune", "--unresolved", "--yes", "--json"])
            .output()
            .unwrap(),
    );
    let report = ran.exits(0).json();
    assert_eq!(
        (&report["changed"], &report["remarks"][0]["reason"]),
        (&false.into(), &"cwd-unreachable".into())
    );
    assert_eq!(report["findings"][0]["name"], "folder-unreachable");
}

#[test]
fn a_disk_that_is_too_small_is_found_out_before_anything_is_written() {
    let sandbox =
        Sandbox::described("folder @new ../small\nworkspace old\nsession s1 in=old turns=6000");
    let script = "mount -t tmpfs -o size=800k none small && cp -r home/sessions small && \"$0\" relocate projects/old projects/new \
        --sessions small/sessions --yes --json; diff -r home/sessions small/sessions";
    let ran = sandbox
        .program("unshare")
        .args(["--mount", "sh", "-c", script])
        .arg(mend_testkit::binary("dsh-mend"))
        .output()
        .unwrap();
    assert_eq!(
        mend_testkit::Ran::from(ran).exits(0).json()["error"]["name"],
        "no-space"
    );
}
