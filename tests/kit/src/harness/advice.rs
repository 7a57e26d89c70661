//! Advice works: the advised command clears its finding, harms nothing, and "Next" comes to an end.

use std::collections::BTreeSet;

use serde_json::Value;

use super::Observer;
use crate::{Fixture, Ran, RunToEnd, Sandbox, binary};

/// More than any home should need.
const MOST_STEPS: usize = 8;

/// Follows "Next" on one copy of the home. Then, on a fresh copy each, runs every other advised command.
pub fn check_advice(fixture: &Fixture, release: &str, observe: Observer) {
    let fresh = || User {
        sandbox: Sandbox::for_release(fixture, release),
        observe,
    };
    let user = fresh();
    let first = user.next();
    let mut advised = user.advised();
    user.follow_next();
    // What is left are notes, and problems that need the user.
    for _ in 0..MOST_STEPS {
        let Some(command) = user.advised().pop_first() else {
            break;
        };
        user.run(&command);
    }
    assert_eq!(user.advised(), BTreeSet::new(), "the advice never ends");

    advised.retain(|command| Some(command) != first.as_ref());
    for command in advised {
        let other = fresh();
        let (from, to) = (
            user.sandbox.root.to_str().unwrap(),
            other.sandbox.root.to_str().unwrap(),
        );
        other.run(&Vec::from_iter(
            command.iter().map(|word| word.replace(from, to)),
        ));
    }
}

struct User {
    sandbox: Sandbox,
    observe: Observer,
}

/// The words of a command, without the program's name.
type Command = Vec<String>;

impl User {
    fn findings(&self) -> Vec<Value> {
        self.sandbox.run("validate --json").list("findings")
    }

    fn advised(&self) -> BTreeSet<Command> {
        let findings = self.findings();
        // Until dsh starts, most commands refuse and point to what comes first.
        let is_blocked = findings.iter().any(is_fatal);
        let urgent = findings
            .iter()
            .filter(|finding| !is_blocked || is_fatal(finding));
        urgent.filter_map(advice).collect()
    }

    fn next(&self) -> Option<Command> {
        next_in(&self.sandbox.run("validate").out)
    }

    fn follow_next(&self) {
        for _ in 0..MOST_STEPS {
            let Some(command) = self.next() else { return };
            self.run(&command);
        }
        panic!("Next never ends: {:?}", self.next());
    }

    fn run(&self, command: &Command) {
        let before = self.findings();
        let seen_before = (self.observe)(&self.sandbox);
        let bodies = self.sandbox.bodies();
        // It carries the flags that chose the home, so none is added.
        let mut program = self.sandbox.program(binary("dsh-mend"));
        let Ran { out, err, .. } = program.args(command).arg("--yes").run();
        let after = self.findings();
        let context = format!("{command:?}:\n{out}{err}");

        // A command may have to wait for another one, which it then names.
        if err.starts_with("error: ") && err.contains("Next: ") {
            assert_eq!(after, before, "{context}");
            let Some(first) = next_in(&err) else { return };
            assert_ne!(&first, command, "{context}");
            self.run(&first);
            if self.advised().contains(command) {
                self.run(command);
            }
            return;
        }
        let waits_for_the_user = after
            .iter()
            .any(|finding| is_fatal(finding) && advice(finding).is_none());
        if waits_for_the_user && out.contains("Next: ") && before.iter().any(is_fatal) {
            return;
        }
        for finding in &after {
            let stays = before
                .iter()
                .any(|old| is_same(old, finding) && advice(old).as_ref() == Some(command));
            assert!(!stays, "{finding:#} is still there after {context}");
        }
        if seen_before.ok {
            let seen = (self.observe)(&self.sandbox);
            assert!(seen.ok, "dsh no longer starts after {context}");
            let mut lost = &members(&seen_before) - &members(&seen);
            // `list` calls a subagent a subagent even where dsh filters it too.
            for hidden in before
                .iter()
                .filter(|finding| finding["reason"].is_string())
            {
                lost.retain(|id| hidden["sessions"][0] != **id);
            }
            assert!(lost.is_empty(), "{lost:?} left the sidebar after {context}");
        }
        self.sandbox.assert_bodies(&bodies, &context);
    }
}

fn is_fatal(finding: &Value) -> bool {
    finding["severity"] == "fatal"
}

fn is_same(left: &Value, right: &Value) -> bool {
    ["name", "reason", "file", "path", "workspaces", "sessions"]
        .iter()
        .all(|key| left[key] == right[key])
}

fn members(seen: &crate::Seen) -> BTreeSet<&String> {
    seen.workspaces
        .iter()
        .flat_map(|workspace| &workspace.session_ids)
        .collect()
}

fn advice(finding: &Value) -> Option<Command> {
    runnable(finding["next"].as_str().unwrap())
}

/// `None` for a command that only shows something, or that needs a word from the user.
fn runnable(line: &str) -> Option<Command> {
    let line = line.strip_prefix("dsh-mend ")?;
    let only_shows = ["explain", "list", "session restore"]
        .iter()
        .any(|start| line.starts_with(start));
    // A backslash is no escape in the shells of Windows.
    let words = shlex::split(&if cfg!(windows) {
        line.replace('\\', r"\\")
    } else {
        line.into()
    })?;
    let needs_a_word = words.iter().any(|word| {
        matches!(
            word.as_str(),
            "--find" | "OLD" | "NEW" | "SESSION" | "--encoding"
        )
    });
    (!only_shows && !needs_a_word).then_some(words)
}

fn next_in(report: &str) -> Option<Command> {
    runnable(
        report
            .lines()
            .find_map(|line| line.strip_prefix("Next: "))?,
    )
}
