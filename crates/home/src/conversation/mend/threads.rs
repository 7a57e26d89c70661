//! Sorts the rows of a log that two writers shared into the conversation that each of them had.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64;

use super::Refusal;
use crate::conversation::row::Row;
use crate::conversation::rules::{Line, Rules};
use crate::conversation::tape::{Depth, Node};
use crate::conversation::value::Value;

const MOST_BRANCHES: usize = 4096;
/// Each costs another reading of the log.
const MOST_THREADS: usize = 16;

/// Line numbers, rising.
pub type Thread = Vec<Range<usize>>;

/// The least that tells of a line where it belongs. There is one for each of millions.
#[derive(Clone, Copy, Default)]
struct Mark {
    seq: u32,
    hash: u32,
    is_closer: bool,
    replaces: bool,
}

#[derive(Default)]
struct Branch {
    lines: Thread,
    /// The branch that it parted from.
    parent: usize,
    first_seq: u64,
    next_seq: u64,
    /// Since it last had a rival, it has got only what a second dsh adds on opening.
    is_idle: bool,
    /// The seq of its last row that is more than that.
    last_work: Option<u64>,
}

pub struct Sorter {
    rules: Rules,
    nodes: Vec<Node>,
    marks: Vec<Mark>,
    branches: Vec<Branch>,
    /// The branches, the one written last at the end.
    by_last_write: Vec<usize>,
}

impl Sorter {
    pub fn new(lines: u64, rules: Rules) -> Self {
        Self {
            rules,
            nodes: Vec::new(),
            marks: vec![Mark::default(); lines as usize],
            branches: vec![Branch::default()],
            by_last_write: vec![0],
        }
    }

    pub fn take_line(&mut self, number: u64, text: &[u8]) -> Result<(), Refusal> {
        if number == 0 {
            return Ok(());
        }
        let mut nodes = std::mem::take(&mut self.nodes);
        nodes.clear();
        if let Line::Event(facts) = &self.rules.parse(text, Depth::ForRules, &mut nodes) {
            let root = Value::root(text, &nodes);
            self.take(number as usize, Row { facts, root })?;
        }
        self.nodes = nodes;
        Ok(())
    }

    fn take(&mut self, number: usize, row: Row) -> Result<(), Refusal> {
        let mark = Mark {
            seq: row.seq().try_into().or(Err(Refusal::WritersDisagree))?,
            hash: xxh3_64(row.root.raw()) as u32,
            is_closer: row.is_closer(),
            replaces: row.replaces(),
        };
        self.marks[number] = mark;
        let position = self.choose(row.seq(), mark.is_closer)?;
        let chosen = self.by_last_write.remove(position);
        self.by_last_write.push(chosen);

        let branch = &mut self.branches[chosen];
        match branch.lines.last_mut() {
            Some(last) if last.end == number => last.end += 1,
            _ => branch.lines.push(number..number + 1),
        }
        branch.next_seq = row.facts.next_seq();
        if !mark.is_closer {
            branch.is_idle = false;
            branch.last_work = Some(row.seq());
        }
        Ok(())
    }

    /// Where in `by_last_write` the branch for a row is.
    fn choose(&mut self, seq: u64, is_closer: bool) -> Result<usize, Refusal> {
        let latest = |test: &dyn Fn(&Branch) -> bool| {
            let mut branches = self.by_last_write.iter();
            branches.rposition(|branch| test(&self.branches[*branch]))
        };
        // Where both writers expect this seq, real work comes from the one that was at work.
        let expecting = latest(&|branch| branch.next_seq == seq && (is_closer || !branch.is_idle))
            .or_else(|| latest(&|branch| branch.next_seq == seq));
        if let Some(position) = expecting {
            return Ok(position);
        }
        let Some(position) = latest(&|branch| (branch.first_seq..branch.next_seq).contains(&seq))
        else {
            // Events are missing, from the branch that had come furthest.
            let furthest = self.branches.iter().map(|branch| branch.next_seq).max();
            return latest(&|branch| Some(branch.next_seq) == furthest)
                .ok_or(Refusal::WritersDisagree);
        };
        if self.branches.len() == MOST_BRANCHES {
            return Err(Refusal::WritersDisagree);
        }
        let parent = self.by_last_write[position];
        self.branches[parent].is_idle = self.branches[parent].last_work < Some(seq);
        self.by_last_write.push(self.branches.len());
        self.branches.push(Branch {
            parent,
            first_seq: seq,
            is_idle: true,
            ..Branch::default()
        });
        Ok(self.by_last_write.len() - 1)
    }

    /// The conversation, and after it each other one that holds real turns. Each branch is folded into
    /// the one that it parted from, the youngest first.
    pub fn settle(mut self) -> Result<Vec<Thread>, Refusal> {
        let mut others = Vec::new();
        while let Some(branch) = self.branches.pop() {
            let Some(parent) = self.branches.get_mut(branch.parent) else {
                others.push(branch.lines);
                break;
            };
            let marks = &self.marks;
            let rival = split_off(&mut parent.lines, branch.first_seq, marks);
            // The two may have written the same rows for a while.
            let is_same =
                |(first, second): &(usize, usize)| marks[*first].hash == marks[*second].hash;
            let shared = numbers(&rival)
                .zip(numbers(&branch.lines))
                .take_while(is_same)
                .count();
            let own = |thread| numbers(thread).skip(shared).map(|number| marks[number]);
            let is_idle = |thread| own(thread).all(|mark| mark.is_closer);

            if is_idle(&rival) && (!is_idle(&branch.lines) || own(&rival).next().is_none()) {
                parent.lines.extend(branch.lines);
                continue;
            }
            if !is_idle(&branch.lines) {
                let parting = own(&branch.lines).next().map_or(0, |mark| mark.seq);
                if own(&rival)
                    .chain(own(&branch.lines))
                    .any(|mark| mark.replaces)
                    || others.len() == MOST_THREADS
                {
                    return Err(Refusal::WritersDisagree);
                }
                others.push(split_off(&mut branch.lines.clone(), parting.into(), marks));
            }
            parent.lines.extend(rival);
        }
        others.reverse();
        Ok(others)
    }
}

pub fn numbers(thread: &Thread) -> impl Iterator<Item = usize> {
    thread.iter().flat_map(Range::clone)
}

/// Takes the rows from `seq` on out of a thread.
fn split_off(thread: &mut Thread, seq: u64, marks: &[Mark]) -> Thread {
    let is_before = |mark: &Mark| u64::from(mark.seq) < seq;
    let whole = thread.partition_point(|run| is_before(&marks[run.end - 1]));
    let mut rest = thread.split_off(whole);
    if let Some(run) = rest.first_mut() {
        let cut = run.start + marks[run.clone()].partition_point(is_before);
        if cut > run.start {
            thread.push(run.start..cut);
        }
        run.start = cut;
    }
    rest
}
