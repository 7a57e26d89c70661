//! No all-clear while a conversation is hidden, and no alarm that counts one cause many times.

use std::fs;

use mend_testkit::{Ran, Sandbox};

fn names(ran: &Ran, severity: &str) -> Vec<String> {
    let mut findings = ran.list("findings");
    findings.retain(|finding| finding["severity"] == severity);
    findings
        .iter()
        .map(|finding| finding["name"].as_str().unwrap().into())
        .collect()
}

#[test]
fn sessions_that_the_named_release_cannot_read_are_a_warning() {
    let sandbox = Sandbox::described("workspace api\nsession s1 in=api format=4");
    for release in ["0.1.0", "0.1.2", "0.1.5"] {
        let ran = sandbox.run(&format!("validate --strict --json --dsh {release}"));
        assert_eq!(names(&ran.exits(1), "warning"), ["log-too-new"]);
    }
    let archived = Sandbox::described("workspace api\nsession s1 in=api format=4\narchive s1");
    archived.run("validate --strict --dsh 0.1.5").exits(0);
}

#[test]
fn the_sessions_of_a_workspace_that_the_user_removed_are_no_warning() {
    let sandbox = Sandbox::named("folder-gone-and-members-dropped");
    sandbox.run("validate --strict").exits(1);
    sandbox.run("workspace remove api --yes").exits(0);
    sandbox.run("validate --strict").exits(0);
}

#[test]
fn a_deleted_registry_is_a_warning_whose_advice_brings_it_back() {
    let sandbox = Sandbox::described(
        "workspace api title=Backend\nworkspace web\nsession s1 in=api\nsession s2 in=api\nsession s3 in=web\narchive s3\npin s2",
    );
    sandbox.run("workspace rename web Site --yes").exits(0);
    let before = sandbox.run("list --json").list("workspaces");
    fs::remove_file(sandbox.registry()).unwrap();

    let report = sandbox.run("validate --strict --json").exits(1);
    let [finding] = &report.list("findings")[..] else {
        panic!("{}", report.out)
    };
    assert_eq!(names(&report, "warning"), ["registry-deleted"]);
    assert!(
        finding["next"]
            .as_str()
            .unwrap()
            .starts_with("dsh-mend restore")
    );
    sandbox.run("restore --yes").exits(0);
    assert_eq!(sandbox.run("list --json").list("workspaces"), before);
    sandbox.run("validate --strict").exits(0);
}

#[test]
fn a_registry_that_an_undo_took_away_is_not_missed() {
    let sandbox = Sandbox::named("seed-history");
    sandbox.run("seed --yes").exits(0);
    sandbox.run("undo --yes").exits(0);
    let report = sandbox.run("validate --json");
    assert!(!report.out.contains("registry-deleted"), "{}", report.out);
}

#[test]
fn every_verdict_names_the_releases_that_differ() {
    let sandbox = Sandbox::described(
        "workspace api\nsession s1 in=api format=3\nsession s1 cwd=@api format=0 as=zeros",
    );
    for line in [
        "validate",
        "repair --yes",
        "workspace rename api API --yes",
        "undo --yes",
    ] {
        sandbox
            .run(line)
            .exits(0)
            .says("dsh 0.1.0 and 0.1.2 would not start")
            .says("--dsh");
    }
}

#[test]
fn a_release_that_starts_only_because_it_sees_no_log_is_not_recommended() {
    let sandbox =
        Sandbox::described("workspace api\nsession s1 in=api\nsession s2 cwd=@api folder=s2.bak");
    sandbox
        .run("validate")
        .exits(1)
        .says("0.1.5 would start, but hide all sessions");
}

#[test]
fn after_a_refusal_the_json_describes_the_home_as_it_is() {
    let sandbox = Sandbox::named("demo");
    let refused = sandbox.run("repair --json").exits(3).json();
    let validated = sandbox.run("validate --json").json();
    assert_eq!(refused["starts"], false);
    assert_eq!(refused["findings"], validated["findings"]);
    assert_eq!(
        sandbox.run("repair --dry-run --json").json()["starts"],
        true
    );
}

#[test]
fn eight_moved_folders_are_eight_problems_and_all_are_named() {
    let mut home = String::new();
    for number in 1..=8 {
        home += &format!(
            "workspace w{number} path=@moved{number}\nsession a{number} in=w{number}\nsession b{number} in=w{number}\n"
        );
    }
    let sandbox = Sandbox::described(&home);
    sandbox.run("validate --dsh 0.2.1").says("8 problems");
    let sandbox = Sandbox::for_release(&mend_testkit::Fixture::new("moved", &home), "0.1.5");
    let report = sandbox.run("validate").says("8 problems").out;
    for number in 1..=8 {
        assert!(report.contains(&format!("\"moved{number}\"")), "{report}");
    }
    assert!(report.contains("Run: dsh-mend relocate --find"), "{report}");

    assert!(!report.contains("member-cwd-unresolved"), "{report}");
}

#[test]
fn archived_sessions_are_mentioned_only_on_request() {
    let sandbox = Sandbox::described("workspace api\nsession s1 in=api\narchive s1");
    assert!(!sandbox.run("validate").out.contains("archived"));
    sandbox.run("validate --verbose").says("session-archived");
    sandbox.run("validate --json").says("session-archived");
}

#[test]
fn json_is_ascii_and_so_survives_any_code_page() {
    let sandbox = Sandbox::described("workspace api title=后端🚀");
    let ran = sandbox.run("list --json --lang zh");
    assert!(ran.out.is_ascii(), "{}", ran.out);
    assert_eq!(ran.list("workspaces")[0]["title"], "后端🚀");
}
