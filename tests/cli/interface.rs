//! What scripts and people rely on: the six binaries, JSON, help and the layout of reports.

use mend_testkit::{Fixture, RunToEnd, Sandbox, binary};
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
        let (one, other) = (Sandbox::named(fixture), Sandbox::named(fixture));
        let alone = |arguments: &[&str]| {
            one.program(binary(&format!("dsh-mend-{tool}")))
                .args(arguments)
                .run()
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
        "session export s7",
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
    let mut transcript = String::new();
    for language in ["en", "zh"] {
        for line in lines {
            transcript += &sandbox.transcript(&format!("--lang {language} {line}"));
        }
    }
    insta::assert_snapshot!(transcript);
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
            .matches("was renamed or moved")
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
