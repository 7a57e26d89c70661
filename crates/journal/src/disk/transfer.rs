//! Moves a file or a folder so that either name shows all of it or nothing.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use mend_home::Progress;

use super::calls::{hidden_sibling, is_present, retry_while_held};
use super::copy::Source;
use super::handle::Disk;
use crate::error::{Error, OnFile, Result};

/// Where a copy from another file system grows until it is complete.
pub fn arriving_name(target: &Path) -> PathBuf {
    hidden_sibling(target, "arriving")
}

/// Where the original of such a copy is while it is removed.
pub fn leaving_name(source: &Path) -> PathBuf {
    hidden_sibling(source, "leaving")
}

impl Disk<'_> {
    pub fn rename(&self, from: &Path, to: &Path) -> Result<()> {
        self.create_parents_durably(&[to])?;
        retry_while_held(|| fs::rename(from, to)).on_file(from)?;
        self.note_changed(from);
        self.note_changed(to);
        Ok(())
    }

    /// Renames, or across file systems copies and removes.
    pub fn transfer(&self, from: &Path, to: &Path) -> Result<()> {
        match self.rename(from, to) {
            Err(Error::Home(mend_home::Error::Io(fault)))
                if fault.kind == ErrorKind::CrossesDevices =>
            {
                self.copy_across(from, to)?;
                self.remove_copied(from)
            }
            outcome => outcome,
        }
    }

    fn copy_across(&self, from: &Path, to: &Path) -> Result<()> {
        let arriving = arriving_name(to);
        self.remove(&arriving)?;
        let progress = Progress::default();
        self.copy_all(
            from,
            &arriving,
            Source::OtherFileSystem,
            |_| false,
            &progress,
        )?;
        self.sync()?;
        // A FIFO leaves no copy.
        if is_present(&arriving)? {
            self.rename(&arriving, to)?;
        }
        Ok(())
    }

    /// Removes what has a complete copy elsewhere, once that copy is durable.
    pub fn remove_copied(&self, path: &Path) -> Result<()> {
        let leaving = leaving_name(path);
        self.remove(&leaving)?;
        self.sync()?;
        self.rename(path, &leaving)?;
        self.sync()?;
        self.remove(&leaving)
    }
}
