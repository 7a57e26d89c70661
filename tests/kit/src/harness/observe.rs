//! What stands in for dsh where there is only Rust.

use std::collections::BTreeMap;
use std::fs;

use mend_home::log::names::{self, Compression, LogName};
use mend_home::release::Release;
use serde_json::Value;

use crate::judge::SeenWorkspace;
use crate::{NEWEST, Sandbox, Seen, log};

pub type Observer = fn(&Sandbox) -> Seen;

/// The verdict of `validate`, and the sidebar of `list`.
pub fn by_list(sandbox: &Sandbox) -> Seen {
    let verdict = sandbox.run("validate --json").json();
    let listed = sandbox.run("list --json").json();
    let workspaces = listed["workspaces"].as_array().into_iter().flatten();
    Seen {
        ok: verdict["starts"] != false,
        error: verdict["findings"][0]["message"].to_string(),
        workspaces: workspaces.map(listed_workspace).collect(),
        archived_session_ids: list_in_file(sandbox, "archivedSessionIds").unwrap_or_default(),
        pinned_session_ids: list_in_file(sandbox, "pinnedSessionIds"),
        ..Seen::default()
    }
}

fn listed_workspace(workspace: &Value) -> SeenWorkspace {
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let mut session_ids = Vec::new();
    for session in workspace["sessions"].as_array().unwrap() {
        // dsh counts these as members, though the sidebar leaves them out.
        if let None | Some("archived" | "subagent") = session["hidden"].as_str() {
            session_ids.push(text(&session["id"]));
        }
    }
    SeenWorkspace {
        id: text(&workspace["id"]),
        path: text(&workspace["path"]),
        title: text(&workspace["title"]),
        session_ids,
    }
}

/// One of the lists in the registry's `global`.
pub fn list_in_file(sandbox: &Sandbox, key: &str) -> Option<Vec<String>> {
    let text = fs::read_to_string(sandbox.registry()).ok()?;
    serde_json::from_str(mend_home::json::at(&text, &["global", key])?).ok()
}

/// For each session that is in its place, the complete lines of the log that the release reads.
pub fn events_in_files(sandbox: &Sandbox) -> BTreeMap<String, usize> {
    let release = Release::of_version(sandbox.release.as_deref().unwrap_or(NEWEST)).unwrap();
    let compression = if sandbox.is_plain {
        Compression::None
    } else {
        Compression::Zstd
    };
    let folders = walkdir::WalkDir::new(&sandbox.sessions).follow_links(true);
    let mut counts = BTreeMap::new();
    for folder in folders.min_depth(2).max_depth(2).into_iter().flatten() {
        let file_of = |generation| {
            let name = LogName {
                generation,
                compression,
            };
            folder.path().join(name.to_string())
        };
        let mut files = (0..=release.log_format).map(file_of);
        let Some(newest) = files.rfind(|file| file.is_file()) else {
            continue;
        };
        let body = log::body(&fs::read(newest).unwrap());
        let id = names::id_of_folder(&folder.file_name().to_string_lossy()).to_string();
        counts.insert(id, body.iter().filter(|byte| **byte == b'\n').count());
    }
    counts
}
