//! Homes that the whole dsh 0.1.5 application wrote, and the guard against it while it runs.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use mend_testkit::{Ask, Fixture, Judge, Ran, Sandbox, Seen, binary, project, reference};

fn dsh(home: &Path) -> Command {
    reference();
    let mut command = Command::new(project().join("tests/reference/real-dsh"));
    command.env("DSH_HOME", home).stdin(Stdio::null());
    command
}

/// A real conversation in that project, whose title is the prompt.
fn chat(sandbox: &Sandbox, home: &Path, project: &str, prompt: &str) {
    fs::create_dir_all(sandbox.path(project)).unwrap();
    Ran::from(
        dsh(home)
            .current_dir(sandbox.path(project))
            .args(["--profile", "headless", prompt])
            .output()
            .unwrap(),
    )
    .exits(0)
    .says("Done.");
}

struct Web(Child);

impl Web {
    /// It prints its address only once every plugin, the registry among them, is up.
    fn start(home: &Path) -> Self {
        let mut web = Self(
            dsh(home)
                .args(["web", "--no-open"])
                .stdout(Stdio::piped())
                .spawn()
                .unwrap(),
        );
        let mut lines = BufReader::new(web.0.stdout.as_mut().unwrap())
            .lines()
            .map(Result::unwrap);
        assert!(
            lines.any(|line| line.contains("http://")),
            "dsh web did not start"
        );
        web
    }
}

impl Drop for Web {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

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
    let before = look(sandbox, Vec::new()).events;
    let after = look(sandbox, before.keys().cloned().collect()).events;
    assert!(
        before
            .iter()
            .all(|(id, count)| after[id] == count.as_u64().unwrap() + 2),
        "{before:?} {after:?}"
    );
    sandbox.run("validate --strict").exits(0);
}

#[test]
fn the_five_binaries_do_their_jobs() {
    let sandbox = with_two_chats();
    let tool = |name: &str| {
        Ran::from(
            sandbox
                .program(binary(&format!("dsh-mend-{name}")))
                .args(["--yes", "--json"])
                .output()
                .unwrap(),
        )
    };
    assert_eq!(tool("validate").exits(0).json()["dsh"], "0.1.5");
    crate::fixtures::assert_seed_is_the_bootstrap(&sandbox);
    let seeded = sandbox.registry_json();
    fs::remove_file(sandbox.registry()).unwrap();
    let first = seeded["global"]["workspaceIds"][0].as_str().unwrap();

    type Damage<'a> = &'a dyn Fn(&mut serde_json::Value);
    let jobs: [(&str, Option<Damage>); 4] = [
        ("seed", None),
        (
            "recover",
            Some(&|registry| {
                registry["global"]["pendingMutation"] =
                    serde_json::json!({ "operation": "create", "workspaceId": "new" })
            }),
        ),
        (
            "prune",
            Some(&|registry| {
                registry["tables"]["workspaces"][first]["sessionIds"]
                    .as_array_mut()
                    .unwrap()
                    .push("gone".into())
            }),
        ),
        (
            "migrate",
            Some(&|registry| registry["unit"]["version"] = 1.into()),
        ),
    ];
    for (name, damage) in jobs {
        if let Some(damage) = damage {
            let mut registry = seeded.clone();
            damage(&mut registry);
            fs::write(sandbox.registry(), registry.to_string()).unwrap();
        }
        assert_eq!(tool(name).exits(0).json()["changed"], true, "{name}");
        let written = fs::read(sandbox.registry()).unwrap();
        drop(Web::start(&sandbox.home));
        assert_eq!(
            fs::read(sandbox.registry()).unwrap(),
            written,
            "dsh found something to change after {name}"
        );
        let seen = look(&sandbox, Vec::new());
        assert_eq!(
            (titles(&seen), seen.warnings),
            (
                vec![
                    "网站: Speed up the page".into(),
                    "api: Fix the login bug".into()
                ],
                vec![]
            )
        );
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
        assert_a_turn_more(&sandbox, &before);
    }
}

fn assert_a_turn_more(sandbox: &Sandbox, before: &Seen) {
    let now = look(sandbox, Vec::new());
    assert!(
        before
            .events
            .iter()
            .all(|(id, count)| now.events[id] == count.as_u64().unwrap() + 2),
        "{now:?}"
    );
}

#[test]
fn a_merged_home_keeps_its_titles_and_goes_on() {
    for release in ["0.1.5", "0.2.1"] {
        let mut sandbox = with_two_chats();
        let other = sandbox.root.join("other");
        chat(&sandbox, &other, "@laptop/api", "Written on the train");
        chat(&sandbox, &other, "@laptop/notes", "Only there");
        [&sandbox.home, &other]
            .into_iter()
            .for_each(|home| drop(Web::start(home)));
        fs::rename(sandbox.path("@laptop/notes"), sandbox.path("@notes")).unwrap();
        sandbox.release = Some(release.into());
        sandbox
            .run("merge other --map {@laptop}={@} --yes")
            .exits(0);
        let expected = [
            "网站: Speed up the page",
            "api: Fix the login bug, Written on the train",
            "notes: Only there",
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
