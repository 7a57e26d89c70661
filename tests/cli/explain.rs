//! `explain` finds a problem by its name, or by a piece of dsh's error text.

use std::collections::BTreeSet;

use mend_testkit::{Fixture, Ran, RunToEnd, Sandbox};

fn explain(query: &str) -> Ran {
    Sandbox::described("")
        .command("explain --json")
        .arg(query)
        .run()
}

#[test]
fn explain_finds_every_error_that_validate_quotes() {
    let mut checked = BTreeSet::new();
    for fixture in Fixture::all() {
        for finding in Sandbox::of(&fixture).run("--json").list("findings") {
            let name = &finding["name"];
            if let Some(error) = finding["dshError"].as_str()
                && name != "member-hidden"
                && checked.insert(name.to_string())
            {
                let problems = explain(error).list("problems");
                assert!(
                    problems.iter().any(|problem| problem["name"] == *name),
                    "{error}"
                );
            }
        }
    }
    assert!(checked.len() > 25);
}

#[test]
fn explain_takes_a_symptom_or_a_piece_of_an_error() {
    let symptom = explain("Error: workspaceController is unavailable");
    assert!(symptom.exits(0).json()["symptom"].is_string());
    let problems = explain("accounted by both").list("problems");
    assert_eq!(problems[0]["name"], "session-owned-twice");
    explain("no such trouble").exits(2);
}
