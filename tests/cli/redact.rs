//! `--redact`: a marker is planted in every name of every fixture, and no output may show it.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use mend_testkit::harness::{for_all, sample};
use mend_testkit::{Fixture, Ran, Sandbox};
use regex::{Captures, Regex};
use serde_json::Value;

const MARKER: &str = "qzx";
/// With the forms that it takes in a project key and in JSON.
const CHINESE_MARKER: [&str; 3] = ["鑫", "~946B", r"\u946b"];

static STAND_IN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\b(title-|id|x)[0-9a-f]{8}\b").unwrap());

/// The marker goes in front, since long ids and titles are shown cut.
fn marked(fixture: &Fixture) -> Fixture {
    let mut names = BTreeSet::new();
    for words in [fixture.each("workspace"), fixture.each("session")].concat() {
        names.insert(words[0].clone());
    }
    // Not a keyword, and not the name of an option or of a file's extension.
    let word = Regex::new(r#"(?<lead>[ =@/"'])(?<word>[\w-]+)"#).unwrap();
    let text = word.replace_all(&fixture.text, |found: &Captures| {
        let is_option = fixture.text[found.get_match().end()..].starts_with('=');
        let is_name = !is_option && names.contains(&found["word"]);
        if is_name || &found["lead"] == "@" {
            format!("{}{MARKER}{}", &found["lead"], &found[0][1..])
        } else {
            found[0].into()
        }
    });
    let title = Regex::new(r#"title=["']?"#).unwrap();
    let text = title.replace_all(&text, format!("${{0}}{MARKER}{}", CHINESE_MARKER[0]));
    Fixture::new(&fixture.name, &text)
}

/// The home's own path stands for the user's name.
fn in_marked_folder(fixture: &Fixture) -> (Sandbox, tempfile::TempDir) {
    let prefix = format!("{MARKER}{}", CHINESE_MARKER[0]);
    let folder = tempfile::Builder::new().prefix(&prefix).tempdir().unwrap();
    let mut sandbox = Sandbox::at(folder.path(), &marked(fixture));
    sandbox.release = Some(fixture.newest_release().into());
    (sandbox, folder)
}

#[track_caller]
fn assert_no_marker(line: &str, ran: &Ran) {
    let all = format!("{}{}", ran.out, ran.err);
    for marker in CHINESE_MARKER.into_iter().chain([MARKER]) {
        assert!(!all.contains(marker), "{line} shows {marker}:\n{all}");
    }
    let start_of_uuid = Regex::new(r"\b[0-9a-f]{8}(…|\\u2026|-[0-9a-f]{4}-)").unwrap();
    let without_stand_ins = STAND_IN.replace_all(&all, "");
    assert!(
        !start_of_uuid.is_match(&without_stand_ins),
        "{line} shows an id:\n{all}"
    );
}

/// The document without its strings, but for those that scripts act on.
fn outline(key: &str, value: &Value) -> Value {
    match value {
        Value::Object(members) => {
            let kept = members.iter().filter(|(key, _)| *key != "redacted");
            kept.map(|(key, value)| (key.clone(), outline(key, value)))
                .collect()
        }
        Value::Array(items) => items.iter().map(|item| outline(key, item)).collect(),
        Value::String(_) if !["name", "action", "reason", "severity", "dsh"].contains(&key) => {
            "".into()
        }
        other => other.clone(),
    }
}

#[test]
fn no_report_or_plan_of_any_fixture_shows_a_marker() {
    for_all(
        &sample(Fixture::all()),
        |fixture| fixture.name.clone(),
        |fixture| {
            let (sandbox, _folder) = in_marked_folder(fixture);
            let check = |line: &str| {
                let line = format!("{line} --redact");
                let ran = sandbox.run(&line);
                assert_no_marker(&line, &ran);
                ran
            };
            let (plain, redacted) = (sandbox.run("validate --json"), check("validate --json"));
            assert!(plain.out.contains(MARKER), "nothing was planted");
            assert_eq!(redacted.status, plain.status);
            assert_eq!(outline("", &redacted.json()), outline("", &plain.json()));

            check("validate --verbose --lang zh");
            check("list --verbose");
            for command in fixture.commands() {
                check(&format!("{command} --dry-run"));
                check(&format!("{command} --yes --json"));
            }
            for line in [
                "list --json",
                "session restore",
                "history",
                "undo --dry-run",
            ] {
                check(line);
            }
        },
    );
}

#[test]
fn no_error_shows_what_was_typed() {
    let (sandbox, _folder) = in_marked_folder(&Fixture::named("adopt-ungrouped"));
    let mut lines = vec![
        "qzx",
        "list --qzx",
        "list qzx",
        "list --session qzx",
        "list --lang qzx",
        "list --profile qzx",
        "list --home @qzx",
        "list --sessions @qzx",
        "explain qzx",
        "merge @qzx",
        "merge @qzx --map qzx",
        "relocate @qzx @qzx/more",
        "session archive qzx",
        "workspace add @qzx",
        "undo qzx",
    ];
    if cfg!(unix) {
        lines.push("list --user qzx");
    }
    for line in lines {
        sandbox.run(line).says(MARKER);
        for form in ["--redact", "--redact --json"] {
            assert_no_marker(line, &sandbox.run(&format!("{line} {form}")));
        }
    }
}

/// Stand-ins differ between machines, so each is numbered in the order of its first use.
#[cfg(unix)]
#[test]
fn stand_ins_agree_across_reports_quotations_keys_and_commands() {
    let folder = tempfile::Builder::new()
        .prefix("a")
        .tempdir_in("/tmp")
        .unwrap();
    let sandbox = Sandbox::at(folder.path(), &Fixture::named("demo"));
    let mut transcript = String::new();
    for line in ["validate", "list", "repair --dry-run --home home"] {
        let ran = sandbox.run(&format!("{line} --redact"));
        transcript += &format!("$ dsh-mend {line} --redact\n{}{}\n", ran.err, ran.out);
    }
    let mut numbers = std::collections::HashMap::new();
    let numbered = STAND_IN.replace_all(&transcript, |found: &Captures| {
        let next = numbers.len() + 1;
        let number = numbers.entry(found[0].to_owned()).or_insert(next);
        format!("{}{number}", &found[1])
    });
    insta::assert_snapshot!(numbered);
}

#[test]
fn the_change_itself_is_made_with_the_real_names() {
    let sandbox = Sandbox::described("workspace api");
    sandbox
        .run("workspace rename api Secret --yes --redact")
        .exits(0);
    let record = &sandbox.registry_json()["tables"]["workspaces"]["api"];
    assert_eq!(record["title"], "Secret");
}

#[test]
fn an_export_refuses_and_writes_nothing() {
    let sandbox = Sandbox::described("workspace api\nsession s1 in=api fault=none");
    let ran = sandbox.run("session export s1 --output @api --redact");
    assert_eq!(ran.exits(2).says("--redact").out, "");
    assert_eq!(sandbox.path("@api").read_dir().unwrap().count(), 0);
}
