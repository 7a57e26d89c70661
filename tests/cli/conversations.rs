//! Conversations that do not open: what needs the user's word, and how copies of a mended one compare.

use std::fs;
use std::io::Write;

use mend_testkit::{Ran, Sandbox, log};
use serde_json::json;

const OLD_HOME: &str = "workspace api\nunset /global/pinnedSessionIds\nsession s1 in=api format=0 fault=old-descriptor\nsession s2 in=api format=0 fault=none";

fn log_of(sandbox: &Sandbox, format: &str) -> std::path::PathBuf {
    sandbox.path(&format!(
        "sessions/{{key@api}}/s1/session{format}.jsonl.zstd"
    ))
}

fn text_of(sandbox: &Sandbox, format: &str) -> String {
    String::from_utf8(log::body(&fs::read(log_of(sandbox, format)).unwrap())).unwrap()
}

#[track_caller]
fn writes_nothing(sandbox: &Sandbox, line: &str) -> Ran {
    let before = sandbox.all_files();
    let ran = sandbox.run(&format!("{line} --yes")).exits(0);
    assert!(sandbox.all_files() == before, "{line} wrote: {}", ran.out);
    ran
}

#[test]
fn a_home_that_looks_old_is_told_what_an_upgrade_brings() {
    let sandbox = Sandbox::described(OLD_HOME);
    for line in ["validate --strict", "repair"] {
        writes_nothing(&sandbox, line)
            .says("dsh 0.1.2 is a guess")
            .says("1 of 2 conversations will not open")
            .says("dsh-mend repair --dsh 0.2.1");
    }
    let report = sandbox.run("validate --dsh 0.1.2 --json");
    assert_eq!(report.list("findings")[0]["severity"], "note");
    assert_eq!(
        report.list("findings")[0]["next"],
        "dsh-mend repair --dsh 0.2.1"
    );

    let upgraded = sandbox.run("validate --strict --dsh 0.2.1").exits(1);
    upgraded.says("but 1 of 2 conversations will not open");
    sandbox.run("repair --dsh 0.2.1 --yes").exits(0);
    assert!(
        sandbox
            .run("validate --dsh 0.2.1 --json")
            .list("findings")
            .is_empty()
    );
}

#[test]
fn quick_reads_no_conversation_and_says_so() {
    let sandbox = Sandbox::described("workspace api\nsession s1 in=api fault=no-id");
    for line in [
        "--quick --strict",
        "validate --quick --strict",
        "repair --quick",
    ] {
        writes_nothing(&sandbox, line).says("no conversation was checked");
    }
    assert!(sandbox.run("validate --quick --json").json()["conversations"].is_null());
    sandbox.run("repair --quick --salvage").exits(2);
}

#[test]
fn list_checks_only_the_sessions_that_are_named() {
    let sandbox = Sandbox::described(
        "workspace api\nsession s1 in=api fault=no-id\nsession s2 in=api fault=no-id",
    );
    assert!(sandbox.run("list --json").list("findings").is_empty());
    let findings = sandbox.run("list --session s2 --json").list("findings");
    assert_eq!(findings.len(), 1);
    assert_eq!(findings[0]["sessions"], json!(["s2"]));
    sandbox
        .run("list --session s2")
        .exits(0)
        .says("s2 will not open");
}

#[test]
fn an_unknown_event_in_the_newest_format_is_marked_only_for_a_release_whose_list_we_hold() {
    let sandbox = Sandbox::described("workspace api\nsession s1 in=api fault=plugin-event");
    for release in ["", "--dsh 0.2.3", "--dsh 0.2.10", "--dsh 0.1.7"] {
        writes_nothing(&sandbox, &format!("validate --strict {release}"))
            .says("a plugin's, or a newer dsh's");
        writes_nothing(&sandbox, &format!("repair {release}"));
    }
    let before = text_of(&sandbox, ".v4");
    sandbox.run("repair --dsh 0.2.1-rc.2 --yes").exits(0);
    let marked = before.replace(r#""idle"}}"#, r#""idle"},"ignorable":true}"#);
    assert_eq!(text_of(&sandbox, ".v4"), marked);
}

#[test]
fn a_plugin_loses_nothing_on_a_guess() {
    let sandbox = Sandbox::described(
        "workspace api\nsession s1 in=api format=0 fault=plugin-event\nsession s2 in=api",
    );
    writes_nothing(&sandbox, "repair").says("Run: dsh-mend repair --dsh 0.2.1");
    let mended = sandbox.run("repair --dsh 0.2.3 --yes").exits(0);
    mended.says("plugins lose 1 event of the type \"acme/status\"");
    assert!(!text_of(&sandbox, "").contains("acme"));
}

#[test]
fn turns_are_lost_only_on_request() {
    let sandbox = Sandbox::described("workspace api\nsession s1 in=api fault=hole turns=4");
    writes_nothing(&sandbox, "repair")
        .says("loses all or part of turn 2")
        .says("dsh-mend repair --salvage");
}

#[test]
fn a_log_that_may_be_stale_does_not_hold_up_the_repair_of_the_registry() {
    let sandbox = Sandbox::described(
        "workspace api\nsession s1 in=api fault=no-id\nfolder sessions/.segments\nsave-as utf-8-bom",
    );
    let before = text_of(&sandbox, ".v4");
    sandbox.run("repair --yes").exits(0).says("as plain UTF-8");
    assert_eq!(text_of(&sandbox, ".v4"), before);
}

#[test]
fn a_plain_log_is_mended_as_plain_text() {
    let sandbox = Sandbox::described(
        "patch sessions none\nworkspace api\nsession s1 in=api fault=two-writers",
    );
    sandbox.run("repair --yes").exits(0).says("Mend s1");
    let text = fs::read_to_string(log_of(&sandbox, ".v4").with_extension("")).unwrap();
    assert_eq!(text.lines().count(), 13);
    sandbox.run("validate --strict").exits(0);
}

#[test]
fn a_damaged_log_of_the_wrong_compression_is_mended_and_not_set_aside() {
    let sandbox = Sandbox::described(
        "patch sessions none\nworkspace api\nsession s1 in=api fault=none as=corrupt-tail\nsession s2 in=api\nsession s3 in=api",
    );
    sandbox.run("repair --yes").exits(0).says("Nothing is lost");
    let text = fs::read_to_string(log_of(&sandbox, ".v4").with_extension("")).unwrap();
    assert!(text.contains("answer 2"));
}

/// Ours has three turns, and was mended for 0.2.1. `theirs` is the options of the other home's copy.
fn mended_beside(fault: &str, theirs: &str) -> Sandbox {
    let session = format!("workspace api\nsession s1 in=api format=0 {fault}");
    let sandbox = Sandbox::described(&format!(
        "{session} turns=3\nother-home\n{session} {theirs}"
    ));
    sandbox
        .run("repair --dsh 0.2.1 --yes")
        .exits(0)
        .says("Mend s1");
    sandbox
}

const FAULTS: [&str; 3] = [
    "fault=plugin-event",
    "fault=two-writers",
    "fault=no-id as=corrupt-tail",
];

#[test]
fn a_copy_of_the_original_is_no_news() {
    for fault in FAULTS {
        for turns in ["turns=2", "turns=3"] {
            let merged = mended_beside(fault, turns).run("merge other --yes");
            merged.exits(0).says("nothing new to copy");
        }
    }
}

#[test]
fn a_longer_copy_of_the_original_wins_and_is_mended_in_turn() {
    for fault in FAULTS {
        let sandbox = mended_beside(fault, "turns=4");
        let before = sandbox.files();
        sandbox.run("merge other --yes").exits(0).says("Mend s1");
        assert!(text_of(&sandbox, "").contains("answer 4"), "{fault}");
        sandbox.run("validate --strict --dsh 0.2.1").exits(0);
        writes_nothing(&sandbox, "merge other");
        sandbox.run("undo --yes").exits(0);
        sandbox.assert_files(&before, "after undo");
    }
}

#[test]
fn a_mended_conversation_that_went_on_does_not_give_way() {
    let sandbox = mended_beside("fault=plugin-event", "turns=4");
    let turn = json!({ "type": "turn/start", "seq": 18, "time": 1, "data": { "turn": 4 } });
    let mut file = fs::File::options()
        .append(true)
        .open(log_of(&sandbox, ""))
        .unwrap();
    file.write_all(&log::frame(format!("{turn}\n").as_bytes()))
        .unwrap();
    drop(file);
    let ours = text_of(&sandbox, "");
    let steps = sandbox
        .run("merge other --yes --json")
        .exits(0)
        .list("steps");
    assert_eq!(steps[0]["reason"], "diverged");
    assert_eq!(text_of(&sandbox, ""), ours);
}

#[test]
fn repair_too_takes_a_longer_copy_of_the_original() {
    let sandbox = mended_beside("fault=plugin-event", "turns=4");
    let stray = sandbox.path("sessions/--elsewhere--");
    fs::rename(sandbox.path("../other/sessions/{key@api}"), stray).unwrap();
    sandbox.run("repair --yes").exits(0);
    assert!(text_of(&sandbox, "").contains("answer 4"));
    sandbox.run("validate --strict --dsh 0.2.1").exits(0);
}

#[test]
fn a_longer_copy_that_will_not_open_displaces_none_that_does() {
    let sandbox = Sandbox::described(
        "workspace api\nsession s1 in=api fault=none turns=1\nother-home\nworkspace api\nsession s1 in=api fault=out-of-turn",
    );
    sandbox.run("merge other --yes").exits(0);
    sandbox.run("validate --strict").exits(0);
}
