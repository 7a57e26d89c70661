//! Nobody gains or loses access by a change, and one that would do that is refused.
//!
//! Only root can make a home with several owners, so the rest of a test is for root alone.

use std::fs;
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::Path;

use mend_testkit::{Fixture, Ran, RunToEnd, Sandbox};
use nix::unistd::geteuid;

use crate::owners::{OWNER, chmod, owned};

const MOVED: &str = "folder @new\nworkspace old\nsession s1 in=old title=Cached";
const RELOCATE: &str = "relocate @old @new --yes";
const REGISTRY: &str = "storages/workspace.json";
const OLD_LOG: &str = "sessions/{key@old}/s1/session.v4.jsonl.zstd";
const NEW_LOG: &str = "sessions/{key@new}/s1/session.v4.jsonl.zstd";
const STRANGER: u32 = OWNER + 1;

fn moved() -> Sandbox {
    owned(&Fixture::new("", MOVED))
}

fn access(sandbox: &Sandbox, path: &str) -> (u32, u32, u32) {
    let found = sandbox.path(path).metadata().unwrap();
    (found.uid(), found.gid(), found.mode() & 0o7777)
}

fn give(sandbox: &Sandbox, path: &str, uid: u32, gid: u32) {
    chown(sandbox.path(path), Some(uid), Some(gid)).unwrap();
}

/// As a user who has no root to fall back on. The build folder may be closed to them.
fn run_as(sandbox: &Sandbox, uid: u32, line: &str) -> Ran {
    let copy = sandbox.root.join("dsh-mend");
    // Copied by another process, so that no child of ours inherits the file while it is open for writing.
    let mut cp = sandbox.program("cp");
    cp.arg(mend_testkit::binary("dsh-mend"))
        .arg(&copy)
        .run()
        .exits(0);
    // This user cannot tell which home the stand-ins for dsh serve that other tests run as root.
    let words = sandbox.arguments(&shlex::split(&format!("{line} --force")).unwrap());
    sandbox.program(copy).args(words).uid(uid).gid(uid).run()
}

#[track_caller]
fn assert_all_belongs_to_the_owner(folder: &Path) {
    for entry in walkdir::WalkDir::new(folder) {
        let path = entry.unwrap().path().to_owned();
        assert_eq!(path.metadata().unwrap().uid(), OWNER, "{path:?}");
    }
}

#[test]
fn what_is_made_belongs_to_the_owner_of_its_root() {
    let two_homes = format!(
        "{MOVED}\nfolder @web\nother-home\nworkspace web\nsession s2 in=web title=Theirs\n\
         file attachments/v1/objects/ab/cd picture"
    );
    let sandbox = owned(&Fixture::new("", &two_homes));
    if !geteuid().is_root() {
        return;
    }
    give(&sandbox, "", 0, 0);
    for line in [RELOCATE, "undo --yes", "merge other --yes"] {
        sandbox.run(line).exits(0);
        assert_all_belongs_to_the_owner(&sandbox.path("sessions"));
        assert_all_belongs_to_the_owner(&sandbox.path("storages"));
    }
    assert_all_belongs_to_the_owner(&sandbox.path("attachments"));
    let copied = "sessions/{key@web}/s2/session.v4.jsonl.zstd";
    assert_eq!(access(&sandbox, copied), (OWNER, OWNER, 0o600));

    fs::remove_dir_all(sandbox.path("storages")).unwrap();
    sandbox.run("seed --yes").exits(0);
    assert_all_belongs_to_the_owner(&sandbox.path("storages"));
}

#[test]
fn a_root_that_is_shared_with_a_group_stays_so() {
    let sandbox = owned(&Fixture::new(
        "",
        "folder @api\nsession s1 cwd=@api\nno-registry\nfolder storages",
    ));
    fs::create_dir_all(sandbox.path("storages")).unwrap();
    chmod(&sandbox, "storages", 0o2770);
    sandbox.run("seed --yes").exits(0);
    let (uid, gid, _) = access(&sandbox, "storages");
    assert_eq!(access(&sandbox, REGISTRY), (uid, gid, 0o660));
}

#[test]
fn an_unwritable_folder_is_named_before_anything_is_moved() {
    let home = format!("{MOVED}\nsession s2 cwd=@new\nfolder mend/history");
    for folder in [
        "sessions/{key@new}",
        "sessions/{key@old}/s1",
        "mend/history",
    ] {
        let sandbox = owned(&Fixture::new("", &home));
        let before = sandbox.files();
        chmod(&sandbox, folder, 0o555);
        sandbox
            .run(RELOCATE)
            .exits(2)
            .says(&format!(
                "{}: permission denied; it belongs to",
                sandbox.path(folder).display()
            ))
            .says("Nothing was changed");
        sandbox.assert_files(&before, folder);
        assert!(!sandbox.path("mend/pending").exists());
        chmod(&sandbox, folder, 0o700);
        sandbox.run(RELOCATE).exits(0);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn acls_and_extended_attributes_are_kept_and_none_is_gained() {
    const ACL: &str = "system.posix_acl_access";
    // The owner may do all, the stranger may read, and the group and others nothing.
    let entries = [
        (1u16, 7u16, u32::MAX),
        (2, 5, STRANGER),
        (4, 0, u32::MAX),
        (16, 5, u32::MAX),
        (32, 0, u32::MAX),
    ];
    let mut acl = 2u32.to_le_bytes().to_vec();
    for (tag, rights, id) in entries {
        acl.extend(
            [
                &tag.to_le_bytes()[..],
                &rights.to_le_bytes(),
                &id.to_le_bytes(),
            ]
            .concat(),
        );
    }
    let sandbox = moved();
    let attribute = |path: &str, name| xattr::get(sandbox.path(path), name).unwrap();
    for path in [OLD_LOG, "sessions/{key@old}"] {
        xattr::set(sandbox.path(path), "user.tag", b"mine").unwrap();
        xattr::set(sandbox.path(path), ACL, &acl).unwrap();
    }
    xattr::set(sandbox.path("storages"), "system.posix_acl_default", &acl).unwrap();
    chmod(&sandbox, REGISTRY, 0o640);

    sandbox.run(RELOCATE).exits(0);
    for path in [NEW_LOG, "sessions/{key@new}"] {
        assert_eq!(attribute(path, ACL), Some(acl.clone()), "{path}");
        assert_eq!(attribute(path, "user.tag"), Some(b"mine".into()), "{path}");
    }
    assert_eq!(attribute(REGISTRY, ACL), None);
    assert_eq!(access(&sandbox, REGISTRY).2, 0o640);
}

#[test]
#[cfg(target_os = "linux")]
fn root_keeps_an_owner_and_a_group_that_the_homes_owner_could_not() {
    let sandbox = moved();
    if !geteuid().is_root() {
        return;
    }
    give(&sandbox, REGISTRY, OWNER, STRANGER);
    chmod(&sandbox, REGISTRY, 0o640);
    give(&sandbox, OLD_LOG, STRANGER, STRANGER);
    chmod(&sandbox, OLD_LOG, 0o644);
    sandbox.run(RELOCATE).exits(0);
    assert_eq!(access(&sandbox, REGISTRY), (OWNER, STRANGER, 0o640));
    assert_eq!(access(&sandbox, NEW_LOG), (STRANGER, STRANGER, 0o644));
}

#[test]
fn a_change_that_would_take_access_away_is_refused() {
    if !geteuid().is_root() {
        return;
    }
    for (file, uid, gid, mode, status) in [
        (REGISTRY, OWNER, STRANGER, 0o640, 2),
        (OLD_LOG, STRANGER, STRANGER, 0o644, 2),
        ("sessions/{key@old}", OWNER, STRANGER, 0o750, 2),
        // Here nobody loses by the new owner or group.
        (REGISTRY, OWNER, STRANGER, 0o644, 0),
        (REGISTRY, 0, 0, 0o644, 0),
    ] {
        let sandbox = moved();
        give(&sandbox, file, uid, gid);
        chmod(&sandbox, file, mode);
        let ran = run_as(&sandbox, OWNER, RELOCATE).exits(status);
        if status != 0 {
            ran.says(&sandbox.path(file).to_string_lossy())
                .says("Nothing was changed");
            assert_eq!(access(&sandbox, file), (uid, gid, mode));
            assert!(sandbox.path(OLD_LOG).exists());
            assert!(!sandbox.path("sessions/{key@new}").exists());
        }
    }
}
