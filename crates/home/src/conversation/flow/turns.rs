//! Turns count from 1, steps from 1 within a turn, and most events belong inside one.

use crate::conversation::fault::{Cause, Violation};
use crate::conversation::row::Row;
use crate::conversation::tables::releases::Format;
use crate::conversation::tables::types::Kind;

#[derive(Default)]
pub struct Turns {
    pub turn: Option<u64>,
    pub step: Option<u64>,
    pub last_turn: u64,
    last_step: u64,
    pub has_had_a_step: bool,
    follows_a_queued_prompt: bool,
    /// The JSON of the system prompt in the last request.
    system_prompt: Vec<u8>,
}

impl Turns {
    pub fn take(&mut self, row: Row, format: &Format, found: &mut Vec<Violation>) {
        let mut refuse = |cause, error: &str| {
            found.push(Violation::new(cause, format.checking_order, error));
        };
        let (turn, step) = (row.facts.turn, row.facts.step);
        let is_in_turn = turn.is_some() && turn == self.turn;
        let is_in_step = is_in_turn && step.is_some() && step == self.step;
        match row.kind() {
            Kind::TurnStart => {
                // Up to format 3, dsh could leave a turn open when a prompt interrupted it.
                let may_stay_open =
                    format.number < 4 && self.step.is_none() && self.follows_a_queued_prompt;
                if turn != Some(self.last_turn + 1) || (self.turn.is_some() && !may_stay_open) {
                    refuse(Cause::OutOfTurn, "");
                }
                self.last_turn = turn.unwrap_or(self.last_turn + 1);
                (self.turn, self.step, self.last_step) = (Some(self.last_turn), None, 0);
            }
            Kind::TurnEnd => {
                if !is_in_turn || self.step.is_some() {
                    refuse(Cause::OutOfTurn, "");
                }
                (self.turn, self.step) = (None, None);
            }
            Kind::StepStart => {
                if !is_in_turn || self.step.is_some() || step != Some(self.last_step + 1) {
                    refuse(
                        Cause::OutOfTurn,
                        "does not match the open turn and next step",
                    );
                }
                self.last_step = step.unwrap_or(self.last_step + 1);
                self.step = Some(self.last_step);
                self.has_had_a_step = true;
            }
            // A shortened result keeps the turn and the step of the full one.
            Kind::ToolResult if row.replaces() && self.turn.is_some() => {}
            Kind::ToolResult if row.replaces() => {
                refuse(Cause::PruneBetweenTurns, "is outside an open turn");
            }
            Kind::RequestHeader | Kind::InTurn if self.turn.is_none() => {
                refuse(Cause::OutOfTurn, "is outside an open turn");
            }
            Kind::Retry if !is_in_turn || step != Some(self.last_step) => {
                refuse(Cause::OutOfTurn, "does not match the current turn and step");
            }
            kind if needs_a_step(kind) => {
                if !is_in_step {
                    refuse(Cause::OutOfTurn, "does not match an open turn and step");
                }
                if kind == Kind::StepEnd {
                    self.step = None;
                }
            }
            _ => {}
        }
        if format.number < 3 {
            self.check_room_for_system_prompt(row, format, found);
        }
        self.follows_a_queued_prompt = row.kind() == Kind::InboxSplice
            && row.data().get("target").is("next-turn")
            && row.data().get("inserted").length() > 0;
    }

    /// Format 3 makes the system prompt the first message, and that needs a step.
    fn check_room_for_system_prompt(
        &mut self,
        row: Row,
        format: &Format,
        found: &mut Vec<Violation>,
    ) {
        let cause = if self.has_had_a_step {
            Cause::OutOfTurn
        } else {
            Cause::PromptBeforeStep
        };
        if row.kind().is_on_surface() && !self.has_had_a_step {
            found.push(Violation::new(
                cause,
                format.passing_3,
                "surface before first step",
            ));
        }
        if row.kind() == Kind::RequestHeader {
            let system = row.data().get("header").get("system");
            let prompt = if system.is_name() { system.raw() } else { &[] };
            if prompt != self.system_prompt && self.step.is_none() {
                let error = "changed request prompt outside an open step";
                found.push(Violation::new(cause, format.passing_3, error));
            }
            prompt.clone_into(&mut self.system_prompt);
        }
    }
}

fn needs_a_step(kind: Kind) -> bool {
    use Kind::*;
    matches!(
        kind,
        StepEnd
            | Instruction
            | Reply
            | FailedAttempt
            | Chunk
            | PackedChunks
            | ToolCall
            | ToolResult
    )
}
