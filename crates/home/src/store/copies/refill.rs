//! The copies that can stand in for the parts that a registry has lost.

use std::path::PathBuf;

use super::sound::read_whole;
use super::timeline::all_copies;
use crate::layout::Layout;
use crate::registry::Registry;

/// Each is held in memory, and the newest mostly has all that is needed.
const MOST_OF_OURS: usize = 1;
const MOST_BESIDE_THE_REGISTRY: usize = 4;

#[derive(Clone, Debug)]
pub struct Backup {
    pub file: PathBuf,
    pub registry: Registry,
}

/// The newest whole copy of our own and the newest whole ones beside the registry, newest first.
pub fn find_backups(layout: &Layout) -> Vec<Backup> {
    let mut backups = Vec::new();
    let (mut ours, mut beside) = (MOST_OF_OURS, MOST_BESIDE_THE_REGISTRY);
    for copy in all_copies(layout) {
        let room = if copy.id.is_some() {
            &mut ours
        } else {
            &mut beside
        };
        if *room > 0
            && let Ok(registry) = read_whole(&copy.file)
        {
            *room -= 1;
            let file = copy.file;
            backups.push(Backup { file, registry });
        }
    }

    // Copying a home resets the times of its files, and not those in its records.
    for index in 1..backups.len() {
        if is_ahead(&backups[index].registry, &backups[0].registry) {
            backups[..=index].rotate_right(1);
        }
    }
    backups
}

fn is_ahead(registry: &Registry, other: &Registry) -> bool {
    registry.has_later_record_than(other) && !other.has_later_record_than(registry)
}
