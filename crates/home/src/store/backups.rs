//! Older copies of the registry, which can stand in for the parts that it has lost.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::entry::{REGISTRY_AFTER, REGISTRY_BEFORE};
use super::folder::history;
use crate::layout::{Layout, REGISTRY_FILE};
use crate::registry::{Registry, RegistryFile};

/// Each is held in memory, and the newest mostly has all that is needed.
const MOST_BESIDE_THE_REGISTRY: usize = 4;
/// dsh names the unit in the first lines of a store.
const START_OF_A_STORE: u64 = 256;

#[derive(Clone, Debug)]
pub struct Backup {
    pub file: PathBuf,
    pub registry: Registry,
}

/// The newest sound copy in our history and the newest sound ones beside the registry, newest first.
pub fn find_backups(layout: &Layout) -> Vec<Backup> {
    let mut in_history = Vec::new();
    for (_, entry) in history(layout) {
        in_history.extend([entry.join(REGISTRY_BEFORE), entry.join(REGISTRY_AFTER)]);
    }
    let mut backups = Vec::from_iter(in_history.into_iter().rev().find_map(read_if_sound));
    let beside = beside_the_registry(layout)
        .into_iter()
        .filter_map(read_if_sound);
    backups.extend(beside.take(MOST_BESIDE_THE_REGISTRY));
    backups.sort_by_cached_key(|backup| age(&backup.file));

    // Copying a home resets the times of its files, and not those in its records.
    for index in 1..backups.len() {
        if is_ahead(&backups[index].registry, &backups[0].registry) {
            backups[..=index].rotate_right(1);
        }
    }
    backups
}

/// Newest first.
fn beside_the_registry(layout: &Layout) -> Vec<PathBuf> {
    let entries = fs::read_dir(&layout.storages)
        .into_iter()
        .flatten()
        .flatten();
    let mut files: Vec<_> = entries
        .map(|entry| entry.path())
        .filter(|file| may_be_a_copy(file))
        .collect();
    files.sort_by_cached_key(|file| (age(file), Reverse(file.clone())));
    files
}

fn age(file: &Path) -> impl Ord + use<> {
    Reverse(
        file.metadata()
            .and_then(|metadata| metadata.modified())
            .ok(),
    )
}

/// A cache beside it can have hundreds of megabytes, so a file of another name is judged by its start.
fn may_be_a_copy(file: &Path) -> bool {
    let name = file
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    if name == REGISTRY_FILE || !file.is_file() {
        return false;
    }
    if name.contains("workspace") {
        return true;
    }
    // A patch can make the home itself the storage root, and credentials are among its dot files.
    if name.starts_with('.') && !name.ends_with(".tmp") {
        return false;
    }
    let mut start = Vec::new();
    let read =
        File::open(file).and_then(|file| file.take(START_OF_A_STORE).read_to_end(&mut start));
    read.is_ok() && memchr::memmem::find(&start, b"\"workspace\"").is_some()
}

/// A copy that an editor saved with a byte order mark has lost nothing.
fn read_if_sound(file: PathBuf) -> Option<Backup> {
    let read = RegistryFile::read(&file, None);
    let registry = read.content()?;
    let is_whole = read.bytes().is_some() && read.salvage().is_none() && registry.fits_the_schema();
    is_whole.then(|| Backup {
        file,
        registry: registry.clone(),
    })
}

/// It has a later state of some record than `other` has, and an earlier state of none.
fn is_ahead(registry: &Registry, other: &Registry) -> bool {
    let has_later_state = |own: &Registry, theirs: &Registry| {
        let mut pairs = own
            .workspaces
            .iter()
            .filter_map(|(id, record)| Some((record, theirs.workspaces.get(id)?)));
        pairs.any(|(own, theirs)| own.updated_at > theirs.updated_at)
    };
    has_later_state(registry, other) && !has_later_state(other, registry)
}
