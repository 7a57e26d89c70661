//! What a check can find: a [`Fault`] with its particulars, and the [`Problem`] that is its kind.

mod conversation;
mod fault;
mod particulars;
mod problem;
mod quotation;
mod search;

pub use conversation::{Concern, ConversationFault};
pub use fault::{
    Fault, HiddenMember, LogPlace, Owner, Problem, ProjectFolder, StartupEffect, StartupFile,
};
use mend_home::release::Release;
pub use problem::{Row, Severity};
pub use quotation::{Quotation, QuotedPart};
pub use search::Matches;

use crate::Cure;

/// A fault as it concerns one release.
#[derive(Clone, Debug)]
pub struct Finding {
    pub fault: Fault,
    pub severity: Severity,
    pub cure: Cure,
    /// What dsh prints when it comes across this.
    pub dsh_error: Option<Quotation>,
    /// Another finding names its cause, so people need not be told twice.
    pub is_consequence: bool,
    /// Both ends of the cure `Relocate`, where the home tells them.
    pub relocation: Option<Box<Relocation>>,
}

#[derive(Clone, Debug)]
pub struct Relocation {
    pub old: String,
    pub new: String,
}

impl Finding {
    /// With the severity and the cure that its problem has in the table.
    pub(crate) fn new(fault: Fault, release: &Release) -> Self {
        let row = Problem::from(&fault).row();
        let severity = if (row.stops)(release) {
            Severity::Fatal
        } else {
            row.otherwise
        };
        Self {
            fault,
            severity,
            cure: row.cure,
            dsh_error: None,
            is_consequence: false,
            relocation: None,
        }
    }

    pub fn problem(&self) -> Problem {
        Problem::from(&self.fault)
    }

    pub(crate) fn dsh_says(&mut self, error: impl Into<Quotation>) -> &mut Self {
        self.dsh_error = Some(error.into());
        self
    }

    pub(crate) fn cured_by_relocating(&mut self, old: &str, new: &str) {
        self.cure = Cure::Relocate;
        self.relocation = Some(Box::new(Relocation {
            old: old.into(),
            new: new.into(),
        }));
    }

    /// For what dsh does not come across at this start, or gets past.
    pub(crate) fn fatal_only_if(&mut self, is_reached: bool) {
        if !is_reached && self.severity == Severity::Fatal {
            self.severity = self.problem().row().otherwise;
        }
    }
}
