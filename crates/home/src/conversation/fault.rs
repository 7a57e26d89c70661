//! What can be wrong with a conversation, whom it stops, and how.

use super::tables::releases::Releases;
use crate::log::patch::Splice;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Cause {
    /// Bytes that are no frame, or half a frame before whole ones.
    DamagedBytes,
    /// A line that is no event, or a last line without its end.
    BrokenLine,
    TwoWriters,
    EventsMissing,
    BeginningMissing,
    /// Past a limit of the reader.
    TooLarge,
    /// Within the limits, but dsh may run out of memory.
    Large,
    /// A type that no known release has.
    UnknownEvent,
    /// A type, or a way to cite, of a later dsh.
    NewerWriter,
    /// A source with a kind or members that a migration does not know.
    ForeignSource,
    /// A source of the kind `plugin`, which format 4 gave up.
    RetiredSource,
    NoSource,
    NoMessageId,
    NoStream,
    OldDescriptor,
    PresetOrigin,
    EmptyCallId,
    RepeatedCallId,
    UnansweredCall,
    PromptBeforeStep,
    CitesFailedAttempt,
    PruneBetweenTurns,
    InboxSplice,
    LoneSurrogate,
    OutOfTurn,
    /// Any other breach of dsh's rules.
    Malformed,
    MissingAttachment,
    ForeignDirectory,
    RepeatedMessageId,
}

/// What it takes to be rid of a cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Work {
    /// It lies outside the log, or does not keep it from opening, and a mend passes over it.
    Outside,
    /// A mend as good as always succeeds.
    Routine,
    /// Only trying tells whether a mend succeeds, and at what loss.
    Trial,
    Impossible,
}

impl Cause {
    pub fn work(self) -> Work {
        use Cause::*;
        match self {
            Large | MissingAttachment | ForeignDirectory | RepeatedMessageId => Work::Outside,
            DamagedBytes | BrokenLine | UnknownEvent | ForeignSource | RetiredSource | NoSource
            | NoMessageId | NoStream | OldDescriptor | PresetOrigin | InboxSplice
            | LoneSurrogate => Work::Routine,
            TwoWriters | EventsMissing | EmptyCallId | RepeatedCallId | UnansweredCall
            | PromptBeforeStep | CitesFailedAttempt | PruneBetweenTurns => Work::Trial,
            BeginningMissing | TooLarge | NewerWriter | OutOfTurn | Malformed => Work::Impossible,
        }
    }
}

/// What the user meets, from the mildest on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Effect {
    /// Users have reported trouble, but dsh's libraries open it and go on.
    Risk,
    /// It opens, and the next turn fails.
    Stuck,
    /// It opens without its last part, and dsh says nothing.
    Short,
    Refused,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Position {
    Byte(u64),
    /// In the decoded text, where the header is line 1.
    Line {
        number: u64,
        seq: Option<u64>,
    },
}

/// One cause, for the releases that it stops in the same way.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub cause: Cause,
    pub effect: Effect,
    pub releases: Releases,
    /// The event type, plugin, member, file or folder concerned, if one is.
    pub name: String,
    /// A part of what dsh says, if it says something that we can foretell.
    pub dsh_error: String,
    /// Of the first of `count`.
    pub position: Position,
    pub count: u64,
    /// Its mend takes rows or members from a plugin.
    pub costs_a_plugin: bool,
}

/// A fault as a rule raises it on one row.
#[derive(Clone, Debug)]
pub struct Violation {
    pub cause: Cause,
    pub effect: Effect,
    pub releases: Releases,
    pub name: String,
    pub dsh_error: String,
    pub fix: Option<Fix>,
    /// dsh takes the row for junk, so what it does depends on the rows that follow.
    pub ends_reading: bool,
    pub costs_a_plugin: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fix {
    Splice(Splice),
    DropRow,
}

impl Violation {
    pub fn new(cause: Cause, releases: Releases, dsh_error: impl Into<String>) -> Self {
        Self {
            cause,
            effect: Effect::Refused,
            releases,
            name: String::new(),
            dsh_error: dsh_error.into(),
            fix: None,
            ends_reading: false,
            costs_a_plugin: false,
        }
    }

    pub fn with_effect(mut self, effect: Effect) -> Self {
        self.effect = effect;
        self
    }

    /// A name comes from the log, so it may have any length.
    pub fn named(mut self, name: impl AsRef<str>) -> Self {
        self.name = name.as_ref().chars().take(300).collect();
        self
    }

    pub fn fixed_by(mut self, splice: Splice) -> Self {
        self.fix = Some(Fix::Splice(splice));
        self
    }

    pub fn dropping_the_row(mut self) -> Self {
        self.fix = Some(Fix::DropRow);
        self
    }

    pub fn at_a_plugins_cost(mut self) -> Self {
        self.costs_a_plugin = true;
        self
    }
}

/// Folds violations into faults.
#[derive(Default)]
pub struct Faults(pub Vec<Fault>);

impl Faults {
    /// Past this many, faults are no longer told apart by name.
    const MOST_NAMED: usize = 200;

    pub fn add(&mut self, violation: &Violation, position: Position) {
        if violation.releases.is_empty() {
            return;
        }
        let heeds_names = self.0.len() < Self::MOST_NAMED;
        for fault in &mut self.0 {
            if fault.cause == violation.cause
                && fault.releases == violation.releases
                && fault.effect == violation.effect
                && fault.costs_a_plugin == violation.costs_a_plugin
                && (fault.name == violation.name || !heeds_names)
            {
                fault.count += 1;
                if fault.dsh_error.is_empty() {
                    fault.dsh_error = violation.dsh_error.clone();
                }
                return;
            }
        }
        self.0.push(Fault {
            cause: violation.cause,
            effect: violation.effect,
            releases: violation.releases,
            name: violation.name.clone(),
            dsh_error: violation.dsh_error.clone(),
            position,
            count: 1,
            costs_a_plugin: violation.costs_a_plugin,
        });
    }
}
