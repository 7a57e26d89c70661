//! Disks that hang, that are too small, or that refuse a full sync.

use mend_testkit::{RunToEnd, Sandbox, binary};

use crate::trace::{self, Fault};

/// strace holds the look-up for longer than dsh-mend is willing to wait.
#[test]
fn a_folder_that_hangs_is_unreachable_and_never_gone() {
    let sandbox = Sandbox::described(
        "workspace api path=@share\nworkspace web\nsession s1 in=api\nsession s2 in=web",
    );
    let report = sandbox
        .program("strace")
        .args(["-f", "-o", "/dev/null"])
        .args(["-e", "inject=%%stat,readlink:delay_enter=8s", "-P"])
        .arg(sandbox.path("@share"))
        .arg(binary("dsh-mend"))
        .args(["prune", "--unresolved", "--yes", "--json"])
        .run()
        .exits(0)
        .json();
    assert_eq!(report["changed"], false);
    assert_eq!(report["remarks"][0]["reason"], "cwd-unreachable");
    assert_eq!(report["findings"][0]["name"], "folder-unreachable");
}

#[test]
fn a_disk_that_is_too_small_is_found_out_before_anything_is_written() {
    let sandbox =
        Sandbox::described("folder @new ../small\nworkspace old\nsession s1 in=old turns=6000");
    let script = r#"
        mount -t tmpfs -o size=800k none small && cp -r home/sessions small &&
            "$0" relocate projects/old projects/new --sessions small/sessions --yes --json
        diff -r home/sessions small/sessions"#;
    let ran = sandbox
        .program("unshare")
        .args(["--mount", "sh", "-c", script])
        .arg(binary("dsh-mend"))
        .run();
    assert_eq!(ran.exits(0).json()["error"]["name"], "no-space");
}

/// SMB does this to the full sync of macOS. Any other failure of a sync must stop the change.
#[test]
fn a_sync_that_is_not_supported_is_made_with_fsync() {
    let (home, command) = ("workspace api", "workspace rename api other");
    let (_, calls) = trace::run(&Sandbox::described(home), command, None);
    let is_registry_sync = |call: &&trace::Call| {
        call.name == "fsync" && call.line.contains(".workspace.json.mend-new")
    };
    let sync = calls.iter().find(is_registry_sync).unwrap();
    for (error, is_changed, syncs) in [("EOPNOTSUPP", true, 2), ("EIO", false, 1)] {
        let fault = Some((sync, Fault::Error(error)));
        let (ran, calls) = trace::run(&Sandbox::described(home), command, fault);
        assert_eq!(ran.json()["changed"], is_changed, "{error}");
        assert_eq!(calls.iter().filter(is_registry_sync).count(), syncs);
    }
}
