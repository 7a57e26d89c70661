//! Reads the bases of a home's merges, and what its history says against them.

use std::cmp::Reverse;
use std::path::Path;

use super::entry::{ENTRY_FILE, Entry, REGISTRY_BEFORE};
use super::folder::{history, kept_registry, numbered, read_json};
use super::merge_base::MergeBase;
use crate::layout::{Layout, Place, Root};
use crate::limits::LARGEST_REGISTRY;
use crate::registry::RegistryFile;
use crate::{read_if_present, resolve};

/// Inside `kept/`, so that every release that opens format 1 can finish and undo a merge.
const FOLDER: &str = "merged";
/// It names each member twice.
const LARGEST_BASE: u64 = 2 * LARGEST_REGISTRY;

#[derive(Clone, Debug, Default)]
pub struct Merges {
    /// The home's realpath.
    pub home: String,
    /// Newest first.
    pub bases: Vec<BaseFile>,
    /// The last change that made the registry anew, from its remains or from a copy.
    pub last_rebuild: Option<u64>,
}

#[derive(Clone, Debug)]
pub struct BaseFile {
    pub number: u64,
    pub text: String,
    /// `None` where the text is damaged.
    pub base: Option<MergeBase>,
    /// The folder that it names as the other home exists on this machine.
    pub is_other_home_there: bool,
}

pub fn base_file(number: u64) -> Place {
    Place::new(Root::Kept, format!("{FOLDER}/{number}.json"))
}

impl Merges {
    /// Another user's `mend/` is closed to us, and then there are none.
    pub fn read(layout: &Layout) -> Self {
        let folder = layout.root(Root::Kept).join(FOLDER);
        let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
        let mut bases: Vec<_> = entries
            .filter_map(|entry| BaseFile::read(&entry.path()))
            .collect();
        bases.sort_by_key(|file| Reverse(file.number));
        let home = resolve::realpath(&layout.home)
            .unwrap_or_else(|_| layout.home.to_string_lossy().into_owned());
        Self {
            home,
            bases,
            last_rebuild: last_rebuild(layout),
        }
    }
}

impl BaseFile {
    fn read(file: &Path) -> Option<Self> {
        let number: u32 = file
            .file_name()?
            .to_str()?
            .strip_suffix(".json")?
            .parse()
            .ok()?;
        let text = String::from_utf8(read_if_present(file, LARGEST_BASE).ok()??).ok()?;
        let base: Option<MergeBase> = serde_json::from_str(&text).ok();
        // It may name a share that no longer answers.
        let mut paths = resolve::Resolutions::default();
        paths.look_up(base.iter().map(|base| base.other.home.as_str()));
        let is_other_home_there = base
            .as_ref()
            .is_some_and(|base| paths.directory(&base.other.home).is_some());
        Some(Self {
            number: number.into(),
            text,
            base,
            is_other_home_there,
        })
    }
}

fn last_rebuild(layout: &Layout) -> Option<u64> {
    let mut entries = history(layout).into_iter().rev();
    let in_history = entries
        .find(|(_, folder)| is_rebuild(folder))
        .map(|(id, _)| id);
    // An entry expires, but the registry that it salvaged does not.
    let mut kept = numbered(&layout.root(Root::Kept))
        .into_iter()
        .map(|(id, _)| id);
    let salvaged = kept.rfind(|id| layout.path(&kept_registry(*id)).exists());
    in_history.max(salvaged)
}

fn is_rebuild(folder: &Path) -> bool {
    let Ok(Some(entry)) = read_json::<Entry>(&folder.join(ENTRY_FILE)) else {
        return false;
    };
    if !entry.replaces_registry {
        return false;
    }
    match entry.command.split(' ').next() {
        Some("restore") => true,
        Some("repair") => {
            let before = RegistryFile::read(&folder.join(REGISTRY_BEFORE), None);
            let is_whole = before.bytes().is_some() && before.salvage().is_none();
            !is_whole
                || !before
                    .content()
                    .is_some_and(|registry| registry.fits_the_schema())
        }
        _ => false,
    }
}
