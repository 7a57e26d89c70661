//! What lies where in `mend/`, and which format it has.

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use crate::layout::{Layout, Place, REGISTRY_FILE, Root};
use crate::{Error, read_if_present};

pub const FORMAT: u32 = 1;
pub const FORMAT_FILE: &str = "format";
pub const HISTORY: &str = "history";
pub const PENDING: &str = "pending";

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
    let mut numbered = Vec::new();
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        let Ok(name) = entry.file_name().into_string() else {
            continue;
        };
        let digits = name.split('-').next().unwrap_or_default();
        if let Ok(id) = digits.parse::<u32>()
            && entry.file_type().is_ok_and(|kind| kind.is_dir())
        {
            numbered.push((id.into(), name));
        }
    }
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

/// The first release had wider limits than today's, and all that it stored must open.
pub(super) const LARGEST_OWN_FILE: u64 = 4 << 30;

pub fn read_json<T: DeserializeOwned>(file: &Path) -> Result<Option<T>, Error> {
    let Some(bytes) = read_if_present(file, LARGEST_OWN_FILE)? else {
        return Ok(None);
    };
    match serde_json::from_slice(&bytes) {
        Ok(value) => Ok(Some(value)),
        Err(error) => Err(Error::StoreDamaged {
            file: file.to_owned(),
            cause: error.to_string(),
        }),
    }
}

/// The folder of each history entry, oldest first.
pub fn history(layout: &Layout) -> Vec<(u64, PathBuf)> {
    let folder = layout.mend().join(HISTORY);
    numbered(&folder)
        .into_iter()
        .map(|(id, name)| (id, folder.join(name)))
        .collect()
}

/// Where the change `id` keeps a registry that it salvaged.
pub fn kept_registry(id: u64) -> Place {
    Place::new(Root::Kept, format!("{id}/{REGISTRY_FILE}"))
}
