//! What a salvage does to the turns: it passes over those that a hole has torn, and numbers the
//! rest, and another writer's, so that they count up again.

use super::renumber::Mapping;
use super::{Outcome, Refusal};
use crate::conversation::flow::turns::Turns;
use crate::conversation::row::Row;
use crate::conversation::tables::types::Kind;

#[derive(Clone, Copy, Default, PartialEq)]
enum Mode {
    #[default]
    Copying,
    /// After a hole, up to the next turn. These turns have lost something so far.
    Skipping { first: u64, last: u64 },
    /// In the rows of another writer, before its first turn.
    Joining,
}

/// Each `so_far` below is the state of the mended log.
#[derive(Default)]
pub struct TurnOrder {
    mode: Mode,
    /// In the old numbering.
    last_turn: u64,
    /// The new number of a turn less its old one.
    shift: i64,
    outcome: Outcome,
}

impl TurnOrder {
    pub fn open_hole(&mut self, so_far: &Turns) {
        if !matches!(self.mode, Mode::Skipping { .. }) {
            self.mode = Mode::Skipping {
                first: self.last_turn + u64::from(so_far.turn.is_none()),
                last: self.last_turn,
            };
        }
    }

    pub fn change_writer(&mut self, so_far: &Turns) -> Result<(), Refusal> {
        if so_far.turn.is_some() || self.mode != Mode::Copying {
            return Err(Refusal::WritersDisagree);
        }
        let none_yet = so_far.last_turn + 1..=so_far.last_turn;
        self.outcome.moved_turns.push(none_yet);
        self.mode = Mode::Joining;
        Ok(())
    }

    /// Whether the row stays. A turn that starts gets its new number in `numbers`.
    pub fn keeps(
        &mut self,
        row: Row,
        so_far: &Turns,
        numbers: &mut Mapping,
    ) -> Result<bool, Refusal> {
        let turn = match row.kind() {
            Kind::Unknown => None,
            _ => row.facts.turn,
        };
        if let (Kind::TurnStart, Some(turn)) = (row.kind(), turn) {
            self.start_turn(turn, so_far, numbers)?;
        }
        match &mut self.mode {
            Mode::Copying => Ok(true),
            // The two parted inside a turn.
            Mode::Joining if turn.is_some() => Err(Refusal::WritersDisagree),
            Mode::Joining => Ok(true),
            Mode::Skipping { last, .. } => {
                *last = turn.unwrap_or(0).max(*last);
                // Losing one of these could leave the agent with rights that the user took away.
                use Kind::{Descriptor, DirectoryChange, EndOfSeed, Preset, Setting};
                Ok(matches!(
                    row.kind(),
                    Setting | Preset | Descriptor | DirectoryChange | EndOfSeed
                ))
            }
        }
    }

    fn start_turn(
        &mut self,
        turn: u64,
        so_far: &Turns,
        numbers: &mut Mapping,
    ) -> Result<(), Refusal> {
        if let Mode::Skipping { first, .. } = self.mode {
            self.outcome.lost_turns.push(first..=turn.saturating_sub(1));
        }
        if self.mode != Mode::Copying {
            self.shift = so_far.last_turn as i64 + 1 - turn as i64;
            numbers.forget_from(turn);
            self.mode = Mode::Copying;
        }
        let new = turn.saturating_add_signed(self.shift);
        self.last_turn = turn;
        if let Some(moved) = self.outcome.moved_turns.last_mut() {
            *moved = *moved.start()..=new;
        }
        numbers.add(turn..turn + 1, new)
    }

    pub fn finish(mut self) -> Outcome {
        if let Mode::Skipping { first, last } = self.mode {
            self.outcome.lost_turns.push(first..=last);
        }
        self.outcome
    }
}
