//! Reports that no fixture can give, because the home needs more than `home.txt` can say, or
//! because real dsh cannot judge it. To add one, write a function and name it in [`REPORTS`].

use std::fs;

use mend_testkit::{Fixture, Ran, Sandbox, log};

use crate::owners::{chmod, owned};

/// Each gives the output of a command with `--json`, and asserts what is particular to it.
pub const REPORTS: &[fn() -> Ran] = &[
    an_undo,
    crate::merge::a_pin_and_a_log_and_a_rating_removed,
    crate::merge::a_registry_put_back,
    crate::single::a_restore_without_the_schedule,
    an_undo_that_leaves_an_attachment,
    a_log_that_only_its_wrong_name_lets_an_old_release_list,
    an_interrupted_change,
    a_root_that_a_script_computes,
    another_backend,
    crate::restore::a_second_backup,
    crate::restore::a_backup_of_nothing,
    crate::restore::nothing_to_restore,
    crate::restore::a_registry_seeded_anew,
    a_log_that_may_not_be_read,
    a_project_folder_that_may_not_be_looked_at,
    a_storage_folder_that_may_not_be_written,
    a_header_past_the_limit,
    a_line_past_the_limit,
];

const HOME: &str = "workspace api\nsession s1 in=api";
const LOG: &str = "sessions/{key@api}/s1/session.v4.jsonl.zstd";

#[track_caller]
fn validate_finds(sandbox: &Sandbox, problem: &str) -> Ran {
    let ran = sandbox.run("validate --json");
    assert_eq!(ran.list("findings")[0]["name"], problem, "{}", ran.out);
    ran
}

/// A fixture's last command must do nothing when it is run again, and a second undo is a redo.
fn an_undo() -> Ran {
    let sandbox = Sandbox::described(HOME);
    sandbox.run("workspace remove api --yes").exits(0);
    sandbox.run("undo --yes --json").exits(0)
}

/// Our own session names one of the two attachments that the merge brings.
fn an_undo_that_leaves_an_attachment() -> Ran {
    let [used, unused] =
        ["ab", "cd"].map(|pair| format!("attachments/v1/objects/{pair}/{}", pair.repeat(32)));
    let sandbox = Sandbox::described(&format!(
        "{HOME}\nother-home\nworkspace api\nsession s2 in=api\nfile {used} image\nfile {unused} image"
    ));
    sandbox.run("merge other --yes").exits(0);
    let event = format!(
        r#"{{"type":"x","seq":4,"time":9,"ignorable":true,"data":{{"attachmentId":"sha256:{}"}}}}"#,
        "ab".repeat(32)
    );
    let grown = [
        fs::read(sandbox.path(LOG)).unwrap(),
        log::frame((event + "\n").as_bytes()),
    ];
    fs::write(sandbox.path(LOG), grown.concat()).unwrap();
    let ran = sandbox.run("undo --yes --json").exits(0);
    assert!(sandbox.path(&used).exists() && !sandbox.path(&unused).exists());
    ran
}

fn a_log_that_only_its_wrong_name_lets_an_old_release_list() -> Ran {
    let sandbox = Sandbox::for_release(&Fixture::named("version-in-name-differs"), "0.1.0");
    let ran = sandbox.run("repair --yes --json").exits(0);
    assert_eq!(ran.json()["shownAfter"], 0);
    ran
}

fn an_interrupted_change() -> Ran {
    let sandbox = Sandbox::described(HOME);
    sandbox.run("workspace rename api Other --yes").exits(0);
    fs::rename(sandbox.path("mend/history/1"), sandbox.path("mend/pending")).unwrap();
    validate_finds(&sandbox, "change-interrupted")
}

fn a_root_that_a_script_computes() -> Ran {
    let sandbox = Sandbox::described(HOME);
    let patch = "- id: session-persistence-jsonl\n  config:\n    root: !!js process.env.LOGS\n";
    fs::write(sandbox.path("cordis.patch.yml"), patch).unwrap();
    validate_finds(&sandbox, "patch-not-evaluated")
}

fn another_backend() -> Ran {
    let sandbox = Sandbox::described(&format!("{HOME}\nfolder sessions/.segments"));
    validate_finds(&sandbox, "backend-unsupported")
}

fn a_log_that_may_not_be_read() -> Ran {
    let sandbox = owned(&Fixture::new("inline", HOME));
    chmod(&sandbox, LOG, 0);
    validate_finds(&sandbox, "file-unreadable")
}

fn a_storage_folder_that_may_not_be_written() -> Ran {
    let sandbox = owned(&Fixture::new("inline", HOME));
    chmod(&sandbox, "storages", 0o500);
    let ran = validate_finds(&sandbox, "storage-unwritable");
    chmod(&sandbox, "storages", 0o700);
    ran
}

fn a_project_folder_that_may_not_be_looked_at() -> Ran {
    let sandbox = owned(&Fixture::new("inline", HOME));
    chmod(&sandbox, "@", 0);
    let ran = validate_finds(&sandbox, "folder-unreachable");
    chmod(&sandbox, "@", 0o700);
    ran
}

fn a_header_past_the_limit() -> Ran {
    let sandbox = Sandbox::described(HOME);
    let mut header = log::header(4, "s1", 1, sandbox.path("@api").to_str());
    header["note"] = "x".repeat(2 << 20).into();
    fs::write(sandbox.path(LOG), log::bytes(&header, &[], "zstd")).unwrap();
    validate_finds(&sandbox, "header-oversized")
}

fn a_line_past_the_limit() -> Ran {
    let sandbox = Sandbox::described(HOME);
    let sound = fs::read(sandbox.path(LOG)).unwrap();
    let line = log::frame(&[b'x'; 1 << 20]).repeat(70);
    fs::write(sandbox.path(LOG), [sound, line].concat()).unwrap();
    validate_finds(&sandbox, "conversation-too-large")
}
