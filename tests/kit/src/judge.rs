//! Real dsh, kept running to be asked about one home after another.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::Sandbox;

/// The folder with the dsh releases, which are installed if they are not there.
pub fn reference() -> &'static Path {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
        let output = Command::new(crate::project().join("tests/reference/setup"))
            .stderr(Stdio::inherit())
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "the dsh releases could not be installed"
        );
        String::from_utf8(output.stdout).unwrap().trim().into()
    });
    &FOLDER
}

#[derive(Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Ask {
    /// Let dsh write the real registry. Otherwise it gets a copy.
    pub for_real: bool,
    /// Write every record once, which makes dsh prune.
    pub touch: bool,
    /// Read every listed session in full.
    pub load: bool,
    /// Ask the projection cache for each title. Goes with `for_real`, from 0.1.5 on.
    pub titles: bool,
    /// Add a turn to each of these sessions that is listed.
    pub append: Vec<String>,
    /// Add a workspace for this folder.
    pub create: Option<PathBuf>,
}

/// What dsh shows. For a home without dsh, `list` fills in the same.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Seen {
    /// Only dsh fills in warnings, titles, events and the registry.
    #[serde(skip)]
    pub is_from_dsh: bool,
    pub ok: bool,
    pub error: String,
    pub workspaces: Vec<SeenWorkspace>,
    pub archived_session_ids: Vec<String>,
    pub pinned_session_ids: Option<Vec<String>>,
    pub warnings: Vec<String>,
    pub titles: BTreeMap<String, Option<String>>,
    /// A count of events, or the error.
    pub events: BTreeMap<String, serde_json::Value>,
    /// The file as dsh left it.
    pub registry: String,
}

#[derive(Debug, Deserialize, PartialEq)]
#[serde(rename_all = "camelCase")]
pub struct SeenWorkspace {
    pub id: String,
    pub path: String,
    pub title: String,
    pub session_ids: Vec<String>,
}

impl Seen {
    /// A line for each workspace, such as "api: s1 s2".
    pub fn sidebar(&self) -> Vec<String> {
        let line = |workspace: &SeenWorkspace| {
            let members = workspace.session_ids.join(" ");
            format!("{}: {members}", workspace.title)
                .trim_end()
                .to_owned()
        };
        self.workspaces.iter().map(line).collect()
    }
}

pub struct Judge {
    process: Child,
    answers: BufReader<ChildStdout>,
    asked: usize,
}

thread_local! {
    static JUDGES: RefCell<HashMap<String, Judge>> = RefCell::default();
}

impl Judge {
    /// Each start leaves something behind in the process, so it is replaced now and then.
    const LIFETIME: usize = 1000;

    fn start(release: &str) -> Self {
        let mut node = Command::new(reference().join("node/bin/node"));
        node.arg(crate::project().join("tests/reference/judge.mjs"))
            .arg(reference().join(release));
        let mut process = node
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        Self {
            answers: BufReader::new(process.stdout.take().unwrap()),
            process,
            asked: 0,
        }
    }

    /// Starts the sandbox's release on its home.
    pub fn ask(sandbox: &Sandbox, ask: Ask) -> Seen {
        let release = sandbox.release.as_deref().unwrap_or(crate::NEWEST);
        let mut request = serde_json::to_value(ask).unwrap();
        request["storages"] = sandbox.home.join("storages").to_str().into();
        request["sessions"] = sandbox.sessions.to_str().into();
        request["plain"] = sandbox.is_plain.into();
        JUDGES.with_borrow_mut(|judges| {
            judges.retain(|_, judge| judge.asked < Self::LIFETIME);
            let judge = judges
                .entry(release.into())
                .or_insert_with(|| Self::start(release));
            judge.asked += 1;
            writeln!(judge.process.stdin.as_ref().unwrap(), "{request}").unwrap();
            let mut answer = String::new();
            judge.answers.read_line(&mut answer).unwrap();
            let seen = serde_json::from_str(&answer)
                .unwrap_or_else(|error| panic!("dsh {release} answered {answer:?}: {error}"));
            Seen {
                is_from_dsh: true,
                ..seen
            }
        })
    }

    pub fn look(sandbox: &Sandbox) -> Seen {
        Self::ask(
            sandbox,
            Ask {
                load: true,
                ..Ask::default()
            },
        )
    }
}

impl Drop for Judge {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
