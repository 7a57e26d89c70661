//! Takes the rows of the old log in their new order, and gives each its fixes.
//!
//! Every row that comes out goes through a checker. So the result is checked as it is made, and a fix
//! can ask that checker what is open or waiting at this point.

use super::call_ids::CallIds;
use super::draft::Draft;
use super::renumber::Renumbering;
use super::turns::TurnOrder;
use super::{Outcome, Refusal, closers};
use crate::conversation::checker::{Check, Checker};
use crate::conversation::fault::{Cause, Fix};
use crate::conversation::flow::surface::lone_surrogate_fixes;
use crate::conversation::judge::Judge;
use crate::conversation::row::Row;
use crate::conversation::rules::Rules;
use crate::conversation::tables::types::Kind;
use crate::conversation::tape::Depth;
use crate::log::Compression;
use crate::log::patch::{Patch, PatchWriter};

/// A row with more faults than this, or a step with more to close, is given up on.
const MOST_FIXES: usize = 2500;
/// The text of the rows that may wait for the first step.
const MOST_HELD: usize = 32 << 20;

pub struct Mender<'a> {
    rules: Rules,
    judge: Judge,
    /// Of the causes that depend on earlier rows, only these are mended.
    causes: &'a [Cause],
    checker: Checker,
    patch: PatchWriter,
    renumbering: Renumbering,
    call_ids: Option<CallIds>,
    held: Vec<Draft<'static>>,
    turn_order: TurnOrder,
    /// Both in the old numbering.
    next_seq: Option<u64>,
    seed_length: Option<u64>,
    /// Of the last event, for those that are added.
    time: i64,
    shifts_events: bool,
}

impl<'a> Mender<'a> {
    pub fn new(rules: Rules, compression: Compression, judge: Judge, causes: &'a [Cause]) -> Self {
        let mut call_ids = None;
        if causes.contains(&Cause::EmptyCallId) || causes.contains(&Cause::RepeatedCallId) {
            call_ids = Some(CallIds::new(causes.contains(&Cause::RepeatedCallId)));
        }
        Self {
            rules,
            judge,
            causes,
            checker: Checker::new(rules.format, compression),
            patch: PatchWriter::default(),
            renumbering: Renumbering::default(),
            call_ids,
            held: Vec::new(),
            turn_order: TurnOrder::default(),
            next_seq: Some(0),
            seed_length: None,
            time: 0,
            shifts_events: false,
        }
    }

    pub fn take_header(&mut self, text: &[u8]) {
        self.checker.take_header(text);
        self.seed_length = self.checker.seed.length;
        if self.seed_length.is_some() {
            // Where the inherited part ends in the new numbering shows when it is reached.
            self.checker.seed.length = Some(u64::MAX);
        }
    }

    /// The rows that follow are those of another writer.
    pub fn change_writer(&mut self) -> Result<(), Refusal> {
        self.next_seq = None;
        self.turn_order.change_writer(&self.checker.turns)
    }

    pub fn take(&mut self, number: u64, text: &[u8]) -> Result<(), Refusal> {
        let depth = if self.call_ids.is_some() {
            Depth::Whole
        } else {
            Depth::ForRules
        };
        let Some(mut draft) = Draft::new(Some(number), text, self.rules, depth) else {
            return Ok(());
        };
        self.follow_numbering(draft.row())?;
        let (so_far, numbers) = (&self.checker.turns, &mut self.renumbering.turns);
        if !self.turn_order.keeps(draft.row(), so_far, numbers)? || self.drops(&draft)? {
            self.shifts_events = true;
            return Ok(());
        }
        if let Some(call_ids) = &mut self.call_ids {
            draft.change(call_ids.fixes(draft.row()))?;
        }
        if self.must_wait_for_a_step(draft.row()) {
            self.held.push(draft.into_moved());
            if self.held.iter().map(|held| held.text.len()).sum::<usize>() > MOST_HELD
                || self.held.len() > MOST_FIXES
            {
                return Err(Refusal::FaultRemains);
            }
            return Ok(());
        }

        let kind = draft.row().kind();
        if kind == Kind::StepEnd && self.causes.contains(&Cause::UnansweredCall) {
            self.add_closers(|mender| closers::for_open_calls(&mender.checker, mender.time))?;
        }
        self.place(draft)?;
        if kind == Kind::StepStart {
            for held in std::mem::take(&mut self.held) {
                self.place(held)?;
            }
        }
        Ok(())
    }

    /// Notices a hole, the start of another writer's rows, and the end of the inherited part.
    fn follow_numbering(&mut self, row: Row) -> Result<(), Refusal> {
        match self.next_seq.replace(row.facts.next_seq()) {
            None => self.renumbering.seqs.forget_from(row.seq()),
            Some(expected) if row.seq() < expected => return Err(Refusal::WritersDisagree),
            Some(expected) if row.seq() > expected => self.open_hole()?,
            Some(_) => {}
        }
        if self.seed_length.is_some_and(|length| row.seq() >= length) {
            self.end_seed();
        }
        Ok(())
    }

    fn end_seed(&mut self) {
        if self.checker.seed.length == Some(u64::MAX) {
            self.checker.seed.length = Some(self.checker.numbering.next);
        }
    }

    pub fn open_hole(&mut self) -> Result<(), Refusal> {
        self.turn_order.open_hole(&self.checker.turns);
        self.add_closers(|mender| {
            closers::for_a_hole(&mender.checker, mender.judge.release, mender.time)
        })
    }

    fn drops(&mut self, draft: &Draft) -> Result<bool, Refusal> {
        let row = draft.row();
        if self.causes.contains(&Cause::PruneBetweenTurns) && self.checker.turns.turn.is_none() {
            if row.kind() == Kind::ToolResult && row.replaces() {
                // The full result returns, and stands in wherever the shortened one is cited.
                let [start, _] = self.rules.format.span_keys();
                let full = row.root.get("surfaceOp").get(start).count();
                let full = self
                    .renumbering
                    .seqs
                    .get(full.ok_or(Refusal::FaultRemains)?)?;
                self.renumbering.seqs.redirect(row.seq(), full);
                return Ok(true);
            }
            if row.kind() == Kind::Prune {
                return Ok(true);
            }
        }
        Ok(self.first_fix(draft) == Some(&Fix::DropRow))
    }

    fn first_fix<'d>(&self, draft: &'d Draft) -> Option<&'d Fix> {
        for violation in &draft.violations {
            if violation.fix.is_some()
                && violation.releases.contains(self.judge.release)
                && !self.judge.doubts(violation.cause, self.rules.format.number)
            {
                return violation.fix.as_ref();
            }
        }
        None
    }

    /// A title cites its prompt, so it moves along.
    fn must_wait_for_a_step(&self, row: Row) -> bool {
        !self.checker.turns.has_had_a_step
            && self.causes.contains(&Cause::PromptBeforeStep)
            && match row.kind() {
                Kind::Title | Kind::TitleRequest => !self.held.is_empty(),
                Kind::RequestHeader => true,
                kind => kind.is_on_surface(),
            }
    }

    /// Gives a row of the old log the next seq, and its fixes.
    fn place(&mut self, mut draft: Draft) -> Result<(), Refusal> {
        let (old, new) = (draft.row().seq(), self.checker.numbering.next);
        self.shifts_events |= old != new;
        self.renumbering
            .seqs
            .add(old..draft.row().facts.next_seq(), new)?;
        draft.change(self.renumbering.fixes(draft.row(), &self.rules.format)?)?;

        for _ in 0..MOST_FIXES {
            let Some(Fix::Splice(splice)) = self.first_fix(&draft) else {
                break;
            };
            draft.change(vec![splice.clone()])?;
        }
        let row = draft.row();
        let mends = |cause| self.causes.contains(&cause);
        let attempt = &self.checker.attempt;
        let fixes = match row.kind() {
            Kind::InboxSplice if mends(Cause::InboxSplice) => {
                self.checker.inbox_fixes(row, self.judge.release)
            }
            Kind::Reply if mends(Cause::CitesFailedAttempt) && attempt.can_be_cited_by(row) => {
                vec![row.root.set("sourceEventSeqs", attempt.chunks.to_json())]
            }
            _ if mends(Cause::LoneSurrogate) => lone_surrogate_fixes(row),
            _ => Vec::new(),
        };
        draft.change(fixes)?;
        self.emit(draft);
        Ok(())
    }

    /// Adds events for as long as `next` has one.
    fn add_closers(&mut self, next: impl Fn(&Self) -> Option<String>) -> Result<(), Refusal> {
        for _ in 0..MOST_FIXES {
            let Some(line) = next(self) else {
                return Ok(());
            };
            let draft = Draft::new(None, line.as_bytes(), self.rules, Depth::ForRules);
            self.emit(draft.ok_or(Refusal::FaultRemains)?);
            self.shifts_events = true;
        }
        Err(Refusal::FaultRemains)
    }

    fn emit(&mut self, mut draft: Draft) {
        let splices = std::mem::take(&mut draft.splices);
        match draft.line {
            Some((number, old)) => self.patch.keep(number, old, splices, &draft.text),
            None => self.patch.insert(&draft.text),
        }
        let row = draft.row();
        if !row.kind().is_chunk() {
            self.time = row.root.get("time").integer().unwrap_or(self.time);
        }
        self.checker.take_event(row, &draft.violations);
    }

    pub fn finish(mut self, old_lines: u64) -> Result<(Patch, Check, Outcome), Refusal> {
        if !self.held.is_empty() {
            return Err(Refusal::FaultRemains);
        }
        self.end_seed();
        let outcome = Outcome {
            shifts_events: self.shifts_events,
            ..self.turn_order.finish()
        };
        let new_seed_length = self.seed_length.and(self.checker.seed.length);
        let patch = self.patch.finish(old_lines, new_seed_length);
        Ok((patch, self.checker.finish(0), outcome))
    }
}
