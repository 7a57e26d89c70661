//! `backup`, as a launcher calls it.

use std::fs;

use mend_testkit::Sandbox;
use serde_json::Value;

const HOME: &str =
    "workspace api title=Backend\nworkspace web\nsession s1 in=api\nsession s2 in=web\narchive s2";

fn backups(sandbox: &Sandbox) -> Vec<Value> {
    sandbox.run("history --json").exits(0).list("backups")
}

/// As dsh would, so that the history has no copy.
pub fn retitle(sandbox: &Sandbox, index: usize, title: &str) {
    let mut registry = sandbox.registry_json();
    let id = registry["global"]["workspaceIds"][index].clone();
    registry["tables"]["workspaces"][id.as_str().unwrap()]["title"] = title.into();
    fs::write(sandbox.registry(), format!("{registry:#}")).unwrap();
}

#[test]
fn it_asks_nothing_keeps_the_very_bytes_and_skips_an_unchanged_file() {
    let sandbox = Sandbox::described(HOME);
    let files = sandbox.all_files();
    sandbox.run("backup --dry-run").exits(0).says("b1");
    assert!(sandbox.all_files() == files);

    assert_eq!(sandbox.run("backup --quiet").exits(0).out, "");
    sandbox.assert_files(&files, "after a backup");
    assert_eq!(sandbox.run("backup --json").json()["changed"], false);
    let [only] = &backups(&sandbox)[..] else {
        panic!("not one backup")
    };
    let saved = fs::read(only["file"].as_str().unwrap()).unwrap();
    assert_eq!(saved, fs::read(sandbox.registry()).unwrap());
    assert_eq!(only["id"], "b1");
    assert_eq!([&only["workspaces"], &only["titled"]], [2, 1]);

    retitle(&sandbox, 1, "Site");
    sandbox.run("backup").exits(0).says("b2");
    sandbox.run("history").says("b2").says("2 renamed");
}

#[test]
fn a_registry_that_is_not_sound_is_not_kept() {
    for (damage, problem) in [
        ("cut-after '\"path\"'", "registry-cut"),
        ("set /unit/version 3", "version-too-new"),
        ("order api api web", "order-repeats"),
    ] {
        let sandbox = Sandbox::described(&format!("{HOME}\n{damage}"));
        let report = sandbox.run("backup --json").exits(1);
        assert_eq!(report.list("findings")[0]["name"], problem);
        assert!(report.out.contains("No backup was made"));
        assert!(backups(&sandbox).is_empty());
    }
}

#[test]
fn a_fault_among_the_logs_is_no_obstacle() {
    let sandbox = Sandbox::named("under-another-project");
    sandbox.run("validate").exits(1);
    sandbox.run("backup").exits(0).says("b1");
}

#[test]
fn launchers_that_start_at_once_all_succeed_and_keep_one_copy() {
    let sandbox = Sandbox::described(HOME);
    std::thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| sandbox.run("backup").exits(0));
        }
    });
    assert_eq!(backups(&sandbox).len(), 1);
}

#[test]
fn many_launches_after_an_accident_leave_the_last_good_copy() {
    let sandbox = Sandbox::described(HOME);
    sandbox.run("backup").exits(0);
    fs::remove_file(sandbox.registry()).unwrap();
    sandbox.run("backup").exits(0).says("registry-deleted");
    sandbox.run("seed --yes").exits(0);
    for launch in 0..30 {
        retitle(&sandbox, 0, &format!("Launch {launch}"));
        sandbox.run("backup").exits(0);
    }
    assert!(backups(&sandbox).len() < 25);
    sandbox.run("restore --yes").exits(0).says("backup b1 ");
    sandbox.run("list").says("Backend");
}

#[test]
fn repair_fills_a_cut_registry_from_the_newest_backup() {
    let sandbox = Sandbox::described(HOME);
    sandbox.run("backup").exits(0);
    retitle(&sandbox, 1, "Site");
    sandbox.run("backup").exits(0);
    let before = sandbox.run("list --json").list("workspaces");
    fs::write(sandbox.registry(), "").unwrap();
    sandbox.run("repair --yes").exits(0).says("backups");
    assert_eq!(sandbox.run("list --json").list("workspaces"), before);
}

#[test]
fn each_storage_root_has_backups_of_its_own() {
    let sandbox = Sandbox::described(&format!("{HOME}\nfolder second"));
    sandbox.run("backup").exits(0);
    let elsewhere = |line| {
        let mut command = sandbox.command(line);
        mend_testkit::RunToEnd::run(command.arg("--storages").arg(sandbox.path("second")))
    };
    elsewhere("restore --yes").exits(2);
    fs::copy(sandbox.registry(), sandbox.path("second/workspace.json")).unwrap();
    elsewhere("backup").exits(0).says("saved as backup b1");
    assert_eq!(backups(&sandbox).len(), 1);
}
