//! `session export` on logs that the application itself wrote.

use std::fs;

use mend_testkit::{Fixture, RunToEnd, Sandbox};

use crate::real_dsh::dsh;

#[test]
fn a_real_conversation_is_exported_in_each_format() {
    for release in ["0.1.2", "0.1.5", "0.2.1"] {
        let sandbox = Sandbox::for_release(&Fixture::new("real", "no-registry"), release);
        let project = sandbox.path("@网站");
        fs::create_dir_all(&project).unwrap();
        let mut chat = dsh(&sandbox.home);
        chat.env("DSH_RELEASE", release).current_dir(&project);
        chat.args(["--profile", "headless", "修复 the \"login\""])
            .run()
            .exits(0);

        let listed = sandbox.run("list --json").json();
        let mut sessions = listed["workspaces"][0]["sessions"]
            .as_array()
            .into_iter()
            .chain(listed["ungrouped"].as_array())
            .flatten();
        let id = sessions.next().unwrap()["id"].as_str().unwrap();
        let ran = sandbox.run(&format!("session export {id}")).exits(0);
        let lines = ran
            .out
            .lines()
            .filter(|line| !line.is_empty() && !line.starts_with("- Date: 20"));
        let lines: Vec<_> = lines
            .map(|line| line.split(" · ").next().unwrap())
            .collect();
        let (folder, session) = (
            format!("- Folder: `{}`", project.display()),
            format!("- Session: `{id}`"),
        );
        let expected = [
            "# 修复 the \"login\"",
            &folder,
            &session,
            "## User",
            "修复 the \"login\"",
            "## Assistant",
            "Done.",
        ];
        assert_eq!(
            (lines, ran.err.as_str()),
            (expected.to_vec(), ""),
            "{release}"
        );
    }
}
