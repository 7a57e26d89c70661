//! Whether a conversation opens and goes on: our verdict and our repair, against real dsh.

mod application;
mod dsh;
mod ours;
mod single;
mod tables;

use std::fs;

use mend_testkit::{RELEASES, count_from};
use rayon::prelude::*;

use dsh::{Conversation, Expected, Home, Verdict};
use ours::Opinion;

/// 0.1.0 is installed as libraries only.
fn has_application(release: &str) -> bool {
    release != "0.1.0"
}

/// Runs `find` for each release, and fails with all that it found wrong.
fn for_each_release(find: impl Fn(&'static str) -> Vec<String> + Sync) {
    let of_release = |release: &&'static str| {
        let found = find(release).into_iter();
        Vec::from_iter(found.map(|wrong| format!("{release} {wrong}")))
    };
    let wrong: Vec<String> = RELEASES.par_iter().flat_map(of_release).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// The libraries open what we call stuck. Only the application shows more.
fn agrees(ours: &Opinion, theirs: &Verdict) -> bool {
    match (ours.effect, &theirs.error) {
        (Some("refused"), Some(error)) => ours.quotes.iter().any(|quote| error.contains(quote)),
        (Some("short"), None) => !theirs.lost.is_empty(),
        (Some("stuck") | None, None) => theirs.lost.is_empty(),
        _ => false,
    }
}

fn contents(home: &Home) -> Vec<Vec<u8>> {
    let read = |conversation: &Conversation| fs::read(&conversation.file).unwrap();
    home.conversations.iter().map(read).collect()
}

/// Repairs, then salvages. Exactly the expected logs change, and dsh opens each of them whole.
fn check_repairs<'a>(
    home: &'a Home,
    before: &[Opinion],
    wrong: &mut Vec<String>,
) -> Vec<&'a Conversation> {
    let original = contents(home);
    ours::repair(home, "");
    let repaired = contents(home);
    ours::repair(home, "--salvage");
    let salvaged = contents(home);
    let after = ours::validate(home);

    let mut changed = Vec::new();
    for (index, conversation) in home.conversations.iter().enumerate() {
        let done = if repaired[index] != original[index] {
            Expected::Mend
        } else if salvaged[index] != original[index] {
            Expected::Salvage
        } else if before[index].effect.is_some() {
            Expected::Name
        } else {
            Expected::Legal
        };
        // A fault need not stop every release.
        if done != Expected::Legal && done != conversation.result {
            wrong.push(format!(
                "{}: {done:?}, {:?}",
                conversation.id, before[index]
            ));
        }
        if matches!(done, Expected::Mend | Expected::Salvage) {
            changed.push(conversation);
            if after[index].effect.is_some() {
                wrong.push(format!(
                    "{} is left with {:?}",
                    conversation.id, after[index]
                ));
            }
        }
    }
    note_unless_whole(&changed, home.open(&changed), wrong);
    changed
}

fn note_unless_whole(logs: &[&Conversation], verdicts: Vec<Verdict>, wrong: &mut Vec<String>) {
    for (conversation, verdict) in logs.iter().zip(verdicts) {
        if !verdict.is_whole() {
            wrong.push(format!("{} should go on: {verdict:?}", conversation.id));
        }
    }
}

fn check_verdicts(home: &Home, wrong: &mut Vec<String>) -> Vec<Opinion> {
    let opinions = ours::validate(home);
    let verdicts = home.open(&Vec::from_iter(&home.conversations));
    for ((conversation, ours), theirs) in home.conversations.iter().zip(&opinions).zip(verdicts) {
        if !agrees(ours, &theirs) {
            wrong.push(format!(
                "{}: we say {ours:?}, dsh {theirs:?}",
                conversation.id
            ));
        }
    }
    opinions
}

/// The application fails on each conversation that we call stuck.
fn check_stuck(home: &Home, opinions: &[Opinion], wrong: &mut Vec<String>) {
    let mut stuck = Vec::new();
    for (conversation, ours) in home.conversations.iter().zip(opinions) {
        if ours.effect == Some("stuck") {
            stuck.push(conversation);
        }
    }
    if !has_application(home.release) || stuck.is_empty() {
        return;
    }
    for (conversation, verdict) in stuck
        .iter()
        .zip(home.go_on(&stuck, home.release == "0.2.1"))
    {
        if verdict.error.is_none() {
            wrong.push(format!("{} is not stuck", conversation.id));
        }
    }
}

#[test]
fn each_kind_of_fault_is_judged_as_dsh_does_and_mended() {
    for_each_release(|release| {
        let home = Home::with("cases", 0, release);
        let mut wrong = Vec::new();
        let opinions = check_verdicts(&home, &mut wrong);
        check_stuck(&home, &opinions, &mut wrong);
        let mut going_on = check_repairs(&home, &opinions, &mut wrong);
        for (conversation, ours) in home.conversations.iter().zip(&opinions) {
            if ours.effect.is_none() && conversation.result != Expected::Name {
                going_on.push(conversation);
            }
        }
        if has_application(release) {
            let sample = Vec::from_iter(
                going_on
                    .into_iter()
                    .step_by(count_from("ONE_TURN_IN", 4) as usize),
            );
            note_unless_whole(&sample, home.go_on(&sample, false), &mut wrong);
        }
        wrong
    });
}

#[test]
fn long_conversations_with_several_faults_are_mended() {
    for_each_release(|release| {
        let home = Home::with("long", count_from("LONG_CONVERSATIONS", 30), release);
        let mut wrong = Vec::new();
        let opinions = check_verdicts(&home, &mut wrong);
        check_repairs(&home, &opinions, &mut wrong);
        wrong
    });
}

#[test]
fn a_changed_field_raises_no_false_alarm() {
    for_each_release(|release| {
        let home = Home::with("mutated", count_from("MUTATIONS", 150), release);
        let mut wrong = Vec::new();
        let opinions = ours::validate(&home);
        let verdicts = home.open(&Vec::from_iter(&home.conversations));
        let (mut refused, mut caught) = (0, 0);
        for ((conversation, ours), theirs) in home.conversations.iter().zip(&opinions).zip(verdicts)
        {
            refused += u32::from(theirs.error.is_some());
            caught += u32::from(theirs.error.is_some() && ours.effect.is_some());
            if theirs.is_whole() && ours.effect.is_some_and(|effect| effect != "stuck") {
                wrong.push(format!(
                    "{} opens, and we say {:?}",
                    conversation.id, ours.messages
                ));
            }
        }
        let logs = home.conversations.len();
        println!("dsh {release} refuses {refused} of {logs} changed logs, and we find {caught}");
        wrong
    });
}
