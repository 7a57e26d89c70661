//! Holds the result of a fixture's commands to each line that says what is expected of it.

use std::fs;

use super::observe::{events_in_files, list_in_file};
use super::{Observer, round_trip};
use crate::placeholder::expand_in_json;
use crate::{Fixture, Sandbox, Seen};

/// The round trip with a fixture's own commands, held to what it expects under that release.
pub fn check_fixture(fixture: &Fixture, release: &str, observe: Observer) {
    let sandbox = Sandbox::for_release(fixture, release);
    round_trip(&sandbox, &fixture.commands(), observe, |after, status| {
        if fixture.expects_on(release) {
            check_verdict(fixture, &sandbox, after, status);
            check_sidebar(fixture, &sandbox, after);
            check_events(fixture, &sandbox, after);
            check_files(fixture, &sandbox);
        }
    });
}

fn check_verdict(fixture: &Fixture, sandbox: &Sandbox, after: &Seen, status: i32) {
    let expected = fixture.words("exits").unwrap_or(vec!["0".into()]);
    assert_eq!(
        expected,
        [status.to_string()],
        "{}",
        sandbox.run("validate").out
    );
    assert_eq!(after.ok, !fixture.has("still-stops"), "{}", after.error);
}

fn check_sidebar(fixture: &Fixture, sandbox: &Sandbox, after: &Seen) {
    if let Some(sidebar) = fixture.words("shows") {
        assert_eq!(after.sidebar(), sidebar);
    }
    if let Some(ids) = fixture.words("archived") {
        assert_eq!(after.archived_session_ids, ids, "archived");
    }
    if let Some(ids) = fixture.words("pinned") {
        // A release that knows no pins shows none, but the file keeps them for the next one.
        let shown = after.pinned_session_ids.clone();
        let pinned = shown.or_else(|| list_in_file(sandbox, "pinnedSessionIds"));
        assert_eq!(pinned.unwrap_or_default(), ids, "pinned");
    }
}

fn check_events(fixture: &Fixture, sandbox: &Sandbox, after: &Seen) {
    let Some(pairs) = fixture.words("events") else {
        return;
    };
    let in_files = events_in_files(sandbox);
    for pair in pairs {
        let (id, expected) = pair.split_once('=').unwrap();
        let count = if after.is_from_dsh {
            after.events.get(id).map(ToString::to_string)
        } else {
            in_files.get(id).map(ToString::to_string)
        };
        let count = count.as_deref().unwrap_or("none");
        assert_eq!(count, expected, "events of {id}");
    }
}

fn check_files(fixture: &Fixture, sandbox: &Sandbox) {
    for words in fixture.each("holds") {
        let (file, pieces) = words.split_first().unwrap();
        let content = fs::read_to_string(sandbox.path(file))
            .unwrap_or_else(|error| panic!("{file}: {error}"));
        for piece in pieces {
            let piece = expand_in_json(&sandbox.root, piece);
            assert!(content.contains(&piece), "no {piece} in {content}");
        }
    }
}
