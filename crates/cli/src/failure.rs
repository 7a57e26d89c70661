//! Everything that ends a command early, and the exit status of each.

use std::path::PathBuf;

use mend_engine::plan::Refusal;
use mend_home::system::processes::Sighting;
use mend_journal::Error as Journal;
use serde_json::json;

use crate::output::{Doc, Outcome, Shell, Tone};
use crate::text;

pub const DONE: u8 = 0;
pub const PROBLEMS: u8 = 1;
pub const COULD_NOT_RUN: u8 = 2;
pub const REFUSED: u8 = 3;

#[derive(Debug)]
pub enum Failure {
    Usage(clap::Error),
    /// With the flag or argument that named it.
    NoSuchFolder(&'static str, PathBuf),
    SameHome,
    /// The registry does not decode as the encoding that was named.
    WrongEncoding(&'static str),
    UnknownProblem(String),
    Home(mend_home::Error),
    /// Worded while the home's titles were at hand, with the findings behind it.
    Refused {
        refusal: Box<Refusal>,
        words: text::failures::Words,
        details: Box<Outcome>,
    },
    Journal(Journal),
    DshRunning(Sighting),
    NeedsYes,
    Declined,
}

impl From<mend_home::Error> for Failure {
    fn from(error: mend_home::Error) -> Self {
        Self::Home(error)
    }
}

impl From<mend_home::IoFault> for Failure {
    fn from(fault: mend_home::IoFault) -> Self {
        Self::Home(fault.into())
    }
}

impl From<Journal> for Failure {
    fn from(error: Journal) -> Self {
        match error {
            Journal::Home(error) => Self::Home(error),
            Journal::SessionInUse(folder) => Self::DshRunning(Sighting::HoldsLock(folder)),
            other => Self::Journal(other),
        }
    }
}

impl Failure {
    /// The name is part of the contract with scripts.
    fn name_and_status(&self) -> (&'static str, u8) {
        use mend_home::Error as Home;
        match self {
            Self::Usage(_) | Self::SameHome | Self::WrongEncoding(_) => ("usage", COULD_NOT_RUN),
            Self::NoSuchFolder(..)
            | Self::UnknownProblem(_)
            | Self::Journal(Journal::NoSuchEntry(_)) => ("not-found", COULD_NOT_RUN),
            Self::Home(error) | Self::Journal(Journal::Home(error)) => match error {
                Home::Io(_) => ("io", COULD_NOT_RUN),
                Home::ProfilesDisagree(_) => ("incomplete-picture", COULD_NOT_RUN),
                Home::StoreTooNew(_) | Home::StoreDamaged { .. } => ("bad-store", COULD_NOT_RUN),
                Home::NoUserHome
                | Home::UnknownProfile { .. }
                | Home::UnknownUser(_)
                | Home::CannotBecome(_) => ("usage", COULD_NOT_RUN),
            },
            Self::Refused { refusal, .. } => match **refusal {
                Refusal::Blocked(_) | Refusal::WouldBreak(_) | Refusal::OtherBlocked(_) => {
                    ("blocked", PROBLEMS)
                }
                Refusal::Blind(_) | Refusal::SessionRootEmpty => {
                    ("incomplete-picture", COULD_NOT_RUN)
                }
                Refusal::NoSuchWorkspace(_)
                | Refusal::NoSuchSession(_)
                | Refusal::NotADirectory(_) => ("not-found", COULD_NOT_RUN),
                Refusal::Ambiguous { .. } => ("ambiguous", COULD_NOT_RUN),
                Refusal::CannotAttach(..)
                | Refusal::NotInSameWorkspace(_)
                | Refusal::CannotMove(..)
                | Refusal::PlaceTaken(_) => ("not-allowed", COULD_NOT_RUN),
            },
            Self::Journal(Journal::NoSpace { .. }) => ("no-space", COULD_NOT_RUN),
            Self::Journal(Journal::LeadsOutside(_)) => ("unsafe-path", COULD_NOT_RUN),
            Self::Journal(Journal::OtherRoots(_)) => ("usage", COULD_NOT_RUN),
            Self::Journal(Journal::Interrupted(_)) => ("interrupted", COULD_NOT_RUN),
            Self::Journal(Journal::Busy) => ("busy", REFUSED),
            Self::Journal(
                Journal::ChangedMeanwhile(_) | Journal::ChangedSince(_) | Journal::WouldShorten(_),
            ) => ("changed", REFUSED),
            Self::DshRunning(_) | Self::Journal(Journal::SessionInUse(_)) => {
                ("dsh-running", REFUSED)
            }
            Self::NeedsYes | Self::Declined => ("not-confirmed", REFUSED),
        }
    }

    pub fn outcome(self, shell: &Shell) -> Outcome {
        let (name, status) = self.name_and_status();
        let (message, hint) = text::failures::message_and_hint(&self, shell);
        let details = if let Self::Refused { details, .. } = self {
            *details
        } else {
            Outcome::default()
        };
        let error = json!({ "error": { "name": name, "message": message, "hint": hint } });
        let mut errors = Doc::default();
        errors.labelled(Tone::Bad, text::ui::error_label(), message);
        errors.append(details.text);
        hint.into_iter().for_each(|hint| _ = errors.line(0, hint));
        Outcome {
            text: Doc::default(),
            errors,
            json: crate::output::json::joined(error, details.json),
            status,
        }
    }
}
