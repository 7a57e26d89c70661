//! What must hold for every home, whoever does the looking: real dsh, or our own `list`.

use serde_json::{Value, json};

use crate::{Fixture, Sandbox, Seen};

pub type Observer = fn(&Sandbox) -> Seen;

/// Stands in for dsh where there is only Rust.
pub fn by_list(sandbox: &Sandbox) -> Seen {
    let verdict = sandbox.run("validate --json").json();
    let listed = sandbox.run("list --json").json();
    let is_shown = |session: &&Value| {
        matches!(
            session["hidden"].as_str(),
            None | Some("archived" | "subagent")
        )
    };
    let workspaces = listed["workspaces"].as_array().into_iter().flatten().map(|workspace| {
        let members: Vec<_> = workspace["sessions"].as_array().unwrap().iter().filter(is_shown).map(|session| &session["id"]).collect();
        json!({ "id": workspace["id"], "path": workspace["path"], "title": workspace["title"], "sessionIds": members })
    });
    let text = std::fs::read_to_string(sandbox.registry()).unwrap_or_default();
    let marks = |key| {
        mend_home::json::at(&text, &["global", key])
            .and_then(|raw| serde_json::from_str::<Vec<String>>(raw).ok())
    };
    Seen {
        ok: verdict["starts"] != false,
        error: verdict["findings"][0]["message"].to_string(),
        workspaces: serde_json::from_value(workspaces.collect()).unwrap(),
        archived_session_ids: marks("archivedSessionIds").unwrap_or_default(),
        pinned_session_ids: marks("pinnedSessionIds"),
        ..Seen::default()
    }
}

pub fn quoted(words: &[String]) -> String {
    let quote = |word: &String| {
        if word.contains([' ', '\\', '"']) {
            format!("'{word}'")
        } else {
            word.clone()
        }
    };
    words.iter().map(quote).collect::<Vec<_>>().join(" ")
}

/// Runs `commands`, lets `check` see the result and the last exit status, and undoes them. On the
/// way: looking changes no byte, no event is lost, a second run writes nothing, and undo is exact.
pub fn round_trip(
    sandbox: &Sandbox,
    commands: &[String],
    observe: Observer,
    check: impl FnOnce(&Seen, i32),
) {
    let (everything, files, bodies, before) = (
        sandbox.all_files(),
        sandbox.files(),
        sandbox.bodies(),
        observe(sandbox),
    );
    for look in ["validate".into(), format!("{} --dry-run", commands[0])] {
        assert_ne!(sandbox.run(&look).status, 101);
        assert!(sandbox.all_files() == everything, "{look} wrote something");
    }
    let (mut status, mut changes) = (0, Vec::new());
    for command in commands {
        let ran = sandbox.run(&format!("{command} --yes --json"));
        changes.extend(ran.json()["historyId"].as_u64());
        assert!(
            ran.status != 0 || ran.json()["changed"] == false || observe(sandbox).ok,
            "dsh does not start after {command}: {}\n{}",
            observe(sandbox).error,
            ran.out
        );
        status = ran.status;
    }
    assert!(
        !changes.is_empty() || sandbox.all_files() == everything,
        "files changed without a history entry"
    );
    let after = observe(sandbox);
    sandbox.assert_bodies(&bodies, "after the commands");
    for (id, count) in before
        .events
        .iter()
        .filter_map(|(id, count)| Some((id, count.as_u64()?)))
    {
        let is_set_aside = || {
            sandbox.run("session restore --json").json()["setAside"]
                .as_array()
                .unwrap()
                .iter()
                .any(|copy| copy["id"] == **id)
        };
        assert!(
            after.events.get(id).and_then(Value::as_u64) >= Some(count) || is_set_aside(),
            "{id} had {count} events: {after:#?}"
        );
    }
    check(&after, status);

    let (result, last) = (sandbox.all_files(), commands.last().unwrap());
    let again = sandbox.run(&format!("{last} --yes"));
    assert!(
        sandbox.all_files() == result,
        "a second {last} wrote something:\n{}",
        again.out
    );
    let undone: Vec<_> = changes
        .iter()
        .rev()
        .map(|id| {
            sandbox
                .run(&format!("undo {id} --yes --json"))
                .exits(0)
                .json()
        })
        .collect();
    if let Some(report) = undone.last() {
        assert_eq!(
            report["starts"] != false,
            before.ok,
            "the verdict after undo: {report:#}"
        );
    }
    sandbox.assert_files(&files, "after undo");
    assert!(
        !sandbox.sessions.join(".mend").exists()
            || files.keys().any(|path| path.contains("/.mend/")),
        "the stage is still there"
    );
}

/// The round trip with a fixture's own commands, held to what it expects.
pub fn check_fixture(fixture: &Fixture, release: &str, observe: Observer) {
    let sandbox = Sandbox::for_release(fixture, release);
    let commands: Vec<_> = fixture
        .commands()
        .iter()
        .map(|words| quoted(words))
        .collect();
    let is_expected = !fixture.has("only") || fixture.names("only", release);
    round_trip(&sandbox, &commands, observe, |after, status| {
        if !is_expected {
            return;
        }
        assert_eq!(
            status,
            fixture
                .words("exits")
                .map_or(0, |status| status[0].parse().unwrap()),
            "{}",
            sandbox.run("validate").out
        );
        assert_eq!(after.ok, !fixture.has("still-stops"), "{}", after.error);
        fixture
            .words("shows")
            .inspect(|sidebar| assert_eq!(after.sidebar(), **sidebar));
        fixture
            .words("archived")
            .inspect(|ids| assert_eq!(after.archived_session_ids, **ids));
        fixture
            .words("pinned")
            .zip(after.pinned_session_ids.as_ref())
            .inspect(|(ids, seen)| assert_eq!(*seen, ids));
        for (id, count) in fixture
            .words("events")
            .iter()
            .flatten()
            .filter(|_| !after.events.is_empty())
            .filter_map(|word| word.split_once('='))
        {
            assert_eq!(
                after.events.get(id).map_or("none".into(), Value::to_string),
                count,
                "events of {id}"
            );
        }
        for words in fixture.each("holds") {
            let content = std::fs::read_to_string(sandbox.path(&words[0]))
                .unwrap_or_else(|error| panic!("{}: {error}", words[0]));
            for piece in words[1..].iter().map(|piece| {
                crate::build::expand(&sandbox.root, piece, |path| path.replace('\\', r"\\"))
            }) {
                assert!(content.contains(&piece), "no {piece} in {content}");
            }
        }
    });
}

/// Runs `check` on every case, two at a time, and reports all that fail by name.
pub fn for_all<T: Sync>(
    cases: &[T],
    name: impl Fn(&T) -> String + Sync,
    check: impl Fn(&T) + Sync,
) {
    assert!(!cases.is_empty(), "there is nothing to check");
    let next = std::sync::atomic::AtomicUsize::new(0);
    let work = || {
        let mine = std::iter::from_fn(|| {
            cases.get(next.fetch_add(1, std::sync::atomic::Ordering::Relaxed))
        });
        let failing = mine.filter(|case| {
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| check(case))).is_err()
        });
        failing
            .map(&name)
            .inspect(|name| eprintln!("^^^ {name}\n"))
            .take(4)
            .collect::<Vec<_>>()
    };
    let failed = std::thread::scope(|scope| {
        [scope.spawn(work), scope.spawn(work)]
            .map(|worker| worker.join().unwrap())
            .concat()
    });
    assert!(failed.is_empty(), "failed: {failed:?}");
}

/// Cuts a registry at every `step`th byte. `repair` ends in a home that starts, with every record that was whole.
pub fn check_every_cut(observe: Observer, step: usize) {
    let fixture =
        Fixture::named("order-repeats").with("replace 'My API' 'My \\\"API\\\" 😀 \\ud83d'");
    let length = std::fs::read(Sandbox::of(&fixture).registry())
        .unwrap()
        .len();
    for_all(
        &Vec::from_iter((0..length).step_by(step)),
        |cut| format!("cut at byte {cut}"),
        |cut| {
            let sandbox = Sandbox::of(&fixture);
            let whole = std::fs::read_to_string(sandbox.registry()).unwrap();
            std::fs::write(sandbox.registry(), &whole.as_bytes()[..*cut]).unwrap();
            sandbox.run("repair --yes").exits(0);
            let (seen, repaired) = (
                observe(&sandbox),
                std::fs::read_to_string(sandbox.registry()).unwrap(),
            );
            let mut members: Vec<_> = seen
                .workspaces
                .iter()
                .flat_map(|workspace| &workspace.session_ids)
                .collect();
            members.sort();
            assert_eq!(members, ["s1", "s2", "s3"], "{}", seen.error);
            let parts = [
                &["tables", "workspaces", "web"][..],
                &["tables", "workspaces", "api"],
                &["global", "archivedSessionIds"],
                &["global", "pinnedSessionIds"],
            ];
            for (keys, part) in parts.map(|keys| (keys, mend_home::json::at(&whole, keys).unwrap()))
            {
                let was_whole = mend_home::json::span(&whole, part).end <= *cut;
                assert!(
                    !was_whole || mend_home::json::at(&repaired, keys) == Some(part),
                    "{keys:?} in {repaired}"
                );
            }
        },
    );
}
