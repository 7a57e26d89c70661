//! Everything that ends a command early, and the exit status of each.

use std::path::PathBuf;

use mend_engine::plan::Refusal;
use mend_home::system::guard::Sighting;
use mend_home::{IoFault, Snapshot};
use serde::Serialize;

pub const DONE: u8 = 0;
pub const PROBLEMS: u8 = 1;
pub const COULD_NOT_RUN: u8 = 2;
pub const REFUSED: u8 = 3;

pub enum Failure {
    Error(Error),
    /// With the home, which has the titles of the workspaces and sessions concerned.
    Refused(Box<Refusal>, Box<Snapshot>),
}

pub enum Error {
    Usage(clap::Error),
    NoSuchFolder {
        flag: &'static str,
        path: PathBuf,
    },
    UnknownProblem(String),
    Home(mend_home::Error),
    Journal(mend_journal::Error),
    DshRunning(Sighting),
    NeedsYes,
    Declined,
    /// A conversation is private from end to end.
    ExportRedacted,
    OutputInHome(PathBuf),
    /// A file of an export.
    NotWritten(IoFault),
    /// Standard output.
    OutputFailed(std::io::Error),
    TooLongForJson {
        limit: usize,
    },
}

/// The names are part of the contract with scripts.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Blocked,
    WouldLose,
    Usage,
    NotFound,
    Ambiguous,
    NotAllowed,
    IncompletePicture,
    Io,
    NoSpace,
    UnsafePath,
    BadStore,
    Interrupted,
    DshRunning,
    NotConfirmed,
    Changed,
    Busy,
}

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Error(error.into())
    }
}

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

impl From<mend_journal::Error> for Error {
    fn from(error: mend_journal::Error) -> Self {
        Self::Journal(error)
    }
}

impl Failure {
    pub fn refused(refusal: Refusal, snapshot: &Snapshot) -> Self {
        Self::Refused(refusal.into(), snapshot.clone().into())
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::Refused(refusal, _) => Kind::of_refusal(refusal),
            Self::Error(Error::Usage(_) | Error::ExportRedacted) => Kind::Usage,
            Self::Error(Error::NoSuchFolder { .. } | Error::UnknownProblem(_)) => Kind::NotFound,
            Self::Error(Error::OutputInHome(_) | Error::TooLongForJson { .. }) => Kind::Usage,
            Self::Error(Error::NotWritten(_) | Error::OutputFailed(_)) => Kind::Io,
            Self::Error(Error::Home(error)) => Kind::of_home(error),
            Self::Error(Error::Journal(error)) => Kind::of_journal(error),
            Self::Error(Error::DshRunning(_)) => Kind::DshRunning,
            Self::Error(Error::NeedsYes | Error::Declined) => Kind::NotConfirmed,
        }
    }
}

impl Kind {
    pub fn status(self) -> u8 {
        match self {
            Self::Blocked | Self::WouldLose => PROBLEMS,
            Self::Usage
            | Self::NotFound
            | Self::Ambiguous
            | Self::NotAllowed
            | Self::IncompletePicture
            | Self::Io
            | Self::NoSpace
            | Self::UnsafePath
            | Self::BadStore
            | Self::Interrupted => COULD_NOT_RUN,
            Self::DshRunning | Self::NotConfirmed | Self::Changed | Self::Busy => REFUSED,
        }
    }

    fn of_home(error: &mend_home::Error) -> Self {
        use mend_home::Error;
        match error {
            Error::Io(_) => Self::Io,
            Error::ProfilesDisagree(_)
            | Error::OtherRootMissing(..)
            | Error::OtherRootUnknown(..) => Self::IncompletePicture,
            Error::StoreTooNew(_) | Error::StoreDamaged { .. } => Self::BadStore,
            Error::NoOtherHome(_) | Error::NoSuchChange(_) => Self::NotFound,
            Error::NoCopyAtAll | Error::NoSuchCopy(_) => Self::NotFound,
            Error::AmbiguousCopy(_) => Self::Ambiguous,
            Error::CopyNotSound(..) => Self::Usage,
            Error::LeadsOutside(_) => Self::UnsafePath,
            Error::NoUserHome
            | Error::UnknownProfile { .. }
            | Error::NotAHome { .. }
            | Error::UnknownUser(_)
            | Error::CannotBecome(_)
            | Error::SameHome
            | Error::OtherHomeIsPacked(_)
            | Error::OtherRoots(_) => Self::Usage,
        }
    }

    fn of_journal(error: &mend_journal::Error) -> Self {
        use mend_journal::Error;
        match error {
            Error::Home(error) => Self::of_home(error),
            Error::NoSpace { .. } => Self::NoSpace,
            Error::AccessWouldChange(_) => Self::Io,
            Error::NamesClash { .. } => Self::NotAllowed,
            Error::Interrupted(_) => Self::Interrupted,
            Error::Busy => Self::Busy,
            Error::ChangedMeanwhile(_) | Error::ChangedSince(_) => Self::Changed,
            Error::SessionInUse(_) => Self::DshRunning,
        }
    }

    fn of_refusal(refusal: &Refusal) -> Self {
        match refusal {
            Refusal::Blocked(_)
            | Refusal::WouldBreak(_)
            | Refusal::OtherBlocked(_)
            | Refusal::NotBackedUp(_) => Self::Blocked,
            Refusal::Blind(_) | Refusal::SessionRootEmpty => Self::IncompletePicture,
            Refusal::WrongEncoding(_) => Self::Usage,
            Refusal::NoSuchWorkspace(_)
            | Refusal::NoSuchSession(_)
            | Refusal::NotADirectory(_)
            | Refusal::NothingSetAsideAs(_)
            | Refusal::NotAWorkspace(_)
            | Refusal::NamesAWorkspace(_)
            | Refusal::WorkspaceWithoutFolder { .. } => Self::NotFound,
            Refusal::Ambiguous { .. } | Refusal::AmbiguousTitle { .. } => Self::Ambiguous,
            Refusal::CannotAttach { .. }
            | Refusal::NotInSameWorkspace(_)
            | Refusal::CannotMove { .. }
            | Refusal::PartOfAnother { .. }
            | Refusal::CannotTransfer { .. }
            | Refusal::CannotSetAside { .. }
            | Refusal::PlaceTaken(_) => Self::NotAllowed,
            Refusal::WouldLose(_) | Refusal::CannotEdit(_) => Self::WouldLose,
            Refusal::ChangedSince { .. } | Refusal::WouldShorten(_) | Refusal::KeptFileGone(_) => {
                Self::Changed
            }
        }
    }
}
