//! What is left of the place where a folder was.

use std::fs;
use std::path::Path;
use std::time::{Duration, UNIX_EPOCH};

use super::Sought;
use crate::paths;
use crate::resolve::realpath;

/// Drives and shares appear in folders of these names.
const MOUNT_FOLDERS: [&str; 5] = ["mnt", "media", "Volumes", "gvfs", "CloudStorage"];

pub fn user_home() -> Option<String> {
    realpath(&std::env::home_dir()?).ok()
}

/// The folder two levels up, or the nearest one that is left. It stays below the folders that hold
/// everything or everybody, such as `/` and `/home`.
pub fn surroundings(path: &str) -> Option<String> {
    if !paths::is_fully_qualified(path) {
        return None;
    }
    let user_home = user_home().unwrap_or_default();
    let is_too_wide = |folder: &Path| {
        let is_top = cfg!(unix) && folder.components().count() <= 2;
        is_top
            || (cfg!(windows)
                && Path::new(&user_home)
                    .ancestors()
                    .skip(1)
                    .any(|above| above == folder))
    };
    let parent = Path::new(path).parent()?;
    let wider = parent.ancestors().skip(1).find(|folder| folder.is_dir());
    match wider {
        Some(folder) if !is_too_wide(folder) => realpath(folder).ok(),
        _ if parent.parent().is_some() || cfg!(windows) => realpath(parent).ok(),
        _ => None,
    }
}

/// Whether the folder may still be there, on a drive or share that is not connected now.
pub fn may_be_offline(folder: &Sought) -> bool {
    if !paths::is_fully_qualified(&folder.path) {
        return false;
    }
    let path = Path::new(&folder.path);
    let Some(nearest) = path
        .ancestors()
        .find(|above| above.symlink_metadata().is_ok())
    else {
        // Its drive letter or its share is gone.
        return true;
    };
    if !nearest.exists() {
        // A link leads nowhere.
        return true;
    }
    let first_gone = path
        .ancestors()
        .take_while(|above| *above != nearest)
        .last();
    if is_mount_folder(Some(nearest))
        || is_mount_folder(first_gone)
        || is_users_media_folder(nearest)
    {
        return true;
    }
    let is_empty = fs::read_dir(nearest).is_ok_and(|mut entries| entries.next().is_none());
    // Moving a folder out stamps its parent. A mount point keeps the date of the day it was made.
    let last_used =
        UNIX_EPOCH + Duration::from_millis(folder.last_used.clamp(0, crate::time::now()) as u64);
    let is_untouched = nearest
        .metadata()
        .and_then(|found| found.modified())
        .is_ok_and(|changed| changed < last_used);
    is_empty && (is_untouched || is_mount_folder(nearest.parent()))
}

fn is_mount_folder(folder: Option<&Path>) -> bool {
    let name = folder.and_then(Path::file_name).unwrap_or_default();
    cfg!(unix) && MOUNT_FOLDERS.iter().any(|known| name == *known)
}

/// `/media/ann` and `/run/media/ann` hold that user's drives, while `/media/usb` is a drive itself.
#[cfg(unix)]
fn is_users_media_folder(folder: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let device = |folder: &Path| folder.metadata().ok().map(|found| found.dev());
    folder
        .parent()
        .is_some_and(|parent| parent.ends_with("media") && device(parent) == device(folder))
}

#[cfg(not(unix))]
fn is_users_media_folder(_folder: &Path) -> bool {
    false
}
