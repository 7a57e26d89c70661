//! Which files count as a copy of the registry.

use std::path::Path;

use crate::registry::{FileFault, Registry, RegistryFile, Unit};
use crate::{CopyFlaw, Error};

/// A copy that an editor saved with a byte order mark has lost nothing.
pub fn read_whole(file: &Path) -> Result<Registry, Error> {
    let refuse = |flaw| Err(Error::CopyNotSound(file.to_owned(), flaw));
    if file.is_dir() {
        return refuse(CopyFlaw::Folder);
    }
    let read = RegistryFile::read(file, None);
    if let RegistryFile::Unreadable(fault) = read {
        return Err(fault.into());
    }
    let (Some(registry), Some(_)) = (read.best(), read.bytes()) else {
        return Err(Error::NoSuchCopy(file.to_owned()));
    };
    if read.faults().contains(&FileFault::UnknownEncoding) {
        refuse(CopyFlaw::Encoding)
    } else if read.faults().contains(&FileFault::Binary) {
        refuse(CopyFlaw::NoRegistry)
    } else if registry.unit.is_too_new() {
        refuse(CopyFlaw::TooNew)
    } else if read.salvage().is_some() {
        refuse(CopyFlaw::NotWhole)
    } else if registry.unit != Unit::Current && registry.workspaces.is_empty() {
        refuse(CopyFlaw::NoRegistry)
    } else if !registry.fits_the_schema() {
        refuse(CopyFlaw::Invalid)
    } else {
        Ok(registry.clone())
    }
}

/// One that dsh would start on, and that has something to give.
pub fn read_sound(file: &Path) -> Result<Registry, Error> {
    let registry = read_whole(file)?;
    if registry.global.order.is_empty() && registry.workspaces.is_empty() {
        Err(Error::CopyNotSound(file.to_owned(), CopyFlaw::Empty))
    } else if !registry.is_consistent() {
        Err(Error::CopyNotSound(file.to_owned(), CopyFlaw::Invalid))
    } else {
        Ok(registry)
    }
}
