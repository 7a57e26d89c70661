//! History and undo.

use std::fs;
use std::io::Write;

use mend_testkit::{Sandbox, log};

fn append_turn(sandbox: &Sandbox, file: &str) -> Vec<u8> {
    let mut log = fs::File::options()
        .append(true)
        .open(sandbox.path(file))
        .unwrap();
    log.write_all(&log::frame(log::turn(9, 0).as_bytes()))
        .unwrap();
    log::body(&fs::read(sandbox.path(file)).unwrap())
}

#[test]
fn an_undo_can_be_undone() {
    for (fixture, command) in [
        ("demo", "repair"),
        ("frames-joined", "repair"),
        ("merge-homes", "merge other"),
        ("relocate-moved-folder", "relocate @old @new"),
    ] {
        let sandbox = Sandbox::named(fixture);
        let before = sandbox.files();
        sandbox.run(&format!("{command} --yes")).exits(0);
        let after = sandbox.files();
        for expected in [&before, &after, &before] {
            sandbox.run("undo --yes").exits(0);
            sandbox.assert_files(expected, fixture);
        }
    }
}

#[test]
fn undo_says_when_it_brings_a_broken_home_back() {
    let sandbox = Sandbox::named("demo");
    let transcript: String = [
        "history",
        "undo",
        "repair --yes --quiet",
        "undo --yes",
        "history",
        "undo 7",
    ]
    .map(|line| sandbox.transcript(line))
    .concat();
    insta::assert_snapshot!(transcript);
}

#[test]
fn undo_refuses_a_registry_that_has_changed_since() {
    let sandbox = Sandbox::named("order-repeats");
    let original = fs::read(sandbox.registry()).unwrap();
    sandbox.run("repair --yes").exits(0);
    sandbox.run("workspace rename api Later --yes").exits(0);
    let renamed = sandbox.files();
    sandbox
        .run("undo 1 --yes")
        .exits(3)
        .says("has changed since");
    sandbox.assert_files(&renamed, "after the refusal");
    sandbox.run("undo 1 --yes --force").exits(0);
    assert_eq!(fs::read(sandbox.registry()).unwrap(), original);
    sandbox.run("undo --yes").exits(0);
    sandbox.assert_files(&renamed, "after undoing the forced undo");
}

#[test]
fn a_forced_undo_keeps_the_turns_added_since() {
    let sandbox = Sandbox::named("relocate-moved-folder");
    sandbox.run("relocate @old @new --yes").exits(0);
    let body = append_turn(&sandbox, "sessions/{key@new}/s1/session.v4.jsonl.zstd");
    sandbox.run("undo --yes").exits(3);
    sandbox.run("undo --yes --force").exits(0);
    assert_eq!(
        log::body(&fs::read(sandbox.path("sessions/{key@old}/s1/session.v4.jsonl.zstd")).unwrap()),
        body
    );
}

#[test]
fn even_a_forced_undo_never_puts_a_shorter_log_back() {
    let sandbox = Sandbox::named("frames-joined");
    sandbox.run("repair --yes").exits(0);
    append_turn(&sandbox, "sessions/{key@api}/s4/session.v4.jsonl.zstd");
    let before = sandbox.all_files();
    sandbox
        .run("undo --yes --force")
        .exits(3)
        .says("would hide those turns");
    assert!(sandbox.all_files() == before);
}

#[test]
fn no_undo_sets_a_restored_session_aside_once_it_has_gone_on() {
    let sandbox =
        Sandbox::described("workspace api\nsession s1 in=api folder=s1.bak\nsession s2 in=api");
    sandbox.run("repair --yes").exits(0);
    sandbox.run("session restore --all --yes").exits(0);
    append_turn(&sandbox, "sessions/{key@api}/s1/session.v4.jsonl.zstd");
    let before = sandbox.all_files();
    sandbox
        .run("undo --yes --force")
        .exits(3)
        .says("would hide those turns");
    assert!(sandbox.all_files() == before);
}

#[test]
fn no_undo_puts_a_damaged_generation_back_over_new_turns() {
    let sandbox = Sandbox::described(
        "workspace api\nsession s1 in=api format=3\nsession s1 cwd=@api as=zeros\nsession s2 in=api",
    );
    sandbox.run("repair --yes").exits(0);
    append_turn(&sandbox, "sessions/{key@api}/s1/session.v3.jsonl.zstd");
    sandbox
        .run("undo --yes --force")
        .exits(3)
        .says("would hide those turns");
}

#[test]
fn an_undo_says_what_changes_in_the_sidebar_and_what_force_would_discard() {
    let sandbox = Sandbox::described(
        "folder @new\nworkspace api\nworkspace web title=Site\nsession s1 in=api title=Login\nsession s2 in=web\npin s1",
    );
    let mut transcript = String::new();
    for change in [
        "workspace remove web",
        "session archive s1",
        "relocate @api @new",
    ] {
        sandbox.run(&format!("{change} --yes")).exits(0);
        transcript += &sandbox.transcript("undo --yes");
    }
    transcript += &sandbox.transcript("undo --dry-run");
    sandbox.run("workspace move api --yes").exits(0);
    // As dsh would, when the user renames a workspace.
    let renamed = fs::read_to_string(sandbox.registry())
        .unwrap()
        .replace("Site", "Shop");
    fs::write(sandbox.registry(), renamed).unwrap();
    for line in ["undo", "undo --lang zh", "undo --force --dry-run"] {
        transcript += &sandbox.transcript(line);
    }
    insta::assert_snapshot!(transcript);
}

#[test]
fn history_is_bounded_and_what_was_set_aside_or_salvaged_is_not() {
    let sandbox = Sandbox::described(
        "workspace api\nsession s1 in=api\nsession s2 cwd=@api folder=s2.bak\ncut-after '\"s1\"'",
    );
    let cut = fs::read(sandbox.registry()).unwrap();
    sandbox.run("repair --yes").exits(0);
    for number in 0..52 {
        sandbox
            .run(&format!("workspace rename api {number} --yes"))
            .exits(0);
    }
    let entries = sandbox.run("history --json").list("entries");
    assert_eq!(
        (entries.len(), &entries[0]["id"], &entries[49]["id"]),
        (50, &53.into(), &4.into())
    );
    assert_eq!(
        fs::read(sandbox.path("mend/kept/1/workspace.json")).unwrap(),
        cut
    );
    sandbox
        .run("session restore s2 --yes")
        .exits(0)
        .says("Bring back s2");
}

#[test]
fn history_refills_a_registry_that_was_emptied() {
    let sandbox = Sandbox::named("order-repeats");
    sandbox.run("repair --yes").exits(0);
    let repaired = sandbox.registry_json();
    fs::write(sandbox.registry(), "").unwrap();
    sandbox
        .run("repair --yes")
        .exits(0)
        .says("registry.after.json");
    assert_eq!(sandbox.registry_json(), repaired);
}

#[test]
fn a_restored_session_returns_to_its_place_after_dsh_dropped_it() {
    let sandbox = Sandbox::described(
        "workspace api\nsession s3 in=api\nsession s1 in=api under=.trash\nsession s4 in=api under=.trash\nsession s2 in=api",
    );
    sandbox.run("repair --yes").exits(0);
    sandbox
        .run("prune --yes")
        .exits(0)
        .says("the log is set aside");
    sandbox.run("session detach s1 s4 --yes").exits(0);
    sandbox.run("session restore --all --yes").exits(0);
    assert_eq!(
        sandbox.registry_json()["tables"]["workspaces"]["api"]["sessionIds"],
        serde_json::json!(["s3", "s1", "s4", "s2"])
    );
}

#[test]
fn naming_a_diverged_copy_swaps_the_two() {
    let sandbox = Sandbox::named("under-another-project-and-diverged");
    let turns = || {
        log::body(&fs::read(sandbox.path("sessions/{key@api}/s1/session.v4.jsonl.zstd")).unwrap())
            .split(|byte| *byte == b'\n')
            .count()
            / 2
    };
    for (command, expected) in [
        ("repair", 2),
        ("session restore --all", 2),
        ("session restore s1", 5),
        ("session restore s1", 2),
    ] {
        sandbox.run(&format!("{command} --yes")).exits(0);
        assert_eq!(turns(), expected, "after {command}");
    }
}

#[test]
fn a_relocation_is_recorded_by_its_headers_alone() {
    let sandbox = Sandbox::described("folder @new\nworkspace old\nsession s1 in=old turns=2000");
    sandbox.run("relocate @old @new --yes").exits(0);
    assert!(
        fs::metadata(sandbox.path("sessions/{key@new}/s1/session.v4.jsonl.zstd"))
            .unwrap()
            .len()
            > 100_000
    );
    assert!(
        sandbox.run("history --json").json()["bytes"]["total"]
            .as_u64()
            .unwrap()
            < 10_000
    );
}

/// `store-1.json` was written by the first release, and stands for every `mend/` of format 1.
#[test]
fn a_store_of_format_1_still_opens() {
    let sandbox = Sandbox::described("no-registry");
    let stored: std::collections::BTreeMap<String, String> =
        serde_json::from_str(include_str!("store-1.json")).unwrap();
    for (path, content) in &stored {
        fs::create_dir_all(sandbox.path(path).parent().unwrap()).unwrap();
        fs::write(sandbox.path(path), content).unwrap();
    }
    assert_eq!(
        sandbox.run("history --json").json()["entries"][0]["command"],
        "repair"
    );
    assert_eq!(
        sandbox.run("session restore --json").json()["setAside"][0]["reason"],
        "duplicate"
    );
    sandbox.run("undo --yes").exits(0);
    let header = |project: &str| {
        fs::read_to_string(sandbox.path(&format!("sessions/{project}/s1/session.v4.jsonl")))
            .unwrap()
    };
    assert!(
        header("--no-old--").contains(r#""cwd":"/no/old""#)
            && header("--no-new--").contains(r#""cwd":"/no/new""#)
    );
    assert_eq!(
        fs::read_to_string(sandbox.registry()).unwrap(),
        stored["mend/history/1/registry.before.json"]
    );
}

#[test]
fn a_store_of_a_later_format_is_left_alone() {
    let sandbox = Sandbox::of(&mend_testkit::Fixture::named("demo").with("file mend/format 2"));
    let before = sandbox.all_files();
    sandbox.run("repair --yes").exits(2).says("newer dsh-mend");
    assert!(sandbox.all_files() == before);
}
