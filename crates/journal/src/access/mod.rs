//! Who may read and write what a change makes. Nobody may gain or lose access by it.
//!
//! Each new file or folder names a [`Model`], takes its owner, mode, ACL and extended attributes from
//! it, and is then read back and compared.

#[cfg(unix)]
mod attributes;
mod model;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;

pub use model::Model;
pub use platform::{Access, check_folder_writable, check_replaceable};
