//! Whether a running dsh works on our files: on this home, or on another that shares one of its roots.

use std::path::{Path, PathBuf};

use super::process::Process;
use super::program;
use crate::layout::{Layout, Overrides, Part, locate};
use crate::read_if_present;

const LARGEST_PATCH: u64 = 4 << 20;

pub enum Home {
    Ours,
    Another,
    /// Another, whose patch files do not tell where its registry is.
    AnotherWithUnknownRoot,
    /// Its environment is not ours to read.
    Unknown,
}

pub fn served_by(process: &Process, layout: &Layout) -> Home {
    let Some(homes) = homes_of(process) else {
        return Home::Unknown;
    };
    if is_patched_to(process, layout) {
        return Home::Ours;
    }
    let mut found = Home::Another;
    for home in homes {
        if is_same_folder(&home, &layout.home) {
            return Home::Ours;
        }
        for theirs in layouts_of(&home, process) {
            if is_same_folder(&theirs.storages, &layout.storages)
                || is_same_folder(&theirs.sessions, &layout.sessions)
            {
                return Home::Ours;
            }
            if theirs.blind_spot(Part::Registry).is_some() {
                found = Home::AnotherWithUnknownRoot;
            }
        }
    }
    found
}

fn homes_of(process: &Process) -> Option<Vec<PathBuf>> {
    let user_home = process.variable(if cfg!(windows) { "USERPROFILE" } else { "HOME" });
    let home = locate::home_of(
        process.variable("DSH_HOME"),
        user_home,
        process.cwd.as_deref(),
    )?;
    let mut homes = vec![process.reach(&home)];
    if program::is_desktop(process) {
        homes.extend(locate::desktop_homes());
    }
    Some(homes)
}

/// Where the process may be keeping its files, as we reach them.
fn layouts_of(home: &Path, process: &Process) -> Vec<Layout> {
    let mut layouts = Vec::new();
    for profile in profiles_of(home, process) {
        let overrides = Overrides {
            profile,
            ..Overrides::default()
        };
        let mut layout = Layout::of(home, &overrides).unwrap_or_else(|_| Layout::stock(home));
        for root in [&mut layout.storages, &mut layout.sessions] {
            if !root.starts_with(home) {
                *root = process.reach(root);
            }
        }
        layouts.push(layout);
    }
    layouts
}

/// The profile on its command line, or else each one that the home has.
fn profiles_of(home: &Path, process: &Process) -> Vec<Option<String>> {
    if let Some(name) = process.option_values("--profile").last()
        && home.join("profiles").join(name).is_dir()
    {
        return vec![Some(name.to_string())];
    }
    let mut profiles = vec![None];
    let folders = home.join("profiles").read_dir().into_iter().flatten();
    for folder in folders.flatten() {
        profiles.push(folder.file_name().into_string().ok());
    }
    profiles
}

/// Whether a patch file on its command line spells out one of our roots.
fn is_patched_to(process: &Process, layout: &Layout) -> bool {
    let cwd = process.cwd.clone().unwrap_or_default();
    for name in process.option_values("--patch") {
        let Ok(Some(bytes)) = read_if_present(&process.reach(&cwd.join(name)), LARGEST_PATCH)
        else {
            continue;
        };
        let text = String::from_utf8_lossy(&bytes);
        for root in [&layout.storages, &layout.sessions] {
            if text.contains(&*root.to_string_lossy()) {
                return true;
            }
        }
    }
    false
}

fn is_same_folder(left: &Path, right: &Path) -> bool {
    left.is_dir() && same_file::is_same_file(left, right).unwrap_or(false)
}
