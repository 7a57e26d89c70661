//! Seeded random homes and commands. The same seed gives the same text, which a failure prints.

use fastrand::Rng;

use crate::harness::Observer;
use crate::{Fixture, Sandbox};

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

const WORKSPACES: [&str; 3] = ["api", "web", "项目"];

/// A sound home: three folders, of which some are workspaces, and sessions `s1` to `s6`.
fn sound(rng: &mut Rng) -> Vec<String> {
    let count = rng.usize(1..=3);
    let mut lines = vec!["folder @api @web @项目 @new".to_owned()];
    lines.extend(
        WORKSPACES[..count]
            .iter()
            .map(|id| format!("workspace {id} {}", pick(rng, &["", "title=Chosen"]))),
    );
    for number in 1..=6 {
        let (home, loose) = (
            format!("in={}", pick(rng, &WORKSPACES[..count])),
            format!("cwd=@{}", pick(rng, &WORKSPACES)),
        );
        let extra = pick(
            rng,
            &[
                "",
                "",
                "lock",
                "title=Cached",
                "old-title=Older feedback=m1",
                "header.origin=subagent",
            ],
        );
        lines.push(format!(
            "session s{number} {} turns={} {extra}",
            if rng.u8(..4) > 0 { home } else { loose },
            rng.u8(2..5)
        ));
    }
    lines.extend(rng.bool().then(|| format!("archive s{}", rng.u8(1..=6))));
    lines
}

/// A log that is new, or that competes with one that is there, and is odd in up to three ways.
fn odd_log(rng: &mut Rng) -> String {
    let cwd = pick(
        rng,
        &[
            "@api",
            "@api",
            "@web",
            "@项目",
            "@gone",
            "@api/",
            "none",
            "no/such/folder",
            r"'D:\work'",
        ],
    );
    let mut line = format!(
        "session s{} cwd={cwd} turns={}",
        rng.u8(1..=8),
        rng.u8(2..6)
    );
    for _ in 0..rng.u8(..=3) {
        let shapes = "plain plain-torn joined joined-torn joined-then-appended no-checksum cut-tail corrupt-tail empty zeros cut-header headless not-json bad-checksum directory";
        let headers = r#"sandboxMode=x extra=1 origin=side origin=other cwd='""' cwd=7 id='""' isSeeded= isSeeded=1 seedLength=-1 seedLength=0 delegationDepth= createdAt=9e15 createdAt=1.5 version=1.5 version=null type=x parentSession=1 agentPreset=1"#;
        line += &match rng.u8(..12) {
            0..3 => format!(" as={}", pick(rng, &Vec::from_iter(shapes.split(' ')))),
            3 => format!(" as=flip-{}", rng.u16(..900)),
            4 | 5 => format!(" header.{}", pick(rng, &Vec::from_iter(headers.split(' ')))),
            6 => format!(" format={}", rng.u8(..=5)),
            7 => format!(" named={}", rng.u8(..=5)),
            8 => format!(
                " under={}",
                pick(rng, &["@web", "@api", ".trash", "_no-cwd"])
            ),
            9 => format!(" {}", pick(rng, &["flat", "folder=s1.bak", "folder=s2"])),
            _ => format!(" {}", pick(rng, &["variant=1", "age=77"])),
        };
    }
    line
}

fn registry_damage(rng: &mut Rng) -> String {
    let value = pick(
        rng,
        &[
            "null",
            "1786000000000",
            "'\"x\"'",
            "[]",
            "{}",
            "true",
            "'[\"s1\",7]'",
        ],
    );
    let global = pick(
        rng,
        &[
            "initialized",
            "workspaceIds",
            "archivedSessionIds",
            "pinnedSessionIds",
            "defaultWorkspaceId",
            "pendingMutation",
        ],
    );
    let (field, id) = (
        pick(
            rng,
            &["path", "title", "sessionIds", "createdAt", "updatedAt"],
        ),
        pick(rng, &["api", "api", "web", "ghost"]),
    );
    let part = pick(
        rng,
        &[
            "/global",
            "/global",
            "/unit",
            "/unit/name",
            "/tables",
            "/tables/workspaces",
            "/tables/workspaces/api",
        ],
    );
    let marker = format!(
        r#"'{{"operation":"{}","workspaceId":"{}"}}'"#,
        pick(rng, &["create", "delete"]),
        pick(rng, &["api", "twin", "ghost"])
    );
    match rng.u8(..16) {
        0 => format!("set /global/{global} {value}"),
        1 => format!("unset /global/{global}"),
        2 => format!("set /tables/workspaces/{id}/{field} {value}"),
        3 => format!("unset /tables/workspaces/{id}/{field}"),
        4 => format!("set {part} {value}"),
        5 => format!("unset {part}"),
        6 => format!("set /global/pendingMutation {marker}"),
        7 => format!("order {id}"),
        8 | 9 => format!("member api s{}", rng.u8(1..=9)),
        10 => format!(
            "workspace twin path={} {}",
            pick(rng, &["@api", "@web", "@api/", "@gone"]),
            pick(rng, &["", "unordered", "title=Twin"])
        ),
        11 => format!(
            "save-as {}",
            pick(
                rng,
                &[
                    "utf-8-bom",
                    "utf-16",
                    "crlf",
                    "padded",
                    "empty",
                    "zeros",
                    "binary"
                ]
            )
        ),
        12 => format!(
            "{}cut-after '\"{}\": '",
            pick(rng, &["", "leave-tmp\n"]),
            pick(rng, &[field, global])
        ),
        13 => format!(
            "replace {}",
            pick(
                rng,
                &[
                    "'\"global\"' '/* x */ \"global\"'",
                    "'],' ']'",
                    "'\"version\": 2' '\"version\": 1'"
                ]
            )
        ),
        14 => "set /global/initialized false".into(),
        _ => pick(
            rng,
            &[
                "no-registry",
                "set /global/workspaceIds []\nset /tables/workspaces {}",
            ],
        )
        .into(),
    }
}

/// A home with up to five kinds of damage, which may fall on the same session or record.
pub fn damaged(seed: u64) -> Fixture {
    let rng = &mut Rng::with_seed(seed);
    let mut lines = sound(rng);
    lines.extend((0..rng.u8(..=5)).map(|_| {
        if rng.u8(..5) < 3 {
            odd_log(rng)
        } else {
            registry_damage(rng)
        }
    }));
    Fixture::new(&format!("seed {seed}"), &lines.join("\n"))
}

/// Two to five fixtures in one home, each with names of its own, and what they expect of it together.
pub fn combination(seed: u64, parts: &[Fixture]) -> Fixture {
    let rng = &mut Rng::with_seed(seed);
    let count = rng.usize(2..=5);
    let names = regex::Regex::new(r"\b(api|web|old|twin|ghost|s\d)\b").unwrap();
    // Every archived or pinned id must survive, whether or not its own fixture says so.
    let marks = regex::Regex::new(r"(?m)^(?:archived|pinned).*|^(?:(archiv)e|(pin))( .*)").unwrap();
    let expecting = |found: &regex::Captures| match (found.get(1), found.get(3)) {
        (_, None) => String::new(),
        (archive, Some(ids)) => format!(
            "{}\n{}{}",
            &found[0],
            if archive.is_some() {
                "archived"
            } else {
                "pinned"
            },
            ids.as_str()
        ),
    };
    let renamed = |(index, part): (usize, &Fixture)| {
        format!(
            "# {}\n{}",
            part.name,
            names.replace_all(
                &marks.replace_all(&part.text, expecting),
                format!("${{1}}x{index}")
            )
        )
    };
    Fixture::new(
        &format!("seed {seed}"),
        &rng.choose_multiple(parts, count)
            .into_iter()
            .enumerate()
            .map(renamed)
            .collect::<String>(),
    )
}

/// A command that makes sense on a sound random home with another one beside it. It may be refused.
fn command(rng: &mut Rng) -> String {
    let (session, other) = (format!("s{}", rng.u8(1..=6)), format!("s{}", rng.u8(1..=6)));
    let [folder, second] =
        [(); 2].map(|()| format!("@{}", pick(rng, &["api", "web", "项目", "new"])));
    match rng.u8(..15) {
        0 => format!("workspace add {folder}"),
        1 => format!("workspace remove {folder}"),
        2 => format!("workspace rename {folder} Renamed"),
        3 => format!("workspace move {folder} --before {second}"),
        4 => format!("session attach {folder} {session}"),
        5 => format!(
            "session {} {session} {other}",
            pick(rng, &["detach", "archive", "unarchive", "move"])
        ),
        6 => format!("session move {session} --before {other}"),
        7 => format!("adopt {}", pick(rng, &["", "--create"])),
        8 | 9 => format!("relocate {folder} {second}"),
        10 => "merge other".into(),
        11 => format!("merge other --map {{{folder}}}={{{second}}}"),
        12 => "undo".into(),
        13 => pick(
            rng,
            &[
                "session restore --all",
                "session restore s1",
                "prune --unresolved --archived",
            ],
        )
        .into(),
        _ => pick(rng, &["seed", "recover", "migrate", "repair"]).into(),
    }
}

/// Two sound homes that share sessions, and commands to run on the first.
pub fn two_homes(seed: u64) -> Fixture {
    let rng = &mut Rng::with_seed(seed);
    let commands = (0..12).map(|_| format!("run {}", command(rng))).collect();
    Fixture::new(
        &format!("seed {seed}"),
        &[sound(rng), vec!["other-home".into()], sound(rng), commands]
            .concat()
            .join("\n"),
    )
}

/// Whatever the commands, dsh starts, no conversation is lost, and undoing them all gives the first home.
pub fn check_commands(sandbox: &Sandbox, fixture: &Fixture, observe: Observer) {
    let (files, bodies, before) = (sandbox.files(), sandbox.bodies(), observe(sandbox));
    let mut changes = Vec::new();
    for command in fixture.commands().iter().map(|words| words.join(" ")) {
        let ran = sandbox.run(&format!("{command} --yes --json"));
        let report = ran.json();
        assert!(
            matches!(
                report["error"]["name"].as_str(),
                None | Some("not-found" | "not-allowed")
            ),
            "{command}: {}",
            ran.out
        );
        changes.extend(report["historyId"].as_u64());
        let seen = observe(sandbox);
        assert!(
            seen.ok
                && seen.events.len() == before.events.len()
                && seen.events.values().all(|count| count.is_u64()),
            "after {command}: {seen:?}"
        );
        sandbox.assert_bodies(&bodies, &command);
    }
    changes
        .iter()
        .rev()
        .for_each(|id| _ = sandbox.run(&format!("undo {id} --yes")).exits(0));
    sandbox.assert_files(&files, "after undoing everything");
}
