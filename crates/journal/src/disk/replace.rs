//! Replaces a file, such as the registry: a synced temporary file, then one rename.

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use mend_home::layout::locate::normalize;
use mend_home::limits::LARGEST_REGISTRY;
use mend_home::read_if_present;
use mend_home::registry::Bytes;

use super::calls::{hidden_sibling, is_present, metadata_if_present};
use super::handle::Disk;
use crate::access::Model;
use crate::error::{OnFile, Result};

/// A replacement that is ready, and needs no more space.
pub enum Replacement {
    /// The new content waits in the file's temporary.
    Content(PathBuf),
    Removal(PathBuf),
}

pub fn temporary_of(file: &Path) -> PathBuf {
    hidden_sibling(file, "new")
}

impl Disk<'_> {
    /// A dotfile manager makes the registry a link, and expects its own copy to change.
    pub fn registry_target(&self) -> Result<PathBuf> {
        let registry = self.layout.registry();
        if !metadata_if_present(&registry)?.is_some_and(|found| found.is_symlink()) {
            return Ok(registry);
        }
        if registry.exists() {
            return registry.canonicalize().on_file(&registry);
        }
        let missing_target = registry.read_link().on_file(&registry)?;
        Ok(normalize(&self.layout.storages.join(missing_target)))
    }

    pub fn read_registry(&self) -> Result<Option<Bytes>> {
        Ok(read_if_present(&self.layout.registry(), LARGEST_REGISTRY)?.map(Bytes::from))
    }

    pub fn prepare_registry(&self, content: Option<&[u8]>) -> Result<Replacement> {
        let file = self.registry_target()?;
        match content {
            Some(content) => self.prepare_replacement(file, &[content]),
            None => Ok(Replacement::Removal(file)),
        }
    }

    pub fn prepare_replacement(&self, file: PathBuf, pieces: &[&[u8]]) -> Result<Replacement> {
        let temporary = temporary_of(&file);
        self.remove(&temporary)?;
        let model = if is_present(&file)? {
            Model::Replaces(&file)
        } else {
            Model::for_new(&file, self.layout)
        };
        self.create_file(&temporary, model, |output| {
            let mut output = BufWriter::new(output);
            for piece in pieces {
                output.write_all(piece)?;
            }
            output.flush()
        })?;
        Ok(Replacement::Content(file))
    }

    pub fn replace(&self, replacement: &Replacement) -> Result<()> {
        match replacement {
            Replacement::Content(file) => self.rename(&temporary_of(file), file),
            Replacement::Removal(file) => self.remove(file),
        }
    }

    /// Writes a file that vouches for everything before it, so that is made durable first.
    pub fn write_after_sync(&self, file: PathBuf, content: &[u8]) -> Result<()> {
        let replacement = self.prepare_replacement(file, &[content])?;
        self.sync()?;
        self.replace(&replacement)
    }
}
