//! ACLs and extended attributes. Linux keeps an ACL as an attribute; macOS keeps it apart.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io;
use std::path::Path;

use nix::errno::Errno;
use xattr::FileExt;

const ACCESS_ACL: &str = "system.posix_acl_access";
const DEFAULT_ACL: &str = "system.posix_acl_default";
/// These vouch for the old content, or would give the new one privileges.
const NEVER_COPIED: [&str; 3] = ["security.capability", "security.ima", "security.evm"];

#[derive(Clone, Default)]
pub struct Attributes {
    values: BTreeMap<OsString, Vec<u8>>,
    #[cfg(target_os = "macos")]
    acl: Vec<exacl::AclEntry>,
}

/// An error that says "not here" or "not you", as opposed to a failing disk. The comparison
/// afterwards decides whether it matters.
pub fn tolerate_refusal<T: Default>(outcome: io::Result<T>) -> io::Result<T> {
    const REFUSALS: [Errno; 5] = [
        Errno::EPERM,
        Errno::EINVAL,
        Errno::ENOSYS,
        Errno::ENOTSUP,
        Errno::EOPNOTSUPP,
    ];
    match outcome.as_ref().map_err(io::Error::raw_os_error) {
        Err(Some(code)) if REFUSALS.contains(&Errno::from_raw(code)) => Ok(T::default()),
        _ => outcome,
    }
}

fn is_acl(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b"system.")
}

impl Attributes {
    pub fn of(path: &Path) -> io::Result<Self> {
        let mut attributes = Self::default();
        let names = xattr::list_deref(path).map(Vec::from_iter);
        for name in tolerate_refusal(names)? {
            if !NEVER_COPIED.iter().any(|never| name == *never)
                && let Some(value) = tolerate_refusal(xattr::get_deref(path, &name))?
            {
                attributes.values.insert(name, value);
            }
        }
        #[cfg(target_os = "macos")]
        {
            // A file system without ACLs gives an error.
            attributes.acl = exacl::getfacl(path, None).unwrap_or_default();
        }
        Ok(attributes)
    }

    /// With one, the group's bits of the mode are the most that any named user or group may do.
    pub fn has_posix_acl(&self) -> bool {
        self.values.contains_key(OsStr::new(ACCESS_ACL))
    }

    /// What a root passes on to something new in it. The system passes on the other kinds of ACL itself.
    pub fn passed_on(&self, is_folder: bool) -> Self {
        let mut passed_on = Self::default();
        for (name, value) in &self.values {
            if name == ACCESS_ACL || (is_folder && name == DEFAULT_ACL) {
                passed_on.values.insert(name.clone(), value.clone());
            }
        }
        passed_on
    }

    pub fn has_same_acl(&self, other: &Self) -> bool {
        #[cfg(target_os = "macos")]
        if self.acl != other.acl {
            return false;
        }
        self.acl_values().eq(other.acl_values())
    }

    fn acl_values(&self) -> impl Iterator<Item = (&OsString, &Vec<u8>)> {
        self.values.iter().filter(|(name, _)| is_acl(name))
    }

    pub fn give_to(&self, file: &File, path: &Path) -> io::Result<()> {
        let present = Self::of(path)?;
        // An ACL that came from the folder would let in users whom the model does not.
        for name in [ACCESS_ACL, DEFAULT_ACL].map(OsStr::new) {
            if present.values.contains_key(name) && !self.values.contains_key(name) {
                tolerate_refusal(file.remove_xattr(name))?;
            }
        }
        let mut missing = Vec::from_iter(&self.values);
        missing.retain(|(name, value)| present.values.get(*name) != Some(value));
        // An ACL comes last, since it may take away the right to set the others.
        missing.sort_by_key(|(name, _)| is_acl(name));
        for (name, value) in missing {
            let outcome = file.set_xattr(name, value);
            // The security policy decides on labels, and may refuse with any error.
            if !name.as_encoded_bytes().starts_with(b"security.") {
                tolerate_refusal(outcome)?;
            }
        }
        Ok(())
    }

    /// Apart from the rest, since only a replacement gives up what it has inherited.
    #[cfg(target_os = "macos")]
    pub fn give_macos_acl_to(&self, path: &Path) {
        if exacl::getfacl(path, None).is_ok_and(|present| present != self.acl) {
            // The comparison afterwards shows a failure.
            _ = exacl::setfacl(&[path], &self.acl, None);
        }
    }
}
