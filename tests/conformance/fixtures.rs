//! Every fixture, before every release.

use std::collections::HashSet;

use mend_testkit::harness::{check_fixture, for_all, round_trip};
use mend_testkit::{Ask, Fixture, Judge, RELEASES, Sandbox};
use regex::Regex;
use serde_json::Value;

fn for_all_pairs(check: impl Fn(&Fixture, &str) + Sync) {
    let pairs: Vec<_> = RELEASES
        .iter()
        .flat_map(|release| {
            Fixture::all()
                .into_iter()
                .map(move |fixture| (fixture, *release))
        })
        .collect();
    for_all(
        &pairs,
        |(fixture, release)| format!("{} on {release}", fixture.name),
        |(fixture, release)| check(fixture, release),
    );
}

#[test]
fn our_verdict_is_that_of_dsh() {
    for_all_pairs(|fixture, release| {
        crate::assert_same_verdict(&Sandbox::for_release(fixture, release))
    });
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
                assert_eq!(
                    Judge::ask(&sandbox, Ask::default()).error,
                    "",
                    "after {command}"
                );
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

/// Fresh ids become numbers in order of appearance, and the present moment a constant.
fn without_fresh_values(registry: &str) -> String {
    let uuid = Regex::new(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}").unwrap();
    let numbered = uuid
        .find_iter(registry)
        .enumerate()
        .fold(registry.to_owned(), |text, (number, id)| {
            text.replace(id.as_str(), &number.to_string())
        });
    let today = &mend_home::time::to_iso(mend_home::time::now())[..8];
    Regex::new(&format!(r#""{today}[^"]*""#))
        .unwrap()
        .replace_all(&numbered, "now")
        .into_owned()
}

pub fn assert_seed_is_the_bootstrap(sandbox: &Sandbox) {
    let (seen, ran) = (
        Judge::ask(sandbox, Ask::default()),
        sandbox.run("seed --yes --json").json(),
    );
    if ran["changed"] == true {
        assert_eq!(
            without_fresh_values(&std::fs::read_to_string(sandbox.registry()).unwrap()),
            without_fresh_values(&seen.registry),
            "{}",
            seen.error
        );
    } else if seen.ok && ran["remarks"][0]["name"] == "nothing-to-group" {
        assert!(
            seen.workspaces
                .iter()
                .all(|workspace| workspace.session_ids.is_empty())
        );
    } else {
        assert!(
            !seen.ok
                || ran["remarks"][0]["name"] == "already-seeded"
                || ran["findings"][0]["name"] == "registry-not-utf8",
            "{ran:#}"
        );
    }
}

#[test]
fn seed_writes_what_the_bootstrap_writes() {
    for_all_pairs(|fixture, release| {
        assert_seed_is_the_bootstrap(&Sandbox::for_release(fixture, release));
        let unseeded = Sandbox::for_release(fixture, release);
        _ = std::fs::remove_file(unseeded.registry());
        assert_seed_is_the_bootstrap(&unseeded);
    });
}

#[test]
fn prune_drops_what_dsh_drops_but_for_what_it_says_it_keeps() {
    for_all_pairs(|fixture, release| {
        let sandbox = Sandbox::for_release(fixture, release);
        let pruned = Judge::ask(
            &sandbox,
            Ask {
                touch: true,
                ..Ask::default()
            },
        );
        let ran = sandbox.run("prune --unresolved --yes --json");
        let Some(registry) = std::fs::read_to_string(sandbox.registry())
            .ok()
            .filter(|_| ran.status == 0)
        else {
            return;
        };
        let report = ran.json();
        let sessions = |list: &str, is_meant: &dyn Fn(&Value) -> bool| -> HashSet<String> {
            let items = report[list]
                .as_array()
                .unwrap()
                .iter()
                .filter(|item| is_meant(item));
            items
                .flat_map(|item| {
                    serde_json::from_value::<Vec<String>>(item["sessions"].clone()).unwrap()
                })
                .collect()
        };
        let kept = sessions("remarks", &|remark| remark["name"] == "not-pruned");
        // The newest release keeps these itself, and --unresolved asks for them to go.
        let unresolved = sessions("steps", &|step| {
            step["reason"] == "cwd-missing" && release == "0.2.1"
        });
        let ours = mend_home::registry::Registry::parse(&registry).unwrap();
        for theirs in pruned.workspaces.iter().filter(|_| ours.global.initialized) {
            let members = ours.workspaces[&theirs.id]
                .sessions
                .iter()
                .filter(|id| !kept.contains(*id));
            assert!(
                members.eq(theirs
                    .session_ids
                    .iter()
                    .filter(|id| !unresolved.contains(*id))),
                "{theirs:?}\n{registry}"
            );
        }
    });
}
