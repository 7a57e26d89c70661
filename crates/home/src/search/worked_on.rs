//! The files and folders that the tool calls of a project's conversations named.

use std::collections::VecDeque;
use std::path::Path;

use foldhash::HashSet;
use memchr::memmem;

use super::Sought;
use super::walk::is_passed_over;
use crate::layout::Layout;
use crate::log::{Compression, Reader, Trust};
use crate::{json, paths};

/// The latest files are the likeliest to be there still.
const MOST_FILES: usize = 100;
const MOST_LOGS: usize = 100;
const MOST_CALLS: usize = 2000;
const LONGEST_CALL: usize = 4 << 20;
const LONGEST_PATH: usize = 4096;

struct Call {
    id: String,
    file: String,
}

/// The latest first. A folder is left out where a file in it says more.
pub fn files(layout: &Layout, folder: &Sought) -> Vec<String> {
    let mut files = Vec::new();
    let mut seen = HashSet::default();
    let logs = folder.logs.iter().take(MOST_LOGS);
    let calls = logs.flat_map(|(place, compression)| {
        calls(&layout.path(place), *compression, &folder.path)
            .into_iter()
            .rev()
    });
    for call in calls {
        if seen.insert(call.file.to_lowercase()) {
            files.push(call.file);
        }
        if files.len() == MOST_FILES {
            break;
        }
    }
    files.retain(|file| {
        let as_folder = file.to_lowercase() + "/";
        !seen.iter().any(|other| other.starts_with(&as_folder))
    });
    files
}

/// The last calls that named something in `cwd` and did not fail, as far as the log can be read.
fn calls(log: &Path, compression: Compression, cwd: &str) -> VecDeque<Call> {
    let mut calls = VecDeque::<Call>::new();
    let Ok(mut reader) = Reader::open(log, compression, Trust::Verified) else {
        return calls;
    };
    while let Ok(Some(batch)) = reader.next_batch() {
        for line in batch.lines_with(r#""tool/"#) {
            if let Some(id) = failed_call(line) {
                if let Some(index) = calls.iter().rposition(|call| call.id == id) {
                    calls.remove(index);
                }
            } else if let Some(call) = call(line, cwd) {
                if calls.len() == MOST_CALLS {
                    calls.pop_front();
                }
                calls.push_back(call);
            }
        }
    }
    calls
}

/// A model often tries to read a file that was never there.
fn failed_call(line: &str) -> Option<&str> {
    memmem::find(line.as_bytes(), br#""isError":true"#)?;
    json::at(line, &["data", "message", "source", "callId"])
}

fn call(line: &str, cwd: &str) -> Option<Call> {
    if line.len() > LONGEST_CALL || json::at(line, &["type"])? != r#""tool/call""# {
        return None;
    }
    let data = json::at(line, &["data"])?;
    let key = match &*json::string(json::at(data, &["name"])?)? {
        "read" | "write" | "edit" => "file_path",
        "glob" | "grep" => "path",
        "pwsh" | "bash" => "workdir",
        _ => return None,
    };
    let arguments = json::string(json::at(data, &["arguments"])?)?;
    let file = inside(&json::string(json::at(&arguments, &[key])?)?, cwd)?;
    Some(Call {
        id: json::at(data, &["callId"])?.into(),
        file,
    })
}

/// The way from `cwd` to `path`, if that lies inside and where the walk would see it.
fn inside(path: &str, cwd: &str) -> Option<String> {
    let is_windows = paths::is_windows_style(cwd);
    let is_rooted = path.starts_with(['/', '\\', '~']) || paths::is_windows_style(path);
    let whole = if is_rooted {
        path.into()
    } else {
        format!("{cwd}/{path}")
    };
    let (whole, cwd) = (parts(&whole, is_windows), parts(cwd, is_windows));
    let (start, rest) = whole.split_at_checked(cwd.len())?;
    let is_same = |(left, right): (&&str, &&str)| {
        left == right || (is_windows && left.to_lowercase() == right.to_lowercase())
    };
    let (_, folders) = rest.split_last()?;
    let is_seen = path.len() <= LONGEST_PATH && !folders.iter().any(|name| is_passed_over(name));
    (is_seen && start.iter().zip(&cwd).all(is_same)).then(|| rest.join("/"))
}

fn parts(path: &str, is_windows: bool) -> Vec<&str> {
    let mut parts = Vec::new();
    for part in path.split(|character| character == '/' || (is_windows && character == '\\')) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop(),
            name => parts.push(name),
        }
    }
    parts
}

#[cfg(test)]
mod tests {
    use super::inside;

    #[test]
    fn only_what_lies_inside_the_project_counts() {
        for (path, cwd, expected) in [
            ("./src/../a.rs", "/w/api", Some("a.rs")),
            ("/w/api/src/a.rs", "/w/api/", Some("src/a.rs")),
            ("../api/.env", "/w/api", Some(".env")),
            (r"d:/WORK\api\Src\A.cs", r"D:\work\api", Some("Src/A.cs")),
            (r"src\a.cs", r"\\host\share\api", Some("src/a.cs")),
            ("/w/api2/a.rs", "/w/api", None),
            ("../web/a.rs", "/w/api", None),
            ("~/a.rs", "/w/api", None),
            (".", "/w/api", None),
            ("node_modules/x/a.js", "/w/api", None),
        ] {
            assert_eq!(inside(path, cwd).as_deref(), expected, "{path}");
        }
    }
}
