//! Merges that follow one another, with changes to both homes in between.

use std::fs;

use mend_testkit::harness::by_list;
use mend_testkit::{Ran, Sandbox};
use serde_json::{Value, json};

const HOME: &str = "workspace api title=Backend\nworkspace web\n\
    session s1 in=api feedback=m1\nsession s2 in=api\nsession s3 in=web\narchive s2\npin s3\n";

/// Two equal homes, of which the first has merged the second.
fn merged_twins() -> (Sandbox, Sandbox) {
    let ours = Sandbox::described(&format!("{HOME}other-home\n{HOME}"));
    let first = merge(&ours, "other");
    assert_eq!(names(&first, "steps", "action"), ["remember-merge"]);
    let theirs = ours.other_home();
    (ours, theirs)
}

#[track_caller]
fn merge(home: &Sandbox, arguments: &str) -> Ran {
    home.run(&format!("merge {arguments} --yes --json"))
        .exits(0)
}

#[track_caller]
fn edit(home: &Sandbox, line: &str) {
    home.run(&format!("{line} --yes")).exits(0);
}

/// As dsh or an editor would, with no entry in the history.
fn set(home: &Sandbox, pointer: &str, value: Value) {
    let mut registry = home.registry_json();
    *registry.pointer_mut(pointer).unwrap() = value;
    fs::write(home.registry(), format!("{registry:#}\n")).unwrap();
}

fn names(ran: &Ran, list: &str, key: &str) -> Vec<String> {
    let name = |item: &Value| item[key].as_str().unwrap().to_owned();
    ran.list(list).iter().map(name).collect()
}

fn remarks(ran: &Ran) -> Vec<String> {
    names(ran, "remarks", "name")
}

fn sidebar(home: &Sandbox) -> Vec<String> {
    by_list(home).sidebar()
}

fn archive(home: &Sandbox) -> Vec<String> {
    by_list(home).archived_session_ids
}

pub fn a_pin_and_a_log_and_a_rating_removed() -> Ran {
    let (ours, theirs) = merged_twins();
    set(&theirs, "/global/pinnedSessionIds", json!([]));
    fs::remove_dir_all(ours.path("sessions/{key@api}/s2")).unwrap();
    fs::remove_file(ours.path("storages/message_feedback.json")).unwrap();
    let ran = merge(&ours, "other");
    assert_eq!(names(&ran, "steps", "action"), ["unpin-sessions"]);
    assert_eq!(remarks(&ran), ["deleted-here", "feedback-removed-here"]);

    merge(&ours, "other --fresh");
    assert_eq!(sidebar(&ours), ["Backend: s1 s2", "web: s3"]);
    assert!(ours.path("storages/message_feedback.json").exists());
    ran
}

pub fn a_registry_put_back() -> Ran {
    let (ours, theirs) = merged_twins();
    let backup = fs::read(theirs.registry()).unwrap();
    edit(&theirs, "workspace rename web Site");
    edit(&theirs, "session archive s1");
    merge(&ours, "other");
    fs::write(theirs.registry(), backup).unwrap();

    let ran = merge(&ours, "other");
    assert_eq!(remarks(&ran), ["base-forgotten"]);
    assert_eq!(sidebar(&ours), ["Backend: s1 s2", "Site: s3"]);
    assert_eq!(archive(&ours), ["s2", "s1"]);
    ran
}

/// Elsewhere `reached` runs these.
#[cfg(windows)]
#[test]
fn removals_and_a_registry_put_back_are_named() {
    a_pin_and_a_log_and_a_rating_removed();
    a_registry_put_back();
}

#[test]
fn a_merge_after_edits_here_alone_writes_nothing() {
    let (ours, _theirs) = merged_twins();
    for line in [
        "session unarchive s2",
        "session detach s2",
        "workspace remove web",
    ] {
        edit(&ours, line);
    }
    fs::remove_dir_all(ours.path("sessions/{key@api}/s1")).unwrap();
    let before = ours.all_files();
    merge(&ours, "other");
    assert!(ours.all_files() == before);
}

#[test]
fn an_undo_restores_the_base_so_the_same_changes_arrive_again() {
    let (ours, theirs) = merged_twins();
    edit(&theirs, "workspace rename api Service");
    edit(&theirs, "session unarchive s2");
    for _ in 0..2 {
        assert_eq!(remarks(&merge(&ours, "other")), [""; 0]);
        assert_eq!(
            (sidebar(&ours)[0].as_str(), archive(&ours).len()),
            ("Service: s1 s2", 0)
        );
        edit(&ours, "undo");
        assert_eq!(sidebar(&ours)[0], "Backend: s1 s2");
    }
}

#[test]
fn an_undone_merge_is_no_edit_to_the_other_home() {
    let (ours, theirs) = merged_twins();
    edit(&theirs, "session archive s1");
    merge(&ours, "other");
    edit(&ours, "workspace rename web Site");
    merge(&theirs, "home");
    edit(&ours, "undo 3");
    edit(&ours, "undo 2");
    merge(&theirs, "home");
    assert_eq!(archive(&theirs), ["s2", "s1"]);
}

#[test]
fn a_rebuilt_registry_takes_nothing_away_and_gets_everything_back() {
    let (ours, theirs) = merged_twins();
    let text = fs::read_to_string(theirs.registry()).unwrap();
    fs::write(
        theirs.registry(),
        &text[..text.find("\"archivedSessionIds\"").unwrap()],
    )
    .unwrap();
    let whole = sidebar(&ours);
    merge(&ours, "other");
    edit(&theirs, "repair");
    assert_eq!(archive(&theirs), [""; 0]);

    assert!(remarks(&merge(&ours, "other")).contains(&"base-forgotten".into()));
    assert_eq!(
        (sidebar(&ours), archive(&ours)),
        (whole.clone(), vec!["s2".into()])
    );
    merge(&theirs, "home");
    assert_eq!(
        (sidebar(&theirs), archive(&theirs)),
        (whole, vec!["s2".into()])
    );
}

#[test]
fn a_lone_registry_file_is_merged_with_no_base() {
    let (ours, _theirs) = merged_twins();
    edit(&ours, "workspace remove web");
    merge(&ours, "other/storages/workspace.json");
    assert_eq!(sidebar(&ours), ["Backend: s1 s2", "web: s3"]);
}

#[test]
fn the_other_home_is_known_again_at_another_path() {
    let (ours, theirs) = merged_twins();
    edit(&ours, "workspace remove web");
    edit(&theirs, "workspace rename api Service");
    fs::rename(&theirs.home, ours.root.join("mounted")).unwrap();
    merge(&ours, "mounted");
    assert_eq!(sidebar(&ours), ["Service: s1 s2"]);
}

#[test]
fn a_home_that_only_resembles_the_other_brings_nothing_back_and_takes_nothing_back() {
    let (ours, theirs) = merged_twins();
    edit(&ours, "workspace remove web");
    set(&theirs, "/global/archivedSessionIds", json!([]));
    fs::remove_dir_all(theirs.path("sessions/{key@api}/s1")).unwrap();
    fs::rename(&theirs.home, ours.root.join("mounted")).unwrap();
    merge(&ours, "mounted");
    assert_eq!(sidebar(&ours), ["Backend: s1 s2"]);
    assert_eq!(archive(&ours), ["s2"]);
}

#[test]
fn each_home_may_have_merged_a_copy_that_the_other_has_outgrown() {
    let (ours, theirs) = merged_twins();
    merge(&theirs, "home");
    edit(&ours, "session archive s1");
    edit(&theirs, "workspace rename web Site");
    // They do not see the base that we write next, nor what it brings us.
    merge(&ours, "other");
    let hidden = ours.root.join("hidden");
    fs::rename(ours.path("mend/kept/merged"), &hidden).unwrap();
    merge(&theirs, "home");
    fs::rename(hidden, ours.path("mend/kept/merged")).unwrap();

    edit(&ours, "session unarchive s1");
    merge(&ours, "other");
    assert_eq!(archive(&ours), ["s2"]);
    merge(&theirs, "home");
    assert_eq!(archive(&theirs), ["s2"]);
}

#[test]
fn a_damaged_log_is_no_deletion_and_its_session_rejoins() {
    let (ours, _theirs) = merged_twins();
    fs::write(
        ours.path("sessions/{key@api}/s1/session.v4.jsonl.zstd"),
        [0; 99],
    )
    .unwrap();
    edit(&ours, "repair");
    set(&ours, "/tables/workspaces/api/sessionIds", json!(["s2"]));
    assert_eq!(remarks(&merge(&ours, "other")), [""; 0]);
    assert_eq!(sidebar(&ours)[0], "Backend: s1 s2");
}

#[test]
fn a_relocation_there_arrives_and_one_here_stays() {
    let (ours, theirs) = merged_twins();
    for (home, old, new) in [(&theirs, "@web", "@site"), (&ours, "@api", "@service")] {
        fs::rename(home.path(old), home.path(new)).unwrap();
        edit(home, &format!("relocate {old} {new}"));
    }
    merge(&ours, "other");
    assert_eq!(sidebar(&ours), ["Backend: s1 s2", "site: s3"]);
    let service = ours.path("@service");
    assert_eq!(by_list(&ours).workspaces[0].path, service.to_str().unwrap());
    assert_eq!(merge(&ours, "other").json()["changed"], false);
}

#[test]
fn a_damaged_base_is_named_and_replaced() {
    let (ours, _theirs) = merged_twins();
    fs::write(ours.path("mend/kept/merged/1.json"), "{\"own\"").unwrap();
    assert_eq!(remarks(&merge(&ours, "other")), ["base-forgotten"]);
    assert_eq!(merge(&ours, "other").json()["changed"], false);
}

/// With no `--dsh`, the log of `s2` would make the home pass for one of a newer release.
#[test]
fn what_one_merge_brings_is_no_evidence_of_a_newer_dsh_at_the_next() {
    let ours = Sandbox::described(
        "workspace api\nsession s1 in=api format=3\nunset /global/pinnedSessionIds\nother-home\n\
        workspace api\nsession s1 in=api format=4 turns=3\nsession s2 in=api format=4",
    );
    let newer = ours.path("sessions/{key@api}/s1/session.v4.jsonl.zstd");
    merge(&ours, "other");
    assert_eq!(merge(&ours, "other").json()["changed"], false);
    assert!(!newer.exists());
    merge(&ours, "other --dsh 0.2.1");
    assert!(newer.exists());
}

#[test]
fn a_root_that_is_not_on_this_machine_is_refused_until_it_is_named() {
    let ours = Sandbox::described("workspace api\nother-home\nworkspace web\nsession s1 in=web");
    let theirs = ours.other_home();
    fs::rename(&theirs.sessions, ours.root.join("logs")).unwrap();
    fs::create_dir(ours.root.join("empty")).unwrap();
    let absolute = |name| format!("'{}'", ours.root.join(name).display());
    for root in [
        absolute("gone"),
        absolute("empty"),
        "!!js process.env.LOGS".into(),
    ] {
        let row = format!("- id: session-persistence-jsonl\n  config:\n    root: {root}\n");
        fs::write(theirs.path("cordis.patch.yml"), row).unwrap();
        ours.run("merge other --yes")
            .exits(2)
            .says("--other-sessions");
    }
    merge(&ours, "other --other-sessions logs");
    assert_eq!(sidebar(&ours), ["api:", "web: s1"]);
}

#[test]
fn an_archive_is_to_be_unpacked() {
    let ours = Sandbox::described(HOME);
    let tar = [&[0; 257][..], b"ustar"].concat();
    for start in [&b"PK\x03\x04"[..], b"\x1f\x8b\x08", &tar] {
        fs::write(ours.root.join("backup"), start).unwrap();
        ours.run("merge backup --yes").exits(2).says("Unpack it");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_attachment_whose_name_is_not_unicode_is_copied_and_taken_back() {
    use std::os::unix::ffi::OsStrExt;
    let (ours, theirs) = merged_twins();
    let file = std::path::Path::new(std::ffi::OsStr::from_bytes(
        b"attachments/v1/\xcd\xbc/\xff.png",
    ));
    fs::create_dir_all(theirs.home.join(file).parent().unwrap()).unwrap();
    fs::write(theirs.home.join(file), "picture").unwrap();
    merge(&ours, "other");
    assert_eq!(fs::read(ours.home.join(file)).unwrap(), b"picture");
    assert_eq!(merge(&ours, "other").json()["changed"], false);
    edit(&ours, "undo");
    assert!(!ours.home.join(file).exists());
}
