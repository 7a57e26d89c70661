//! Carries out a wave of renames, of which some may be done already.

use std::path::Path;

use mend_home::layout::{Place, Root};

use super::state::Transaction;
use crate::disk::{is_copy_of, is_present, leaving_name, metadata_if_present};
use crate::error::Result;
use crate::waves::Rename;

impl Transaction<'_> {
    pub(super) fn rename_all(&self, wave: &[Rename]) -> Result<()> {
        self.rename_or_displace(wave, |_| Ok(false))
    }

    /// What finds its target taken, or `has_rival` elsewhere, is set aside instead.
    pub(super) fn rename_or_displace(
        &self,
        wave: &[Rename],
        has_rival: impl Fn(&Rename) -> Result<bool>,
    ) -> Result<()> {
        let disk = self.disk;
        let mut remaining = Vec::new();
        let mut targets = Vec::new();
        for rename in wave {
            let (from, to) = (disk.path(&rename.from)?, disk.path(&rename.to)?);
            if is_present(&from)? {
                remaining.push(rename);
                targets.push(to);
            } else {
                disk.remove(&leaving_name(&from))?;
            }
        }
        disk.create_parents_durably(&targets)?;
        for rename in remaining {
            // Checked again, since an earlier rename could have put a link in the way.
            let (from, to) = (disk.path(&rename.from)?, disk.path(&rename.to)?);
            let is_free = clear_if_empty(&to)?;
            if !is_free && is_copy_of(&from, &to)? {
                // A move between file systems got as far as the copy.
                disk.remove_copied(&from)?;
            } else if !is_free || has_rival(rename)? {
                // dsh has made a new session of this name meanwhile. Neither may be lost.
                disk.transfer(&from, &disk.path(&self.place_when_displaced(rename))?)?;
            } else {
                disk.transfer(&from, &to)?;
            }
        }
        disk.sync()
    }

    fn place_when_displaced(&self, rename: &Rename) -> Place {
        let slot = format!("{}-displaced-{}", self.record.entry.id, rename.from.name());
        Place::new(Root::SetAside, slot).join(&rename.to.path)
    }
}

/// Removes an empty folder at `path`. Returns whether nothing is there now.
fn clear_if_empty(path: &Path) -> Result<bool> {
    let Some(found) = metadata_if_present(path)? else {
        return Ok(true);
    };
    if !found.is_dir() {
        return Ok(false);
    }
    match std::fs::remove_dir(path) {
        Ok(()) => Ok(true),
        // On a disk that ignores case, the kernel may still remember what left under another spelling.
        Err(error) => Ok(error.kind() == std::io::ErrorKind::NotFound),
    }
}
