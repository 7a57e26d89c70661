//! A home full of synthetic conversations, and what real dsh makes of each.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use mend_home::log::names::project_key;
use mend_home::release::Release;
use mend_testkit::{Fixture, Sandbox, project, reference};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// What `repair` must make of a conversation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Expected {
    Legal,
    Mend,
    Salvage,
    Name,
    Any,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Conversation {
    pub id: String,
    pub file: PathBuf,
    pub result: Expected,
    /// Text that dsh must find in it.
    pub marks: Vec<String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Verdict {
    pub error: Option<String>,
    /// The marks that dsh did not find.
    pub lost: Vec<String>,
}

impl Verdict {
    pub fn is_whole(&self) -> bool {
        self.error.is_none() && self.lost.is_empty()
    }
}

/// Runs a command of `tests/reference/conversations/main.mjs`, with no network.
pub fn ask<T: DeserializeOwned>(command: &str, release: &str, mut request: Value) -> T {
    request["release"] = reference().join(release).to_str().into();
    let mut node = Command::new("unshare")
        .arg("--net")
        .arg(reference().join("node/bin/node"))
        .arg(project().join("tests/reference/conversations/main.mjs"))
        .arg(command)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    write!(node.stdin.take().unwrap(), "{request}").unwrap();
    let output = node.wait_with_output().unwrap();
    assert!(output.status.success(), "{command} failed on {release}");
    serde_json::from_slice(&output.stdout).unwrap()
}

pub struct Home {
    pub sandbox: Sandbox,
    pub release: &'static str,
    pub conversations: Vec<Conversation>,
    pub cwd: PathBuf,
}

impl Home {
    pub fn empty(release: &'static str) -> Self {
        let sandbox = Sandbox::for_release(&Fixture::new("conversations", ""), release);
        let cwd = sandbox.root.join("project");
        std::fs::create_dir_all(&cwd).unwrap();
        Self {
            sandbox,
            release,
            conversations: Vec::new(),
            cwd,
        }
    }

    /// With those conversations of a suite whose format the release reads.
    pub fn with(suite: &str, count: u64, release: &'static str) -> Self {
        let mut home = Self::empty(release);
        let request = json!({
            "suite": suite,
            "count": count,
            "newestFormat": Release::of_version(release).unwrap().log_format,
            "project": home.project(),
            "cwd": home.cwd,
        });
        home.conversations = ask("write", release, request);
        assert!(!home.conversations.is_empty());
        home
    }

    fn project(&self) -> PathBuf {
        self.sandbox
            .sessions
            .join(project_key(self.cwd.to_str().unwrap()))
    }

    /// dsh's libraries read each, rebuild it and append to it.
    pub fn open(&self, logs: &[&Conversation]) -> Vec<Verdict> {
        ask(
            "open",
            self.release,
            json!({ "project": self.project(), "logs": logs }),
        )
    }

    /// The whole application takes a turn in each.
    pub fn go_on(&self, logs: &[&Conversation], is_headless: bool) -> Vec<Verdict> {
        let request = json!({ "project": self.project(), "cwd": self.cwd, "logs": logs, "isHeadless": is_headless });
        ask("continue", self.release, request)
    }
}
