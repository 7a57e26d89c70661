//! Windows has no root to step down from, and files take their rights from their folder.

use std::path::Path;

use crate::{Error, IoFault};

pub fn act_as_owner(_home: &Path, named: Option<&str>) -> Result<(), Error> {
    named
        .filter(|name| !name.eq_ignore_ascii_case(&acting_name()))
        .map_or(Ok(()), |name| Err(Error::CannotBecome(name.into())))
}

pub fn as_started<T>(look: impl FnOnce() -> T) -> T {
    look()
}

pub fn acting_name() -> String {
    std::env::var("USERNAME").unwrap_or_default()
}

pub fn owner_of(_path: &Path) -> Option<String> {
    None
}

/// Only trying would tell.
pub fn check_writable(_folder: &Path) -> Result<(), IoFault> {
    Ok(())
}

pub fn is_locked_out(_process: &sysinfo::Process, _folder: &Path) -> bool {
    false
}
