//! Root changes only its effective user, so that it can take its own rights back for a moment.

use std::ffi::CString;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use nix::errno::Errno;
use nix::fcntl::{AT_FDCWD, AtFlags};
use nix::libc;
use nix::unistd::{AccessFlags, Uid, User, faccessat, geteuid, getuid, setegid, seteuid};

use crate::{Error, IoFault};

/// As root, takes on the user named, or else the owner of `home`.
pub fn act_as_owner(home: &Path, named: Option<&str>) -> Result<(), Error> {
    let folder = home.metadata().ok();
    let uid = match (named, &folder) {
        (Some(name), _) => uid_of(name)?,
        (None, Some(folder)) if geteuid().is_root() => folder.uid().into(),
        (None, _) => return Ok(()),
    };
    if uid == geteuid() {
        return Ok(());
    }
    let (name, gid) = match User::from_uid(uid) {
        Ok(Some(user)) => (user.name, user.gid.as_raw()),
        // In a container the owner often has no entry in the user database.
        _ => (
            uid.to_string(),
            folder.map_or(uid.as_raw(), |folder| folder.gid()),
        ),
    };
    switch_to(&name, uid, gid).map_err(|_| Error::CannotBecome(name))
}

fn uid_of(name_or_number: &str) -> Result<Uid, Error> {
    if let Ok(number) = name_or_number.parse() {
        return Ok(Uid::from_raw(number));
    }
    match User::from_name(name_or_number) {
        Ok(Some(user)) => Ok(user.uid),
        _ => Err(Error::UnknownUser(name_or_number.into())),
    }
}

/// The user comes last, since only root may change the groups.
fn switch_to(name: &str, uid: Uid, gid: u32) -> nix::Result<()> {
    join_groups(name, gid)?;
    setegid(gid.into())?;
    seteuid(uid)
}

#[expect(
    unsafe_code,
    reason = "nix offers initgroups on only some of our systems"
)]
fn join_groups(user: &str, gid: u32) -> nix::Result<()> {
    let user = CString::new(user).map_err(|_| Errno::EINVAL)?;
    // SAFETY: `user` is a valid C string for the length of the call.
    Errno::result(unsafe { libc::initgroups(user.as_ptr(), gid as _) })?;
    Ok(())
}

/// Runs `read` as the user who started us: root can read what other users' processes are doing.
pub fn with_original_rights<T>(read: impl FnOnce() -> T) -> T {
    let acting = geteuid();
    let is_switched = getuid() != acting && seteuid(getuid()).is_ok();
    let result = read();
    if is_switched {
        seteuid(acting).expect("root can always step down");
    }
    result
}

/// Runs `change` with root's rights over files, if root started us. Only this thread has them, since
/// the others go on making files as the home's owner. Only Linux can do that; elsewhere nothing changes.
pub fn with_original_file_rights<T>(change: impl FnOnce() -> T) -> T {
    #[cfg(target_os = "linux")]
    let acting = nix::unistd::setfsuid(getuid());
    let result = change();
    #[cfg(target_os = "linux")]
    nix::unistd::setfsuid(acting);
    result
}

/// Whether we could make a file in `folder`, which need not exist yet.
pub fn check_writable(folder: &Path) -> Result<(), IoFault> {
    let existing = folder.ancestors().find(|path| path.exists());
    let folder = existing.unwrap_or(folder);
    // Android has no flag for the effective user, and no way to be another one.
    let as_acting_user = AtFlags::from_bits_retain(
        cfg_select! { target_os = "android" => 0, _ => libc::AT_EACCESS },
    );
    faccessat(AT_FDCWD, folder, AccessFlags::W_OK, as_acting_user)
        .map_err(|errno| IoFault::new(folder, &errno.into()))
}
