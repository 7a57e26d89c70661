//! Why each session in `set-aside/` is there, and where it stood.

use serde::{Deserialize, Serialize};

use super::folder::{numbered, read_json};
use crate::layout::{Layout, Place, Root};
use crate::stores::{Row, Source, Store, Task, title_of};
use crate::{SessionId, WorkspaceId, json};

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

    // The rest is only in the note of a session that the user has set aside.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub was_ungrouped: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub in_archive: Option<Neighbours>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub in_pins: Option<Neighbours>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rows: Vec<KeptRow>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tasks: Vec<Task>,
}

/// A place in a workspace's list.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ListPosition {
    pub workspace: WorkspaceId,
    #[serde(flatten)]
    pub neighbours: Neighbours,
}

/// A place in a list of sessions. The neighbours outlast changes that would shift the index.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Neighbours {
    pub index: usize,
    pub previous: Option<SessionId>,
    pub next: Option<SessionId>,
}

/// A session's row of a cache or of the feedback.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct KeptRow {
    store: Store,
    version: String,
    index: usize,
    text: String,
}

impl AsideNote {
    /// The folder of its change in `set-aside/`.
    pub fn slot(&self) -> &str {
        self.place.split('/').next().unwrap_or_default()
    }

    pub fn title(&self) -> Option<String> {
        let mut titles = self.rows.iter().filter_map(|row| title_of(&row.text));
        titles.find(|title| !title.is_empty())
    }
}

impl Neighbours {
    pub fn at(list: &[SessionId], index: usize) -> Self {
        Self {
            index,
            previous: list[..index].last().cloned(),
            next: list.get(index + 1).cloned(),
        }
    }

    /// Next to an old neighbour, or else at the old index.
    pub fn index_in(&self, list: &[SessionId]) -> usize {
        let find = |neighbour: &Option<SessionId>| {
            list.iter().position(|id| Some(id) == neighbour.as_ref())
        };
        match find(&self.previous) {
            Some(previous) => previous + 1,
            None => find(&self.next).unwrap_or(self.index.min(list.len())),
        }
    }
}

impl KeptRow {
    pub fn of(row: &Row) -> Self {
        Self {
            store: row.store,
            version: row.version.clone(),
            index: row.index(),
            text: row.text.clone(),
        }
    }

    /// `None` where an edit of the note has left something that would damage the store.
    pub fn to_row(&self, session: &SessionId) -> Option<Row> {
        let is_sound = json::is_valid(&self.text) && json::is_valid(&self.version);
        is_sound.then(|| Row {
            store: self.store,
            session: session.clone(),
            version: self.version.clone(),
            text: self.text.clone(),
            source: Some(Source::Table { index: self.index }),
        })
    }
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
