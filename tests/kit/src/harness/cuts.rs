//! A registry that is cut short, wherever that happens.

use std::fs;

use mend_home::json;

use super::{Observer, for_all, sample};
use crate::{Fixture, Sandbox};

/// What must come back byte for byte, if it lies before the cut.
const PARTS: [&[&str]; 4] = [
    &["tables", "workspaces", "web"],
    &["tables", "workspaces", "api"],
    &["global", "archivedSessionIds"],
    &["global", "pinnedSessionIds"],
];

/// Cuts at every `step`th byte. `repair` ends in a home that starts, with every record that was whole.
pub fn check_every_cut(observe: Observer, step: usize) {
    let odd_title = r#"replace 'My API' 'My \"API\" 😀 \ud83d'"#;
    let fixture = Fixture::named("order-repeats").with(odd_title);
    let length = fs::read(Sandbox::of(&fixture).registry()).unwrap().len();
    let cuts = sample((0..length).step_by(step).collect());
    for_all(
        &cuts,
        |cut| format!("cut at byte {cut}"),
        |cut| check_cut(&Sandbox::of(&fixture), *cut, observe),
    );
}

fn check_cut(sandbox: &Sandbox, cut: usize, observe: Observer) {
    let whole = fs::read_to_string(sandbox.registry()).unwrap();
    fs::write(sandbox.registry(), &whole.as_bytes()[..cut]).unwrap();
    sandbox.run("repair --yes").exits(0);

    let seen = observe(sandbox);
    let mut members = Vec::new();
    for workspace in seen.workspaces {
        members.extend(workspace.session_ids);
    }
    members.sort();
    assert_eq!(members, ["s1", "s2", "s3"], "{}", seen.error);

    let repaired = fs::read_to_string(sandbox.registry()).unwrap();
    for keys in PARTS {
        let part = json::at(&whole, keys).unwrap();
        if json::span(&whole, part).end <= cut {
            let kept = json::at(&repaired, keys);
            assert_eq!(kept, Some(part), "{keys:?} in {repaired}");
        }
    }
}
