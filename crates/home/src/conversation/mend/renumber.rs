//! Gives an event its new seq and turn, and makes everything that it cites follow.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Refusal;
use crate::conversation::citations::Citations;
use crate::conversation::flow::seed::is_own_receipt;
use crate::conversation::row::Row;
use crate::conversation::tables::releases::Format;
use crate::conversation::tables::types::Kind;
use crate::conversation::value::Value;
use crate::json;
use crate::log::patch::Splice;

/// From old numbers to new ones. It grows with the changes, and not with the events.
#[derive(Default)]
pub struct Mapping {
    /// Rising in both numberings.
    runs: Vec<Run>,
    /// The few that changed places.
    moved: BTreeMap<u64, u64>,
    has_changes: bool,
}

#[derive(Clone, Copy)]
struct Run {
    old: u32,
    new: u32,
    length: u32,
}

impl Run {
    fn old_end(self) -> u64 {
        u64::from(self.old) + u64::from(self.length)
    }
}

impl Mapping {
    pub fn add(&mut self, old: Range<u64>, new: u64) -> Result<(), Refusal> {
        let length = old.end - old.start;
        if old.end.max(new + length) > u32::MAX.into() {
            return Err(Refusal::CitesLostEvent);
        }
        self.has_changes |= old.start != new;
        let run = Run {
            old: old.start as u32,
            new: new as u32,
            length: length as u32,
        };
        match self.runs.last_mut() {
            Some(last) if last.old_end() > old.start => self.redirect(old.start, new),
            Some(last) if last.old_end() == old.start && last.new + last.length == run.new => {
                last.length += run.length;
            }
            _ => self.runs.push(run),
        }
        Ok(())
    }

    /// Whoever cites `old` now cites the event at `new`.
    pub fn redirect(&mut self, old: u64, new: u64) {
        self.moved.insert(old, new);
        self.has_changes = true;
    }

    /// From here on the old numbers are those of another writer.
    pub fn forget_from(&mut self, old: u64) {
        self.runs.retain(|run| u64::from(run.old) < old);
        if let Some(last) = self.runs.last_mut() {
            last.length = (last.old_end().min(old) - u64::from(last.old)) as u32;
        }
        self.moved.split_off(&old);
    }

    pub fn get(&self, old: u64) -> Result<u64, Refusal> {
        Ok(self.start_of(old..old + 1)?.start)
    }

    /// The new numbers of as much of the start of `old` as stays in one piece.
    fn start_of(&self, old: Range<u64>) -> Result<Range<u64>, Refusal> {
        if let Some(new) = self.moved.get(&old.start) {
            return Ok(*new..new + 1);
        }
        match self.last_run_from(old.start) {
            Some(run) if old.start < run.old_end() => {
                let new = u64::from(run.new) + old.start - u64::from(run.old);
                Ok(new..new + old.end.min(run.old_end()) - old.start)
            }
            _ => Err(Refusal::CitesLostEvent),
        }
    }

    fn last_run_from(&self, old: u64) -> Option<Run> {
        let later = self.runs.partition_point(|run| u64::from(run.old) <= old);
        self.runs[..later].last().copied()
    }

    fn nearest_earlier(&self, old: u64) -> u64 {
        let Some(run) = self.last_run_from(old) else {
            return 0;
        };
        u64::from(run.new) + old.min(run.old_end() - 1) - u64::from(run.old)
    }
}

#[derive(Default)]
pub struct Renumbering {
    pub seqs: Mapping,
    pub turns: Mapping,
}

impl Renumbering {
    /// The row itself must be in the mappings already.
    pub fn fixes(&self, row: Row, format: &Format) -> Result<Vec<Splice>, Refusal> {
        let mut fixes = Fixes {
            seqs: &self.seqs,
            splices: Vec::new(),
        };
        if self.turns.has_changes
            && row.kind() != Kind::Unknown
            && let Some(turn @ 1..) = row.facts.turn
        {
            fixes.set(row.data().get("turn"), self.turns.get(turn)?);
        }
        if self.seqs.has_changes {
            fixes.follow_all(row, format)?;
        }
        Ok(fixes.splices)
    }
}

struct Fixes<'a> {
    seqs: &'a Mapping,
    splices: Vec<Splice>,
}

impl Fixes<'_> {
    /// `seq` in a workflow's events and `capturedThroughSeq` count other things, and stay.
    fn follow_all(&mut self, row: Row, format: &Format) -> Result<(), Refusal> {
        let data = row.data();
        if row.kind() == Kind::PackedChunks {
            return self.follow(row.root.get("seq0"));
        }
        self.follow(row.root.get("seq"))?;
        self.follow_list(row.root.get("sourceEventSeqs"))?;
        for key in format.span_keys() {
            self.follow(row.root.get("surfaceOp").get(key))?;
        }
        match row.kind() {
            Kind::CompactionSummary | Kind::Prune => {
                self.follow(data.get("shadowedRange").get("start"))?;
                self.follow(data.get("shadowedRange").get("end"))?;
                self.follow_list(data.get("shadowedSeqs"))?;
            }
            Kind::Title | Kind::TitleRequest => self.follow_list(data.get("messageSeqs"))?,
            Kind::CommandDone => self.follow(data.get("sourceEventSeq"))?,
            Kind::Instruction => self.follow(data.get("headerSeq"))?,
            Kind::ImageOffload => {
                for target in data.get("targets").children() {
                    self.follow(target.get("seq"))?;
                }
            }
            Kind::Delivery if is_own_receipt(row, format) => {
                if let Some(old) = data.get("throughSeq").count() {
                    self.set(data.get("throughSeq"), self.seqs.nearest_earlier(old));
                }
            }
            Kind::ToolResult => self.follow_in_id(row.message().get("id")),
            _ => {}
        }
        Ok(())
    }

    fn set(&mut self, value: Value, new: u64) {
        if value.count() != Some(new) {
            self.splices.push(value.replace(new));
        }
    }

    fn follow(&mut self, value: Value) -> Result<(), Refusal> {
        if let Some(old) = value.count() {
            self.set(value, self.seqs.get(old)?);
        }
        Ok(())
    }

    fn follow_list(&mut self, list: Value) -> Result<(), Refusal> {
        if !list.exists() {
            return Ok(());
        }
        let Some(old) = Citations::parse(list.raw()) else {
            return Ok(());
        };
        let mut new = Citations {
            runs: Vec::new(),
            has_pairs: old.has_pairs,
        };
        for mut rest in old.runs.iter().cloned() {
            while !rest.is_empty() {
                let piece = self.seqs.start_of(rest.clone())?;
                rest.start += piece.end - piece.start;
                new.push(piece);
            }
        }
        if new.runs != old.runs {
            self.splices.push(list.replace(new.to_json()));
        }
        Ok(())
    }

    /// The result that a fork gives an open call has its own seq in its id, and dsh compares the two.
    fn follow_in_id(&mut self, id: Value) {
        if id.raw().starts_with(b"\"forked-tool-result-")
            && let Some((stem, seq)) = id.text().rsplit_once('-')
            && let Ok(old) = seq.parse()
            && let Ok(new) = self.seqs.get(old)
            && new != old
        {
            self.splices
                .push(id.replace(json::quote(&format!("{stem}-{new}"))));
        }
    }
}
