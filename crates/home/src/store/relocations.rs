//! What earlier runs of `relocate` moved, where a later command needs to know.

use serde::{Deserialize, Serialize};

use super::folder::{numbered, read_json};
use crate::layout::{Layout, Place, Root};

/// A file that its change creates, so an undo takes it away again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Relocation {
    /// Its number in the history.
    pub change: u64,
    /// The spellings of the folder that the user named.
    pub old: Vec<String>,
    pub new: String,
    pub folders: Vec<MovedFolder>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MovedFolder {
    pub from: String,
    pub to: String,
    /// Whether `to` was a directory at the time.
    pub found: bool,
}

pub fn relocation_file(change: u64) -> Place {
    Place::new(Root::Kept, format!("{change}/relocation.json"))
}

/// Oldest first. Every command can do without one, so a file that is damaged is passed over.
pub fn read_relocations(layout: &Layout) -> Vec<Relocation> {
    let changes = numbered(&layout.root(Root::Kept)).into_iter();
    changes
        .filter_map(|(change, _)| read_json(&layout.path(&relocation_file(change))).ok()?)
        .collect()
}
