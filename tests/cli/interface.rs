//! What scripts and people rely on: the six binaries, JSON, help, languages and `explain`.

use std::collections::BTreeSet;

use mend_testkit::{Fixture, Ran, Sandbox, binary};
use regex::Regex;

/// Every command, as the words that lead to it.
pub fn commands() -> Vec<String> {
    fn below(command: &clap::Command, path: &str) -> Vec<String> {
        let inner = command
            .get_subcommands()
            .flat_map(|inner| below(inner, format!("{path} {}", inner.get_name()).trim_start()));
        [path.to_owned()].into_iter().chain(inner).collect()
    }
    below(&dsh_mend::command(), "")
}

#[test]
fn each_tool_is_its_subcommand() {
    let fixtures = [
        "seed-history",
        "demo",
        "pending-create",
        "prune-proved",
        "version-1",
    ];
    for (tool, fixture) in dsh_mend::TOOLS.into_iter().zip(fixtures) {
        let [one, other] = [(); 2].map(|()| Sandbox::named(fixture));
        let alone = |arguments: &[&str]| {
            Ran::from(
                one.program(binary(&format!("dsh-mend-{tool}")))
                    .args(arguments)
                    .output()
                    .unwrap(),
            )
        };
        let (own, through_suite) = (alone(&["--yes"]), other.run(&format!("--yes {tool}")));
        assert_eq!(
            (own.status, one.normalized(&own.out)),
            (through_suite.status, other.normalized(&through_suite.out))
        );
        alone(&["--help"])
            .exits(0)
            .says(&format!("Usage: dsh-mend-{tool} "));
        alone(&["--version"])
            .exits(0)
            .says(env!("CARGO_PKG_VERSION"));
        alone(&["--no-such-flag"]).exits(2);
    }
}

#[test]
fn the_json_of_every_command() {
    let sandbox = Sandbox::of(
        &Fixture::named("demo").with("folder @new\nother-home\nworkspace api\nsession s7 in=api"),
    );
    let lines = [
        "validate",
        "prune",
        "repair",
        "repair --yes",
        "seed",
        "recover",
        "migrate",
        "prune",
        "list",
        "adopt --dry-run",
        "relocate @web @new --yes",
        "undo --yes",
        "merge other --yes",
        "workspace rename api API --yes",
        "session archive s7 --yes",
        "session restore",
        "history",
        "explain order-repeats",
        "undo 9",
        "--bad",
    ];
    insta::assert_snapshot!(
        lines
            .map(|line| sandbox.transcript(&format!("{line} --json")))
            .concat()
    );
}

#[test]
fn mistakes_on_the_command_line_are_told_in_both_languages() {
    let sandbox = Sandbox::described("");
    let lines = [
        "repiar",
        "prune --unresolve",
        "relocate a",
        "workspace",
        "--dsh latest",
        "--home",
        "undo x",
        "seed --strict",
        "session restore a --all",
        "merge x --map y",
    ];
    insta::assert_snapshot!(
        ["en", "zh"]
            .map(|language| lines
                .map(|line| sandbox.transcript(&format!("--lang {language} {line}")))
                .concat())
            .concat()
    );
}

#[test]
fn every_help_has_an_example_and_the_exit_codes_in_both_languages() {
    let sandbox = Sandbox::described("");
    let english =
        Regex::new(r"\b(the|of|and|Usage|Options|Commands|Arguments|Print|default)\b").unwrap();
    for command in commands() {
        let help = sandbox
            .run(&format!("{command} --help"))
            .exits(0)
            .says("Exit codes:")
            .out;
        let example = help
            .lines()
            .skip_while(|line| *line != "Example:")
            .nth(1)
            .unwrap()
            .split(" && ")
            .next()
            .unwrap();
        assert!(example.contains(&command));
        dsh_mend::command()
            .try_get_matches_from(shlex::split(example).unwrap())
            .unwrap();
        let chinese = sandbox
            .run(&format!("{command} --help --lang zh"))
            .exits(0)
            .says("示例：")
            .says("退出码：")
            .out;
        assert_eq!(
            english.find(&chinese).map(|word| word.as_str()),
            None,
            "{chinese}"
        );
    }
}

#[test]
fn the_language_follows_the_flag_then_the_locale() {
    let sandbox = Sandbox::named("demo");
    let is_chinese = |line: &str, variables: &[(&str, &str)]| {
        Ran::from(
            sandbox
                .command(line)
                .env_remove("LC_ALL")
                .envs(variables.to_vec())
                .output()
                .unwrap(),
        )
        .out
        .contains("下一步")
    };
    assert!(is_chinese("", &[("LANG", "zh_CN.UTF-8")]));
    assert!(is_chinese(
        "",
        &[("LANG", "en_US"), ("LC_MESSAGES", "zh_CN"), ("LC_ALL", "")]
    ));
    assert!(!is_chinese(
        "",
        &[("LANG", "zh_CN"), ("LC_MESSAGES", "zh_CN"), ("LC_ALL", "C")]
    ));
    assert!(!is_chinese("--lang=en", &[("LC_ALL", "zh_CN")]));
}

#[test]
fn reports_and_plans_in_chinese() {
    let transcript = |(fixture, lines): (&str, &[&str])| {
        let sandbox = Sandbox::named(fixture);
        lines
            .iter()
            .map(|line| sandbox.transcript(&format!("{line} --lang zh")))
            .collect::<String>()
    };
    let cases: [(&str, &[&str]); 4] = [
        (
            "demo",
            &[
                "validate",
                "repair",
                "repair --yes --quiet",
                "list",
                "session restore",
                "history",
                "undo --yes",
            ],
        ),
        ("registry-cut-between-records", &["repair --dry-run"]),
        ("prune-proved", &["validate", "prune --dry-run"]),
        ("relocate-moved-folder", &["relocate @old @new --dry-run"]),
    ];
    insta::assert_snapshot!(cases.map(transcript).concat());
}

#[test]
fn no_chinese_text_is_left_in_english() {
    let texts =
        Regex::new(r#"t!\(\s*"((?:[^"\\]|\\(?s:.))*)",\s*"((?:[^"\\]|\\(?s:.))*)""#).unwrap();
    let (words, han) = (
        Regex::new(r"(^|[^{])\b[a-z]{3,} [a-z]{2,}\b").unwrap(),
        Regex::new(r"\p{Han}").unwrap(),
    );
    let files = std::fs::read_dir(mend_testkit::project().join("crates/cli/src/text")).unwrap();
    let source: String = files
        .map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap())
        .collect();
    let pairs: Vec<_> = texts
        .captures_iter(&source)
        .map(|pair| pair.extract::<2>().1)
        .collect();
    assert!(pairs.len() > 300);
    assert_eq!(
        pairs
            .iter()
            .find(|[english, chinese]| words.is_match(english) && !han.is_match(chinese)),
        None
    );
}

#[test]
fn columns_line_up_with_chinese_titles() {
    let sandbox = Sandbox::described(
        "workspace api\nsession s1 in=api title=修复登录问题\nsession s2 in=api title=Fix\nsession s3 in=api title=这是一个非常非常非常非常非常长的会话标题\npin s1 s2 s3",
    );
    let listed = sandbox.run("list").out;
    let columns: BTreeSet<_> = listed
        .lines()
        .filter_map(|line| line.strip_suffix("pinned"))
        .map(unicode_width::UnicodeWidthStr::width)
        .collect();
    assert_eq!(
        (listed.matches("pinned").count(), columns.len()),
        (3, 1),
        "{listed}"
    );
}

#[test]
fn list_filters_and_says_why_a_session_is_hidden() {
    let sandbox = Sandbox::named("prune-proved");
    let lines = [
        "list",
        "list @web",
        "list --ungrouped",
        "list --archived",
        "list --session s4 --session s8",
        "list --session nothing",
    ];
    insta::assert_snapshot!(lines.map(|line| sandbox.transcript(line)).concat());
}

#[test]
fn a_flood_is_folded_unless_verbose_and_quiet_prints_only_trouble() {
    let copies: String = (0..1000)
        .map(|number| format!("session s{number} cwd=@api folder=s{number}.bak turns=0\n"))
        .collect();
    let sandbox = Sandbox::described(&format!("workspace api\n{copies}"));
    assert!(sandbox.run("validate").says("997 more").out.lines().count() < 20);
    assert!(
        sandbox
            .run("repair --dry-run")
            .says("992 more")
            .out
            .lines()
            .count()
            < 25
    );
    assert_eq!(
        sandbox
            .run("validate --verbose")
            .out
            .matches("is a renamed")
            .count(),
        1000
    );
    sandbox
        .run("validate --quiet")
        .exits(1)
        .says("log-misplaced");
    assert_eq!(
        ["repair --yes --quiet", "validate --quiet"].map(|line| sandbox.run(line).exits(0).out),
        ["", ""]
    );
}

#[test]
fn explain_finds_every_error_that_validate_quotes() {
    let sandbox = Sandbox::described("");
    let explain = |query: &str| {
        Ran::from(
            sandbox
                .command("explain --json")
                .arg(query)
                .output()
                .unwrap(),
        )
    };
    let mut seen = BTreeSet::new();
    for fixture in Fixture::all() {
        for finding in Sandbox::of(&fixture).run("--json").json()["findings"]
            .as_array()
            .unwrap()
        {
            let Some(error) = finding["dshError"].as_str().filter(|_| {
                finding["name"] != "member-hidden" && seen.insert(finding["name"].to_string())
            }) else {
                continue;
            };
            assert!(
                explain(error).json()["problems"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .any(|problem| problem["name"] == finding["name"]),
                "{error}"
            );
        }
    }
    assert!(seen.len() > 25);
    assert!(
        explain("Error: workspaceController is unavailable")
            .exits(0)
            .json()["symptom"]
            .is_string()
    );
    assert_eq!(
        explain("accounted by both").json()["problems"][0]["name"],
        "session-owned-twice"
    );
    explain("no such trouble").exits(2);
}
