//! Conversations that the application wrote itself, and what it keeps of one that we have changed.

use std::fs;

use mend_testkit::{Ask, Fixture, Judge, Sandbox, log};
use serde_json::{Value, json};

use super::dsh::{Conversation, Expected, Home, ask};

/// A home in which that release has used a tool, resumed, and run a subagent.
pub fn written_by(release: &'static str) -> Home {
    let mut home = Home::empty(release);
    let _: Value = ask(
        "converse",
        release,
        json!({ "home": home.sandbox.home, "cwd": home.cwd }),
    );
    for entry in walkdir::WalkDir::new(&home.sandbox.sessions) {
        let file = entry.unwrap().into_path();
        if file
            .extension()
            .is_some_and(|extension| extension == "zstd")
        {
            home.conversations.push(Conversation {
                id: file
                    .parent()
                    .unwrap()
                    .file_name()
                    .unwrap()
                    .to_str()
                    .unwrap()
                    .into(),
                file,
                result: Expected::Legal,
                marks: Vec::new(),
            });
        }
    }
    home
}

#[test]
fn what_the_application_writes_raises_no_alarm() {
    for (release, readers) in [
        ("0.1.2", &["0.1.2", "0.1.5", "0.2.1"][..]),
        ("0.1.5", &["0.1.5", "0.2.1"]),
        ("0.2.1", &["0.2.1"]),
    ] {
        let mut home = written_by(release);
        for reader in readers {
            home.release = reader;
            home.sandbox.release = Some(reader.to_string());
            let report = home.sandbox.run("validate --strict --json").exits(0);
            let checked = &report.json()["conversations"]["checked"];
            assert_eq!(*checked, json!({ "conversations": 1, "subagents": 1 }));
            assert!(!report.out.contains("\"conversation\""), "{}", report.out);
            for verdict in home.open(&Vec::from_iter(&home.conversations)) {
                assert!(verdict.is_whole(), "{reader} on {release}: {verdict:?}");
            }
        }
    }
}

/// Takes the first result out of the log, and with it the seq that it used.
fn lose_a_result(conversation: &Conversation) {
    let text =
        String::from_utf8(zstd::decode_all(&fs::read(&conversation.file).unwrap()[..]).unwrap())
            .unwrap();
    let (header, body) = text.split_once('\n').unwrap();
    let mut rows: Vec<Value> = body.lines().map(|line| line.parse().unwrap()).collect();
    let result = rows
        .iter_mut()
        .find(|row| row["type"] == "tool/result")
        .unwrap();
    *result =
        json!({ "type": "acme/status", "seq": result["seq"], "time": result["time"], "data": {} });
    let body = String::from_iter(rows.iter().map(|row| format!("{row}\n")));
    let frames = [format!("{header}\n"), body].map(|text| log::frame(text.as_bytes()));
    fs::write(&conversation.file, frames.concat()).unwrap();
}

#[test]
fn a_renumbered_conversation_keeps_its_title_and_goes_on() {
    let home = written_by("0.2.1");
    let has_a_result = |conversation: &&Conversation| {
        String::from_utf8(log::body(&fs::read(&conversation.file).unwrap()))
            .unwrap()
            .contains("tool/result")
    };
    let conversation = home.conversations.iter().find(has_a_result).unwrap();
    lose_a_result(conversation);
    assert!(!home.open(&[conversation])[0].is_whole());
    home.sandbox
        .run("repair --yes")
        .exits(0)
        .says("outcome unknown");

    let titles = Ask {
        for_real: true,
        titles: true,
        ..Ask::default()
    };
    let seen = Judge::ask(&home.sandbox, titles);
    assert_eq!(
        seen.titles[&conversation.id].as_deref(),
        Some("Please use a tool.")
    );

    // In the home itself, so that dsh starts from the cache as we left it.
    let request = json!({ "home": home.sandbox.home, "cwd": home.cwd, "id": conversation.id });
    let _: Value = ask("resume", "0.2.1", request);
    let record = home.sandbox.path(&format!(
        "storages/session_projcache/sessions/{}.json",
        conversation.id
    ));
    let record: Value = serde_json::from_slice(&fs::read(record).unwrap()).unwrap();
    assert_eq!(
        record["record"]["rows"]["title"]["val"],
        "Please use a tool."
    );
    assert!(
        record["record"]["rows"]["inbox"]["ver"].as_u64() < Some(100),
        "{record}"
    );
    home.sandbox.run("validate --strict").exits(0);
}

#[test]
fn a_title_outlasts_the_mend_that_an_upgrade_needs() {
    let fixture = Fixture::new(
        "",
        "workspace api\nsession s1 in=api format=0 fault=plugin-event title=Cached",
    );
    for release in ["0.1.5", "0.2.1"] {
        let sandbox = Sandbox::for_release(&fixture, release);
        sandbox
            .run("repair --yes")
            .exits(0)
            .says("remove a plugin's events");
        let titles = Ask {
            for_real: true,
            titles: true,
            ..Ask::default()
        };
        assert_eq!(
            Judge::ask(&sandbox, titles).titles["s1"].as_deref(),
            Some("Cached")
        );
    }
}

#[test]
fn the_old_release_opens_what_was_mended_for_the_new_one() {
    let mut home = Home::with("cases", 0, "0.1.2");
    home.sandbox.release = Some("0.2.1".into());
    home.sandbox.run("repair --yes").exits(0);
    home.conversations
        .retain(|conversation| conversation.result == Expected::Mend);
    let verdicts = home.open(&Vec::from_iter(&home.conversations));
    for (conversation, verdict) in home.conversations.iter().zip(verdicts) {
        assert!(verdict.is_whole(), "{}: {verdict:?}", conversation.id);
    }
}

#[test]
fn after_relocate_a_conversation_from_another_system_goes_on() {
    let mut home = Home::with("cases", 0, "0.2.1");
    home.conversations
        .retain(|conversation| conversation.id == "directory-of-another-system-v4");
    let command = format!(r"relocate 'C:\work' {} --yes", home.cwd.display());
    home.sandbox.run(&command).exits(0).says("now works in");
    let verdict = &home.go_on(&[&home.conversations[0]], true)[0];
    assert!(verdict.is_whole(), "{verdict:?}");
}
