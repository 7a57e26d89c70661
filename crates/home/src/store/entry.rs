//! The record of one change: in `pending/` while it is under way, and in `history/<id>/` afterwards.

use std::io::ErrorKind;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::folder::LARGEST_OWN_FILE;
use super::folder::read_json;
use crate::change::{FileEdit, HeadSwap, Move, Rewrite};
use crate::layout::{Layout, Place};
use crate::registry::Bytes;
use crate::{Error, IoFault, read_if_present};

pub const ENTRY_FILE: &str = "entry.json";
pub const REGISTRY_BEFORE: &str = "registry.before.json";
pub const REGISTRY_AFTER: &str = "registry.after.json";
pub const SIZES_FILE: &str = "sizes.json";

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    pub id: u64,
    pub command: String,
    pub time: String,
    /// Sets its slots in the stage apart from those of any other change.
    pub token: String,
    /// The session and storage roots that its places start from: relative where inside the home.
    pub roots: [String; 2],
    pub moves: Vec<RecordedMove>,
    pub edits: Vec<FileEdit>,
    pub replaces_registry: bool,
}

/// A move as the journal records it: one that can be reversed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RecordedMove {
    pub from: Place,
    pub to: Place,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rewrite: Option<RecordedRewrite>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RecordedRewrite {
    Head(HeadSwap),
}

impl RecordedMove {
    pub fn new(from: Place, to: Place) -> Self {
        Self {
            from,
            to,
            rewrite: None,
        }
    }

    pub fn reversed(&self) -> Move {
        let rewrite = self.rewrite.clone().map(|RecordedRewrite::Head(swap)| {
            Rewrite::Head(HeadSwap {
                old: swap.new,
                new: swap.old,
            })
        });
        Move {
            from: self.to.clone(),
            to: self.from.clone(),
            rewrite,
        }
    }
}

/// An entry with the registry before and after it. `None` is no file.
#[derive(Clone, Debug)]
pub struct Recorded {
    pub entry: Entry,
    pub registry_before: Option<Bytes>,
    pub registry_after: Option<Bytes>,
}

impl Recorded {
    pub fn read(layout: &Layout, folder: &Path) -> Result<Self, Error> {
        let file = folder.join(ENTRY_FILE);
        let Some(entry) = read_json::<Entry>(&file)? else {
            return Err(IoFault::new(&file, &ErrorKind::NotFound.into()).into());
        };
        if entry.roots != recorded_roots(layout) {
            return Err(Error::OtherRoots(entry.roots));
        }
        let copy = |name| read_if_present(&folder.join(name), LARGEST_OWN_FILE);
        let registry_before = copy(REGISTRY_BEFORE)?.map(Bytes::from);
        let registry_after = if entry.replaces_registry {
            copy(REGISTRY_AFTER)?.map(Bytes::from)
        } else {
            registry_before.clone()
        };
        Ok(Self {
            entry,
            registry_before,
            registry_after,
        })
    }
}

/// The roots as an entry records them. They are only ever compared, never followed.
pub fn recorded_roots(layout: &Layout) -> [String; 2] {
    [&layout.sessions, &layout.storages].map(|root| {
        let inside = root.strip_prefix(&layout.home).unwrap_or(root);
        inside.to_string_lossy().replace('\\', "/")
    })
}
