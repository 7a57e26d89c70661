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

fn names(query: &str) -> Vec<String> {
    let problems = explain(query).exits(0).list("problems");
    problems
        .iter()
        .map(|problem| problem["name"].as_str().unwrap().into())
        .collect()
}

#[test]
fn the_error_of_another_file_is_not_blamed_on_the_registry() {
    for (error, problem) in [
        (
            "unit 'message_feedback': file is not valid JSON",
            "store-invalid",
        ),
        (
            "unit 'schedule': stored version 2 != expected 1",
            "store-invalid",
        ),
        (
            "domain 'session_projcache': stored global does not match its schema",
            "store-invalid",
        ),
        (
            "unit 'notes': file is not valid JSON",
            "plugin-store-invalid",
        ),
        (
            "unit 'workspace': stored version 1 != expected 2",
            "version-outdated",
        ),
        ("failed to parse overlay", "patch-invalid"),
    ] {
        assert_eq!(names(error), [problem], "{error}");
    }
}

#[test]
fn the_error_of_a_conversation_is_not_blamed_on_its_place() {
    let error = "corrupt session log: seq gap in committed region at line 12 (expected 40, got 38)";
    assert_eq!(
        names(error),
        ["conversation-two-writers", "conversation-events-missing"]
    );
}

#[test]
fn the_error_of_a_plugin_is_called_the_plugins() {
    let error = "token file is not valid JSON";
    let as_releases_print_it = [
        format!(
            "Error: dsh: plugin tree failed to load: failed to apply loader entry include (cordis:include): failed to apply loader entry my-notes (dsh-plugin-notes): {error}\nError: {error}"
        ),
        format!(
            "dsh: warning: 1 entry did not activate\nmy-notes (dsh-plugin-notes): Error: {error}"
        ),
    ];
    for output in as_releases_print_it {
        let ran = explain(&output).exits(0).says("comes from a plugin");
        assert_eq!(ran.list("plugins"), ["dsh-plugin-notes"]);
        assert!(ran.list("problems").is_empty(), "{}", ran.out);
    }
}

#[test]
fn a_plugin_that_only_waits_for_the_registry_is_not_blamed() {
    let output = "dsh: warning: 2 entries did not activate
workspace (@deepseek-ai/dsh-workspace): Error: workspace domain is inconsistent: registry order repeats workspace 'web'
my-notes (dsh-plugin-notes): pending (waiting for service: sessionController)";
    assert_eq!(names(output), ["order-repeats"]);
    assert!(explain(output).list("plugins").is_empty());
    let symptom = explain(r#""sessionController" is unavailable"#).exits(0);
    assert!(symptom.json()["symptom"].is_string());
}
