//! Finding the home, and the roots within it.

use std::fs;

use mend_testkit::{Ran, RunToEnd, Sandbox};
use serde_json::Value;

/// What stands around a path in a suggested command.
const QUOTE: char = if cfg!(windows) { '"' } else { '\'' };

const HOME: &str = "workspace api\nsession s1 in=api\nmember api s9";

fn patched(patch: &str) -> Sandbox {
    let sandbox = Sandbox::described(HOME);
    fs::write(sandbox.path("cordis.patch.yml"), patch).unwrap();
    sandbox
}

fn by_default(sandbox: &Sandbox, line: &str) -> Ran {
    sandbox.command(line).env_remove("DSH_HOME").run()
}

#[test]
fn a_named_home_must_exist_and_the_default_one_need_not() {
    let sandbox = Sandbox::described("");
    sandbox
        .run("--home nowhere")
        .exits(2)
        .says("does not exist");
    sandbox.run("repair --home ''").exits(2).says("it is empty");
    by_default(&sandbox, "validate")
        .exits(0)
        .says("no dsh home");
    for command in [
        "seed", "recover", "prune", "migrate", "repair", "adopt", "undo", "history", "list",
    ] {
        by_default(&sandbox, &format!("{command} --yes")).exits(0);
    }
    assert!(!sandbox.root.join("user").exists());
}

#[test]
fn a_desktop_home_is_named_and_never_picked() {
    let data = if cfg!(target_os = "macos") {
        "'../user/Library/Application Support"
    } else {
        "'../user/.config"
    };
    let sandbox = Sandbox::described(&format!(
        "file {data}/dsh-desktop/harness/storages/workspace.json' broken"
    ));
    assert!(
        by_default(&sandbox, "repair --yes")
            .exits(0)
            .err
            .contains(&format!("dsh-mend --home {QUOTE}"))
    );
    let report = sandbox.run("--json").exits(0).json();
    assert_eq!(report["home"].as_str(), sandbox.home.to_str());
    assert!(
        report["otherHomes"][0]
            .as_str()
            .unwrap()
            .ends_with("harness")
    );
    assert_eq!(sandbox.run("--home home").err, "");
}

#[test]
fn patches_that_change_nothing_of_ours_are_passed_over() {
    for patch in [
        "\u{feff}[]\r\n",
        "- id: other\n  config: { key: !!js process.env.KEY }",
        "- id: storage-json\n  name: some-other-plugin\n  config: { root: /elsewhere }",
        "- id: storage-domain\n  config: { backend: sqlite, routes: { workspace: json } }",
        "- id: session-persistence-jsonl\n  disabled: false",
        "- id: session-persistence-jsonl\n  config: { root: /x, compression: none }\n- id: session-persistence-jsonl\n  config:\n    root: !!js dshHomePath(\"sessions\")",
    ] {
        let report = patched(patch).run("--json").exits(0).json();
        assert_eq!(
            (
                &report["starts"],
                &report["sessionCount"],
                &report["workspaceCount"]
            ),
            (&true.into(), &1.into(), &1.into()),
            "{patch}"
        );
    }
}

#[test]
fn an_incomplete_picture_is_said_and_nothing_rests_on_it() {
    for (patch, problem) in [
        (
            "- id: session-persistence-jsonl\n  config: { root: !!js process.env.LOGS }",
            "patch-not-evaluated",
        ),
        (
            "- id: session-persistence-jsonl\n  config: { root: ./logs }",
            "patch-not-evaluated",
        ),
        (
            "- id: storage-json\n  config: !!js load()",
            "patch-not-evaluated",
        ),
        (
            "- id: storage-domain\n  config: { backend: json, routes: { workspace: sqlite } }",
            "backend-unsupported",
        ),
        (
            "- insert:\n  - name: '@deepseek-ai/dsh-session-persistence-sqlite'",
            "backend-unsupported",
        ),
    ] {
        let sandbox = patched(patch);
        let report = sandbox.run("--json").exits(0).json();
        assert_eq!(
            (&report["starts"], &report["findings"][0]["name"]),
            (&Value::Null, &problem.into()),
            "{patch}"
        );
        for command in ["prune", "adopt", "relocate @api @"] {
            assert_eq!(
                sandbox
                    .run(&format!("{command} --yes --json"))
                    .exits(2)
                    .json()["error"]["name"],
                "incomplete-picture"
            );
        }
    }
}

#[test]
fn flags_stand_in_for_a_patch_that_cannot_be_evaluated() {
    let sandbox =
        patched("- id: session-persistence-jsonl\n  config: { root: !!js process.env.LOGS }");
    sandbox
        .run("prune --yes --sessions home/sessions --storages home/storages --compression zstd")
        .exits(0)
        .says("Drop s9")
        .says(&format!("--sessions {QUOTE}home/sessions{QUOTE}"));
    sandbox
        .run("--sessions nowhere")
        .exits(2)
        .says("--sessions");
}

#[test]
fn with_segments_only_what_needs_no_session_is_mended() {
    let sandbox = Sandbox::described(&format!("{HOME}\nfolder sessions/.segments\norder api"));
    sandbox
        .run("repair --yes")
        .exits(0)
        .says("only once in the sidebar")
        .says("backend-unsupported");
    sandbox.run("prune --yes").exits(2);
    fs::write(sandbox.registry(), "").unwrap();
    sandbox
        .run("repair --yes")
        .exits(2)
        .says("incomplete picture");
    fs::remove_file(sandbox.registry()).unwrap();
    sandbox.run("seed --yes").exits(2);
}

#[test]
fn profiles_that_disagree_need_one_named() {
    let row = "'- id: session-persistence-jsonl' \"  config: { root: !!js dshHomePath('other') }\"";
    let sandbox = Sandbox::described(&format!(
        "{HOME}\nfolder profiles/web profiles/node_modules\nfile profiles/desktop/cordis.patch.yml {row}"
    ));
    sandbox
        .run("validate")
        .exits(2)
        .says("desktop and web")
        .says("--profile");
    sandbox
        .run("--profile nope")
        .exits(2)
        .says("It has desktop and web");
    assert_eq!(
        ["web", "desktop"].map(|name| {
            sandbox.run(&format!("--json --profile {name}")).json()["sessionCount"].clone()
        }),
        [1, 0]
    );
}

#[test]
fn the_release_is_the_newest_that_could_have_written_the_home() {
    for (lines, release) in [
        ("format=0", "0.1.2"),
        ("format=3", "0.1.5"),
        ("format=3\npin s1", "0.2.1"),
        ("format=4", "0.2.1"),
    ] {
        let mut sandbox = Sandbox::for_release(
            &mend_testkit::Fixture::new("", &format!("workspace api\nsession s1 in=api {lines}")),
            "0.1.0",
        );
        sandbox.release = None;
        assert_eq!(sandbox.run("--json").json()["dsh"], release);
    }
}
