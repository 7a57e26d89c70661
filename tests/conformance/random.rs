//! Seeded random homes. `RANDOM_HOMES=10000` makes the long run.

use mend_testkit::harness::{
    check_every_cut, check_every_slip, check_fixture, for_all, round_trip,
};
use mend_testkit::{Fixture, Judge, RELEASES, Sandbox, count_from, random};

use crate::verdict::assert_same_verdict;

fn for_all_seeds(
    count: u64,
    home: impl Fn(u64) -> Fixture + Sync,
    check: impl Fn(&Fixture, &str) + Sync,
) {
    let first = count_from("FIRST_SEED", 0);
    let release = |seed: u64| RELEASES[seed as usize % RELEASES.len()];
    let name = |seed: &u64| format!("seed {seed} on {}:\n{}", release(*seed), home(*seed).text);
    for_all(&Vec::from_iter(first..first + count), name, |seed| {
        check(&home(*seed), release(*seed))
    });
}

#[test]
fn verdicts_agree_on_random_homes() {
    for_all_seeds(
        count_from("RANDOM_HOMES", 200),
        random::damaged,
        |fixture, release| {
            assert_same_verdict(&Sandbox::for_release(fixture, release));
        },
    );
}

#[test]
fn dsh_starts_on_random_homes_after_repair() {
    for_all_seeds(
        count_from("RANDOM_HOMES", 200),
        random::damaged,
        |fixture, release| {
            let sandbox = Sandbox::for_release(fixture, release);
            round_trip(
                &sandbox,
                &["repair".into()],
                Judge::look,
                |after, status| assert_eq!((status, after.error.as_str()), (0, "")),
            );
        },
    );
}

#[test]
fn combined_damage_is_mended_as_each_kind_is_alone() {
    let parts: Vec<_> = Fixture::all()
        .into_iter()
        .filter(|fixture| fixture.has("combines"))
        .collect();
    for_all_seeds(
        count_from("RANDOM_HOMES", 200),
        |seed| random::combination(seed, &parts),
        |fixture, release| {
            assert_same_verdict(&Sandbox::for_release(fixture, release));
            check_fixture(fixture, release, Judge::look);
        },
    );
}

#[test]
fn dsh_starts_after_any_sequence_of_commands() {
    for_all_seeds(
        count_from("RANDOM_HOMES", 200) / 5,
        random::two_homes,
        |fixture, release| {
            random::check_commands(
                &Sandbox::for_release(fixture, release),
                fixture,
                Judge::look,
            );
        },
    );
}

#[test]
fn dsh_starts_on_a_registry_repaired_after_a_cut_at_any_byte() {
    check_every_cut(Judge::look, 1);
}

#[test]
fn dsh_shows_the_same_sidebar_after_any_slip_of_the_hand_is_repaired() {
    check_every_slip(Judge::look, 1);
}

#[test]
fn dsh_shows_every_edit_after_merging_both_ways() {
    let first = count_from("FIRST_SEED", 0);
    let seeds = Vec::from_iter(first..first + count_from("RANDOM_HOMES", 200) / 10);
    let release = |seed: u64| RELEASES[seed as usize % RELEASES.len()];
    for_all(
        &seeds,
        |seed| format!("seed {seed} on {}", release(*seed)),
        |seed| random::check_merging_both_ways(*seed, release(*seed), Judge::look),
    );
}
