//! Finding the home by dsh's own rules, and the homes that desktop applications keep apart.

use std::path::{Component, Path, PathBuf};

use crate::Error;
use crate::config::{MANIFEST_FILE, PATCH_FILE};

/// The home of a dsh with this `DSH_HOME`, user home and working directory.
pub fn home_of(
    dsh_home: Option<&Path>,
    user_home: Option<&Path>,
    cwd: Option<&Path>,
) -> Option<PathBuf> {
    let named = match dsh_home {
        Some(path) if !path.to_string_lossy().trim().is_empty() => path,
        _ => Path::new("~/.dsh"),
    };
    let expanded = expand_tilde(named, user_home)?;
    if expanded.is_absolute() {
        return Some(normalize(&expanded));
    }
    Some(normalize(&cwd?.join(expanded)))
}

/// dsh expands a bare `~`, `~/` and `~\`, but not `~user`.
fn expand_tilde(path: &Path, user_home: Option<&Path>) -> Option<PathBuf> {
    let text = path.to_string_lossy();
    if text == "~" {
        return Some(user_home?.to_owned());
    }
    match text.strip_prefix("~/").or(text.strip_prefix("~\\")) {
        Some(rest) => Some(user_home?.join(rest.trim_start_matches('/'))),
        None => Some(path.to_owned()),
    }
}

/// A path from the command line or the environment, made absolute; without one, the default home.
pub fn absolute(named: Option<&Path>) -> Result<PathBuf, Error> {
    let cwd = std::env::current_dir().ok();
    home_of(named, std::env::home_dir().as_deref(), cwd.as_deref()).ok_or(Error::NoUserHome)
}

/// The home that the user must have meant, where `named` is one level above or below it.
pub fn home_nearby(named: &Path) -> Option<PathBuf> {
    if is_home(named) {
        return None;
    }
    let mut candidates = vec![named.join(".dsh")];
    if ["sessions", "storages", "profiles"]
        .iter()
        .any(|name| named.ends_with(name))
    {
        candidates.extend(named.parent().map(Path::to_owned));
    }
    candidates.extend(entries(named));
    candidates.into_iter().find(|folder| is_home(folder))
}

/// A user's own folder may well hold a `sessions` or a `profiles`, so their content decides.
fn is_home(folder: &Path) -> bool {
    let is_project = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with("--") || name == "_no-cwd"
    };
    let is_profile =
        |path: &PathBuf| path.join(PATCH_FILE).exists() || path.join(MANIFEST_FILE).exists();
    // A profile and a plugin have a patch file too, but beside a manifest.
    let has_own_patch = folder.join(PATCH_FILE).exists() && !folder.join(MANIFEST_FILE).exists();
    folder.join("storages").is_dir()
        || has_own_patch
        || entries(&folder.join("profiles")).iter().any(is_profile)
        || entries(&folder.join("sessions")).iter().any(is_project)
}

/// The first few, sorted.
fn entries(folder: &Path) -> Vec<PathBuf> {
    let listing = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = listing.take(200).map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// Resolves `.` and `..` by text alone, as Node's `path.resolve` does.
pub fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir => {
                normal.pop();
            }
            Component::CurDir => {}
            other => normal.push(other),
        }
    }
    normal
}

/// The homes of desktop applications that exist on this machine.
pub fn desktop_homes() -> Vec<PathBuf> {
    let applications = [
        (
            application_data("XDG_CONFIG_HOME", ".config"),
            "dsh-desktop/harness",
        ),
        (
            application_data("XDG_DATA_HOME", ".local/share"),
            "io.github.hairyf.deepseek-harness-desktop/data/dsh",
        ),
    ];
    let mut homes = Vec::new();
    for (data, folder) in applications {
        let Some(data) = data else { continue };
        let home = normalize(&data.join(folder));
        if home.is_dir() {
            homes.push(home);
        }
    }
    homes
}

/// Where applications keep their data. On Linux, Electron and Tauri differ in the variable.
fn application_data(xdg_variable: &str, xdg_default: &str) -> Option<PathBuf> {
    let in_user_home = |folder| Some(std::env::home_dir()?.join(folder));
    match std::env::consts::OS {
        "windows" => path_in_variable("APPDATA"),
        "macos" => in_user_home("Library/Application Support"),
        _ => path_in_variable(xdg_variable).or_else(|| in_user_home(xdg_default)),
    }
}

fn path_in_variable(name: &str) -> Option<PathBuf> {
    let value = std::env::var_os(name)?;
    (!value.is_empty()).then(|| value.into())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn the_home_is_found_as_dsh_finds_it() {
        let home = |named: Option<&str>| {
            home_of(
                named.map(Path::new),
                Some("/u".as_ref()),
                Some("/c/d".as_ref()),
            )
            .unwrap()
        };
        assert_eq!(home(None), Path::new("/u/.dsh"));
        assert_eq!(home(Some("  ")), Path::new("/u/.dsh"));
        assert_eq!(home(Some("~")), Path::new("/u"));
        assert_eq!(home(Some(r"~\x")), Path::new("/u/x"));
        assert_eq!(home(Some("~bob/x")), Path::new("/c/d/~bob/x"));
        assert_eq!(home(Some("../x ")), Path::new("/c/x "));
    }
}
