//! The only code that changes a home.
//!
//! A change is first written down and prepared where dsh cannot see it. The folders concerned are
//! then taken out of the session root, and one mark commits the change: before it an interruption is
//! rolled back, after it the change is finished. `docs/safety.md` gives the promises and the order.

mod checks;
mod commit;
mod copy;
mod disk;
mod files;
pub mod history;
mod lower;
mod run;
mod space;
pub mod undo;
mod waves;

use std::path::PathBuf;

pub use commit::{Request, commit, resume};
pub use run::{Replan, Settled};

#[derive(Debug)]
pub enum Error {
    Home(mend_home::Error),
    /// Another dsh-mend is changing this home.
    Busy,
    SessionInUse(PathBuf),
    ChangedMeanwhile(PathBuf),
    /// The path goes through a link, or its text leads out of its root.
    LeadsOutside(PathBuf),
    NoSpace {
        folder: PathBuf,
        needed: u64,
        free: u64,
    },
    /// The change was made under these session and storage roots.
    OtherRoots([String; 2]),
    NoSuchEntry(Option<u64>),
    ChangedSince(PathBuf),
    WouldShorten(PathBuf),
    /// The cause left the change half done, for the next run to settle.
    Interrupted(Box<Error>),
}

type Result<T> = std::result::Result<T, Error>;

impl From<mend_home::Error> for Error {
    fn from(error: mend_home::Error) -> Self {
        Self::Home(error)
    }
}

impl From<mend_home::IoFault> for Error {
    fn from(fault: mend_home::IoFault) -> Self {
        Self::Home(fault.into())
    }
}
