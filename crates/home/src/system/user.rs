//! Acting as the home's owner, so that root sees what dsh sees and leaves nothing of its own.

use std::ffi::CString;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use nix::unistd::{Gid, Uid, User, geteuid, getuid, setegid, seteuid};
use nix::{errno::Errno, libc};

use crate::{Error, IoFault};

/// As root, takes on the user named, or else the owner of `home`.
pub fn act_as_owner(home: &Path, named: Option<&str>) -> Result<(), Error> {
    let by_number = |uid| User::from_uid(Uid::from_raw(uid)).ok().flatten();
    let owner = std::fs::metadata(home).ok();
    let (uid, user) = match (named, named.map(str::parse), &owner) {
        (_, Some(Ok(uid)), _) => (uid, by_number(uid)),
        (Some(name), ..) => {
            let user = User::from_name(name)
                .ok()
                .flatten()
                .ok_or_else(|| Error::UnknownUser(name.into()))?;
            (user.uid.as_raw(), Some(user))
        }
        (None, _, Some(owner)) if geteuid().is_root() && owner.uid() != 0 => {
            (owner.uid(), by_number(owner.uid()))
        }
        _ => return Ok(()),
    };
    if uid == geteuid().as_raw() {
        return Ok(());
    }
    // In a container the owner often has no entry in the user database.
    let gid = user
        .as_ref()
        .map_or(owner.map_or(uid, |owner| owner.gid()), |user| {
            user.gid.as_raw()
        });
    let name = user.map_or(uid.to_string(), |user| user.name);
    let switched = join_groups(&name, gid)
        .and_then(|()| setegid(Gid::from_raw(gid)))
        .and_then(|()| seteuid(Uid::from_raw(uid)));
    switched.map_err(|_| Error::CannotBecome(name))
}

#[expect(
    unsafe_code,
    reason = "nix offers initgroups on only some of our systems"
)]
fn join_groups(user: &str, gid: u32) -> nix::Result<()> {
    let user = CString::new(user).map_err(|_| Errno::EINVAL)?;
    // SAFETY: `user` is a valid C string for the length of the call.
    Errno::result(unsafe { libc::initgroups(user.as_ptr(), gid as _) }).map(drop)
}

/// Runs `look` as the user who started us: root can read what other users' processes are doing.
pub fn as_started<T>(look: impl FnOnce() -> T) -> T {
    let acting = geteuid();
    let is_switched = getuid() != acting && seteuid(getuid()).is_ok();
    let seen = look();
    if is_switched {
        seteuid(acting).expect("root can always step down");
    }
    seen
}

fn name_of(uid: Uid) -> String {
    User::from_uid(uid)
        .ok()
        .flatten()
        .map_or(uid.to_string(), |user| user.name)
}

pub fn acting_name() -> String {
    name_of(geteuid())
}

/// The owner of `path`, or of the nearest folder above it that we can look at.
pub fn owner_of(path: &Path) -> Option<String> {
    let metadata = path
        .ancestors()
        .find_map(|path| std::fs::metadata(path).ok())?;
    Some(name_of(Uid::from_raw(metadata.uid())))
}

/// Whether we could make a file in `folder`, which need not exist yet.
pub fn check_writable(folder: &Path) -> Result<(), IoFault> {
    use nix::fcntl::{AT_FDCWD, AtFlags};
    let folder = folder
        .ancestors()
        .find(|path| path.exists())
        .unwrap_or(folder);
    // Android has no flag for the effective user, and no way to be another one.
    let as_acting = AtFlags::from_bits_retain(
        cfg_select! { target_os = "android" => 0, _ => libc::AT_EACCESS },
    );
    let allowed =
        nix::unistd::faccessat(AT_FDCWD, folder, nix::unistd::AccessFlags::W_OK, as_acting);
    allowed.map_err(|errno| IoFault::new(folder, &errno.into()))
}

/// Whether the permissions of `folder` rule out that this user changes it. Groups are given the
/// benefit of the doubt where we cannot list the user's.
pub fn is_locked_out(process: &sysinfo::Process, folder: &Path) -> bool {
    let (Some(user), Ok(folder)) = (process.effective_user_id(), std::fs::metadata(folder)) else {
        return false;
    };
    let status =
        std::fs::read_to_string(format!("/proc/{}/status", process.pid())).unwrap_or_default();
    let mut groups = status
        .lines()
        .filter_map(|line| line.strip_prefix("Groups:").or(line.strip_prefix("Gid:")));
    let may_be_in_group = status.is_empty()
        || groups.any(|ids| {
            ids.split_whitespace()
                .any(|id| id.parse() == Ok(folder.gid()))
        });
    let group_may_write = folder.mode() & 0o020 != 0 && may_be_in_group;
    **user != 0 && **user != folder.uid() && !group_may_write && folder.mode() & 0o002 == 0
}
