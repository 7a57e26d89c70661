//! What holds for any home. `RANDOM_HOMES` and `FIRST_SEED` choose more, or others.

use mend_testkit::harness::{by_list, check_every_cut, for_all, round_trip};
use mend_testkit::{Fixture, Sandbox, count_from, random};

fn for_all_seeds(share: u64, home: fn(u64) -> Fixture, check: impl Fn(&Fixture) + Sync) {
    let first = count_from("FIRST_SEED", 1_000_000);
    let seeds = Vec::from_iter(first..first + count_from("RANDOM_HOMES", 100) / share);
    for_all(
        &seeds,
        |seed| format!("seed {seed}:\n{}", home(*seed).text),
        |seed| check(&home(*seed)),
    );
}

#[test]
fn repair_converges_keeps_every_body_and_can_be_undone() {
    for_all_seeds(1, random::damaged, |fixture| {
        round_trip(
            &Sandbox::of(fixture),
            &["repair".into()],
            by_list,
            |after, status| assert_eq!(status, 0, "{}", after.error),
        );
    });
}

#[test]
fn any_sequence_of_commands_leaves_a_home_that_validates() {
    for_all_seeds(5, random::two_homes, |fixture| {
        random::check_commands(&Sandbox::of(fixture), fixture, by_list)
    });
}

#[test]
fn restore_gives_a_repaired_sidebar_back_whatever_is_left_of_the_registry() {
    for_all_seeds(5, random::damaged, |fixture| {
        let sandbox = Sandbox::of(fixture);
        sandbox.run("repair --yes").exits(0);
        sandbox.run("adopt --create --yes").exits(0);
        if sandbox.run("backup --json").exits(0).json()["changed"] == false {
            return;
        }
        let before = by_list(&sandbox);
        let whole = std::fs::read(sandbox.registry()).unwrap();
        for fifths in 0..5 {
            std::fs::write(sandbox.registry(), &whole[..whole.len() * fifths / 5]).unwrap();
            sandbox.run("restore b1 --yes").exits(0);
            let after = by_list(&sandbox);
            let is_back = before
                .workspaces
                .iter()
                .all(|workspace| after.workspaces.contains(workspace));
            assert!(is_back, "cut at {fifths}/5: {before:#?} became {after:#?}");
            assert_eq!(sandbox.run("restore --json").json()["changed"], false);
        }
    });
}

/// The conformance lane cuts at every byte.
#[test]
fn a_cut_registry_keeps_every_record_that_was_whole() {
    check_every_cut(by_list, 7);
}

#[test]
fn merging_both_ways_reverts_no_edit_and_settles() {
    let first = count_from("FIRST_SEED", 1_000_000);
    let seeds = Vec::from_iter(first..first + count_from("RANDOM_HOMES", 100) / 10);
    for_all(
        &seeds,
        |seed| format!("seed {seed}"),
        |seed| random::check_merging_both_ways(*seed, mend_testkit::NEWEST, by_list),
    );
}
