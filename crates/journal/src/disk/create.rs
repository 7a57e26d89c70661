//! Makes new files and folders, each with the access of its model.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use super::calls::{retry_while_held, sync_file};
use super::handle::Disk;
use crate::access::{Access, Model};
use crate::error::{Error, OnFile, Result};

impl Disk<'_> {
    /// Makes a folder, and those above it that are missing.
    pub fn create_folder(&self, folder: &Path) -> Result<()> {
        self.create_folder_like(folder, Model::for_new(folder, self.layout))
    }

    pub fn create_folder_like(&self, folder: &Path, model: Model) -> Result<()> {
        if folder.is_dir() {
            return Ok(());
        }
        self.create_parent(folder)?;
        let wanted =
            Access::wanted(model, folder, true, self.layout).on_file(&model.path(self.layout))?;
        self.note_changed(folder);
        match Access::create_folder(wanted.as_ref(), folder) {
            // Another thread was quicker.
            Err(_) if folder.is_dir() => return Ok(()),
            outcome => outcome.on_file(folder)?,
        }
        let Some(wanted) = wanted else {
            return Ok(());
        };
        self.note_folder_changed(folder);
        let given = wanted.give_to_folder(folder).on_file(folder);
        let outcome = given.and_then(|()| self.verify(&wanted, folder, model));
        if outcome.is_err() {
            // A later run would take it as it is.
            _ = fs::remove_dir(folder);
        }
        outcome
    }

    pub fn create_parent(&self, path: &Path) -> Result<()> {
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

    /// Makes a new file and syncs it.
    pub fn create_file(
        &self,
        path: &Path,
        model: Model,
        fill: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> Result<()> {
        self.create_parent(path)?;
        let wanted =
            Access::wanted(model, path, false, self.layout).on_file(&model.path(self.layout))?;
        let mut options = File::options();
        options.write(true).create_new(true);
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        self.note_changed(path);
        let mut file = retry_while_held(|| options.open(path)).on_file(path)?;
        fill(&mut file).on_file(path)?;
        if let Some(wanted) = wanted {
            wanted.give_to(&file, path).on_file(path)?;
            self.verify(&wanted, path, model)?;
        }
        sync_file(&file).on_file(path)
    }

    pub fn write_new(&self, path: &Path, content: &[u8]) -> Result<()> {
        let model = Model::for_new(path, self.layout);
        self.create_file(path, model, |file| file.write_all(content))
    }

    /// Some file systems accept a new owner or mode and ignore it, so only reading it back tells.
    fn verify(&self, wanted: &Access, made: &Path, model: Model) -> Result<()> {
        if matches!(model, Model::MovedFrom(_)) || wanted.is_given_by(made).on_file(made)? {
            return Ok(());
        }
        Err(Error::AccessWouldChange(model.path(self.layout)))
    }
}
