//! The `session` line: one log, and what else the home holds of that session.

use std::fs;
use std::path::PathBuf;

use mend_home::json::as_decoded;
use mend_home::log::names;
use serde_json::{Value, json};

use super::{Builder, Options, write};
use crate::{Dialogue, faulty, log};

/// Session `s1` is a minute older than this, `s2` two minutes, and so on.
const NOW: u64 = 1_786_000_000_000;

/// `fixtures/README.md` explains them.
const OPTIONS: &[&str] = &[
    "in",
    "cwd",
    "turns",
    "variant",
    "files",
    "fault",
    "age",
    "format",
    "named",
    "file",
    "as",
    "header.",
    "under",
    "folder",
    "flat",
    "lock",
    "title",
    "old-title",
    "feedback",
];

impl Builder<'_> {
    pub(super) fn session(&mut self, id: &str, options: &[String]) {
        let options = Options::of(options, OPTIONS);
        if let Some(workspace) = options.get("in") {
            self.registry.add_members(workspace, &[id.into()]);
        }
        let cwd = self.cwd(&options);
        let created_at = NOW - 60_000 * options.number("age").unwrap_or(number_in(id));
        let format = options.number("format").unwrap_or(self.release.log_format);
        let mut header = log::header(format, id, created_at, cwd.as_deref());
        edit_header(&mut header, &options);

        let usual_shape = if self.is_plain { "plain" } else { "zstd" };
        let shape = options.get("as").unwrap_or(usual_shape);
        let folder = self.session_folder(id, cwd.as_deref(), &options);
        let extension = if shape.starts_with("plain") {
            "jsonl"
        } else {
            "jsonl.zstd"
        };
        let mut file = match options.number("named").unwrap_or(format) {
            _ if options.has("flat") => folder.with_added_extension(extension),
            0 => folder.join(format!("session.{extension}")),
            generation => folder.join(format!("session.v{generation}.{extension}")),
        };
        if let Some(pattern) = options.get("file") {
            let name = pattern.replace('*', file.file_stem().unwrap().to_str().unwrap());
            file.set_file_name(name);
        }
        // In a random home, two lines may name one file.
        if shape == "directory" {
            if !file.exists() {
                fs::create_dir_all(file).unwrap();
            }
        } else if !file.is_dir() {
            let turns = match options.get("files") {
                Some(files) => vec![self.turn_on(files, format)],
                None => turns(&options, format),
            };
            write(&file, log::bytes(&header, &turns, shape));
        }
        if options.has("lock") {
            write(&folder.join("session.lock"), "");
        }

        let identity = json!({ "createdAt": created_at, "cwd": cwd });
        self.stores.add_rows(id, &identity, &options);
    }

    /// A turn that reads each of the files. One with a `!` in front is not there.
    fn turn_on(&self, files: &str, format: u64) -> String {
        let mut dialogue = Dialogue::new(format);
        dialogue.ask("Look at these.");
        for file in files.split(',') {
            let result = if file.starts_with('!') {
                Err("No such file.")
            } else {
                Ok("Text.")
            };
            let path = self.text(file.trim_start_matches('!'));
            dialogue.tool("read", json!({ "file_path": path }), result);
        }
        dialogue.end(json!({ "kind": "completed" })).lines()
    }

    fn cwd(&self, options: &Options) -> Option<String> {
        match (options.get("cwd"), options.get("in")) {
            (Some("none"), _) => None,
            (Some(cwd), _) => Some(self.text(cwd)),
            (None, Some(workspace)) => self.registry.path_of(workspace),
            (None, None) => panic!("a session needs in= or cwd="),
        }
    }

    fn session_folder(&self, id: &str, cwd: Option<&str>, options: &Options) -> PathBuf {
        let project = match (options.get("under"), cwd) {
            (Some(under), _) if under.starts_with('@') => names::project_key(&self.text(under)),
            (Some(under), _) => under.into(),
            (None, Some(cwd)) => names::project_key(&as_decoded(cwd)),
            (None, None) => names::NO_CWD.into(),
        };
        let id = as_decoded(id);
        let usual_name = names::folder_name(&id);
        let name = options.get("folder").unwrap_or(&usual_name);
        self.sessions.join(project).join(name)
    }
}

/// The first small number in an id, else 0.
fn number_in(id: &str) -> u64 {
    id.split(|character: char| !character.is_ascii_digit())
        .find_map(|digits| digits.parse::<u16>().ok())
        .map_or(0, u64::from)
}

fn edit_header(header: &mut Value, options: &Options) {
    for (key, value) in options.under("header.") {
        if value.is_empty() {
            header.as_object_mut().unwrap().shift_remove(key);
        } else {
            header[key] = serde_json::from_str(value).unwrap_or(json!(value));
        }
    }
}

fn turns(options: &Options, format: u64) -> Vec<String> {
    let count = options.number("turns").unwrap_or(2);
    let variant = options.number("variant").unwrap_or(0);
    if let Some(faults) = options.get("fault") {
        return faulty::turns(format, count, variant, &Vec::from_iter(faults.split(',')));
    }
    (1..=count).map(|turn| log::turn(turn, variant)).collect()
}
