//! Which copy `restore` takes, what it keeps, and when `validate` advises it.

use std::fs;

#[cfg(unix)]
use mend_testkit::Ran;
use mend_testkit::{RunToEnd, Sandbox};
use serde_json::Value;

use crate::backup::retitle;

const HOME: &str = "workspace api title=Backend\nworkspace web title=Site\nsession s1 in=api\nsession s2 in=api\n\
    session s3 in=web\narchive s3\npin s2";

fn sidebar(sandbox: &Sandbox) -> Vec<Value> {
    sandbox.run("list --json").list("workspaces")
}

fn backed_up() -> Sandbox {
    let sandbox = Sandbox::described(HOME);
    sandbox.run("backup").exits(0);
    sandbox
}

fn seed_anew(sandbox: &Sandbox) {
    fs::remove_file(sandbox.registry()).unwrap();
    sandbox.run("seed --yes").exits(0);
    sandbox.run("backup").exits(0);
}

fn advises_restore(sandbox: &Sandbox) -> bool {
    let findings = sandbox.run("validate --json").list("findings");
    findings.iter().any(|finding| {
        let next = finding["next"].as_str().unwrap();
        next.starts_with("dsh-mend restore")
    })
}

fn copy_taken(sandbox: &Sandbox) -> Value {
    sandbox.run("restore --dry-run --json").exits(0).json()["steps"][0]["copy"]["id"].clone()
}

#[cfg(unix)]
pub fn a_registry_seeded_anew() -> Ran {
    let sandbox = backed_up();
    seed_anew(&sandbox);
    let report = sandbox.run("validate --strict --json").exits(0);
    assert_eq!(report.list("findings")[0]["name"], "registry-seeded-anew");
    report
}

#[cfg(unix)]
pub fn a_second_backup() -> Ran {
    backed_up().run("backup --json").exits(0)
}

#[cfg(unix)]
pub fn a_backup_of_nothing() -> Ran {
    Sandbox::named("seed-history").run("backup --json").exits(0)
}

#[cfg(unix)]
pub fn nothing_to_restore() -> Ran {
    let report = backed_up().run("restore --json").exits(0);
    assert_eq!(report.json()["changed"], false);
    report
}

#[test]
fn two_accidents_a_restore_its_undoing_and_another() {
    let sandbox = backed_up();
    let before = sidebar(&sandbox);
    seed_anew(&sandbox);
    seed_anew(&sandbox);
    for _ in 0..2 {
        assert!(advises_restore(&sandbox));
        assert_eq!(copy_taken(&sandbox), "b1");
        sandbox.run("restore --yes").exits(0).says("backup b3");
        assert_eq!(sidebar(&sandbox), before);
        assert!(!advises_restore(&sandbox));
        assert_eq!(copy_taken(&sandbox), Value::Null);
        sandbox.run("undo --yes").exits(0);
    }
}

#[test]
fn its_undoing_tells_of_titles_and_not_of_ids() {
    let sandbox = backed_up();
    seed_anew(&sandbox);
    sandbox.run("restore 1").exits(2);
    sandbox.run("restore --yes").exits(0);
    let plan = sandbox.run("undo --dry-run").exits(0);
    let plan = plan.says("Workspace \"Backend\" is called \"api\" again.");
    assert!(!plan.out.contains("leaves the sidebar"), "{}", plan.out);
}

#[test]
fn a_copy_of_the_whole_home_stands_for_its_registry() {
    let (sandbox, copy) = (Sandbox::described(HOME), Sandbox::described(HOME));
    let expected = sidebar(&sandbox);
    retitle(&sandbox, 0, "Stale");
    sandbox
        .command("restore --yes")
        .arg(&copy.home)
        .run()
        .exits(0);
    assert_eq!(sidebar(&sandbox), expected);
}

#[test]
fn a_title_that_the_user_took_back_is_no_alarm() {
    let sandbox = backed_up();
    retitle(&sandbox, 0, "api");
    assert!(!advises_restore(&sandbox));

    retitle(&sandbox, 0, "Backend");
    seed_anew(&sandbox);
    sandbox.run("restore --yes").exits(0);
    retitle(&sandbox, 0, "api");
    assert!(!advises_restore(&sandbox));
}

#[test]
fn nor_are_new_titles_after_the_accident() {
    let sandbox = backed_up();
    seed_anew(&sandbox);
    retitle(&sandbox, 0, "One");
    assert!(advises_restore(&sandbox));
    retitle(&sandbox, 1, "Two");
    assert!(!advises_restore(&sandbox));
}

#[test]
fn nor_is_a_workspace_that_was_removed_and_added_again() {
    let sandbox = Sandbox::described("workspace api title=Backend\nsession s1 in=api");
    for line in ["backup", "workspace remove Backend", "workspace add @api"] {
        sandbox.run(&format!("{line} --yes")).exits(0);
    }
    assert!(!advises_restore(&sandbox));
}

#[test]
fn nor_is_a_registry_that_was_put_back_by_hand() {
    let sandbox = backed_up();
    let original = fs::read(sandbox.registry()).unwrap();
    seed_anew(&sandbox);
    fs::write(sandbox.registry(), original).unwrap();
    assert!(!advises_restore(&sandbox));
    assert_eq!(copy_taken(&sandbox), Value::Null);
}

#[test]
fn backups_after_an_overwriting_do_not_win_though_sessions_came_and_went() {
    let sandbox = Sandbox::described(&format!("{HOME}\nsession s4 cwd=@api\nmember web s9"));
    sandbox.run("backup").exits(0);
    retitle(&sandbox, 0, "Stale");
    sandbox.run("backup").exits(0);
    sandbox.run("prune --yes").exits(0);
    sandbox.run("adopt --yes").exits(0);
    assert_eq!(copy_taken(&sandbox), "b1");

    let mut expected = sidebar(&sandbox);
    expected[0]["title"] = "Backend".into();
    sandbox.run("restore --yes").exits(0);
    assert_eq!(sidebar(&sandbox), expected);
}

#[test]
fn nor_does_one_that_differs_by_what_the_user_did_after_the_overwriting() {
    let sandbox = Sandbox::described(HOME);
    let stale = fs::read(sandbox.registry()).unwrap();
    sandbox.run("workspace rename api Better --yes").exits(0);
    sandbox.run("backup").exits(0);
    fs::write(sandbox.registry(), stale).unwrap();
    sandbox.run("backup").exits(0);
    sandbox.run("session archive s1 --yes").exits(0);
    assert_eq!(copy_taken(&sandbox), "b1");
}

#[test]
fn the_numbers_decide_where_the_clock_has_jumped() {
    let sandbox = backed_up();
    let first = sandbox.run("history --json").list("backups")[0]["file"].clone();
    let from_the_future = sandbox.path("mend/backups/1-4000000000000-1.json");
    fs::rename(first.as_str().unwrap(), from_the_future).unwrap();
    retitle(&sandbox, 0, "Later");
    sandbox.run("backup").exits(0);
    seed_anew(&sandbox);
    assert_eq!(copy_taken(&sandbox), "b2");
    sandbox.run("restore --yes").exits(0);
    assert_eq!(copy_taken(&sandbox), Value::Null);
}

#[test]
fn sessions_that_were_moved_or_set_aside_since_stay_where_they_are() {
    let sandbox = backed_up();
    sandbox.run("session move s1 --to Site --yes").exits(0);
    sandbox.run("session set-aside s3 --yes").exits(0);
    let expected = sidebar(&sandbox);
    seed_anew(&sandbox);
    sandbox.run("restore b1 --yes").exits(0);
    assert_eq!(sidebar(&sandbox), expected);
    let registry = fs::read_to_string(sandbox.registry()).unwrap();
    assert!(!registry.contains("\"s3\""), "{registry}");
}

#[test]
fn a_registry_from_before_a_relocate_that_a_second_dsh_wrote_back_gets_the_new_path() {
    let sandbox = Sandbox::described("folder @new\nworkspace old path=@old\nsession s1 in=old");
    let stale = fs::read(sandbox.registry()).unwrap();
    sandbox.run("relocate @old @new --yes").exits(0);
    let expected = sidebar(&sandbox);
    fs::write(sandbox.registry(), stale).unwrap();
    sandbox.run("restore --yes").exits(0);
    assert_eq!(sidebar(&sandbox), expected);
}

#[test]
fn a_name_that_is_unknown_or_ambiguous_is_refused() {
    let error = |sandbox: &Sandbox, line: &str| {
        let report = sandbox.run(&format!("{line} --yes --json")).exits(2);
        report.json()["error"]["name"].clone()
    };
    assert_eq!(error(&Sandbox::described(HOME), "restore"), "not-found");
    let sandbox = backed_up();
    assert_eq!(error(&sandbox, "restore b2"), "not-found");
    sandbox.run("restore 1").exits(0);
    sandbox.run("workspace rename api Other --yes").exits(0);
    assert_eq!(error(&sandbox, "restore 1"), "ambiguous");
    for id in ["B1", "before-1"] {
        let plan = sandbox.run(&format!("restore {id} --dry-run"));
        plan.exits(0).says("to \"Backend\"");
    }
}

#[test]
fn a_file_counts_as_people_save_it_or_is_refused_with_the_cause() {
    let sandbox = Sandbox::described(HOME);
    let restore = |file| sandbox.command("restore --yes").arg(file).run();
    for (edit, refusal) in [
        ("save-as utf-8-bom", None),
        ("save-as utf-16", None),
        ("save-as crlf", None),
        ("replace Site 网站\nsave-as gbk", Some("not saved as UTF-8")),
        ("cut-after '\"path\"'", Some("cut short")),
        ("save-as empty", Some("cut short")),
        ("save-as binary", Some("not a registry")),
        ("set /unit/version 3", Some("later dsh")),
        ("order api api web", Some("faults of its own")),
    ] {
        // A home of its own has other folders, but the ids tie the records together.
        let source = Sandbox::described(&format!("{HOME}\n{edit}"));
        let expected = sidebar(&sandbox);
        retitle(&sandbox, 0, "Stale");
        let ran = restore(source.registry());
        if let Some(cause) = refusal {
            assert!(ran.err.contains(cause), "{edit}: {ran:?}");
            ran.exits(2);
            retitle(&sandbox, 0, "Backend");
        }
        assert_eq!(sidebar(&sandbox), expected, "{edit}");
    }
    fs::write(sandbox.path("package.json"), r#"{"name":"app"}"#).unwrap();
    let ran = restore(sandbox.path("package.json")).exits(2);
    assert!(ran.err.contains("not a registry"), "{ran:?}");
}

#[test]
fn a_registry_that_is_too_new_is_not_replaced() {
    let home =
        format!("{HOME}\nleave-copy workspace.json.bak\nreplace '\"version\": 2' '\"version\": 3'");
    let sandbox = Sandbox::described(&home);
    let files = sandbox.all_files();
    sandbox.run("restore --yes").exits(1);
    assert!(sandbox.all_files() == files);
}
