//! Lists of seqs, by which one event cites others.

use std::fmt::Write;
use std::ops::Range;

use jiter::{Jiter, NumberInt, Peek};

/// The seqs in the order written, with neighbours joined, since a reply cites thousands in a row.
#[derive(Clone, Debug, Default)]
pub struct Citations {
    pub runs: Vec<Range<u64>>,
    /// Some are spelled `[from, to]`.
    pub has_pairs: bool,
}

impl Citations {
    pub fn parse(raw: &[u8]) -> Option<Self> {
        let mut citations = Self::default();
        let mut parser = Jiter::new(raw);
        let mut next = parser.next_array().ok()?;
        while let Some(peek) = next {
            if peek == Peek::Array {
                let peek = parser.known_array().ok()??;
                let from = seq(&mut parser, peek)?;
                let peek = parser.array_step().ok()??;
                let to = seq(&mut parser, peek)?;
                if to < from || parser.array_step().ok()?.is_some() {
                    return None;
                }
                citations.has_pairs = true;
                citations.push(from..to + 1);
            } else {
                let seq = seq(&mut parser, peek)?;
                citations.push(seq..seq + 1);
            }
            next = parser.array_step().ok()?;
        }
        Some(citations)
    }

    pub fn push(&mut self, run: Range<u64>) {
        match self.runs.last_mut() {
            Some(last) if last.end == run.start => last.end = run.end,
            _ => self.runs.push(run),
        }
    }

    pub fn seqs(&self) -> impl Iterator<Item = u64> {
        self.runs.iter().flat_map(Range::clone)
    }

    pub fn rises(&self) -> bool {
        self.runs.is_sorted_by(|low, high| low.end <= high.start)
    }

    pub fn sorted(&self) -> Self {
        let mut sorted = self.clone();
        sorted.runs.sort_unstable_by_key(|run| run.start);
        sorted
    }

    /// For a sorted list.
    pub fn contains(&self, seq: u64) -> bool {
        let position = self.runs.partition_point(|run| run.end <= seq);
        self.runs.get(position).is_some_and(|run| run.start <= seq)
    }

    /// dsh takes pairs only in a list that rises, and 0.1.0 takes none.
    pub fn to_json(&self) -> String {
        let uses_pairs = self.has_pairs && self.rises();
        let mut json = String::from("[");
        for run in &self.runs {
            if uses_pairs && run.end - run.start > 2 {
                _ = write!(json, "[{},{}],", run.start, run.end - 1);
                continue;
            }
            for seq in run.clone() {
                json.push_str(itoa::Buffer::new().format(seq));
                json.push(',');
            }
        }
        if !self.runs.is_empty() {
            json.pop();
        }
        json + "]"
    }
}

fn seq(parser: &mut Jiter, peek: Peek) -> Option<u64> {
    let NumberInt::Int(number) = parser.known_int(peek).ok()?;
    u64::try_from(number).ok()
}
