//! The other files that dsh reads at its start. `fixtures/` has a home for each kind of damage.

use std::fs;

use mend_testkit::{Fixture, Sandbox};
use serde_json::{Value, json};

fn home(more: &str) -> Sandbox {
    Sandbox::described(&format!("workspace api\nsession s1 in=api\n{more}"))
}

fn text(sandbox: &Sandbox, file: &str) -> String {
    fs::read_to_string(sandbox.path(file)).unwrap()
}

fn first_finding(sandbox: &Sandbox, flags: &str) -> Value {
    sandbox.run(&format!("--json {flags}")).json()["findings"][0].clone()
}

#[test]
fn a_finding_has_a_position_and_never_a_value() {
    for (file, lines) in [
        (
            "cordis.patch.yml",
            "'- id: a' '  key: secret' '  key: secret'",
        ),
        ("settings.yaml", "'a:' '  key: secret' '  key: secret'"),
        (
            "profiles/web/package.json",
            "{ '\"key\": \"secret\"' '  \"secret\"'",
        ),
    ] {
        let sandbox = home(&format!("file {file} {lines}"));
        let finding = first_finding(&sandbox, "");
        assert_eq!(json!([finding["line"], finding["column"]]), json!([3, 3]));
        for command in [
            "--json",
            "--verbose",
            "--lang zh",
            "repair --yes",
            "prune --yes",
        ] {
            let ran = sandbox.run(command);
            assert!(!(ran.out + &ran.err).contains("secret"), "{command}");
        }
    }
}

#[test]
fn a_guessed_release_is_not_called_stopped_by_what_the_newest_tolerates() {
    let mut sandbox = Sandbox::for_release(&Fixture::named("settings-not-yaml"), "0.1.5");
    sandbox.release = None;
    let report = sandbox.run("--json").exits(0).json();
    assert_eq!(report["dsh"], "0.1.5");
    assert_eq!(report["findings"][0]["severity"], "warning");
    sandbox.run("validate").says("It stops dsh 0.1.5");
    sandbox.run("--dsh 0.1.5").exits(1);
}

#[test]
fn damage_is_fatal_only_in_a_judged_profile() {
    let sandbox =
        home("profile web\nprofile headless\nfile profiles/headless/cordis.patch.yml '- a'");
    sandbox
        .run("validate")
        .exits(0)
        .says("only the profile headless");
    sandbox.run("--profile headless").exits(1);
    let sandbox = home("profile web\nprofile desktop\nfile profiles/web/cordis.patch.yml '- a'");
    sandbox.run("validate").exits(1);
    sandbox.run("--profile desktop").exits(0);
}

#[test]
fn one_repair_mends_the_patch_and_the_sessions_under_its_root() {
    let sandbox = Sandbox::described(
        "patch moved zstd\nappend cordis.patch.yml []\nworkspace api\nsession s1 in=api under=--elsewhere--",
    );
    let before = sandbox.files();
    let original = text(&sandbox, "cordis.patch.yml");
    sandbox.run("prune --yes").exits(1);
    let ran = sandbox.run("repair --yes").exits(0);
    ran.says("take effect: session-persistence-jsonl");
    assert_eq!(
        text(&sandbox, "cordis.patch.yml"),
        original.replace("[]\n", "")
    );
    assert_eq!(
        text(&sandbox, "mend/kept/1/originals/cordis.patch.yml"),
        original
    );
    sandbox.run("validate --strict").exits(0);

    sandbox.run("undo --yes").exits(0);
    sandbox.assert_files(&before, "after undo");
    sandbox.run("undo --yes").exits(0);
    sandbox.run("validate --strict").exits(0);
}

#[test]
fn undo_leaves_a_patch_that_was_edited_since() {
    let sandbox = home("file cordis.patch.yml");
    sandbox.run("repair --yes").exits(0);
    fs::write(sandbox.path("cordis.patch.yml"), "- id: mine\n").unwrap();
    sandbox.run("undo --yes").exits(3);
    sandbox.run("undo --yes --force");
    assert_eq!(text(&sandbox, "cordis.patch.yml"), "- id: mine\n");
}

#[test]
fn nothing_is_pruned_while_a_patch_is_emptied() {
    let sandbox = home(
        "member api s9\nprofile web\nprofile headless\nfile profiles/headless/cordis.patch.yml",
    );
    sandbox.run("prune --yes").exits(0);
    assert!(text(&sandbox, "storages/workspace.json").contains("s9"));
}

#[cfg(unix)]
#[test]
fn a_linked_patch_stays_a_link_and_a_linked_store_is_left() {
    let sandbox = home(
        "file ../dotfiles/rows.yml\nlink cordis.patch.yml ../dotfiles/rows.yml\n\
         file ../dotfiles/tasks\nlink storages/schedule.json ../dotfiles/tasks",
    );
    sandbox.run("repair --yes").exits(0);
    assert!(sandbox.path("cordis.patch.yml").is_symlink());
    assert!(sandbox.path("storages/schedule.json").is_symlink());
    assert_eq!(text(&sandbox, "../dotfiles/rows.yml"), "[]\n");
}

#[cfg(unix)]
#[test]
fn the_advised_command_closes_the_credentials() {
    use mend_testkit::RunToEnd;

    let sandbox = Sandbox::named("credentials-open");
    let next = first_finding(&sandbox, "")["next"].clone();
    let mut shell = sandbox.program("sh");
    shell.args(["-c", next.as_str().unwrap()]).run().exits(0);
    sandbox.run("validate --strict").exits(0);
}

#[cfg(unix)]
#[test]
fn the_other_home_of_a_merge_need_not_start() {
    let sandbox = home(
        "other-home\nworkspace web\nsession s2 in=web\nfile .credentials.yaml\nmode .credentials.yaml 644",
    );
    sandbox.run("merge other --yes").exits(0);
}

#[test]
fn the_advised_row_for_the_compression_keeps_the_root() {
    for root in ["sessions", "my.logs/deep"] {
        let sandbox = Sandbox::described(&format!(
            "patch {root} zstd\nworkspace api\nsession s1 in=api as=plain"
        ));
        let message = first_finding(&sandbox, "")["message"].clone();
        let (_, row) = message.as_str().unwrap().split_once("[]: ").unwrap();
        let patch = text(&sandbox, "cordis.patch.yml") + row;
        fs::write(sandbox.path("cordis.patch.yml"), patch).unwrap();
        let report = sandbox.run("validate --strict --json").exits(0).json();
        assert_eq!(report["sessionCount"], 1);
    }
}

#[test]
fn a_large_store_is_read_whole_for_the_release_that_needs_it() {
    let sandbox = home("");
    let cache = sandbox.path("storages/session_projcache.json");
    let rows = "    {\n    },\n".repeat(100_000);
    let whole = format!("{{\n  \"a\": [\n{rows}    1\n  ]\n}}\n");
    fs::write(&cache, whole.replace("1\n", "?\n")).unwrap();
    sandbox.run("validate --strict").exits(0);
    assert_eq!(first_finding(&sandbox, "--dsh 0.1.0")["line"], 200_003);

    fs::write(&cache, &whole[..=whole.rfind("},").unwrap()]).unwrap();
    assert_eq!(first_finding(&sandbox, "")["name"], "store-invalid");
}

#[cfg(target_os = "linux")]
#[test]
fn stores_of_4_gib_get_a_message_under_a_cap_of_2() {
    use mend_testkit::{RunToEnd, binary};

    for unit in ["session_projcache", "message_feedback", "schedule", "notes"] {
        let sandbox = home(&format!(
            "file storages/{unit}.json {{\nsize storages/{unit}.json 4096"
        ));
        for command in ["validate", "repair --yes"] {
            let mut shell = sandbox.program("sh");
            shell.args(["-c", &format!("ulimit -v 2097152; exec \"$0\" {command}")]);
            let ran = shell.arg(binary("dsh-mend")).run().exits(0);
            ran.says(&format!("{unit}.json"));
        }
    }
}

#[test]
fn a_folder_one_level_from_a_home_is_refused() {
    let sandbox = home("folder ../profiles/photos ../sessions/2026");
    sandbox
        .run("--home home/sessions")
        .exits(2)
        .says("not a dsh home");
    fs::rename(&sandbox.home, sandbox.root.join(".dsh")).unwrap();
    sandbox.run("--home .").exits(2).says(".dsh");
    sandbox.run("seed --yes --home .").exits(2);
    sandbox.run("--home @api").exits(0);
}

#[test]
fn explain_knows_the_errors_of_these_files() {
    let sandbox = home("");
    for (error, problem) in [
        ("dsh: failed to parse overlay", "patch-invalid"),
        (
            "must be a top-level YAML array of loader patch entries",
            "patch-invalid",
        ),
        ("dsh: cannot resolve profile bundle", "bundle-unreadable"),
        ("settings-file: invalid document at x", "settings-invalid"),
        (
            "x is readable beyond its owner (mode 644)",
            "credentials-exposed",
        ),
    ] {
        let problems = sandbox
            .run(&format!("explain --json '{error}'"))
            .list("problems");
        assert_eq!(problems[0]["name"], problem, "{error}");
    }
}
