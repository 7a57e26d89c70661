//! Access on Unix: the owner, the group, the mode and the ACL.

use std::fs::{DirBuilder, File, Permissions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
use std::path::Path;

use mend_home::layout::{Layout, Root};
use mend_home::system::user;
use nix::libc::{O_DIRECTORY, O_NOFOLLOW};
use nix::sys::stat::{Mode, umask};
use nix::unistd::{Group, User, geteuid};

use super::attributes::{Attributes, tolerate_refusal};
use super::model::Model;
use crate::error::Result;

const ROOT_USER: u32 = 0;
const OWNER_BITS: u32 = 0o700;
const GROUP_BITS: u32 = 0o070;
const OTHER_BITS: u32 = 0o007;
const WRITE_BITS: u32 = 0o222;
const READ_WRITE_BITS: u32 = 0o666;

#[derive(Clone)]
pub struct Access {
    uid: u32,
    gid: u32,
    mode: u32,
    attributes: Attributes,
    /// It takes the place of something, so more than its owner has access to lose.
    is_replacement: bool,
}

impl Access {
    /// What something new at `path` should have. `None` leaves it as it is made.
    pub fn wanted(
        model: Model,
        path: &Path,
        is_folder: bool,
        layout: &Layout,
    ) -> io::Result<Option<Self>> {
        let mut access = match model {
            Model::Private => return Ok(None),
            Model::NewIn(root) => Self::of_root(root, layout)?.passed_on(is_folder),
            Model::Replaces(original) | Model::MovedFrom(original) => Self::of(original)?,
        };
        if is_folder {
            // We are about to put something in it.
            access.mode |= OWNER_BITS;
            // dsh makes its own files in a folder, so root's is not handed down into another user's root.
            if access.uid == ROOT_USER
                && let Model::NewIn(root) = Model::for_new(path, layout)
            {
                access.uid = Self::of_root(root, layout)?.passed_on(is_folder).uid;
            }
        }
        Ok(Some(access))
    }

    fn of(path: &Path) -> io::Result<Self> {
        let metadata = path.metadata()?;
        // On a file, set-user-ID and set-group-ID would give privileges to content that we wrote.
        let kept_bits = if metadata.is_dir() { 0o3777 } else { 0o777 };
        Ok(Self {
            uid: metadata.uid(),
            gid: metadata.gid(),
            mode: metadata.mode() & kept_bits,
            attributes: Attributes::of(path)?,
            is_replacement: true,
        })
    }

    /// A root that is not there yet goes to dsh's user, who in a Docker volume does not own the home itself.
    fn of_root(root: Root, layout: &Layout) -> io::Result<Self> {
        let root = layout.root(root);
        if root.exists() {
            return Self::of(&root);
        }
        let is_a_users = |folder: &&Path| {
            folder
                .metadata()
                .is_ok_and(|found| found.uid() != ROOT_USER)
        };
        let neighbours = [&*layout.home, &layout.storages, &layout.sessions];
        let model = neighbours.into_iter().find(is_a_users);
        let nearest = root.ancestors().find(|folder| folder.exists());
        Self::of(model.or(nearest).unwrap_or(&root))
    }

    /// Something new is private, as dsh makes it, but for those with whom the root is shared.
    fn passed_on(&self, is_folder: bool) -> Self {
        let acting = geteuid().as_raw();
        let uid = if self.uid == ROOT_USER {
            acting
        } else {
            self.uid
        };
        let mut mode = self.mode | OWNER_BITS;
        if mode & GROUP_BITS & WRITE_BITS == 0 && !self.attributes.has_posix_acl() {
            mode &= !GROUP_BITS;
        }
        // Anyone may write it only where dsh's user or we would be locked out otherwise.
        let dsh_user_will_own = uid != ROOT_USER && (acting == uid || acting == ROOT_USER);
        if mode & OTHER_BITS & WRITE_BITS == 0 || dsh_user_will_own {
            mode &= !OTHER_BITS;
        }
        Self {
            uid,
            gid: self.gid,
            mode: if is_folder {
                mode
            } else {
                mode & READ_WRITE_BITS
            },
            attributes: self.attributes.passed_on(is_folder),
            is_replacement: false,
        }
    }

    /// Makes a private folder, unless it is for another user: if we were killed before handing that
    /// over, a folder that dsh cannot list would stop it.
    pub fn create_folder(wanted: Option<&Self>, folder: &Path) -> io::Result<()> {
        let mut mode = OWNER_BITS;
        if wanted.is_some_and(|wanted| wanted.uid != geteuid().as_raw()) {
            umask(Mode::S_IWGRP | Mode::S_IWOTH);
            mode = 0o755;
        }
        DirBuilder::new().mode(mode).create(folder)
    }

    pub fn give_to_folder(&self, folder: &Path) -> io::Result<()> {
        let opened = File::options()
            .read(true)
            .custom_flags(O_DIRECTORY | O_NOFOLLOW)
            .open(folder)?;
        self.give_to(&opened, folder)
    }

    pub fn give_to(&self, file: &File, path: &Path) -> io::Result<()> {
        if self.give_owner_to(file)? {
            return self.give_rights_to(file, path);
        }
        // Only root may give a file away. We do that only to one that we have made.
        let is_ours = file.metadata()?.uid() == geteuid().as_raw();
        if is_ours && user::with_original_file_rights(|| self.give_owner_to(file))? {
            return user::with_original_file_rights(|| self.give_rights_to(file, path));
        }
        tolerate_refusal(fchown(file, None, Some(self.gid)))?;
        self.give_rights_to(file, path)
    }

    /// Returns whether `file` has the owner and the group now.
    fn give_owner_to(&self, file: &File) -> io::Result<bool> {
        let has_owner = || {
            io::Result::Ok(
                file.metadata().map(|found| (found.uid(), found.gid()))? == (self.uid, self.gid),
            )
        };
        if has_owner()? {
            return Ok(true);
        }
        tolerate_refusal(fchown(file, Some(self.uid), Some(self.gid)))?;
        has_owner()
    }

    fn give_rights_to(&self, file: &File, path: &Path) -> io::Result<()> {
        self.attributes.give_to(file, path)?;
        #[cfg(target_os = "macos")]
        if self.is_replacement {
            self.attributes.give_macos_acl_to(path);
        }
        let present = file.metadata()?;
        let mut mode = self.mode;
        if present.gid() != self.gid && !self.attributes.has_posix_acl() {
            // Another group gets no more than anyone.
            mode &= !GROUP_BITS | ((mode & OTHER_BITS) << 3);
        }
        if present.mode() & 0o7777 != mode {
            tolerate_refusal(file.set_permissions(Permissions::from_mode(mode)))?;
        }
        Ok(())
    }

    /// Whether what is at `path` now gives this access.
    pub fn is_given_by(&self, path: &Path) -> io::Result<bool> {
        // It may have been given to a user whose files we cannot read.
        let made =
            Self::of(path).or_else(|_| user::with_original_file_rights(|| Self::of(path)))?;
        if !self.is_replacement {
            return Ok(self.owner_keeps_access_to(&made));
        }
        let group_matters = self.attributes.has_posix_acl()
            || (self.mode & GROUP_BITS) >> 3 != self.mode & OTHER_BITS;
        Ok(self.owner_keeps_access_to(&made)
            && (made.gid == self.gid || !group_matters)
            && made.mode & 0o777 == self.mode & 0o777
            && made.attributes.has_same_acl(&self.attributes))
    }

    /// Another owner gains nothing: whoever can write the folder can replace what is in it.
    fn owner_keeps_access_to(&self, made: &Self) -> bool {
        if made.uid == self.uid || self.uid == ROOT_USER {
            return true;
        }
        if made.attributes.has_posix_acl() {
            return false;
        }
        let left = if is_member(self.uid, made.gid) {
            made.mode >> 3
        } else {
            made.mode
        };
        let had = self.mode >> 6;
        had & !left & OTHER_BITS == 0
    }
}

fn is_member(uid: u32, gid: u32) -> bool {
    let Ok(Some(user)) = User::from_uid(uid.into()) else {
        return false;
    };
    let group = Group::from_gid(gid.into()).unwrap_or(None);
    user.gid.as_raw() == gid || group.is_some_and(|group| group.mem.contains(&user.name))
}

/// Whether we may make and remove names in `folder`, which need not exist yet.
pub fn check_folder_writable(folder: &Path) -> Result<()> {
    Ok(user::check_writable(folder)?)
}

/// Whether the file itself, if there is one, stands against being replaced or removed.
pub fn check_replaceable(file: &Path) -> Result<()> {
    const STICKY: u32 = 0o1000;
    let (Ok(found), Some(Ok(folder))) =
        (file.symlink_metadata(), file.parent().map(Path::metadata))
    else {
        return Ok(());
    };
    let acting = geteuid().as_raw();
    let is_anothers =
        folder.mode() & STICKY != 0 && ![ROOT_USER, found.uid(), folder.uid()].contains(&acting);
    // A mode that forbids writing gives another error, and does not stand against a rename.
    let is_immutable =
        nix::unistd::access(file, nix::unistd::AccessFlags::W_OK) == Err(nix::errno::Errno::EPERM);
    if is_anothers || is_immutable {
        return Err(mend_home::IoFault::new(file, &io::ErrorKind::PermissionDenied.into()).into());
    }
    Ok(())
}
