//! Our own folder, `<home>/mend/`, as far as reading goes. `docs/safety.md` gives its format.

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::change::{FileEdit, HeadSwap, Move, Rewrite};
use crate::layout::{Layout, Place, Root};
use crate::registry::{Bytes, LARGEST_REGISTRY};
use crate::{Error, read_if_present};

pub const FORMAT: u32 = 1;
pub const FORMAT_FILE: &str = "format";
pub const HISTORY: &str = "history";
pub const PENDING: &str = "pending";
pub const ENTRY_FILE: &str = "entry.json";
pub const REGISTRY_BEFORE: &str = "registry.before.json";
pub const REGISTRY_AFTER: &str = "registry.after.json";
const NOTES_FILE: &str = "notes.json";

/// One change, in `pending/` while it is under way and in `history/<id>/` afterwards.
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

/// Why a session was set aside, and where it stood.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct AsideNote {
    /// Its folder, from `set-aside/`.
    pub place: String,
    pub session: String,
    pub reason: String,
    pub time: String,
    pub seat: Option<Seat>,
}

/// A place in a workspace's list. The neighbours outlast changes that would shift the index.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Seat {
    pub workspace: String,
    pub index: usize,
    pub previous: Option<String>,
    pub next: Option<String>,
}

/// What a run needs to know of `mend/` before it reads the rest.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    /// Names the next history entry, and its folders in `set-aside/` and `kept/`.
    pub next_id: u64,
    pub is_interrupted: bool,
}

impl State {
    pub fn read(layout: &Layout) -> Self {
        let folders = [
            layout.mend().join(HISTORY),
            layout.root(Root::SetAside),
            layout.root(Root::Kept),
        ];
        let last = folders
            .iter()
            .flat_map(|folder| numbered(folder))
            .map(|(id, _)| id)
            .max();
        Self {
            next_id: last.unwrap_or(0) + 1,
            is_interrupted: layout.mend().join(PENDING).exists(),
        }
    }
}

/// The subfolders whose names start with a number, lowest first.
pub fn numbered(folder: &Path) -> Vec<(u64, String)> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let names = entries
        .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()))
        .filter_map(|entry| entry.file_name().into_string().ok());
    let mut numbered: Vec<_> = names
        .filter_map(|name| Some((name.split('-').next()?.parse::<u32>().ok()?.into(), name)))
        .collect();
    numbered.sort();
    numbered
}

pub fn check_format(layout: &Layout) -> Result<(), Error> {
    let file = layout.mend().join(FORMAT_FILE);
    let Some(bytes) = read_if_present(&file, 1 << 20)? else {
        return Ok(());
    };
    match String::from_utf8_lossy(&bytes).trim().parse::<u32>() {
        Ok(..=FORMAT) => Ok(()),
        Ok(_) => Err(Error::StoreTooNew(layout.mend())),
        Err(error) => Err(Error::StoreDamaged {
            file,
            cause: error.to_string(),
        }),
    }
}

pub fn read_json<T: DeserializeOwned>(file: &Path) -> Result<Option<T>, Error> {
    let parsed = read_if_present(file, crate::side::LARGEST_FILE)?
        .map(|bytes| serde_json::from_slice(&bytes));
    parsed.transpose().map_err(|error| Error::StoreDamaged {
        file: file.to_owned(),
        cause: error.to_string(),
    })
}

pub fn registry_copy(entry: &Path, name: &str) -> Result<Option<Bytes>, Error> {
    Ok(read_if_present(&entry.join(name), LARGEST_REGISTRY)?.map(Bytes::from))
}

/// The folder of each history entry, oldest first.
pub fn history(layout: &Layout) -> Vec<(u64, PathBuf)> {
    let folder = layout.mend().join(HISTORY);
    numbered(&folder)
        .into_iter()
        .map(|(id, name)| (id, folder.join(name)))
        .collect()
}

pub fn notes_file(slot: &str) -> Place {
    Place::new(Root::SetAside, format!("{slot}/{NOTES_FILE}"))
}

/// Where the change `id` keeps a registry that it salvaged.
pub fn kept_registry(id: u64) -> Place {
    Place::new(Root::Kept, format!("{id}/{}", crate::layout::REGISTRY_FILE))
}
