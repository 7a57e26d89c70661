use mend_home::Snapshot;
use mend_home::log::Head;
use mend_home::release::NEWEST;

use super::{Choice, Preference, to_compare};
use crate::testing::{Home, TestLog, ids, log};

fn old() -> TestLog {
    log("a", "/old")
}

fn new() -> TestLog {
    log("a", "/new")
}

/// `/old` is gone, and `/new` exists.
fn home_with(logs: impl IntoIterator<Item = TestLog>) -> Snapshot {
    logs.into_iter()
        .fold(Home::new().missing("/old"), Home::log)
        .snapshot()
}

fn choose<'a>(
    snapshot: &'a Snapshot,
    preference: Preference,
    workspace_path: Option<&str>,
) -> Choice<'a> {
    let folders: Vec<_> = snapshot
        .tree
        .folders
        .iter()
        .chain(&snapshot.set_aside.folders)
        .collect();
    Choice::among(
        &folders,
        &"a".into(),
        snapshot,
        NEWEST,
        preference,
        workspace_path,
    )
    .expect("a log is usable")
}

/// The winner's folder, the session's cwd, and how many other copies the winner covers.
fn outcome(choice: &Choice) -> String {
    let cwd = choice.cwd.as_deref().unwrap_or_default();
    format!(
        "{} as {cwd}, covers {}",
        choice.winner.folder.place().path,
        choice.covered.len()
    )
}

fn outcome_of(logs: impl IntoIterator<Item = TestLog>) -> String {
    outcome(&choose(&home_with(logs), Preference::default(), None))
}

#[test]
fn of_equal_copies_the_one_whose_cwd_exists_stays() {
    assert_eq!(
        outcome_of([old().turns(&[1]), new().turns(&[1])]),
        "--new--/a as /new, covers 1"
    );
}

#[test]
fn the_longer_body_stays_under_the_cwd_that_exists() {
    assert_eq!(
        outcome_of([old().turns(&[1, 2]), new().turns(&[1])]),
        "--old--/a as /new, covers 1"
    );
}

#[test]
fn the_registry_decides_between_cwds_that_both_exist() {
    let home = home_with([new().turns(&[1, 2]), log("a", "/other").turns(&[1])]);
    let choice = choose(&home, Preference::default(), Some("/other"));
    assert_eq!(outcome(&choice), "--new--/a as /other, covers 1");
}

#[test]
fn of_diverged_copies_the_one_at_the_supported_place_stays() {
    let misplaced = new().at("--a--/a").turns(&[1, 3, 4]);
    assert_eq!(
        outcome_of([old().turns(&[1, 2]), misplaced]),
        "--old--/a as /old, covers 0"
    );
}

#[test]
fn copies_with_different_dates_are_different_sessions() {
    let stranger = old().created_at(5).turns(&[1, 2]);
    assert_eq!(
        outcome_of([stranger, new().turns(&[1])]),
        "--new--/a as /new, covers 0"
    );
}

#[test]
fn a_torn_copy_never_displaces_an_intact_one() {
    assert_eq!(
        outcome_of([old().turns(&[1]), new().turns(&[1, 2]).torn()]),
        "--old--/a as /old, covers 0"
    );
}

#[test]
fn a_format_that_no_release_reads_never_displaces_one_that_they_do() {
    let too_new = old().format(9).turns(&[1, 2]);
    assert_eq!(
        outcome_of([too_new, new().turns(&[1])]),
        "--new--/a as /new, covers 0"
    );
}

#[test]
fn generations_are_reunited_where_the_newer_has_every_turn() {
    let home = home_with([old().turns(&[1, 2]), new().format(3).turns(&[1])]);
    let choice = choose(&home, Preference::default(), None);
    let formats: Vec<_> = choice.kept().iter().map(|(_, log)| log.format()).collect();
    assert_eq!(outcome(&choice), "--old--/a as /new, covers 1");
    assert_eq!(formats, [4, 3]);
}

#[test]
fn generations_stay_apart_where_the_newer_would_hide_a_turn() {
    assert_eq!(
        outcome_of([old().turns(&[1]), new().format(3).turns(&[1, 2])]),
        "--new--/a as /new, covers 0"
    );
}

#[test]
fn a_plain_log_competes_with_its_neighbour() {
    let home = home_with([new().turns(&[1]), new().plain().turns(&[1, 2])]);
    let choice = choose(&home, Preference::default(), None);
    assert_eq!(choice.winner.logs[0].name.to_string(), "session.v4.jsonl");
    assert_eq!(choice.kept().len(), 1);
}

#[test]
fn the_favourite_displaces_a_diverged_copy_and_no_other() {
    for (aside, expected) in [
        ([1, 3], "0/--new--/a as /new, covers 0"),
        ([1, 2], "--new--/a as /new, covers 1"),
    ] {
        let home = home_with([new().turns(&[1, 2]), new().set_aside().turns(&aside)]);
        let preference = Preference {
            favourite: home.set_aside.folders.first(),
            ..Preference::default()
        };
        assert_eq!(outcome(&choose(&home, preference, None)), expected);
    }
}

#[test]
fn there_is_no_choice_without_a_usable_log() {
    let home = home_with([new().head(Head::BadMagic), new().plain().torn()]);
    let folders = [&home.tree.folders[0]];
    assert!(
        Choice::among(
            &folders,
            &"a".into(),
            &home,
            NEWEST,
            Preference::default(),
            None
        )
        .is_none()
    );
}

#[test]
fn only_contested_sessions_have_their_bodies_read() {
    let home = home_with([old(), new(), log("b", "/new"), log("b", "/new").format(3)]);
    let (sessions, logs) = to_compare(&home, []);
    assert_eq!((sessions, logs.len()), (ids(&["a"]), 2));
}
