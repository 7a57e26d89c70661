//! Makes the patch that rids a log of what stops the judged release.

mod call_ids;
mod closers;
mod directory;
mod draft;
mod mender;
mod renumber;
mod threads;
mod turns;

use std::io::{self, Read, Seek};
use std::ops::RangeInclusive;

pub use directory::change_directory;

use super::checker::Check;
use super::fault::{Cause, Fault, Position, Work};
use super::judge::Judge;
use super::rules::Rules;
use super::scan::Source;
use super::tables::releases::Format;
use crate::log::{Patch, lines};
use mender::Mender;
use threads::{Sorter, Thread};

#[derive(Debug, PartialEq)]
pub struct Mend {
    pub patch: Patch,
    /// The faults that it mends.
    pub faults: Vec<Fault>,
    pub outcome: Outcome,
    /// The check of the mended log.
    pub after: Check,
}

impl Mend {
    /// It takes rows or members from a plugin, so it is made only for a release that the user named.
    pub fn costs_a_plugin(&self) -> bool {
        self.faults.iter().any(|fault| fault.costs_a_plugin)
    }

    /// It loses or reorders something, so it is made only on request.
    pub fn is_salvage(&self) -> bool {
        !self.outcome.lost_turns.is_empty() || !self.outcome.moved_turns.is_empty()
    }
}

/// What a mend did besides fixing faults in place.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    /// For each hole, the turns that lost something in it. It is empty for a hole between turns.
    pub lost_turns: Vec<RangeInclusive<u64>>,
    /// For each other writer, the new numbers of its turns, which now follow the first writer's.
    pub moved_turns: Vec<RangeInclusive<u64>>,
    /// Events were dropped, added or moved, so a seq in dsh's cache may mean another event now.
    pub shifts_events: bool,
}

/// Why a log cannot be mended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    /// A later event cites one that is gone.
    CitesLostEvent,
    /// Two writers went on in ways that cannot follow each other.
    WritersDisagree,
    /// The result would still have a fault.
    FaultRemains,
    Unreadable,
}

impl From<io::Error> for Refusal {
    fn from(_: io::Error) -> Self {
        Self::Unreadable
    }
}

/// `check` is that of the same log.
pub fn mend<R: Read + Seek + Send + Clone>(
    source: Source<R>,
    check: &Check,
    judge: Judge,
) -> Result<Mend, Refusal> {
    let mut faults: Vec<Fault> = check.to_mend(judge).cloned().collect();
    let is_fatal = |fault: &Fault| matches!(fault.cause, Cause::BeginningMissing | Cause::TooLarge);
    if check.faults.iter().any(is_fatal) {
        return Err(Refusal::FaultRemains);
    }
    let rules = Rules::new(Format::new(source.format));
    let mut threads = vec![Thread::from_iter(Some(1..check.lines as usize))];
    if !check.is_in_order {
        let mut sorter = Sorter::new(check.lines, rules);
        read_lines(&source, check, |number, text| {
            sorter.take_line(number, text)
        })?;
        threads = sorter.settle()?;
    }

    // Past a break in the numbering the check could not see every fault, and one fix can bare
    // another. Each round that fails for new causes is followed by one that mends those too.
    loop {
        let (patch, after, mut outcome) = run(&source, check, &threads, judge, &faults)?;
        let remaining: Vec<&Fault> = after.to_mend(judge).collect();
        if remaining.is_empty() {
            outcome.shifts_events |= !check.is_in_order || check.ends_in_loss;
            return Ok(Mend {
                patch,
                faults,
                outcome,
                after,
            });
        }
        let known: Vec<Cause> = faults.iter().map(|fault| fault.cause).collect();
        for fault in remaining {
            if fault.cause.work() != Work::Impossible && !known.contains(&fault.cause) {
                faults.push(fault.clone());
            }
        }
        if faults.len() == known.len() {
            return Err(Refusal::FaultRemains);
        }
    }
}

fn run<R: Read + Seek + Send + Clone>(
    source: &Source<R>,
    check: &Check,
    threads: &[Thread],
    judge: Judge,
    faults: &[Fault],
) -> Result<(Patch, Check, Outcome), Refusal> {
    let mut causes: Vec<Cause> = faults.iter().map(|fault| fault.cause).collect();
    if causes.contains(&Cause::EventsMissing) {
        // The turn after a hole claims a prompt that was queued inside it.
        causes.push(Cause::InboxSplice);
    }
    let rules = Rules::new(Format::new(source.format));
    let mut mender = Mender::new(rules, source.compression, judge, &causes);
    for (position, thread) in threads.iter().enumerate() {
        if position > 0 {
            mender.change_writer()?;
        }
        let mut wanted = threads::numbers(thread).peekable();
        read_lines(source, check, |number, text| {
            if number == 0 && position == 0 {
                mender.take_header(text);
            } else if wanted.next_if_eq(&(number as usize)).is_some() {
                mender.take(number, text)?;
            }
            Ok(())
        })?;
    }
    // No later seq shows a hole at the very end, so the check places it by its bytes.
    let is_at_the_end = |fault: &Fault| {
        fault.cause == Cause::EventsMissing && matches!(fault.position, Position::Byte(_))
    };
    if faults.iter().any(is_at_the_end) {
        mender.open_hole()?;
    }
    mender.finish(check.lines)
}

/// The lines that were checked: from the text that the check has kept, or else from the file again.
fn read_lines<R: Read + Seek + Send + Clone>(
    source: &Source<R>,
    check: &Check,
    mut take: impl FnMut(u64, &[u8]) -> Result<(), Refusal>,
) -> Result<(), Refusal> {
    if let Some(batches) = &check.text {
        for batch in batches {
            lines::of(batch, &mut take)?;
        }
        return Ok(());
    }
    let mut count = 0;
    lines::read(source.file.clone(), source.compression, |number, text| {
        // dsh may have added to it since.
        if number >= check.lines {
            return Ok(());
        }
        count += 1;
        take(number, text)
    })?;
    if count < check.lines {
        return Err(Refusal::Unreadable);
    }
    Ok(())
}
