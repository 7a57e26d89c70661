//! The home's disk: the path of each place, removals, and the folders that still need a sync.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use mend_home::layout::{Layout, Place, Root};

use super::calls::{metadata_if_present, refuse_link, retry_while_held, sync_folder};
use super::parallel::in_parallel;
use crate::error::{OnFile, Result};

pub struct Disk<'a> {
    pub layout: &'a Layout,
    unsynced: Mutex<BTreeSet<PathBuf>>,
}

impl<'a> Disk<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        Self {
            layout,
            unsynced: Mutex::default(),
        }
    }

    /// dsh's roots may be links. Nothing below them may be, nor anything of ours.
    pub fn path(&self, place: &Place) -> Result<PathBuf> {
        let path = self.layout.path(place);
        if !place.is_plain() {
            return Err(mend_home::Error::LeadsOutside(path).into());
        }
        if place.root == Root::Configuration {
            // A dotfile manager links these files or their folders, and expects its own copy to change.
            return Ok(path.canonicalize().unwrap_or(path));
        }
        let mut folders_above = place.components().count() - 1;
        if matches!(place.root, Root::SetAside | Root::Kept) {
            // The root itself, and `mend/`.
            folders_above += 2;
        }
        for folder in path.ancestors().skip(1).take(folders_above) {
            refuse_link(folder)?;
        }
        Ok(path)
    }

    pub fn path_in_mend(&self, name: &str) -> Result<PathBuf> {
        let mend = self.layout.mend();
        let path = mend.join(name);
        refuse_link(&path)?;
        refuse_link(&mend)?;
        Ok(path)
    }

    /// Notes that the folder which holds `path` needs a sync.
    pub fn note_changed(&self, path: &Path) {
        if let Some(folder) = path.parent() {
            self.note_folder_changed(folder);
        }
    }

    pub fn note_folder_changed(&self, folder: &Path) {
        let mut unsynced = self.unsynced.lock().expect("no worker panicked");
        unsynced.insert(folder.to_owned());
    }

    /// Makes every earlier creation, rename and removal durable.
    pub fn sync(&self) -> Result<()> {
        let unsynced = std::mem::take(&mut *self.unsynced.lock().expect("no worker panicked"));
        in_parallel(&Vec::from_iter(unsynced), |folder| sync_folder(folder))?;
        Ok(())
    }

    /// Removes a file or a whole folder, if it is there.
    pub fn remove(&self, path: &Path) -> Result<()> {
        let Some(found) = metadata_if_present(path)? else {
            return Ok(());
        };
        self.note_changed(path);
        if found.is_dir() {
            retry_while_held(|| fs::remove_dir_all(path)).on_file(path)
        } else {
            retry_while_held(|| fs::remove_file(path)).on_file(path)
        }
    }

    /// Removes the folders above `places` that are now empty, short of the roots. One that stays is harmless.
    pub fn remove_empty_parents(&self, places: &[&Place]) {
        let parents: BTreeSet<_> = places
            .iter()
            .flat_map(|place| std::iter::successors(place.parent(), Place::parent))
            .collect();
        // Backwards, so that a folder comes before its parent.
        for parent in parents.iter().rev() {
            if let Ok(folder) = self.path(parent)
                && fs::remove_dir(&folder).is_ok()
            {
                self.note_changed(&folder);
            }
        }
    }
}
