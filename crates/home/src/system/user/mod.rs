//! Acting as the home's owner, so that root sees what dsh sees and leaves nothing of its own.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;

#[cfg(unix)]
pub use platform::with_original_file_rights;
pub use platform::{act_as_owner, check_writable, with_original_rights};

pub use crate::accounts::acting_name;
