//! Makes new files and folders.

use std::fs::{DirBuilder, File, Metadata};
use std::io::{self, Write};
use std::path::Path;

use super::calls::retry_while_held;
use super::handle::Disk;
use crate::error::{OnFile, Result};

impl Disk<'_> {
    /// Makes a private folder, and those above it that are missing.
    pub fn create_folder(&self, folder: &Path) -> Result<()> {
        if folder.is_dir() {
            return Ok(());
        }
        self.create_parent(folder)?;
        #[cfg_attr(windows, expect(unused_mut))]
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        self.note_changed(folder);
        match builder.create(folder) {
            // Another thread was quicker.
            Err(_) if folder.is_dir() => Ok(()),
            outcome => outcome.on_file(folder),
        }
    }

    fn create_parent(&self, path: &Path) -> Result<()> {
        match path.parent() {
            Some(parent) => self.create_folder(parent),
            None => Ok(()),
        }
    }

    /// Makes the folders that things are about to be moved into. A power cut must not find a file in a
    /// folder that never reached the disk.
    pub fn create_parents_durably(&self, targets: &[impl AsRef<Path>]) -> Result<()> {
        let mut has_created = false;
        for target in targets {
            if let Some(folder) = target.as_ref().parent()
                && !folder.is_dir()
            {
                self.create_folder(folder)?;
                has_created = true;
            }
        }
        if has_created {
            self.sync()?;
        }
        Ok(())
    }

    /// Makes a new file and syncs it. It is private unless it takes owner and mode from `model`.
    pub fn create_file(
        &self,
        path: &Path,
        model: Option<&Metadata>,
        fill: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> Result<()> {
        self.create_parent(path)?;
        let mut options = File::options();
        options.write(true).create_new(true);
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        self.note_changed(path);
        let mut file = retry_while_held(|| options.open(path)).on_file(path)?;
        fill(&mut file).on_file(path)?;
        if let Some(model) = model {
            copy_owner_and_mode(model, &file).on_file(path)?;
        }
        file.sync_all().on_file(path)
    }

    pub fn write_new(&self, path: &Path, content: &[u8]) -> Result<()> {
        self.create_file(path, None, |file| file.write_all(content))
    }
}

#[cfg(unix)]
fn copy_owner_and_mode(model: &Metadata, file: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};
    let own = file.metadata()?;
    // Only root may give a file away. Anyone else who can replace it becomes its owner, as with dsh's own write.
    if (own.uid(), own.gid()) != (model.uid(), model.gid())
        && fchown(file, Some(model.uid()), Some(model.gid())).is_err()
    {
        _ = fchown(file, None, Some(model.gid()));
    }
    if own.mode() != model.mode() {
        file.set_permissions(model.permissions())?;
    }
    Ok(())
}

/// A new file takes its rights from its folder, and one marked read-only could not be replaced again.
#[cfg(windows)]
fn copy_owner_and_mode(_model: &Metadata, _file: &File) -> io::Result<()> {
    Ok(())
}
