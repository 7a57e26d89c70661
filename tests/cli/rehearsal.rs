//! The home that a plan foresees is the home that the commit leaves.

use mend_engine::commands::{NamedMapping, WorkspaceName, merge, relocate, repair, session, undo};
use mend_engine::plan::{Context, Plan, Planner};
use mend_home::layout::{Layout, Overrides};
use mend_home::release::NEWEST;
use mend_home::store::WhichChange;
use mend_home::stores::{Extent, Rows};
use mend_home::{OtherHome, Progress, Snapshot};
use mend_journal::Request;
use mend_testkit::harness::{for_all, sample};
use mend_testkit::{Fixture, Sandbox};

fn read(sandbox: &Sandbox) -> Snapshot {
    let layout = Layout::of(&sandbox.home, &Overrides::default()).unwrap();
    Snapshot::read(layout, None, &Progress::default())
}

/// The registry, then a line for each log with all that is known of it and of its cwd.
fn described(snapshot: &Snapshot) -> Vec<String> {
    let registry = snapshot
        .registry
        .bytes()
        .map(|bytes| String::from_utf8_lossy(bytes));
    let mut lines = vec![format!("{registry:?}")];
    for folder in snapshot
        .tree
        .folders
        .iter()
        .chain(&snapshot.set_aside.folders)
    {
        for log in folder.logs.iter() {
            let cwd = log.header().and_then(|header| header.cwd());
            let resolved = cwd.map(|cwd| snapshot.paths.of(cwd));
            lines.push(format!("{:?} {log:?} {resolved:?}", folder.place_of(log)));
        }
    }
    lines
}

fn described_rows(rows: &Rows) -> Vec<String> {
    let mut lines = Vec::new();
    for row in &rows.all {
        let paths = (row.cwd(), row.working_directory());
        lines.push(format!("{:?} {} {paths:?}", row.store, row.session));
    }
    lines
}

fn commit(snapshot: &Snapshot, plan: &Plan) {
    loop {
        let request = Request {
            change: &plan.change,
            state: &snapshot.store,
            command: "test".into(),
            time: String::new(),
            token: "t".into(),
            force: true,
        };
        let outcome = mend_journal::commit(
            &snapshot.layout,
            request,
            &|_, _, _| None,
            &Progress::default(),
        );
        // A process that another test is just starting shares the last commit's lock for a moment.
        if !matches!(outcome, Err(mend_journal::Error::Busy)) {
            outcome.unwrap();
            return;
        }
        std::thread::yield_now();
    }
}

/// Returns whether there was anything to commit.
fn commit_and_compare(sandbox: &Sandbox, planner: &dyn Planner) -> bool {
    let progress = Progress::default();
    let new_id = || uuid::Uuid::new_v4().to_string().as_str().into();
    let context = Context {
        certainty: mend_home::conversation::Certainty::Exact,
        release: NEWEST,
        now: 0,
        new_id,
    };
    let mut snapshot = read(sandbox);
    snapshot.load(planner.named(), &progress).unwrap();
    snapshot
        .load(planner.needs(&snapshot, context), &progress)
        .unwrap();
    let Ok(plan) = planner.plan(&snapshot, context) else {
        return false;
    };
    if plan.change.is_empty() {
        return false;
    }
    commit(&snapshot, &plan);

    let fresh = read(sandbox);
    let (foreseen, found) = (described(&plan.after), described(&fresh));
    assert_eq!(foreseen.len(), found.len(), "{foreseen:#?} {found:#?}");
    for (foreseen, found) in foreseen.iter().zip(&found) {
        assert_eq!(foreseen, found);
    }
    if let Some(foreseen) = plan.after.details.rows.if_read() {
        let sessions: Vec<_> = foreseen.all.iter().map(|row| row.session.clone()).collect();
        let found = Rows::read(&fresh.layout, &sessions, Extent::Paths).unwrap();
        assert_eq!(described_rows(foreseen), described_rows(&found));
    }
    true
}

const UNDO: undo::Undo = undo::Undo {
    which: Some(WhichChange::Latest),
    force: false,
};

/// The change, its undo, and the undo of that.
fn check_both_ways(sandbox: &Sandbox, planner: &dyn Planner) -> bool {
    commit_and_compare(sandbox, planner)
        && commit_and_compare(sandbox, &UNDO)
        && commit_and_compare(sandbox, &UNDO)
}

#[test]
fn a_rehearsed_repair_or_restore_equals_a_fresh_read() {
    let repair = repair::Repair {
        salvage: true,
        quick: false,
        rebuild: true,
        encoding: None,
    };
    assert!(check_both_ways(&Sandbox::named("demo"), &repair));
    let mut fixtures = Fixture::all();
    fixtures.retain(|fixture| !fixture.has("flags"));
    for_all(
        &sample(fixtures),
        |fixture| fixture.name.clone(),
        |fixture| {
            let sandbox = Sandbox::of(fixture);
            check_both_ways(&sandbox, &repair);
            check_both_ways(&sandbox, &session::SessionRestore { named: Vec::new() });
        },
    );
}

#[test]
fn a_rehearsed_move_or_setting_aside_equals_a_fresh_read() {
    let sandbox = Sandbox::named("move-to-another-workspace");
    let named = || vec!["s1".into(), "s6".into()];
    let to = WorkspaceName {
        text: "web".into(),
        path: sandbox.path("@web").to_str().unwrap().into(),
    };
    assert!(check_both_ways(
        &sandbox,
        &session::SessionTransfer { named: named(), to }
    ));
    assert!(check_both_ways(
        &sandbox,
        &session::SessionSetAside { named: named() }
    ));
    assert!(check_both_ways(
        &sandbox,
        &session::SessionRestore { named: named() }
    ));
}

#[test]
fn a_rehearsed_relocation_or_merge_equals_a_fresh_read() {
    let sandbox = Sandbox::named("relocate-moved-folder");
    let [old, new] = ["@old", "@new"].map(|word| sandbox.path(word).to_str().unwrap().to_owned());
    let relocate = relocate::Relocate {
        old_as_typed: old.clone(),
        mapping: NamedMapping { old, new },
    };
    assert!(check_both_ways(&sandbox, &relocate));

    let sandbox = Sandbox::named("merge-homes");
    let other = OtherHome {
        path: sandbox.root.join("other"),
        profile: None,
        encoding: None,
        sessions: None,
        storages: None,
    };
    assert!(check_both_ways(
        &sandbox,
        &merge::Merge {
            fresh: false,
            is_release_named: false,
            other,
            mappings: Vec::new()
        }
    ));
}
