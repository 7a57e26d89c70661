//! Every problem, action and remark shows in the report of some test.
//!
//! For a new name, a fixture is enough whose home or commands bring it about. What a fixture cannot
//! describe goes into `special.rs`.

mod special;

use std::collections::BTreeSet;
use std::sync::Mutex;

use mend_engine::Problem;
use mend_engine::plan::{Action, Remark};
use mend_testkit::harness::for_all;
use mend_testkit::{Fixture, RELEASES, Ran, Sandbox};
use serde_json::Value;

/// Each list of a report, with the key under which its items have their name.
const LISTS: [(&str, &str); 3] = [
    ("findings", "name"),
    ("steps", "action"),
    ("remarks", "name"),
];

/// Each name with the list that it shows in.
fn all_names() -> Vec<(&'static str, String)> {
    let mut names = Vec::new();
    names.extend(
        Problem::ALL
            .iter()
            .map(|problem| ("findings", problem.name().into())),
    );
    names.extend(Action::NAMES.iter().map(|name| ("steps", name.to_string())));
    names.extend(
        Remark::NAMES
            .iter()
            .map(|name| ("remarks", name.to_string())),
    );
    names
}

fn names_in(report: &Value) -> Vec<(&'static str, String)> {
    let mut names = Vec::new();
    for (list, key) in LISTS {
        for item in report[list].as_array().into_iter().flatten() {
            names.push((list, item[key].as_str().unwrap().into()));
        }
    }
    names
}

#[test]
fn every_problem_action_and_remark_is_reached() {
    let reached = Mutex::new(BTreeSet::new());
    let note = |ran: Ran| reached.lock().unwrap().extend(names_in(&ran.json()));
    let fixtures = Fixture::with_name_part("");
    for_all(
        &fixtures,
        |fixture| fixture.name.clone(),
        |fixture| {
            // Some problems are only those of an older release.
            for release in RELEASES {
                if fixture.names("stops", release) {
                    note(Sandbox::for_release(fixture, release).run("validate --json"));
                }
            }
            let sandbox = Sandbox::for_release(fixture, fixture.newest_release());
            note(sandbox.run("validate --json"));
            for command in fixture.commands() {
                note(sandbox.run(&format!("{command} --yes --json")));
            }
        },
    );
    for report in special::REPORTS {
        note(report());
    }

    let reached = reached.into_inner().unwrap();
    let mut missing = all_names();
    missing.retain(|name| !reached.contains(name));
    assert!(
        missing.is_empty(),
        "add a fixture, or a function in tests/cli/reached/special.rs, for {missing:#?}"
    );
}
