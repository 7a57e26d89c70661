//! Why a home could not be read. These are data; the command line words them.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::limits::Limit;

#[derive(Debug)]
pub enum Error {
    Io(IoFault),
    NoUserHome,
    UnknownProfile {
        name: String,
        known: Vec<String>,
    },
    ProfilesDisagree(Vec<String>),
    /// The named folder is no home, and one level above or below it is one.
    NotAHome {
        named: PathBuf,
        meant: PathBuf,
    },
    UnknownUser(String),
    CannotBecome(String),
    /// A merge names the home itself.
    SameHome,
    /// A merge names a folder with no registry, and without this session root.
    NoOtherHome(PathBuf),
    /// A merge names a zip file or the like.
    OtherHomeIsPacked(PathBuf),
    /// The other home keeps its sessions or its stores at a place that is not on this machine.
    OtherRootMissing(RootKind, PathBuf),
    /// This file of the other home moves a root to a place that we cannot work out.
    OtherRootUnknown(RootKind, PathBuf),
    NoSuchChange(u64),
    /// `restore` finds no sound copy of the registry.
    NoCopyAtAll,
    NoSuchCopy(PathBuf),
    /// Both a backup and a change have this number.
    AmbiguousCopy(u64),
    CopyNotSound(PathBuf, CopyFlaw),
    /// The change was made under these session and storage roots.
    OtherRoots([String; 2]),
    /// The path goes through a link, or its text leads out of its root.
    LeadsOutside(PathBuf),
    /// `mend/` was written by a later dsh-mend.
    StoreTooNew(PathBuf),
    StoreDamaged {
        file: PathBuf,
        cause: String,
    },
}

/// Why a file cannot serve as a copy of the registry.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CopyFlaw {
    Folder,
    NoRegistry,
    Encoding,
    NotWhole,
    Invalid,
    TooNew,
    Empty,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RootKind {
    Sessions,
    Storages,
}

/// A failed file operation, in a form that a snapshot can hold.
#[derive(Clone, Debug, PartialEq)]
pub struct IoFault {
    pub file: PathBuf,
    pub kind: io::ErrorKind,
    pub cause: String,
    /// Who owns the file, where permission was denied.
    pub owner: Option<String>,
    /// Which limit it is past, where it is too large.
    pub limit: Option<Limit>,
}

impl IoFault {
    pub fn new(file: &Path, error: &io::Error) -> Self {
        let denied = error.kind() == io::ErrorKind::PermissionDenied;
        let owner = if denied {
            crate::accounts::owner_of(file)
        } else {
            None
        };
        Self {
            file: file.to_owned(),
            kind: error.kind(),
            cause: error.to_string(),
            owner,
            limit: error
                .get_ref()
                .and_then(|inner| inner.downcast_ref().copied()),
        }
    }

    pub fn past(file: &Path, limit: Limit) -> Self {
        Self::new(file, &limit.into())
    }
}

impl From<IoFault> for Error {
    fn from(fault: IoFault) -> Self {
        Self::Io(fault)
    }
}

/// Reads a whole regular file of at most `limit` bytes. Opening a FIFO would never return.
pub fn read_if_present(file: &Path, limit: u64) -> Result<Option<Vec<u8>>, IoFault> {
    let read = || -> io::Result<Vec<u8>> {
        let metadata = std::fs::metadata(file)?;
        if !metadata.is_file() {
            return Err(io::ErrorKind::InvalidInput.into());
        }
        if metadata.len() > limit {
            return Err(Limit::Bytes(limit).into());
        }
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(metadata.len() as usize)?;
        std::fs::File::open(file)?
            .take(limit)
            .read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    match read() {
        Ok(bytes) => Ok(Some(bytes)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(IoFault::new(file, &error)),
    }
}
