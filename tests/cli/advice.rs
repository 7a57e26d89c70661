//! Every advised command clears its finding, and every command gives the same advice.

use mend_testkit::harness::{by_list, check_advice, for_all, sample};
use mend_testkit::{Fixture, NEWEST, RELEASES, Sandbox, count_from, random};

#[test]
fn the_advice_on_every_fixture_works() {
    for_all(
        &sample(Fixture::all()),
        |fixture| fixture.name.clone(),
        |fixture| check_advice(fixture, NEWEST, by_list),
    );
}

#[test]
fn the_advice_on_random_homes_works_in_every_release() {
    let first = count_from("FIRST_SEED", 2_000_000);
    let seeds = Vec::from_iter(first..first + count_from("RANDOM_HOMES", 100));
    let release = |seed: u64| RELEASES[seed as usize % RELEASES.len()];
    for_all(
        &seeds,
        |&seed| {
            format!(
                "seed {seed}, dsh {}:\n{}",
                release(seed),
                random::damaged(seed).text
            )
        },
        |&seed| check_advice(&random::damaged(seed), release(seed), by_list),
    );
}

#[test]
fn a_subagent_under_the_wrong_workspace_is_sent_to_prune() {
    let sandbox = Sandbox::described(
        "workspace api\nworkspace web\nsession s1 in=api cwd=@web header.origin=subagent",
    );
    sandbox.run("validate").says("Next: dsh-mend prune");
    sandbox.run("prune --yes").exits(0);
    sandbox.run("validate --strict").exits(0);
}

#[test]
fn every_command_says_to_name_a_temporary_folder() {
    let sandbox = Sandbox::named("ungrouped-in-a-temporary-folder");
    for line in ["validate", "list"] {
        sandbox.run(line).says("Run: dsh-mend adopt --create ");
    }
    for line in ["adopt --json", "adopt --create --json"] {
        let remarks = sandbox.run(line).list("remarks");
        assert_eq!(remarks[0]["reason"], "in-temporary-folder", "{line}");
    }
}

#[test]
fn a_mistyped_path_is_corrected_and_gets_no_second_workspace() {
    let sandbox = Sandbox::named("path-mistyped");
    for line in ["validate", "validate --json", "list"] {
        let out = sandbox.run(line).says("dsh-mend relocate").out;
        assert!(!out.contains("adopt"), "{out}");
    }
}
