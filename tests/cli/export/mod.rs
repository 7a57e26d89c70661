//! `session export`.

mod damage;
mod files;

use std::fs;

use mend_testkit::{Dialogue, Sandbox, log};
use serde_json::json;

/// A home whose session `s1` has these bytes behind its header.
fn home_with(format: u64, body: &[&[u8]]) -> Sandbox {
    let sandbox = Sandbox::described(&format!(
        "workspace api\nsession s1 in=api turns=0 format={format}"
    ));
    let folder = fs::read_dir(sandbox.path("sessions/{key@api}/s1")).unwrap();
    let file = folder.last().unwrap().unwrap().path();
    fs::write(&file, [fs::read(&file).unwrap(), body.concat()].concat()).unwrap();
    sandbox
}

/// The lines of the export behind its head, without the times and the blank ones.
fn told(sandbox: &Sandbox) -> Vec<String> {
    let out = sandbox.run("session export s1").exits(0).out;
    let lines = out.lines().filter(|line| !line.is_empty()).skip(4);
    lines
        .map(|line| line.split(" · ").next().unwrap().to_owned())
        .collect()
}

fn titled(dialogue: &mut Dialogue, title: &str) {
    dialogue.event(
        "session/title",
        json!({ "title": title, "messageSeqs": [], "source": { "kind": "user" } }),
    );
}

#[test]
fn every_format_gives_the_same_document() {
    for format in [0, 3, 4] {
        let mut dialogue = Dialogue::new(format);
        titled(&mut dialogue, "First title");
        dialogue
            .ask("Why does\r\nthe 登录 fail?")
            .inject(
                "Boilerplate",
                json!({ "kind": "plugin", "plugin": "runtime", "form": "snapshot" }),
            )
            .tool(
                "read",
                json!({ "limit": 5, "file_path": "src/login.rs" }),
                Ok("fn login() {\n}"),
            )
            .tool("bash", json!({ "command": "echo `date`" }), Err("denied"))
            .answer("A typo.")
            .compact("It was a typo.")
            .ask("Thanks")
            .inject("A hint", json!({ "kind": "plugin:acme" }))
            .end(json!({ "kind": "error", "error": { "message": "Busy.", "code": "RATE_LIMIT" } }));
        titled(&mut dialogue, "Login <b>");
        dialogue.queue("One more thing");
        let sandbox = home_with(format, &[&dialogue.frame()]);

        let folder = sandbox.path("@api").display().to_string();
        let expected = format!(
            "# Login \\<b>\n\n- Date: 2026-08-06 07:05\n- Folder: `{folder}`\n- Session: `s1`\n\n\
            ## User · 2026-08-06 07:06\n\nWhy does\nthe 登录 fail?\n\n\
            ## Assistant\n\n- Tool read `src/login.rs` → `fn login() {{ }}`\n\
            - Tool bash `` echo `date` `` → failed: `denied`\n\nA typo.\n\n\
            ## Summary of earlier messages · 2026-08-06 07:06\n\nIt was a typo.\n\n\
            ## User · 2026-08-06 07:06\n\nThanks\n\n## From acme · 2026-08-06 07:06\n\nA hint\n\n\
            > The turn failed. Busy.\n\n\
            ## User (queued, never sent) · 2026-08-06 07:06\n\nOne more thing\n\n"
        );
        let before = sandbox.all_files();
        let ran = sandbox.run("session export s1").exits(0);
        assert_eq!(
            (&ran.out, ran.err.as_str()),
            (&expected, ""),
            "format {format}"
        );
        assert_eq!(
            sandbox.run("session export s1 --json").list("exported")[0]["markdown"],
            expected
        );
        sandbox
            .run("session export s1 --lang zh")
            .says("## 助手\n\n- 工具 read");
        assert_eq!(sandbox.all_files(), before);
    }
}

#[test]
fn a_withdrawn_prompt_is_left_out() {
    let mut dialogue = Dialogue::new(4);
    dialogue.queue("Never mind");
    let removal = json!({ "target": "next-turn", "start": 0, "removedCount": 1, "inserted": [], "outcome": "canceled" });
    let sandbox = home_with(
        4,
        &[&dialogue
            .event("agent/inbox/spliced", removal)
            .chat(1)
            .frame()],
    );
    assert_eq!(
        told(&sandbox),
        ["## User", "question 1", "## Assistant", "answer 1"]
    );
}

#[test]
fn a_reply_that_broke_off_is_put_together_from_its_chunks() {
    let mut dialogue = Dialogue::new(0);
    dialogue
        .ask("question 1")
        .stream("A first try")
        .event("llm/retry", json!({}))
        .stream("Look:\n````rust\n```\nAB");
    let lines = dialogue
        .chat(2)
        .lines()
        .replace(r#""A","B""#, r#""\ud83d","\ude00""#);
    let told = told(&home_with(0, &[&log::frame(lines.as_bytes())]));
    assert_eq!(
        told[2..9],
        [
            "## Assistant (unfinished)",
            "Look:",
            "````rust",
            "```",
            "😀",
            "````",
            "## User"
        ]
    );
}

#[test]
fn text_stays_text() {
    let hostile = "a\u{1b}]0;b\u{7}\u{9b}2J\rc\u{202e}d";
    let mut dialogue = Dialogue::new(4);
    titled(&mut dialogue, hostile);
    dialogue
        .ask(hostile)
        .inject("x", json!({ "kind": hostile }))
        .tool(hostile, json!({ "path": hostile }), Err(hostile));
    let lines = dialogue
        .answer("half HALF\tand a tab")
        .lines()
        .replace("HALF", r"\ud83d");
    let sandbox = home_with(4, &[&log::frame(lines.as_bytes())]);
    for line in [
        "session export s1",
        "session export s1 --json",
        "session export s1 --output out",
    ] {
        let out = sandbox.run(line).exits(0).out;
        assert!(
            !out.contains(['\u{1b}', '\u{7}', '\u{9b}', '\r', '\u{202e}']),
            "{out:?}"
        );
    }
    sandbox
        .run("session export s1")
        .says(r"a\u{1b}]0;b")
        .says("half \u{fffd}\tand a tab");
}

#[test]
fn a_copy_that_was_set_aside_is_exported_unless_it_repeats_another() {
    let sandbox = Sandbox::described(
        "workspace api
        session s1 in=api turns=3
        session s1 cwd=@api folder=s1.bak turns=2
        session s2 in=api turns=3
        session s2 cwd=@api folder=s2.bak turns=3 variant=1
        session s3 cwd=@api as=headless",
    );
    sandbox.run("repair --yes").exits(0);
    let exported = sandbox
        .run("session export s1 s2 s3 s1 --json")
        .exits(0)
        .list("exported");
    let copies: Vec<_> = exported
        .iter()
        .map(|copy| format!("{} {}", copy["id"], copy["setAside"]))
        .collect();
    assert_eq!(
        copies,
        [
            r#""s1" false"#,
            r#""s2" false"#,
            r#""s2" true"#,
            r#""s3" true"#
        ]
    );
    sandbox
        .run("session export s3")
        .says("This copy was set aside");
}

#[test]
fn a_name_that_fits_no_session_or_several_exports_nothing() {
    let sandbox =
        Sandbox::described("workspace api\nsession s1 in=api\nsession s2 in=api\nsave-as zeros");
    for (names, error) in [("s1 nobody", "not-found"), ("s", "ambiguous")] {
        let ran = sandbox
            .run(&format!("session export {names} --output out --json"))
            .exits(2);
        assert_eq!(ran.json()["error"]["name"], error);
    }
    assert!(!sandbox.root.join("out").exists());
    sandbox.run("session export s1").exits(0).says("# s1");
}
