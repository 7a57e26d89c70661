//! Whether a running dsh serves our home.

use std::path::{Path, PathBuf};

use super::process::Process;
use super::program;
use crate::layout::{Layout, locate};

pub enum Home {
    Ours,
    Another,
    /// Its environment is not ours to read.
    Unknown,
}

pub fn served_by(process: &Process, layout: &Layout) -> Home {
    let Some(homes) = homes_of(process) else {
        return Home::Unknown;
    };
    for home in homes {
        if is_same_folder(&home, &layout.home)
            || is_same_folder(&Layout::stock(&home).storages, &layout.storages)
        {
            return Home::Ours;
        }
    }
    Home::Another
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

fn is_same_folder(left: &Path, right: &Path) -> bool {
    left.is_dir() && same_file::is_same_file(left, right).unwrap_or(false)
}
