//! The manual is true: its commands run, and its generated parts are what the program gives.

use std::collections::BTreeSet;
use std::fs;

use mend_engine::Reason;
use mend_engine::plan::{Action, AsideReason, Remark};
use mend_testkit::{Ran, RunToEnd, Sandbox, binary, project};
use regex::Regex;
use strum::VariantNames;

const TRANSLATED: [(&str, &str); 2] = [
    ("README.md", "README.zh.md"),
    ("docs/guide.md", "docs/guide.zh.md"),
];

fn read(page: &str) -> String {
    fs::read_to_string(project().join(page)).unwrap()
}

#[track_caller]
fn assert_current(page: &str, expected: &str) {
    if std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        fs::write(project().join(page), expected).unwrap();
    }
    assert!(
        read(page) == expected,
        "{page} is out of date; INSTA_UPDATE=always rewrites it"
    );
}

#[test]
fn the_command_reference_is_current() {
    let sandbox = Sandbox::described("");
    let mut page = "# Commands\n\nGenerated from the flag definitions. The common options go before or after any command. `seed`, `validate`, \
        `recover`, `prune` and `migrate` are also binaries of their own, such as `dsh-mend-seed`.\n"
        .to_owned();
    let shared = Regex::new(r"(?s)Common options:\n.*?\n\n|\n\nExit codes:.*").unwrap();
    for command in crate::interface::commands() {
        let help = sandbox.run(&format!("{command} --help")).out;
        let own = if command.is_empty() {
            help.as_str().into()
        } else {
            shared.replace_all(&help, "")
        };
        page += &format!(
            "\n## {}\n\n```text\n{}\n```\n",
            format!("dsh-mend {command}").trim_end(),
            own.trim_end()
        );
    }
    assert_current("docs/commands.md", &page);
}

#[test]
fn the_problem_reference_is_current() {
    let mut page = "# Problems\n\nGenerated from `dsh-mend explain`, which also finds a problem by a piece of dsh's error text.\n\n\
        A **fatal** problem keeps dsh from starting, where dsh comes across it: while its registry is initialised and empty it reads no logs. \
        With a **warning** it starts, but something is hidden or at risk. A **note** needs no action.\n"
        .to_owned();
    for problem in Sandbox::described("")
        .run("explain --json")
        .list("problems")
    {
        let text = |key: &str| problem[key].as_str().unwrap_or_default();
        page += &format!(
            "\n## {}\n\n{} {}\n\n{}\n",
            text("name"),
            text("summary"),
            text("severityText"),
            text("explanation")
        );
        let mut items = String::new();
        for error in problem["dshSays"].as_array().unwrap() {
            items += &format!("- dsh reports: `{}`\n", error.as_str().unwrap());
        }
        if let Some(next) = problem["next"].as_str() {
            items += &format!("- Run: `{next}`\n");
        }
        if !items.is_empty() {
            page += &format!("\n{items}");
        }
    }
    assert_current("docs/problems.md", &page);
}

/// Runs a line as the manual shows it, with the consent that a reader would give at the terminal.
fn run_shown(sandbox: &Sandbox, line: &str, language: &str) -> Ran {
    let words = shlex::split(line.split(" && ").next().unwrap()).unwrap();
    let mut command = sandbox.program(binary(&words[0]));
    command.args(&words[1..]).args(["--lang", language]);
    if !line.contains("--yes") {
        command.arg("--yes");
    }
    command.run()
}

#[test]
fn the_commands_in_the_manual_work() {
    let block = Regex::new(r"(?s)(?:<!-- home: (\S+) -->\n)?```sh\n(.*?)```").unwrap();
    for (english, chinese) in TRANSLATED {
        for (page, language, fatal) in [(english, "en", "\nfatal  "), (chinese, "zh", "\n致命  ")]
        {
            for found in block.captures_iter(&read(page)) {
                let mut lines: Vec<_> = found[2].lines().collect();
                lines.retain(|line| line.starts_with("dsh-mend"));
                let Some(fixture) = found.get(1).map(|name| name.as_str()) else {
                    assert_eq!(
                        lines, [""; 0],
                        "{page} does not say which home these run on"
                    );
                    continue;
                };
                let sandbox = Sandbox::named(fixture);
                for line in lines {
                    let ran = run_shown(&sandbox, line, language);
                    assert!(
                        ran.status == 0 || ran.out.contains(fatal),
                        "{page}: {line}: {ran:?}"
                    );
                }
                sandbox.run("validate").exits(0);
            }
        }
    }
}

#[test]
#[cfg(unix)]
fn the_transcripts_in_the_readmes_are_real() {
    let block = Regex::new(r"(?s)```console\n.*?```").unwrap();
    for (page, language) in [("README.md", "en"), ("README.zh.md", "zh")] {
        let sandbox = Sandbox::named("tour");
        let shown = |line: &str| {
            format!(
                "$ {line}\n{}",
                sandbox.normalized(&run_shown(&sandbox, line, language).out)
            )
        };
        let transcript = format!(
            "```console\n{}\n{}```",
            shown("dsh-mend --dsh 0.2.1"),
            shown("dsh-mend repair --dsh 0.2.1 --yes")
        );
        assert_current(
            page,
            &block.replace(&read(page), regex::NoExpand(&transcript)),
        );
    }
}

/// What a translation leaves as it is, for each block of a page: its kind, its number of lines, and
/// the commands, names and numbers in it.
fn outline(page: &str) -> Vec<(String, usize, BTreeSet<String>)> {
    let transcript = Regex::new(r"(?s)```console\n.*?```").unwrap();
    let kind = Regex::new(r"^(#+|\||-|1\.|<!--|```)?").unwrap();
    let literal = Regex::new(r"(?s)<!--.*?-->|```.*?```|`[^`]+`|\d+(\.\d+)+").unwrap();
    let mut blocks = Vec::new();
    for block in transcript.replace(&read(page), "").split("\n\n") {
        let literals = literal.find_iter(block).map(|found| found.as_str().into());
        let kind = kind.find(block).unwrap().as_str().into();
        blocks.push((kind, block.lines().count(), literals.collect()));
    }
    blocks
}

#[test]
fn the_translations_keep_step() {
    for (english, chinese) in TRANSLATED {
        let (original, mut translated) = (outline(english), outline(chinese));
        // Only its readers need to be told how to get their language.
        for (_, _, literals) in &mut translated {
            literals.remove("`--lang zh`");
        }
        for (original, translated) in original.iter().zip(&translated) {
            assert_eq!(original, translated, "{english} and {chinese} differ");
        }
        assert_eq!(original.len(), translated.len(), "{chinese}");
    }
}

#[test]
fn every_link_leads_somewhere() {
    let link = Regex::new(r"\]\(([^)#:]*)(?:#([^)]+))?\)").unwrap();
    let mut pages = vec![project().join("README.md"), project().join("README.zh.md")];
    for entry in fs::read_dir(project().join("docs")).unwrap() {
        pages.push(entry.unwrap().path());
    }
    for page in pages {
        for found in link.captures_iter(&fs::read_to_string(&page).unwrap()) {
            let target = match &found[1] {
                "" => page.clone(),
                path => page.parent().unwrap().join(path),
            };
            assert!(target.exists(), "{page:?}: {}", &found[0]);
            if let Some(anchor) = found.get(2) {
                let text = fs::read_to_string(target).unwrap();
                let mut anchors = text.lines().filter_map(anchor_of);
                let is_there = anchors.any(|known| known == anchor.as_str());
                assert!(is_there, "{page:?}: {}", &found[0]);
            }
        }
    }
}

/// As GitHub names a heading.
fn anchor_of(line: &str) -> Option<String> {
    let heading = line.strip_prefix('#')?.trim_start_matches(['#', ' ']);
    let mut anchor = heading.to_lowercase().replace(' ', "-");
    anchor.retain(|character| character.is_alphanumeric() || character == '-');
    Some(anchor)
}

#[test]
fn every_json_field_and_name_is_documented() {
    let page = read("docs/json.md");
    let fields = Regex::new(r#"(?m)^\s*"(\w+)":"#).unwrap();
    let examples = read("tests/cli/snapshots/cli__interface__the_json_of_every_command.snap");
    let mut words: Vec<_> = fields
        .captures_iter(&examples)
        .map(|found| found[1].to_owned())
        .collect();

    let names = [
        Action::NAMES,
        Remark::NAMES,
        AsideReason::VARIANTS,
        Reason::VARIANTS,
    ];
    words.extend(names.concat().into_iter().map(String::from));
    assert!(words.contains(&"keep-one-owner".into()) && words.contains(&"cwd-missing".into()));
    assert_eq!(
        words
            .iter()
            .find(|word| !page.contains(&format!("`{word}`"))),
        None
    );
}
