//! Why each session in `set-aside/` is there, and where it stood.

use serde::{Deserialize, Serialize};

use super::folder::{numbered, read_json};
use crate::layout::{Layout, Place, Root};
use crate::{SessionId, WorkspaceId};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct AsideNote {
    /// Its folder, from `set-aside/`.
    pub place: String,
    pub session: SessionId,
    pub reason: String,
    pub time: String,
    #[serde(rename = "seat")]
    pub position: Option<ListPosition>,
}

/// A place in a workspace's list. The neighbours outlast changes that would shift the index.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ListPosition {
    pub workspace: WorkspaceId,
    pub index: usize,
    pub previous: Option<SessionId>,
    pub next: Option<SessionId>,
}

pub fn notes_file(slot: &str) -> Place {
    Place::new(Root::SetAside, format!("{slot}/notes.json"))
}

/// A session can be restored without its note, so a file that is damaged is passed over.
pub fn read_notes(layout: &Layout) -> Vec<AsideNote> {
    let mut all = Vec::new();
    for (_, slot) in numbered(&layout.root(Root::SetAside)) {
        if let Ok(Some(mut notes)) = read_json(&layout.path(&notes_file(&slot))) {
            all.append(&mut notes);
        }
    }
    all
}
