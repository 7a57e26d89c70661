//! The script that a runtime such as Node runs, and the package that it belongs to.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::process::Process;
use crate::layout::locate::normalize;
use crate::read_if_present;

/// Options whose value is a file, and so could be taken for the script.
const TAKE_A_FILE: [&str; 13] = [
    "-r",
    "--require",
    "--import",
    "--preload",
    "--loader",
    "--experimental-loader",
    "--env-file",
    "--env-file-if-exists",
    "--experimental-config-file",
    "--config",
    "--openssl-config",
    "--redirect-warnings",
    "--watch-path",
];
/// With these, no script is run.
const TAKE_CODE: [&str; 4] = ["-e", "--eval", "-p", "--print"];
const LARGEST_MANIFEST: u64 = 4 << 20;

/// A word of a command line that may name the script.
pub struct Script<'a> {
    pub word: &'a str,
    pub location: Location,
}

pub enum Location {
    Found(PathBuf),
    Missing,
    /// The process's working directory, or a folder on the way, is closed to us.
    Hidden,
}

/// The script, after the words before it that may be either the script or the value of an option.
/// Node gains options with each release, so no list says which of them take a value.
pub fn candidates(process: &Process) -> Vec<Script<'_>> {
    let has_subcommands = ["bun", "deno"]
        .iter()
        .any(|name| process.name.starts_with(name));
    let mut scripts = Vec::new();
    let mut previous = "";
    for word in process.arguments() {
        let option = std::mem::replace(&mut previous, word);
        if TAKE_CODE.contains(&word.as_str()) {
            break;
        }
        let is_subcommand = word == "run" && has_subcommands;
        if word.starts_with('-') || is_subcommand || TAKE_A_FILE.contains(&option) {
            continue;
        }
        let location = locate(process, word);
        let is_file = matches!(&location, Location::Found(path) if path.is_file());
        let may_be_a_value = option.starts_with('-') && !option.contains('=') && !is_file;
        if may_be_a_value && matches!(location, Location::Found(_)) {
            // A folder, as in `--diagnostic-dir .`.
            continue;
        }
        scripts.push(Script { word, location });
        if !may_be_a_value {
            break;
        }
    }
    scripts
}

fn locate(process: &Process, word: &str) -> Location {
    let path = Path::new(word);
    if path.is_absolute() {
        return find_file(&process.reach(path));
    }
    let Some(cwd) = &process.cwd else {
        return Location::Hidden;
    };
    let location = find_file(&process.reach(&cwd.join(path)));
    // The process may have left the folder that it was started in.
    if let (Location::Missing, Some(first_cwd)) = (&location, process.variable("PWD")) {
        return find_file(&process.reach(&first_cwd.join(path)));
    }
    location
}

fn find_file(path: &Path) -> Location {
    // Node adds the extension if need be.
    for path in [path.to_owned(), path.with_added_extension("js")] {
        match path.metadata() {
            Ok(found) if found.is_file() || found.is_dir() => return Location::Found(path),
            Err(error) if error.kind() == ErrorKind::PermissionDenied => return Location::Hidden,
            _ => {}
        }
    }
    Location::Missing
}

/// The name in the nearest `package.json` above `script` that has one.
pub fn package_of(script: &Path) -> Option<String> {
    real_path(script).ancestors().find_map(|folder| {
        let bytes = read_if_present(&folder.join("package.json"), LARGEST_MANIFEST).ok()??;
        let manifest: serde_json::Value = serde_json::from_slice(&bytes).ok()?;
        Some(manifest["name"].as_str()?.to_owned())
    })
}

/// A command in `bin/` is a link into its package.
fn real_path(script: &Path) -> PathBuf {
    // Resolving the whole path would lead out of a container's root, to another file or to none.
    if let Ok(real) = script.canonicalize()
        && same_file::is_same_file(&real, script).unwrap_or(false)
    {
        return real;
    }
    match (script.read_link(), script.parent()) {
        (Ok(target), Some(folder)) => normalize(&folder.join(target)),
        _ => normalize(script),
    }
}
