//! Finding the home by dsh's own rules, and the homes that desktop applications keep apart.

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

use crate::Error;

/// The home of a dsh with this `DSH_HOME`, user home and working directory.
pub fn home_of(
    dsh_home: Option<&Path>,
    user_home: Option<&Path>,
    cwd: Option<&Path>,
) -> Option<PathBuf> {
    let named = dsh_home
        .filter(|path| !path.to_string_lossy().trim().is_empty())
        .unwrap_or(Path::new("~/.dsh"));
    let text = named.to_string_lossy();
    let expanded = match text.strip_prefix('~') {
        Some("") => user_home?.to_owned(),
        Some(rest) if rest.starts_with(['/', '\\']) => {
            user_home?.join(rest[1..].trim_start_matches('/'))
        }
        _ => named.to_owned(),
    };
    Some(normalize(&if expanded.is_absolute() {
        expanded
    } else {
        cwd?.join(expanded)
    }))
}

/// A path from the command line or the environment, made absolute; without one, the default home.
pub fn absolute(named: Option<&Path>) -> Result<PathBuf, Error> {
    let cwd = std::env::current_dir().ok();
    home_of(named, std::env::home_dir().as_deref(), cwd.as_deref()).ok_or(Error::NoUserHome)
}

/// Resolves `.` and `..` by text alone, as Node's `path.resolve` does.
pub fn normalize(path: &Path) -> PathBuf {
    path.components()
        .fold(PathBuf::new(), |mut normal, component| {
            match component {
                Component::ParentDir => _ = normal.pop(),
                Component::CurDir => {}
                other => normal.push(other),
            }
            normal
        })
}

/// The homes of desktop applications that exist on this machine.
pub fn desktop_homes() -> Vec<PathBuf> {
    let variable = |name| {
        std::env::var_os(name)
            .filter(|value: &OsString| !value.is_empty())
            .map(PathBuf::from)
    };
    let in_user_home = |folder| std::env::home_dir().map(|home| home.join(folder));
    let app_data = |xdg_variable, xdg_default| match std::env::consts::OS {
        "windows" => variable("APPDATA"),
        "macos" => in_user_home("Library/Application Support"),
        _ => variable(xdg_variable).or_else(|| in_user_home(xdg_default)),
    };
    let electron =
        app_data("XDG_CONFIG_HOME", ".config").map(|data| data.join("dsh-desktop/harness"));
    let tauri = app_data("XDG_DATA_HOME", ".local/share")
        .map(|data| data.join("io.github.hairyf.deepseek-harness-desktop/data/dsh"));
    electron
        .into_iter()
        .chain(tauri)
        .map(|home| normalize(&home))
        .filter(|home| home.is_dir())
        .collect()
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
