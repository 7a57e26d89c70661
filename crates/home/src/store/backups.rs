//! Older copies of the registry, which can stand in for the parts that it has lost.

use std::path::PathBuf;

use super::entry::{REGISTRY_AFTER, REGISTRY_BEFORE};
use super::folder::history;
use crate::layout::Layout;
use crate::registry::{Registry, RegistryFile};

#[derive(Clone, Debug)]
pub struct Backup {
    pub file: PathBuf,
    pub registry: Registry,
}

/// The newest sound temporary file that dsh left beside the registry, and the newest sound copy in
/// our history.
pub fn find_backups(layout: &Layout) -> Vec<Backup> {
    let mut in_history = Vec::new();
    for (_, entry) in history(layout) {
        in_history.extend([entry.join(REGISTRY_BEFORE), entry.join(REGISTRY_AFTER)]);
    }
    let newest_sound = |files: Vec<PathBuf>| files.into_iter().rev().find_map(read_if_sound);
    [temporary_files(layout), in_history]
        .into_iter()
        .filter_map(newest_sound)
        .collect()
}

/// Oldest first.
fn temporary_files(layout: &Layout) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in std::fs::read_dir(&layout.storages)
        .into_iter()
        .flatten()
        .flatten()
    {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.len() == 41 && name.starts_with('.') && name.ends_with(".tmp") {
            found.push(entry.path());
        }
    }
    found.sort_by_cached_key(|file| {
        file.metadata()
            .and_then(|metadata| metadata.modified())
            .ok()
    });
    found
}

fn read_if_sound(file: PathBuf) -> Option<Backup> {
    match RegistryFile::read(&file, None) {
        RegistryFile::Sound { registry, .. } if registry.fits_the_schema() => Some(Backup {
            file,
            registry: *registry,
        }),
        _ => None,
    }
}
