//! Copies that people, editors and sync tools leave beside the registry.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::layout::{Layout, REGISTRY_FILE};

/// dsh names the unit in the first lines of a store.
const START_OF_A_STORE: u64 = 256;

/// Newest first.
pub fn beside_the_registry(layout: &Layout) -> Vec<PathBuf> {
    let entries = fs::read_dir(&layout.storages)
        .into_iter()
        .flatten()
        .flatten();
    let mut files: Vec<_> = entries
        .map(|entry| entry.path())
        .filter(|file| may_be_a_copy(file))
        .collect();
    files.sort_by_cached_key(|file| Reverse((modified(file), file.clone())));
    files
}

pub fn modified(file: &Path) -> Option<jiff::Timestamp> {
    file.metadata().ok()?.modified().ok()?.try_into().ok()
}

/// Empty where it cannot be read. Opening a FIFO would never return.
pub fn start_of(file: &Path, length: u64) -> Vec<u8> {
    let mut start = Vec::new();
    if file.is_file()
        && let Ok(file) = File::open(file)
    {
        _ = file.take(length).read_to_end(&mut start);
    }
    start
}

/// A cache beside it can have hundreds of megabytes, so a file of another name is judged by its start.
fn may_be_a_copy(file: &Path) -> bool {
    let name = file
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    // What an interrupted change of ours has left is no state that the registry ever had.
    if name == REGISTRY_FILE || name.ends_with(".mend-new") || !file.is_file() {
        return false;
    }
    if name.contains("workspace") {
        return true;
    }
    // A patch can make the home itself the storage root, and credentials are among its dot files.
    if name.starts_with('.') && !name.ends_with(".tmp") {
        return false;
    }
    memchr::memmem::find(&start_of(file, START_OF_A_STORE), b"\"workspace\"").is_some()
}
