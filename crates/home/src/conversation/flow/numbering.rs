//! Whether the seqs count up without a gap, and what dsh does where they do not.
//!
//! At a line that it cannot place, dsh stops taking events. If a turn ends later, it refuses the log.
//! Otherwise it takes the rest for an interrupted write, which only some readers tolerate.

use crate::conversation::fault::{Cause, Effect, Faults, Position, Violation};
use crate::conversation::row::Row;
use crate::conversation::tables::releases::{Format, Releases};
use crate::conversation::tables::types::Kind;
use crate::log::Compression;

#[derive(Default)]
pub struct Numbering {
    pub next: u64,
    highest: u64,
    /// The first of each cause.
    breaks: Vec<Break>,
    a_turn_ends_later: bool,
    more_than_closers_follow: bool,
    has_given_up: bool,
}

struct Break {
    cause: Cause,
    position: Position,
    /// What a native and a migrating reader say.
    errors: [String; 2],
}

impl Numbering {
    /// Up to here, the events are one conversation without a hole.
    pub fn is_in_order(&self) -> bool {
        !self.has_given_up
            && self
                .breaks
                .iter()
                .all(|at| matches!(at.cause, Cause::BrokenLine | Cause::Malformed))
    }

    /// A line was too large to read, so nothing can be said of the seqs after it.
    pub fn give_up(&mut self) {
        self.has_given_up = true;
    }

    pub fn pass_junk(&mut self, is_json: bool, row_number: u64, position: Position) {
        self.add(Cause::BrokenLine, position, || {
            if is_json {
                return Default::default();
            }
            [
                format!("unparsable committed event at line {row_number}"),
                format!("corrupt session log: row {row_number} is not valid JSON"),
            ]
        });
    }

    /// For a row that was taken, and whose envelope dsh cannot read.
    pub fn pass_malformed(&mut self, row: Row, position: Position) {
        self.add(Cause::Malformed, position, Default::default);
        // dsh ends an open turn by itself, so the user does not miss that row.
        self.more_than_closers_follow |= !row.is_closer() && row.kind() != Kind::TurnEnd;
    }

    pub fn take(&mut self, row: Row, format: &Format, position: Position) {
        let (expected, got) = (self.next, row.seq());
        if got != expected && !self.has_given_up {
            let cause = if got <= self.highest {
                Cause::TwoWriters
            } else if self.highest == 0 {
                Cause::BeginningMissing
            } else {
                Cause::EventsMissing
            };
            self.add(cause, position, || {
                let error = format!("has seq gap (expected {expected}, got {got})");
                if format.number == 0 {
                    ["seq gap in committed region".into(), error]
                } else {
                    [error.clone(), error]
                }
            });
        }
        if !self.breaks.is_empty() {
            self.a_turn_ends_later |= row.kind() == Kind::TurnEnd;
            self.more_than_closers_follow |= !row.is_closer();
        }
        self.next = row.facts.next_seq();
        self.highest = self.highest.max(self.next);
    }

    fn add(&mut self, cause: Cause, position: Position, errors: impl FnOnce() -> [String; 2]) {
        if self.breaks.iter().all(|at| at.cause != cause) {
            self.breaks.push(Break {
                cause,
                position,
                errors: errors(),
            });
        }
    }

    pub fn finish(&self, format: &Format, compression: Compression, faults: &mut Faults) {
        let refusing_any_rest = match compression {
            Compression::Zstd => format.native,
            Compression::None => Releases::default(),
        };
        for at in &self.breaks {
            let mut add = |releases, error: &str, effect| {
                let violation = Violation::new(at.cause, releases, error).with_effect(effect);
                faults.add(&violation, at.position);
            };
            if self.a_turn_ends_later {
                add(format.native, &at.errors[0], Effect::Refused);
                add(format.migrating, &at.errors[1], Effect::Refused);
                continue;
            }
            add(refusing_any_rest, TORN_RECORD, Effect::Refused);
            if self.more_than_closers_follow {
                add(format.all - refusing_any_rest, "", Effect::Short);
            }
        }
    }
}

pub const TORN_RECORD: &str = "complete frame contains a torn JSONL record";
