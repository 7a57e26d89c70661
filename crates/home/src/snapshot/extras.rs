//! What the other home holds that a merge has no rule for. It is only named.

use std::path::{Path, PathBuf};

use crate::layout::{Layout, REGISTRY_FILE};
use crate::read_if_present;
use crate::stores::Store;

/// A larger file is named without a look at ours.
const LARGEST_COMPARED: u64 = 16 << 20;

#[derive(Clone, Debug, Default)]
pub struct Extras {
    /// Files and folders in its storage root that we do not have as they are.
    pub stores: Vec<PathBuf>,
    pub attachment_links: Vec<PathBuf>,
}

pub fn unknown_stores(other: &Layout, own: &Layout) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in std::fs::read_dir(&other.storages)
        .into_iter()
        .flatten()
        .flatten()
    {
        let name = entry.file_name();
        if !is_known(&name.to_string_lossy())
            && !is_same_file(&entry.path(), &own.storages.join(name))
        {
            found.push(entry.path());
        }
    }
    found.sort();
    found
}

/// One of the stores that are merged, or a temporary or hidden file.
fn is_known(name: &str) -> bool {
    let unit = name.strip_suffix(".json").unwrap_or(name);
    name == REGISTRY_FILE
        || name.starts_with('.')
        || Store::ALL.iter().any(|store| store.unit() == unit)
}

fn is_same_file(theirs: &Path, ours: &Path) -> bool {
    let read = |file| read_if_present(file, LARGEST_COMPARED).ok().flatten();
    read(ours).is_some_and(|content| Some(content) == read(theirs))
}
