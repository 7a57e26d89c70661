//! A session root on exFAT through FUSE, which ignores letter case while `realpath` does not tell.

use std::path::PathBuf;
use std::process::Command;

use mend_testkit::{Judge, RunToEnd, Sandbox};

/// Unmounts when dropped, which also frees the loop device.
struct Mounted(PathBuf);

impl Drop for Mounted {
    fn drop(&mut self) {
        _ = Command::new("umount").arg(&self.0).status();
    }
}

fn move_sessions_to_exfat(sandbox: &Sandbox) -> Mounted {
    let script = "
        truncate -s 8M exfat.img && mkfs.exfat exfat.img && mv home/sessions original &&
            mkdir home/sessions && mount -t exfat-fuse -o loop exfat.img home/sessions &&
            cp -r original/. home/sessions && rm -r original exfat.img";
    let mounted = Mounted(sandbox.sessions.clone());
    sandbox.program("sh").args(["-c", script]).run().exits(0);
    mounted
}

#[test]
fn a_move_to_a_name_that_the_disk_takes_for_another_is_refused() {
    let sandbox = Sandbox::described(
        "folder @API @new\nworkspace api\nworkspace web\nsession s1 in=api\nsession s2 in=web",
    );
    let _disk = move_sessions_to_exfat(&sandbox);
    let before = sandbox.files();
    for (old, new) in [("@api", "@API"), ("@web", "@API")] {
        let ran = sandbox.run(&format!("relocate {old} {new} --yes"));
        ran.exits(2).says("ignores letter case");
        sandbox.assert_files(&before, old);
    }
    // By way of another name it works.
    sandbox.run("relocate @api @new --yes").exits(0);
    // FUSE remembers the old names for a second.
    std::thread::sleep(std::time::Duration::from_millis(1100));
    sandbox.run("relocate @new @API --yes").exits(0);
    assert_eq!(Judge::look(&sandbox).sidebar(), ["API: s1", "web: s2"]);
}

#[test]
fn a_merge_of_names_that_differ_only_in_case_is_refused() {
    for theirs in [
        "workspace web\nworkspace other path=@WEB\nsession s2 in=web\nsession s3 in=other",
        "workspace web\nsession s2 in=web\nsession S2 in=web",
    ] {
        let sandbox = Sandbox::described(&format!(
            "workspace api\nsession s1 in=api\nother-home\n{theirs}"
        ));
        let _disk = move_sessions_to_exfat(&sandbox);
        let before = sandbox.files();
        sandbox
            .run("merge other --yes")
            .exits(2)
            .says("ignores letter case");
        sandbox.assert_files(&before, theirs);
        assert_eq!(Judge::look(&sandbox).sidebar(), ["api: s1"]);
    }
}

/// dsh does this to itself when it has projects of both spellings.
#[test]
fn the_advice_mends_a_session_that_lies_under_the_other_spelling() {
    let sandbox = Sandbox::described(
        "folder @new
        workspace api
        workspace upper path=@API title=Upper
        session s1 in=api
        session s2 in=upper under=@api",
    );
    let _disk = move_sessions_to_exfat(&sandbox);
    assert!(!Judge::look(&sandbox).ok);
    let refused = sandbox.run("repair --yes").exits(2);
    refused.says("Relocate one of the two projects");
    sandbox.run("relocate @API @new --yes").exits(0);
    assert_eq!(Judge::look(&sandbox).sidebar(), ["api: s1", "Upper: s2"]);
}
