//! Homes that the whole dsh 0.1.5 application wrote, and the guard against it while it runs.

use std::fs;

use mend_testkit::{Ask, Fixture, Judge, RunToEnd, Sandbox, Seen, binary};
use serde_json::json;

use crate::parity::assert_seed_is_the_bootstrap;
use crate::real_dsh::{Web, chat};

fn empty_home() -> Sandbox {
    Sandbox::for_release(&Fixture::new("real", "no-registry"), "0.1.5")
}

fn with_two_chats() -> Sandbox {
    let sandbox = empty_home();
    chat(&sandbox, &sandbox.home, "@api", "Fix the login bug");
    chat(&sandbox, &sandbox.home, "@网站", "Speed up the page");
    sandbox
}

fn look(sandbox: &Sandbox, append: Vec<String>) -> Seen {
    Judge::ask(
        sandbox,
        Ask {
            for_real: true,
            load: true,
            titles: true,
            append,
            ..Ask::default()
        },
    )
}

/// Each workspace's title with those of its sessions.
fn titles(seen: &Seen) -> Vec<String> {
    let of = |ids: &[String]| {
        ids.iter()
            .map(|id| seen.titles[id].clone().unwrap_or_default())
            .collect::<Vec<_>>()
            .join(", ")
    };
    seen.workspaces
        .iter()
        .map(|workspace| format!("{}: {}", workspace.title, of(&workspace.session_ids)))
        .collect()
}

fn assert_a_further_turn_can_be_added(sandbox: &Sandbox) {
    let before = look(sandbox, Vec::new());
    let after = look(sandbox, before.events.keys().cloned().collect());
    assert_a_turn_more(&before, &after);
    sandbox.run("validate --strict").exits(0);
}

#[test]
fn the_five_binaries_do_their_jobs() {
    let sandbox = with_two_chats();
    let tool = |name: &str| {
        let mut command = sandbox.program(binary(&format!("dsh-mend-{name}")));
        command.args(["--yes", "--json"]).run().exits(0).json()
    };
    assert_eq!(tool("validate")["dsh"], "0.1.5");
    assert_seed_is_the_bootstrap(&sandbox);

    let seeded = sandbox.registry_json();
    let mut pending = seeded.clone();
    pending["global"]["pendingMutation"] = json!({ "operation": "create", "workspaceId": "new" });
    let mut with_stale_id = seeded.clone();
    let first = seeded["global"]["workspaceIds"][0].as_str().unwrap();
    let members = &mut with_stale_id["tables"]["workspaces"][first]["sessionIds"];
    members.as_array_mut().unwrap().push(json!("gone"));
    let mut version_1 = seeded.clone();
    version_1["unit"]["version"] = json!(1);

    for (name, registry) in [
        ("seed", None),
        ("recover", Some(pending)),
        ("prune", Some(with_stale_id)),
        ("migrate", Some(version_1)),
    ] {
        match registry {
            Some(registry) => fs::write(sandbox.registry(), registry.to_string()).unwrap(),
            None => fs::remove_file(sandbox.registry()).unwrap(),
        }
        assert_eq!(tool(name)["changed"], true, "{name}");
        let written = fs::read(sandbox.registry()).unwrap();
        drop(Web::start(&sandbox.home));
        assert_eq!(
            fs::read(sandbox.registry()).unwrap(),
            written,
            "dsh found something to change after {name}"
        );
        let seen = look(&sandbox, Vec::new());
        assert_eq!(
            titles(&seen),
            ["网站: Speed up the page", "api: Fix the login bug"]
        );
        assert_eq!(seen.warnings, [""; 0]);
    }
}

#[test]
fn nothing_is_written_while_dsh_web_serves_the_home() {
    let (sandbox, elsewhere) = (with_two_chats(), Sandbox::named("order-repeats"));
    let web = Web::start(&sandbox.home);
    let before = fs::read(sandbox.registry()).unwrap();
    std::os::unix::fs::symlink(&sandbox.home, sandbox.root.join("alias")).unwrap();
    for home in ["home", "alias"] {
        sandbox
            .run(&format!("workspace rename @api Other --yes --home {home}"))
            .exits(3)
            .says(&format!("process {}", web.0.id()));
    }
    assert_eq!(fs::read(sandbox.registry()).unwrap(), before);
    sandbox.run("repair --yes").exits(0);
    elsewhere.run("repair --yes").exits(0).says("Done.");
    drop(web);
    sandbox.run("workspace rename @api Other --yes").exits(0);
}

#[test]
fn a_relocated_project_keeps_its_titles_and_goes_on() {
    for release in ["0.1.5", "0.2.1"] {
        let mut sandbox = with_two_chats();
        sandbox.release = Some(release.into());
        let before = look(&sandbox, Vec::new());
        fs::rename(sandbox.path("@api"), sandbox.path("@新 api")).unwrap();
        sandbox.run("relocate @api '@新 api' --yes").exits(0);
        let after = look(&sandbox, Vec::new());
        assert_eq!(
            titles(&after),
            ["网站: Speed up the page", "新 api: Fix the login bug"]
        );
        assert_eq!(after.events, before.events);
        assert_a_further_turn_can_be_added(&sandbox);

        // dsh 0.2.1 has published a newer generation by now, which has to go back with the rest.
        sandbox.run("undo --yes").exits(3);
        sandbox.run("undo --yes --force").exits(0);
        assert_a_turn_more(&before, &look(&sandbox, Vec::new()));
    }
}

fn assert_a_turn_more(before: &Seen, after: &Seen) {
    for (id, count) in &before.events {
        assert_eq!(after.events[id], count.as_u64().unwrap() + 2, "{id}");
    }
}

#[test]
fn a_merged_home_keeps_its_titles_and_goes_on() {
    for release in ["0.1.5", "0.2.1"] {
        let mut sandbox = with_two_chats();
        let other = sandbox.root.join("other");
        chat(&sandbox, &other, "@laptop/api", "Written on the train");
        chat(&sandbox, &other, "@laptop/notes", "Only there");
        drop(Web::start(&sandbox.home));
        drop(Web::start(&other));
        fs::rename(sandbox.path("@laptop/notes"), sandbox.path("@notes")).unwrap();
        sandbox.release = Some(release.into());
        sandbox
            .run("merge other --map {@laptop}={@} --yes")
            .exits(0);
        // The other home has its newer workspace first, and it keeps that place.
        let expected = [
            "网站: Speed up the page",
            "notes: Only there",
            "api: Fix the login bug, Written on the train",
        ];
        assert_eq!(titles(&look(&sandbox, Vec::new())), expected);
        assert_a_further_turn_can_be_added(&sandbox);
        assert_eq!(
            sandbox
                .run("merge other --map {@laptop}={@} --yes --json")
                .exits(0)
                .json()["changed"],
            false
        );
    }
}

#[test]
fn patch_files_are_read_as_dsh_reads_them() {
    let sandbox = empty_home();
    let rows = "- id: session-title-llm\n  disabled: true\n\
        - id: session-persistence-jsonl\n  config:\n    root: !!js dshHomePath('data', 'logs')\n    compression: none\n\
        - id: storage-json\n  config: { root: !!js \"dshHomePath('data/state')\" }\n";
    fs::write(sandbox.home.join("cordis.patch.yml"), rows).unwrap();
    chat(&sandbox, &sandbox.home, "@api", "Kept elsewhere");
    drop(Web::start(&sandbox.home));
    assert!(!sandbox.registry().exists());
    assert_eq!(
        sandbox.run("list --json").exits(0).json()["workspaces"][0]["sessions"][0]["title"],
        "Kept elsewhere"
    );
    sandbox.run("validate --strict").exits(0);
}
