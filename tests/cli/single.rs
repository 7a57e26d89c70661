//! Single sessions: their names, the listing, and the way out of dsh and back.

use std::fs;

use mend_testkit::Sandbox;
use serde_json::{Value, json};

const STORED: &str = "workspace api\nworkspace web\n\
    session s1 in=api title=First old-title=First feedback=m1\n\
    session s2 in=api title=Second old-title=Second feedback=m2\n\
    session s3 in=api title=Third old-title=Third feedback=m3\n\
    session s4 in=web\narchive s2 s3\npin s1";
const TITLED: &str = "workspace api title=后端\nworkspace web title=Site\nworkspace blog title=site\n\
    session s1 in=api 'title=Fix a/b'\nsession s2 in=api title=s1 turns=30\nsession s3 in=web title=Twin\n\
    session s4 in=web old-title=Twin turns=60\nsession s5 cwd=@api 'title=登录：Bug'\nsession s6 cwd=@api";

fn ids(sessions: &Value) -> Vec<&str> {
    let sessions = sessions.as_array().unwrap().iter();
    sessions
        .map(|session| session["id"].as_str().unwrap())
        .collect()
}

/// Each workspace with its sessions, and then the ungrouped ones.
fn listed(sandbox: &Sandbox, options: &str) -> String {
    let report = sandbox
        .run(&format!("list --json {options}"))
        .exits(0)
        .json();
    let mut parts = Vec::new();
    for workspace in report["workspaces"].as_array().unwrap() {
        let id = workspace["id"].as_str().unwrap();
        parts.push(format!("{id}[{}]", ids(&workspace["sessions"]).join(" ")));
    }
    parts.extend(ids(&report["ungrouped"]).into_iter().map(String::from));
    parts.join(" ")
}

fn with_tasks(sandbox: &Sandbox) {
    let tasks = json!({ "a": { "sessionId": "s4" }, "b": { "sessionId": "s2" }, "c": { "sessionId": "s4" } });
    let unit = json!({ "name": "schedule", "version": 1 });
    let schedule = json!({ "unit": unit, "global": null, "tables": { "tasks": tasks } });
    fs::write(
        sandbox.path("storages/schedule.json"),
        format!("{schedule:#}"),
    )
    .unwrap();
}

#[test]
fn no_file_of_dsh_names_a_session_that_is_set_aside_and_all_is_as_it_was_after_a_restore() {
    let sandbox = Sandbox::described(STORED);
    with_tasks(&sandbox);
    let mut before = sandbox.files();
    sandbox.run("session set-aside second --yes").exits(0);
    for (path, bytes) in sandbox.files() {
        let has_id = String::from_utf8_lossy(&bytes).contains("\"s2\"");
        assert!(
            !has_id && !path.contains("/s2/") && !path.ends_with("/s2.json"),
            "{path}"
        );
    }
    sandbox.run("validate --strict").exits(0);
    sandbox.run("session restore").says("Second");
    sandbox
        .run("session export Second")
        .exits(0)
        .says("# Second");
    sandbox
        .run("list --search second")
        .says("set aside: 1 session");
    sandbox.run("session delete s1").exits(2).says("set-aside?");

    sandbox.run("session restore Second --yes").exits(0);
    // Its record has a new date.
    let registry = "home/storages/workspace.json";
    before.insert(registry.into(), fs::read(sandbox.registry()).unwrap());
    sandbox.assert_files(&before, "after the restore");
    let again = sandbox.run("session restore Second --yes --json").exits(0);
    assert_eq!(again.json()["changed"], false);
}

#[test]
fn sessions_leave_and_return_in_any_order() {
    for out in [["s1", "s2", "s3"], ["s2", "s3", "s1"], ["s3", "s2", "s1"]] {
        for back in [["s1", "s2", "s3"], ["s1", "s3", "s2"], ["s3", "s1", "s2"]] {
            let sandbox = Sandbox::described(STORED);
            for (verb, order) in [("set-aside", out), ("restore", back)] {
                for id in order {
                    sandbox.run(&format!("session {verb} {id} --yes")).exits(0);
                }
            }
            assert_eq!(
                listed(&sandbox, ""),
                "api[s1 s2 s3] web[s4]",
                "{out:?} {back:?}"
            );
            let global = &sandbox.registry_json()["global"];
            assert_eq!(global["archivedSessionIds"], json!(["s2", "s3"]));
            assert_eq!(global["pinnedSessionIds"], json!(["s1"]));
        }
    }
}

#[test]
fn a_session_follows_its_project_while_it_is_set_aside() {
    let sandbox = Sandbox::described(STORED);
    sandbox.run("session set-aside First --yes").exits(0);
    fs::rename(sandbox.path("@api"), sandbox.path("@new")).unwrap();
    sandbox.run("relocate @api @new --yes").exits(0);
    sandbox.run("session restore First --yes").exits(0);
    assert_eq!(listed(&sandbox, ""), "api[s1 s2 s3] web[s4]");
    let record = fs::read(sandbox.path("storages/session_projcache/sessions/s1.json")).unwrap();
    let record: Value = serde_json::from_slice(&record).unwrap();
    assert_eq!(
        record["record"]["identity"]["cwd"],
        json!(sandbox.path("@new"))
    );
}

#[test]
fn a_session_that_is_too_new_or_damaged_leaves_and_returns_as_it_is() {
    for options in [
        "format=9",
        "format=9 header.isSeeded=",
        "as=zeros",
        "as=empty",
    ] {
        let sandbox = Sandbox::described(&format!(
            "workspace api\nsession s1 in=api\nsession s2 in=api title=Odd {options}\nsession s3 in=api"
        ));
        let bodies = sandbox.bodies();
        sandbox.run("session set-aside Odd --yes").exits(0);
        assert_eq!(listed(&sandbox, ""), "api[s1 s3]");
        sandbox.run("session restore Odd --yes").exits(0);
        assert_eq!(listed(&sandbox, "--search odd"), "api[s2]", "{options}");
        assert_eq!(listed(&sandbox, ""), "api[s1 s2 s3]");
        assert_eq!(sandbox.bodies(), bodies);
    }
}

#[cfg(unix)]
pub fn a_restore_without_the_schedule() -> mend_testkit::Ran {
    let sandbox = Sandbox::described(STORED);
    with_tasks(&sandbox);
    sandbox.run("session set-aside s2 --yes").exits(0);
    fs::remove_file(sandbox.path("storages/schedule.json")).unwrap();
    let ran = sandbox.run("session restore s2 --yes --json").exits(0);
    assert_eq!(ran.list("remarks")[0]["name"], "entries-not-restored");
    ran
}

#[test]
fn deleting_what_is_set_aside_harms_nothing_else() {
    let sandbox = Sandbox::described(STORED);
    sandbox.run("session set-aside s1 s2 --yes").exits(0);
    sandbox.run("session set-aside s3 --yes").exits(0);
    let copies = sandbox.run("session restore --json").list("setAside");
    fs::remove_dir_all(copies[0]["file"].as_str().unwrap()).unwrap();
    fs::remove_dir_all(sandbox.path("mend/set-aside/2")).unwrap();
    sandbox.run("validate --strict").exits(0);
    sandbox.run("undo --yes").exits(3).says("is gone");
    sandbox.run("session restore --all --yes").exits(0);
    assert_eq!(listed(&sandbox, ""), "api[s2] web[s4]");
    sandbox.run("validate --strict").exits(0);
}

#[test]
fn no_undo_takes_out_a_conversation_whose_original_was_deleted() {
    let sandbox =
        Sandbox::described("workspace api\nsession s1 in=api fault=unanswered-call turns=3");
    sandbox.run("repair --yes").exits(0);
    fs::remove_dir_all(sandbox.path("mend/kept/1/originals")).unwrap();
    let files = sandbox.files();
    sandbox.run("validate --strict").exits(0);
    sandbox.run("undo --yes --force").exits(3).says("is gone");
    sandbox.assert_files(&files, "after the refusal");
}

#[test]
fn a_merge_leaves_a_moved_session_where_it_is_and_takes_its_new_turns() {
    let sandbox = Sandbox::described(
        "workspace api\nworkspace web\nsession s1 in=api\nother-home\nworkspace api\nsession s1 in=api turns=3",
    );
    sandbox.run("session move s1 --to web --yes").exits(0);
    sandbox.run("merge other --yes").exits(0).says("Copy in s1");
    assert_eq!(listed(&sandbox, ""), "api[] web[s1]");
    sandbox.run("validate --strict").exits(0);
}

#[test]
fn a_conversation_is_no_duplicate_of_a_longer_subagent_with_its_id() {
    let sandbox = Sandbox::described(
        "workspace api\nsession s1 in=api\nother-home\nworkspace api\nsession s1 in=api turns=4 header.origin=subagent",
    );
    sandbox.run("merge other --yes").exits(0);
    sandbox.run("session restore s1 --yes").exits(0);
    let copies = sandbox.run("session restore --json").list("setAside");
    assert_eq!(copies[0]["reason"], "diverged");
}

#[test]
fn a_title_names_a_session_or_a_workspace_in_every_command() {
    let sandbox = Sandbox::described(TITLED);
    assert_eq!(listed(&sandbox, "--session 'fix A/B'"), "api[s1]");
    assert_eq!(listed(&sandbox, "--session s1"), "api[s1]");
    assert_eq!(listed(&sandbox, "Site"), "web[s3 s4]");
    for (command, result) in [
        ("adopt 登录:bug", "api[s1 s2 s5]"),
        ("session move 登录：Bug --before 'Fix a/b'", "api[s5 s1 s2]"),
        ("session detach 'Fix a/b'", "api[s5 s2]"),
        ("session attach 后端 'Fix a/b'", "api[s1 s5 s2]"),
        ("session move s2 --to 后端", "api[s2 s1 s5]"),
        ("adopt 后端", "api[s2 s1 s5 s6]"),
    ] {
        sandbox.run(&format!("{command} --yes")).exits(0);
        assert_eq!(listed(&sandbox, "后端"), result, "{command}");
    }
    sandbox.run("workspace remove site --yes").exits(0);
    assert_eq!(listed(&sandbox, "SITE"), "web[s3 s4]");
}

#[test]
fn an_ambiguous_title_lists_the_candidates() {
    let sandbox = Sandbox::described(TITLED);
    let files = sandbox.all_files();
    for (command, candidates) in [
        ("session archive Twin", ["s3", "s4"]),
        ("session set-aside twin", ["s3", "s4"]),
        ("session export Twin", ["s3", "s4"]),
        ("adopt Twin", ["s3", "s4"]),
        ("workspace remove SITE", ["\nweb ", "\nblog "]),
    ] {
        let report = sandbox
            .run(&format!("{command} --yes --json"))
            .exits(2)
            .json();
        assert_eq!(report["error"]["name"], "ambiguous");
        let message = report["error"]["message"].as_str().unwrap();
        assert!(
            candidates.iter().all(|id| message.contains(id)),
            "{message}"
        );
    }
    assert!(sandbox.all_files() == files);
}

#[test]
fn a_search_looks_in_titles_and_paths() {
    let sandbox = Sandbox::described(TITLED);
    assert_eq!(listed(&sandbox, "--search TWI"), "web[s3 s4]");
    assert_eq!(listed(&sandbox, "--search 登录"), "s5");
    assert_eq!(listed(&sandbox, "--search site"), "web[s3 s4] blog[]");
    assert_eq!(listed(&sandbox, "--search @api"), "api[s1 s2] s5 s6");
    assert_eq!(listed(&sandbox, "--search 'no such text'"), "");
}

#[test]
fn a_size_is_that_of_all_in_the_folder() {
    let sandbox = Sandbox::described(TITLED);
    let folder = sandbox.path("sessions/{key@api}/s6");
    fs::write(folder.join("notes.txt"), [0; 5000]).unwrap();
    assert_eq!(
        listed(&sandbox, "--sort size"),
        "web[s4 s3] api[s2 s1] blog[] s6 s5"
    );
    let session = &sandbox.run("list --session s6 --json").list("ungrouped")[0];
    let log = folder.join("session.v4.jsonl.zstd").metadata().unwrap();
    assert_eq!(session["size"], 5000 + log.len());
    assert_eq!(
        std::path::Path::new(session["folder"].as_str().unwrap()),
        folder
    );
    sandbox
        .run("list --session s6 -v")
        .says(" KiB")
        .says("sessions");
}
