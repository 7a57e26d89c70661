//! The names of users, for messages.

use std::path::Path;

#[cfg(unix)]
pub fn name_of(uid: u32) -> String {
    match nix::unistd::User::from_uid(uid.into()) {
        Ok(Some(user)) => user.name,
        // In a container the owner often has no entry in the user database.
        _ => uid.to_string(),
    }
}

/// The user whose rights we have at present.
pub fn acting_name() -> String {
    cfg_select! {
        unix => name_of(nix::unistd::geteuid().as_raw()),
        _ => std::env::var("USERNAME").unwrap_or_default(),
    }
}

/// The owner of `path`, or of the nearest folder above it that we can look at.
#[cfg(unix)]
pub fn owner_of(path: &Path) -> Option<String> {
    use std::os::unix::fs::MetadataExt;
    let metadata = path.ancestors().find_map(|path| path.metadata().ok())?;
    Some(name_of(metadata.uid()))
}

/// On Windows the owner says little about who may use a file.
#[cfg(windows)]
pub fn owner_of(_path: &Path) -> Option<String> {
    None
}
