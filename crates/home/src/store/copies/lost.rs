//! The copy from before the registry was deleted, or dsh seeded it anew.

use std::path::Path;

use super::beside::{beside_the_registry, start_of};
use super::saved::saved_copies;
use super::timeline::{ReadCopy, RegistryCopy, all_copies};
use crate::json;
use crate::layout::Layout;
use crate::registry::{Registry, RegistryFile};
use crate::store::{REGISTRY_AFTER, REGISTRY_BEFORE, history, was_seeded_anew};
use crate::tree::Tree;

/// dsh writes the order of workspaces at the top of the file.
const START_WITH_IDS: u64 = 4096;
const IDS_TO_LOOK_FOR: usize = 64;

/// The newest, unless that is itself a bare seeding which replaced what the user had chosen.
pub fn copy_of_lost_registry(
    layout: &Layout,
    file: &RegistryFile,
    tree: &Tree,
) -> Option<ReadCopy> {
    let registry = file.best()?;
    if is_plainly_the_first(layout, registry) {
        return None;
    }
    let mut bare: Option<ReadCopy> = None;
    for copy in from_before(layout, registry) {
        // Most earlier states of the bare one show as such without being read whole.
        if let Some(newer) = &bare
            && starts_with_an_id_of(&copy.file, &newer.registry)
        {
            continue;
        }
        let Ok(read) = copy.read() else { continue };
        let is_superseded = bare
            .as_ref()
            .is_some_and(|newer| newer.registry.shares_an_id_with(&read.registry));
        if is_superseded || !was_lost(&read, registry, tree) {
            continue;
        }
        if read.contents.has_choices() {
            return Some(read);
        }
        bare.get_or_insert(read);
    }
    bare
}

/// Spares each run on a healthy home the reading of its copies.
fn is_plainly_the_first(layout: &Layout, registry: &Registry) -> bool {
    let mut oldest = beside_the_registry(layout);
    oldest.extend(saved_copies(layout).pop().map(|saved| saved.file));
    let mut in_history = history(layout)
        .into_iter()
        .flat_map(|(_, folder)| [REGISTRY_BEFORE, REGISTRY_AFTER].map(|name| folder.join(name)));
    oldest.extend(in_history.find(|file| file.is_file()));
    oldest
        .iter()
        .all(|file| starts_with_an_id_of(file, registry))
}

/// Newest first. If the registry was put back by hand, our copies of the time between are not among them.
fn from_before(layout: &Layout, registry: &Registry) -> Vec<RegistryCopy> {
    let mut copies = Vec::new();
    let mut has_begun = false;
    for copy in all_copies(layout).into_iter().rev() {
        // The time of any other file may be that of its copying.
        let is_ours = copy.id.is_some();
        if copy.is_dismissed || (is_ours && has_begun) {
            continue;
        }
        if starts_with_an_id_of(&copy.file, registry) {
            has_begun |= is_ours;
        } else {
            copies.push(copy);
        }
    }
    copies.reverse();
    copies
}

fn was_lost(older: &ReadCopy, registry: &Registry, tree: &Tree) -> bool {
    if older.registry.shares_an_id_with(registry) {
        return false;
    }
    if !registry.global.initialized {
        return true;
    }
    let seen_at = older.copy.id.is_some().then_some(older.copy.time);
    was_seeded_anew(registry, tree, older.registry.paths(), seen_at)
}

fn starts_with_an_id_of(file: &Path, registry: &Registry) -> bool {
    let start = start_of(file, START_WITH_IDS);
    let Some(order) = memchr::memmem::find(&start, b"\"workspaceIds\"") else {
        return false;
    };
    let mut ids = registry.global.order.iter().take(IDS_TO_LOOK_FOR);
    ids.any(|id| memchr::memmem::find(&start[order..], json::quote(id).as_bytes()).is_some())
}
