//! Every fixture, before every release.

use mend_testkit::harness::{check_fixture, for_all, round_trip, sample};
use mend_testkit::{Ask, Fixture, Judge, NEWEST, RELEASES, Sandbox};

use crate::verdict::assert_same_verdict;

/// Each fixture with each release. A sample leaves out only older releases.
pub fn pairs<'a>(fixtures: &'a [Fixture], releases: &[&'a str]) -> Vec<(&'a Fixture, &'a str)> {
    let mut all = Vec::new();
    for release in releases {
        all.extend(fixtures.iter().map(|fixture| (fixture, *release)));
    }
    let (mut newest, older): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|(_, release)| *release == NEWEST);
    newest.extend(sample(older));
    newest
}

pub fn for_all_pairs(check: impl Fn(&Fixture, &str) + Sync) {
    let mut fixtures = Fixture::all();
    // `startup.rs` has the judge of these.
    fixtures.retain(|fixture| !fixture.has("application"));
    let pairs = pairs(&fixtures, &RELEASES);
    for_all(
        &pairs,
        |(fixture, release)| format!("{} on {release}", fixture.name),
        |(fixture, release)| check(fixture, release),
    );
}

#[test]
fn our_verdict_is_that_of_dsh() {
    for_all_pairs(|fixture, release| assert_same_verdict(&Sandbox::for_release(fixture, release)));
}

#[test]
fn dsh_shows_what_each_fixture_expects() {
    for_all_pairs(|fixture, release| check_fixture(fixture, release, Judge::look));
}

#[test]
fn dsh_starts_on_everything_that_we_write() {
    for_all_pairs(|fixture, release| {
        let sandbox = Sandbox::for_release(fixture, release);
        for command in [
            "recover",
            "migrate",
            "seed",
            "prune --unresolved --archived",
            "adopt --create",
        ] {
            if sandbox.run(&format!("{command} --yes --json")).json()["changed"] == true {
                let seen = Judge::ask(&sandbox, Ask::default());
                assert_eq!(seen.error, "", "after {command}");
            }
        }
        let sandbox = Sandbox::for_release(fixture, release);
        round_trip(
            &sandbox,
            &["repair".into()],
            Judge::look,
            |after, status| assert_eq!(after.ok, status == 0, "{}", after.error),
        );
    });
}
