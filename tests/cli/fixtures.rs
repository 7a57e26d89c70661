//! Every home in `fixtures/`, held to what it expects and to its transcript.

use std::collections::BTreeSet;

use mend_testkit::harness::{by_list, check_fixture, for_all, round_trip, sample};
use mend_testkit::{Fixture, NEWEST, RELEASES, Sandbox};

fn for_all_fixtures(check: impl Fn(&Fixture) + Sync) {
    for_all(
        &sample(Fixture::all()),
        |fixture| fixture.name.clone(),
        check,
    );
}

#[test]
fn every_edit_in_a_fixture_changes_its_registry() {
    for_all_fixtures(|fixture| assert_eq!(Sandbox::of(fixture).idle_edits, [""; 0]));
}

#[test]
fn validate_finds_what_is_there_and_nothing_else() {
    for_all_fixtures(|fixture| {
        let sandbox = Sandbox::for_release(fixture, NEWEST);
        let report = sandbox.run("validate --strict --json");
        let mut found = BTreeSet::new();
        for finding in report.list("findings") {
            if finding["severity"] != "note" {
                found.insert(finding["name"].as_str().unwrap().to_owned());
            }
        }
        assert_eq!(found, BTreeSet::from_iter(fixture.each("finds").concat()));
        report.exits(i32::from(!found.is_empty()));
    });
}

#[test]
fn each_release_gets_its_own_verdict() {
    for_all_fixtures(|fixture| {
        for release in RELEASES {
            let stops = fixture.names("stops", release);
            let sandbox = Sandbox::for_release(fixture, release);
            let report = sandbox.run("--json").exits(stops.into()).json();
            assert_eq!(report["starts"], !stops, "{release}");
        }
    });
}

#[test]
fn commands_give_the_expected_home_and_can_be_undone() {
    for_all_fixtures(|fixture| {
        check_fixture(fixture, NEWEST, by_list);
        if !fixture.expects_on(NEWEST) {
            check_fixture(fixture, fixture.newest_release(), by_list);
        }
    });
}

#[test]
fn repair_is_safe_on_the_homes_of_other_commands() {
    let others: Vec<_> = Fixture::all()
        .into_iter()
        .filter(|fixture| fixture.has("run"))
        .collect();
    let check = |fixture: &Fixture| {
        round_trip(
            &Sandbox::of(fixture),
            &["repair".into()],
            by_list,
            |after, status| assert_eq!(after.ok, status == 0),
        )
    };
    for_all(&sample(others), |fixture| fixture.name.clone(), check);
}

#[test]
fn no_command_changes_a_legal_home() {
    for fixture in Fixture::all().iter().filter(|fixture| fixture.has("legal")) {
        let sandbox = Sandbox::of(fixture);
        let before = sandbox.all_files();
        for command in [
            "validate --strict",
            "repair",
            "seed",
            "recover",
            "prune --unresolved --archived",
            "migrate",
        ] {
            sandbox.run(&format!("{command} --yes")).exits(0);
            assert!(
                sandbox.all_files() == before,
                "{command} changed {}",
                fixture.name
            );
        }
    }
}

#[test]
fn transcripts() {
    // On Windows the text of a path differs in more ways than a filter should hide.
    let is_comparable = |fixture: &Fixture| {
        let spells_a_path = ["\\", "/ ", "{@"]
            .iter()
            .any(|sign| fixture.text.contains(sign));
        cfg!(unix) || !spells_a_path
    };
    for fixture in Fixture::all().into_iter().filter(is_comparable) {
        let sandbox = Sandbox::of(&fixture);
        let mut transcript = sandbox.transcript("validate");
        for command in fixture.commands() {
            transcript += &sandbox.transcript(&format!("{command} --yes"));
        }
        insta::with_settings!({ snapshot_path => fixture.folder(), prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!("transcript", transcript);
        });
    }
}

#[test]
fn a_newer_registry_with_a_garbled_name_is_not_sent_to_repair() {
    let sandbox = Sandbox::named("version-3");
    let mut bytes = std::fs::read(sandbox.registry()).unwrap();
    let name = bytes
        .windows(11)
        .position(|window| window == b"\"workspace\"")
        .unwrap();
    bytes[name + 3] = 0xff;
    std::fs::write(sandbox.registry(), &bytes).unwrap();
    sandbox
        .run("validate")
        .exits(1)
        .says("Next: dsh-mend explain version-too-new");
    sandbox.run("repair --rebuild --yes").exits(1);
    assert_eq!(std::fs::read(sandbox.registry()).unwrap(), bytes);
}
