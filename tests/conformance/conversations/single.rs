//! A conversation that the application wrote, with its subagent, is moved, set aside and restored.

use std::fs;

use mend_testkit::{Ask, Judge, Seen, log};
use serde_json::{Value, json};

use super::application::written_by;
use super::dsh::{Home, ask};

const TITLE: &str = "Please use a tool.";

fn look(home: &Home) -> Seen {
    let ask = Ask {
        for_real: true,
        load: true,
        // The judge cannot ask the cache of older releases.
        titles: home.release != "0.1.2",
        ..Ask::default()
    };
    Judge::ask(&home.sandbox, ask)
}

/// Gives the conversation's id.
fn add_workspaces(home: &Home) -> String {
    fs::create_dir_all(home.sandbox.path("@网站")).unwrap();
    for command in ["workspace add @网站", "adopt --create ./project"] {
        home.sandbox.run(&format!("{command} --yes")).exits(0);
    }
    look(home).workspaces[0].session_ids[0].clone()
}

fn move_it(home: &mut Home) {
    let command = format!("session move '{TITLE}' --to 网站 --yes");
    home.sandbox.run(&command).exits(0);
    home.cwd = home.sandbox.path("@网站");
}

#[test]
fn a_conversation_goes_on_after_a_move_and_a_restore() {
    for release in ["0.1.2", "0.1.5", "0.2.1"] {
        let mut home = written_by(release);
        let id = add_workspaces(&home);
        let before = look(&home);
        move_it(&mut home);
        let command = |verb: &str| format!("session {verb} '{TITLE}' --yes");
        home.sandbox.run(&command("set-aside")).exits(0);
        let without = look(&home);
        assert!(without.events.is_empty() && without.warnings.is_empty());
        home.sandbox.run(&command("restore")).exits(0);

        let after = look(&home);
        assert_eq!(after.sidebar(), ["project:".into(), format!("网站: {id}")]);
        assert_eq!(
            (&after.events, &after.titles),
            (&before.events, &before.titles)
        );
        assert_eq!(after.warnings, [""; 0]);
        for verdict in home.open(&Vec::from_iter(&home.conversations)) {
            assert!(verdict.is_whole(), "{release}: {verdict:?}");
        }
        home.conversations
            .retain(|conversation| conversation.id == id);
        let verdict = &home.go_on(&[&home.conversations[0]], false)[0];
        assert!(verdict.is_whole(), "{release}: {verdict:?}");
    }
}

#[test]
fn a_conversation_that_had_changed_its_directory_works_in_its_new_workspace() {
    let mut home = written_by("0.2.1");
    let id = add_workspaces(&home);
    let inside = home.cwd.join("src");
    fs::create_dir(&inside).unwrap();
    let seq = &look(&home).events[&id];
    let change = json!({ "type": "working-directory/change", "seq": seq, "time": 1, "data": { "cwd": inside } });
    let mut conversations = home.conversations.iter();
    let file = &conversations.find(|found| found.id == id).unwrap().file;
    let frame = log::frame(format!("{change}\n").as_bytes());
    fs::write(file, [fs::read(file).unwrap(), frame].concat()).unwrap();

    // In the home itself, so that dsh starts from the cache as we left it.
    let directory_after_a_turn = |home: &Home| {
        let request = json!({ "home": home.sandbox.home, "cwd": home.cwd, "id": id });
        let _: Value = ask("resume", "0.2.1", request);
        let record = format!("storages/session_projcache/sessions/{id}.json");
        let record = fs::read(home.sandbox.path(&record)).unwrap();
        serde_json::from_slice::<Value>(&record).unwrap()["record"]["rows"]["workingDirectory"]["val"].take()
    };
    move_it(&mut home);
    assert_eq!(directory_after_a_turn(&home), json!(home.cwd));
    fs::remove_dir_all(home.sandbox.path("storages/session_projcache")).unwrap();
    assert_eq!(directory_after_a_turn(&home), json!(home.cwd));
}
