//! Owners, modes and links. Root may do anything, so as root these tests give the home to another
//! user, whom dsh-mend then acts as.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, lchown, symlink};
use std::os::unix::process::CommandExt;

use mend_testkit::{Fixture, Sandbox};
use nix::unistd::geteuid;

use crate::guard::{Impostor, assert_refused};

pub const OWNER: u32 = 4321;

pub fn owned(fixture: &Fixture) -> Sandbox {
    let sandbox = Sandbox::of(fixture);
    if geteuid().is_root() {
        for entry in walkdir::WalkDir::new(&sandbox.root) {
            lchown(entry.unwrap().path(), Some(OWNER), Some(OWNER)).unwrap();
        }
    }
    sandbox
}

pub fn chmod(sandbox: &Sandbox, path: &str, mode: u32) {
    fs::set_permissions(sandbox.path(path), Permissions::from_mode(mode)).unwrap();
}

#[test]
fn owner_and_mode_survive_and_our_folder_is_private() {
    let sandbox = owned(&Fixture::named("relocate-moved-folder"));
    chmod(&sandbox, "storages/workspace.json", 0o640);
    chmod(
        &sandbox,
        "sessions/{key@old}/s1/session.v4.jsonl.zstd",
        0o604,
    );
    chmod(&sandbox, "sessions/{key@old}", 0o750);
    let written = fs::metadata(sandbox.path("sessions/{key@old}/s1/session.v4.jsonl.zstd"))
        .unwrap()
        .modified()
        .unwrap();
    sandbox.run("relocate @old @new --yes").exits(0);
    let stat = |path| fs::metadata(sandbox.path(path)).unwrap();
    let log = "sessions/{key@new}/s1/session.v4.jsonl.zstd";
    assert_eq!(
        ["storages/workspace.json", log, "mend", "sessions/{key@new}"]
            .map(|path| stat(path).mode() & 0o777),
        [0o640, 0o604, 0o700, 0o750]
    );
    assert_eq!(stat(log).modified().unwrap(), written);
    for entry in walkdir::WalkDir::new(&sandbox.home) {
        let entry = entry.unwrap();
        assert_eq!(
            entry.path().metadata().unwrap().uid(),
            stat("").uid(),
            "{entry:?}"
        );
    }
}

#[test]
fn what_cannot_be_read_is_named_and_never_taken_for_gone() {
    let sandbox = owned(&Fixture::new(
        "",
        "workspace api\nworkspace web\nsession s1 in=api\nsession s2 in=api\nsession s3 in=web\norder api",
    ));
    let locked = [
        "sessions/{key@api}/s1/session.v4.jsonl.zstd",
        "sessions/{key@web}",
    ];
    for path in locked {
        chmod(&sandbox, path, 0);
    }
    let report = sandbox.run("validate --json").exits(1).json();
    let unreadable = report["findings"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|finding| finding["name"] == "file-unreadable");
    let mut cures: Vec<_> = unreadable
        .map(|finding| finding["next"].as_str().unwrap())
        .collect();
    cures.sort_unstable();
    assert_eq!(
        cures,
        locked.map(|path| format!("chmod -R u+rwX '{}'", sandbox.path(path).display()))
    );
    sandbox
        .run("repair --yes")
        .exits(1)
        .says("only once in the sidebar")
        .says("it belongs to");
    sandbox.run("prune --unresolved --yes").exits(1);
    assert_eq!(
        sandbox.run("list --json").json()["workspaces"][1]["sessions"][0]["id"],
        "s3"
    );
    fs::remove_file(sandbox.registry()).unwrap();
    sandbox.run("seed --yes").exits(1);
    assert!(!sandbox.registry().exists());
    for path in locked {
        chmod(&sandbox, path, 0o700);
    }
}

#[test]
fn a_project_that_may_not_be_entered_is_unreachable_not_gone() {
    let sandbox = owned(&Fixture::new(
        "",
        "folder @locked/api\nworkspace api path=@locked/api\nsession s1 in=api",
    ));
    chmod(&sandbox, "@locked", 0);
    sandbox.run("validate").exits(0).says("folder-unreachable");
    assert_eq!(
        sandbox
            .run("prune --unresolved --yes --json")
            .exits(0)
            .json()["changed"],
        false
    );
    chmod(&sandbox, "@locked", 0o700);
}

#[test]
fn a_read_only_home_can_be_checked_and_is_left_as_it_is() {
    let sandbox = owned(&Fixture::named("demo"));
    let before = sandbox.files();
    for folder in ["", "storages", "sessions/{key@web}"] {
        chmod(&sandbox, folder, 0o500);
        sandbox.run("validate").exits(1).says("registry-has-bom");
        sandbox
            .run("repair --yes")
            .exits(2)
            .says("permission denied")
            .says("Nothing was changed");
        sandbox.assert_files(&before, folder);
        chmod(&sandbox, folder, 0o700);
    }
    sandbox.run("repair --yes").exits(0);
}

#[test]
fn a_registry_that_is_a_link_is_written_through() {
    let sandbox = Sandbox::of(&Fixture::named("order-repeats").with("folder ../dotfiles"));
    let (target, before) = (
        sandbox.path("../dotfiles/dsh.json"),
        fs::read(sandbox.registry()).unwrap(),
    );
    fs::rename(sandbox.registry(), &target).unwrap();
    symlink("../../dotfiles/dsh.json", sandbox.registry()).unwrap();
    sandbox.run("repair --yes").exits(0);
    assert!(sandbox.registry().is_symlink() && fs::read(&target).unwrap() != before);
    sandbox.run("undo --yes").exits(0);
    assert!(sandbox.registry().is_symlink() && fs::read(&target).unwrap() == before);

    fs::write(&target, "some other file").unwrap();
    sandbox.run("repair --yes").exits(1).says("--rebuild");
    assert_eq!(fs::read_to_string(&target).unwrap(), "some other file");
}

#[test]
fn user_names_whom_to_act_as() {
    let sandbox = owned(&Fixture::named("demo"));
    sandbox
        .run("validate --user no-such-user")
        .exits(2)
        .says("no user called");
    // Root becomes that user and finds the home closed; anyone else cannot become that user at all.
    chmod(&sandbox, "", 0o700);
    sandbox
        .run("repair --yes --user 4322")
        .says(if geteuid().is_root() {
            "permission denied"
        } else {
            "Cannot act as"
        });
    assert!(!sandbox.path("mend").exists());
}

#[test]
fn only_a_dsh_that_could_write_this_home_blocks() {
    let sandbox = owned(&Fixture::named("demo"));
    let as_user = |uid| {
        Impostor::start(&sandbox, |dsh| {
            if geteuid().is_root() {
                dsh.current_dir("/").uid(uid).gid(uid);
            }
        })
    };
    let own = as_user(OWNER);
    assert_refused(&sandbox, "repair --yes", "dsh-running");
    drop(own);
    let _strangers = geteuid().is_root().then(|| as_user(OWNER + 1));
    sandbox.run("repair --yes").exits(0);
}
