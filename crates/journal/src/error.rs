//! Why a change could not be made. These are data; the command line words them.

use std::io;
use std::path::{Path, PathBuf};

use mend_home::IoFault;

#[derive(Debug)]
pub enum Error {
    Home(mend_home::Error),
    /// Another dsh-mend is changing this home.
    Busy,
    SessionInUse(PathBuf),
    ChangedMeanwhile(PathBuf),
    /// What we made could not be given the owner, the mode or the ACL of this file or folder.
    AccessWouldChange(PathBuf),
    /// The disk takes these two spellings for one name, and dsh does not.
    NamesClash {
        wanted: PathBuf,
        other: PathBuf,
    },
    NoSpace {
        folder: PathBuf,
        needed: u64,
        free: u64,
    },
    ChangedSince(PathBuf),

    /// The cause left the change half done, for the next run to settle.
    Interrupted(Box<Error>),
}

pub type Result<T> = std::result::Result<T, Error>;

impl From<mend_home::Error> for Error {
    fn from(error: mend_home::Error) -> Self {
        Self::Home(error)
    }
}

impl From<IoFault> for Error {
    fn from(fault: IoFault) -> Self {
        Self::Home(fault.into())
    }
}

pub trait OnFile<T> {
    /// Names the file that an operation failed on.
    fn on_file(self, file: &Path) -> Result<T>;
}

impl<T, E: Into<io::Error>> OnFile<T> for std::result::Result<T, E> {
    fn on_file(self, file: &Path) -> Result<T> {
        self.map_err(|error| IoFault::new(file, &error.into()).into())
    }
}
