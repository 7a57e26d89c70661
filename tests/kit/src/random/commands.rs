//! Sequences of commands on sound homes.

use fastrand::Rng;

use super::sound::sound;
use super::{pick, pick_word};
use crate::harness::Observer;
use crate::{Fixture, Sandbox};

/// Two sound homes that share sessions, and commands to run on the first.
pub fn two_homes(seed: u64) -> Fixture {
    let rng = &mut Rng::with_seed(seed);
    let commands: Vec<_> = (0..12).map(|_| format!("run {}", command(rng))).collect();
    let mut lines = sound(rng);
    lines.push("other-home".into());
    lines.extend(sound(rng));
    lines.extend(commands);
    Fixture::new(&format!("seed {seed}"), &lines.join("\n"))
}

/// A command that makes sense on a sound random home with another one beside it. It may be refused.
fn command(rng: &mut Rng) -> String {
    const FOLDERS: &str = "@api @web @项目 @new";
    const RARE: [&str; 3] = [
        "session restore --all",
        "session restore s1",
        "prune --unresolved --archived",
    ];
    let session = format!("s{}", rng.u8(1..=6));
    let other = format!("s{}", rng.u8(1..=6));
    let folder = pick_word(rng, FOLDERS);
    let second = pick_word(rng, FOLDERS);
    match rng.u8(..19) {
        0 => format!("workspace add {folder}"),
        1 => format!("workspace remove {folder}"),
        2 => format!("workspace rename {folder} Renamed"),
        3 => format!("workspace move {folder} --before {second}"),
        4 => format!("session attach {folder} {session}"),
        5 => {
            let verb = pick_word(rng, "detach archive unarchive move");
            format!("session {verb} {session} {other}")
        }
        6 => format!("session move {session} --before {other}"),
        7 => pick(rng, &["adopt", "adopt --create"]).into(),
        8 | 9 => format!("relocate {folder} {second}"),
        10 => "merge other".into(),
        11 => format!("merge other --map {{{folder}}}={{{second}}}"),
        12 => "undo".into(),
        13 => pick(rng, &RARE).into(),
        14 | 15 => format!("session move {session} {other} --to {folder}"),
        16 => format!("session set-aside {session} {other}"),
        17 => format!("session restore {session}"),
        _ => pick_word(rng, "seed recover migrate repair restore restore").into(),
    }
}

/// Whatever the commands, dsh starts, no conversation is lost, and undoing them all gives the first home.
pub fn check_commands(sandbox: &Sandbox, fixture: &Fixture, observe: Observer) {
    let files = sandbox.files();
    let bodies = sandbox.bodies();
    let before = observe(sandbox);
    let mut history_ids = Vec::new();
    let mut taken_out = Vec::new();
    for command in fixture.commands() {
        let report = sandbox.run(&format!("{command} --yes --json")).json();
        if let Some(error) = report["error"]["name"].as_str() {
            let is_refusal = matches!(error, "not-found" | "not-allowed");
            assert!(is_refusal, "{command}: {report:#}");
        }
        history_ids.extend(report["historyId"].as_u64());
        if command.starts_with("session set-aside") {
            let copies = sandbox.run("session restore --json").list("setAside");
            taken_out.extend(
                copies
                    .iter()
                    .map(|copy| copy["id"].as_str().unwrap().to_owned()),
            );
        }

        let seen = observe(sandbox);
        let is_kept = |id: &String| seen.events.contains_key(id) || taken_out.contains(id);
        let all_open =
            before.events.keys().all(is_kept) && seen.events.values().all(|count| count.is_u64());
        assert!(seen.ok && all_open, "after {command}: {seen:?}");
        sandbox.assert_bodies(&bodies, &command);
    }
    for id in history_ids.iter().rev() {
        sandbox.run(&format!("undo {id} --yes")).exits(0);
    }
    sandbox.assert_files(&files, "after undoing everything");
}
