//! What only Windows has.

use std::fs;
use std::os::windows::fs::OpenOptionsExt;
use std::process::Stdio;

use mend_home::system::locks::SessionLock;
use mend_testkit::{Ran, Sandbox};

use crate::guard::assert_refused;

#[test]
fn paths_are_spelled_as_on_the_disk_and_without_a_prefix() {
    let sandbox =
        Sandbox::described("folder @Api\nsession s1 cwd=@API\nsession s2 cwd=@api/\nno-registry");
    sandbox.run("seed --yes").exits(0);
    let workspaces = sandbox.run("list --json").list("workspaces");
    assert_eq!(
        (workspaces.len(), workspaces[0]["path"].as_str()),
        (1, sandbox.path("@Api").to_str())
    );
    assert!(!workspaces[0]["path"].as_str().unwrap().starts_with(r"\\?\"));
}

#[test]
fn a_drive_root_is_its_own_title() {
    let sandbox = Sandbox::described("");
    sandbox.run(r"workspace add 'c:\' --yes").exits(0);
    let workspace = &sandbox.run("list --json").json()["workspaces"][0];
    assert_eq!(
        (&workspace["path"], &workspace["title"]),
        (&r"C:\".into(), &r"C:\".into())
    );
}

#[test]
fn a_session_folder_in_another_case_is_in_its_place() {
    let sandbox =
        Sandbox::described("workspace api\nsession s1 in=api under=@API folder=S1\nfolder @new");
    sandbox.run("validate --strict").exits(0);
    sandbox.run("relocate @api @new --yes").exits(0);
    assert_eq!(
        sandbox.run("list --json").json()["workspaces"][0]["sessions"][0]["hidden"],
        serde_json::Value::Null
    );
}

#[test]
fn a_folder_whose_case_was_changed_can_be_followed() {
    let sandbox = Sandbox::described("folder @api\nworkspace old path=@API\nsession s1 in=old");
    sandbox.run("relocate @API @api --yes").exits(0);
    sandbox.run("validate --strict").exits(0);
    assert_eq!(
        sandbox.run("list --json").json()["workspaces"][0]["sessions"][0]["cwd"].as_str(),
        sandbox.path("@api").to_str()
    );
}

#[test]
fn a_home_from_linux_can_be_relocated_with_a_command_for_either_shell() {
    let sandbox = Sandbox::described(
        "folder @api\nworkspace api \"path=/home/bob's/api\"\nsession s1 in=api",
    );
    sandbox
        .run("relocate --find home")
        .says(r#"dsh-mend relocate "/home/bob's/api" NEW"#);
    sandbox.run("relocate \"/home/bob's\" @ --yes").exits(0);
    sandbox.run("validate --strict").exits(0);
}

#[test]
fn a_held_semaphore_blocks() {
    let sandbox = Sandbox::described("workspace api\nsession s1 in=api\norder api");
    let folder = sandbox.path(r"sessions\{key@api}\s1");
    let held = SessionLock::take(&folder).ok().unwrap();
    assert_refused(&sandbox, "repair --yes", "dsh-running");
    drop(held);
    sandbox.run("repair --yes").exits(0);
}

#[test]
fn a_scanner_that_holds_the_registry_is_waited_for_but_not_for_ever() {
    const SHARE_READ: u32 = 1;
    let sandbox = Sandbox::named("order-repeats");
    let scanner = fs::File::options()
        .read(true)
        .share_mode(SHARE_READ)
        .open(sandbox.registry())
        .unwrap();
    sandbox
        .run("repair --yes")
        .exits(2)
        .says("Nothing was changed");
    let mut run = sandbox
        .command("repair --yes")
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    while !sandbox.path("mend/pending/committed").exists() && run.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    std::thread::sleep(std::time::Duration::from_millis(50));
    drop(scanner);
    Ran::from(run.wait_with_output().unwrap()).exits(0);
}

#[test]
fn a_read_only_registry_is_refused_before_any_session_moves() {
    let sandbox = Sandbox::described("folder @new\nworkspace old\nsession s1 in=old");
    let mut permissions = sandbox.registry().metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(sandbox.registry(), permissions).unwrap();
    let before = sandbox.files();
    sandbox
        .run("relocate @old @new --yes")
        .exits(2)
        .says("workspace.json: permission denied")
        .says("Nothing was changed");
    sandbox.assert_files(&before, "after the refusal");
}
