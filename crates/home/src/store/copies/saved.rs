//! The copies that `backup` keeps, as `mend/backups/<number>-<time>-<next change>.json`.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use super::sound::read_sound;
use crate::layout::Layout;
use crate::log::names::project_key;
use crate::registry::{Contents, Registry, RegistryFile};
use crate::store::{check_format, recorded_roots};
use crate::{Error, limits, read_if_present};

pub const BACKUPS: &str = "backups";

/// All of it stands in the file's name, since copying a home resets the times of files.
#[derive(Clone, Debug, PartialEq)]
pub struct SavedCopy {
    pub number: u64,
    pub time: i64,
    /// Places it among the changes in the history, whatever the clock said.
    pub next_change: u64,
    pub file: PathBuf,
}

/// What `backup` has to know of the copies that are there.
#[derive(Clone, Debug, Default)]
pub struct SavedCopies {
    /// Newest first.
    pub all: Vec<(SavedCopy, Succession)>,
    /// The newest has the very bytes of the registry.
    pub is_up_to_date: bool,
}

/// How a copy stands to the next one or, if it is the newest, to the registry.
#[derive(Clone, Copy, Debug, Default)]
pub struct Succession {
    /// It holds choices of the user, and the next has none of its ids.
    pub was_replaced: bool,
    /// The next has an earlier state of some record, as after a second dsh wrote what it remembered.
    pub went_back: bool,
    pub lost: usize,
}

impl SavedCopy {
    pub fn new(layout: &Layout, number: u64, time: i64, next_change: u64) -> Self {
        let time = time.max(0);
        Self {
            number,
            time,
            next_change,
            file: folder(layout).join(format!("{number}-{time}-{next_change}.json")),
        }
    }

    /// `None` where it is no longer sound.
    pub fn contents(&self) -> Option<Contents> {
        Some(read_sound(&self.file).ok()?.contents())
    }

    fn of_file(file: &Path) -> Option<Self> {
        let name = file.file_name()?.to_str()?.strip_suffix(".json")?;
        let [number, time, next_change] = name.split('-').collect::<Vec<_>>()[..] else {
            return None;
        };
        Some(Self {
            number: number.parse::<u32>().ok()?.into(),
            time: time.parse().ok()?,
            next_change: next_change.parse().ok()?,
            file: file.to_owned(),
        })
    }
}

/// A profile with a storage root of its own has a registry of its own, and so a folder.
fn folder(layout: &Layout) -> PathBuf {
    let backups = layout.mend().join(BACKUPS);
    let [_, storages] = recorded_roots(layout);
    if storages == "storages" {
        backups
    } else {
        backups.join(project_key(&storages))
    }
}

/// Newest first.
pub fn saved_copies(layout: &Layout) -> Vec<SavedCopy> {
    let entries = std::fs::read_dir(folder(layout)).into_iter().flatten();
    let mut copies: Vec<_> = entries
        .flatten()
        .filter_map(|entry| SavedCopy::of_file(&entry.path()))
        .collect();
    copies.sort_by_key(|copy| Reverse((copy.number, copy.time)));
    copies
}

impl SavedCopies {
    /// Holds two copies in memory at a time. With nothing to save, it reads only the newest.
    pub fn read(layout: &Layout, registry: &RegistryFile) -> Result<Self, Error> {
        check_format(layout)?;
        let copies = saved_copies(layout);
        let mut is_up_to_date = false;
        if let (Some(newest), Some(bytes)) = (copies.first(), registry.bytes())
            && let Ok(Some(saved)) = read_if_present(&newest.file, limits::LARGEST_REGISTRY)
        {
            is_up_to_date = saved == **bytes;
        }

        let mut all = Vec::new();
        let mut next = registry.sound().cloned().unwrap_or_default();
        for copy in copies {
            let mut succession = Succession::default();
            if !is_up_to_date && let Ok(older) = read_sound(&copy.file) {
                succession = Succession::between(&older, &next);
                next = older;
            }
            all.push((copy, succession));
        }
        Ok(Self { all, is_up_to_date })
    }
}

impl Succession {
    fn between(older: &Registry, next: &Registry) -> Self {
        Self {
            was_replaced: older.contents().has_choices() && !older.shares_an_id_with(next),
            went_back: older.has_later_record_than(next),
            lost: older.count_lost_in(next),
        }
    }
}
