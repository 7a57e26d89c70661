//! Windows has no root to step down from.

use std::path::Path;

use crate::accounts::acting_name;
use crate::{Error, IoFault};

pub fn act_as_owner(_home: &Path, named: Option<&str>) -> Result<(), Error> {
    if let Some(name) = named
        && !name.eq_ignore_ascii_case(&acting_name())
    {
        return Err(Error::CannotBecome(name.into()));
    }
    Ok(())
}

pub fn with_original_rights<T>(read: impl FnOnce() -> T) -> T {
    read()
}

/// Only trying would tell.
pub fn check_writable(_folder: &Path) -> Result<(), IoFault> {
    Ok(())
}
