//! In formats 0 and 1, a reply cites exactly the chunks of the attempt that gave it.

use crate::conversation::citations::Citations;
use crate::conversation::fault::{Cause, Violation};
use crate::conversation::row::Row;
use crate::conversation::tables::releases::Format;
use crate::conversation::tables::types::Kind;

#[derive(Default)]
pub struct Attempt {
    pub chunks: Citations,
    turn_and_step: (Option<u64>, Option<u64>),
    is_finished: bool,
}

impl Attempt {
    pub fn take(&mut self, row: Row, format: &Format, found: &mut Vec<Violation>) {
        match row.kind() {
            Kind::Chunk | Kind::PackedChunks => {
                let turn_and_step = (row.facts.turn, row.facts.step);
                if self.is_finished || turn_and_step != self.turn_and_step {
                    self.chunks.runs.clear();
                }
                self.chunks.push(row.seq()..row.facts.next_seq());
                self.turn_and_step = turn_and_step;
                self.is_finished = row.facts.finishes_attempt;
            }
            Kind::Reply => {
                if self.is_miscited_by(row) {
                    let cause = if self.can_be_cited_by(row) {
                        Cause::CitesFailedAttempt
                    } else {
                        Cause::OutOfTurn
                    };
                    let error = if row.root.get("sourceEventSeqs").exists() {
                        "not one complete ordered attempt"
                    } else {
                        "does not cite its complete v1 chunk attempt"
                    };
                    found.push(Violation::new(cause, format.migrating, error));
                }
                self.chunks.runs.clear();
            }
            Kind::TurnEnd | Kind::StepEnd | Kind::Retry | Kind::RetryStarted => {
                self.chunks.runs.clear();
            }
            _ => {}
        }
    }

    /// The reply cites other chunks, and citing these would put it right.
    pub fn can_be_cited_by(&self, reply: Row) -> bool {
        !self.chunks.runs.is_empty() && !reply.replaces() && self.is_miscited_by(reply)
    }

    fn is_miscited_by(&self, reply: Row) -> bool {
        let has_chunks = !self.chunks.runs.is_empty();
        if has_chunks && self.turn_and_step != (reply.facts.turn, reply.facts.step) {
            return false;
        }
        match reply.citations() {
            Some(cited) => !cited.runs.is_empty() && cited.runs != self.chunks.runs,
            None => has_chunks,
        }
    }
}
