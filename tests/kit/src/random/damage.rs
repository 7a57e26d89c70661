//! Homes with damage in the logs and in the registry.

use fastrand::Rng;

use super::sound::sound;
use super::{pick, pick_word};
use crate::Fixture;

const CWDS: &str = r"@api @api @web @项目 @gone @api/ none no/such/folder 'D:\work'";
const SHAPES: &str = "plain plain-torn joined joined-torn joined-then-appended no-checksum cut-tail
    corrupt-tail empty zeros cut-header headless not-json bad-checksum directory";
const HEADER_KEYS: &str = r#"sandboxMode=x extra=1 origin=side origin=other cwd='""' cwd=7 id='""'
    isSeeded= isSeeded=1 seedLength=-1 seedLength=0 delegationDepth= createdAt=9e15 createdAt=1.5
    version=1.5 version=null type=x parentSession=1 agentPreset=1"#;

const VALUES: &str = r#"null 1786000000000 '"x"' [] {} true '["s1",7]'"#;
const GLOBAL_KEYS: &str = "initialized workspaceIds archivedSessionIds pinnedSessionIds
    defaultWorkspaceId pendingMutation";
const RECORD_KEYS: &str = "path title sessionIds createdAt updatedAt";
const PARTS: &str =
    "/global /global /unit /unit/name /tables /tables/workspaces /tables/workspaces/api";
const FORMS: &str = "utf-8-bom utf-16 crlf padded empty zeros binary";
const REPLACEMENTS: [&str; 3] = [
    r#"'"global"' '/* x */ "global"'"#,
    "'],' ']'",
    r#"'"version": 2' '"version": 1'"#,
];
const EMPTIED: &str = "set /global/workspaceIds []\nset /tables/workspaces {}";

/// A home with up to five kinds of damage, which may fall on the same session or record.
pub fn damaged(seed: u64) -> Fixture {
    let rng = &mut Rng::with_seed(seed);
    let mut lines = sound(rng);
    for _ in 0..rng.u8(..=5) {
        if rng.u8(..5) < 3 {
            lines.push(odd_log(rng));
        } else {
            lines.push(registry_damage(rng));
        }
    }
    Fixture::new(&format!("seed {seed}"), &lines.join("\n"))
}

/// A log that is new, or that competes with one that is there, and is odd in up to three ways.
fn odd_log(rng: &mut Rng) -> String {
    let cwd = pick_word(rng, CWDS);
    let number = rng.u8(1..=8);
    let turns = rng.u8(2..6);
    let mut line = format!("session s{number} cwd={cwd} turns={turns}");
    for _ in 0..rng.u8(..=3) {
        line.push(' ');
        line += &odd_option(rng);
    }
    line
}

fn odd_option(rng: &mut Rng) -> String {
    match rng.u8(..12) {
        0..3 => format!("as={}", pick_word(rng, SHAPES)),
        3 => format!("as=flip-{}", rng.u16(..900)),
        4 | 5 => format!("header.{}", pick_word(rng, HEADER_KEYS)),
        6 => format!("format={}", rng.u8(..=5)),
        7 => format!("named={}", rng.u8(..=5)),
        8 => format!("under={}", pick_word(rng, "@web @api .trash _no-cwd")),
        9 => pick_word(rng, "flat folder=s1.bak folder=s2").into(),
        _ => pick_word(rng, "variant=1 age=77").into(),
    }
}

fn registry_damage(rng: &mut Rng) -> String {
    let value = pick_word(rng, VALUES);
    let global = pick_word(rng, GLOBAL_KEYS);
    let field = pick_word(rng, RECORD_KEYS);
    let id = pick_word(rng, "api api web ghost");
    let part = pick_word(rng, PARTS);
    let operation = pick_word(rng, "create delete");
    let marked = pick_word(rng, "api twin ghost");
    let marker = format!(r#"'{{"operation":"{operation}","workspaceId":"{marked}"}}'"#);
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
        10 => {
            let path = pick_word(rng, "@api @web @api/ @gone");
            let option = pick(rng, &["", "unordered", "title=Twin"]);
            format!("workspace twin path={path} {option}")
        }
        11 => format!("save-as {}", pick_word(rng, FORMS)),
        12 => {
            let copy = pick(rng, &["", "leave-tmp\n"]);
            let key = pick(rng, &[field, global]);
            format!("{copy}cut-after '\"{key}\": '")
        }
        13 => format!("replace {}", pick(rng, &REPLACEMENTS)),
        14 => "set /global/initialized false".into(),
        _ => pick(rng, &["no-registry", EMPTIED]).into(),
    }
}
