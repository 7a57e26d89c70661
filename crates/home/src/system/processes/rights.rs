//! Whether the user of a process could change a folder. A dsh that cannot write our home does it no harm.

use std::path::Path;

use super::process::Process;

/// False only where the permissions rule it out.
#[cfg(unix)]
pub fn may_write(process: &Process, folder: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    const GROUP_WRITES: u32 = 0o020;
    const ANYONE_WRITES: u32 = 0o002;

    let has_acl = matches!(
        xattr::get_deref(folder, "system.posix_acl_access"),
        Ok(Some(_))
    );
    let (Some(uid), Ok(folder)) = (process.uid, folder.metadata()) else {
        return true;
    };
    if uid == 0 || uid == folder.uid() || folder.mode() & ANYONE_WRITES != 0 {
        return true;
    }
    // With an ACL, the group's bits are the most that any user named in it may do.
    folder.mode() & GROUP_WRITES != 0 && (has_acl || may_be_in_group(process, folder.gid()))
}

/// Only Linux lists the groups of a process.
#[cfg(unix)]
fn may_be_in_group(process: &Process, gid: u32) -> bool {
    let Ok(status) = std::fs::read_to_string(format!("/proc/{}/status", process.pid)) else {
        return true;
    };
    status
        .lines()
        .filter_map(|line| line.strip_prefix("Groups:").or(line.strip_prefix("Gid:")))
        .flat_map(str::split_whitespace)
        .any(|group| group.parse() == Ok(gid))
}

#[cfg(windows)]
pub fn may_write(_process: &Process, _folder: &Path) -> bool {
    true
}
