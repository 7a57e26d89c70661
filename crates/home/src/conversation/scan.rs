//! Runs the checker over a file, on one core or on several.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::ops::Range;

use rayon::prelude::*;

use super::checker::{Check, Checker};
use super::fault::Violation;
use super::row::Row;
use super::rules::{Line, Rules};
use super::tables::releases::Format;
use super::tape::{Depth, Node};
use super::value::Value;
use crate::Progress;
use crate::log::{Batch, Compression, DamageKind, Reader, Trust};

/// The text that is decoded, parsed or checked in one round of the pipeline.
const ROUND: usize = 2 << 20;
/// With more than this under way, as after a very long line, decoding waits a round.
const MOST_UNDER_WAY: usize = 16 << 20;
/// The text of a log up to this length is kept for its mend.
const MOST_KEPT: u64 = 4 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Cores {
    One,
    All,
}

/// A log to read.
#[derive(Clone, Copy)]
pub struct Source<'a, R = &'a File> {
    pub file: R,
    pub compression: Compression,
    /// One that some release reads.
    pub format: u64,
    /// It advances by the bytes of the file.
    pub progress: &'a Progress,
}

pub fn check<R: Read + Seek + Send + Clone>(source: Source<R>, cores: Cores) -> io::Result<Check> {
    // Holding text back until its checksum is known would decode a large frame twice.
    let mut scan = Scan::new(source.format, source.compression);
    scan.run(
        source.file.clone(),
        Trust::AsDecoded,
        cores,
        source.progress,
    )?;
    if scan.met_a_bad_frame {
        scan = Scan::new(source.format, source.compression);
        scan.run(source.file, Trust::Verified, cores, &Progress::default())?;
    }
    let checker = scan.checker.ok_or(io::ErrorKind::UnexpectedEof)?;
    Ok(Check {
        text: scan.text,
        ..checker.finish(scan.text_length)
    })
}

/// A batch that has been through the rules for single rows.
#[derive(Default)]
struct Parsed {
    batch: Batch,
    lines: Vec<ParsedLine>,
    nodes: Vec<Node>,
    violations: Vec<Violation>,
}

struct ParsedLine {
    line: Line,
    text: Range<usize>,
    nodes: Range<usize>,
    violations: Range<usize>,
}

impl Parsed {
    fn of(batch: Batch, rules: &Rules) -> Self {
        let mut parsed = Self::default();
        let mut start = 0;
        let mut found = Vec::new();
        for text in batch.lines() {
            let (first_node, first_violation) = (parsed.nodes.len(), parsed.violations.len());
            let line = rules.parse(text, Depth::ForRules, &mut parsed.nodes);
            if let Line::Event(facts) = &line {
                let root = Value::root(text, &parsed.nodes[first_node..]);
                rules.check(Row { facts, root }, &mut found);
                parsed.violations.append(&mut found);
                // Most rows are chunks, and their facts are all that the other rules need.
                if facts.kind.is_chunk() {
                    parsed.nodes.truncate(first_node);
                }
            }
            parsed.lines.push(ParsedLine {
                line,
                text: start..start + text.len(),
                nodes: first_node..parsed.nodes.len(),
                violations: first_violation..parsed.violations.len(),
            });
            start += text.len();
        }
        Self { batch, ..parsed }
    }
}

struct Scan {
    rules: Rules,
    compression: Compression,
    /// It starts with the header.
    checker: Option<Checker>,
    text: Option<Vec<Batch>>,
    text_length: u64,
    met_a_bad_frame: bool,
}

impl Scan {
    fn new(format: u64, compression: Compression) -> Self {
        Self {
            rules: Rules::new(Format::new(format)),
            compression,
            checker: None,
            text: Some(Vec::new()),
            text_length: 0,
            met_a_bad_frame: false,
        }
    }

    fn run(
        &mut self,
        mut file: impl Read + Seek + Send,
        trust: Trust,
        cores: Cores,
        progress: &Progress,
    ) -> io::Result<()> {
        file.rewind()?;
        let mut reader = Reader::new(file, self.compression, trust);
        let rules = self.rules;
        if cores == Cores::One {
            while let Some(batch) = reader.next_batch()? {
                self.take(Parsed::of(batch, &rules), progress);
            }
            return Ok(());
        }

        // In each round one group is decoded, the one before it parsed, and the one before that checked.
        let mut decoded = read_group(&mut reader)?;
        let mut parsed: Vec<Parsed> = Vec::new();
        while !decoded.is_empty() || !parsed.is_empty() {
            let batches = decoded.iter().chain(parsed.iter().map(|done| &done.batch));
            let must_wait = batches.map(|batch| batch.text.len()).sum::<usize>() > MOST_UNDER_WAY;
            let parse = || {
                decoded
                    .into_par_iter()
                    .map(|batch| Parsed::of(batch, &rules))
                    .collect()
            };
            let check = || {
                for done in parsed {
                    self.take(done, progress);
                }
            };
            let decode = || {
                if must_wait {
                    return Ok(Vec::new());
                }
                read_group(&mut reader)
            };
            let (next_decoded, ((), next_parsed)) =
                rayon::join(decode, || rayon::join(check, parse));
            (decoded, parsed) = (next_decoded?, next_parsed);
            if decoded.is_empty() && parsed.is_empty() {
                decoded = read_group(&mut reader)?;
            }
        }
        Ok(())
    }

    fn take(&mut self, parsed: Parsed, progress: &Progress) {
        for line in &parsed.lines {
            let text = &parsed.batch.text[line.text.clone()];
            let Some(checker) = &mut self.checker else {
                let checker = Checker::new(self.rules.format, self.compression);
                self.checker.insert(checker).take_header(text);
                continue;
            };
            match &line.line {
                Line::Event(facts) => {
                    let root = Value::root(text, &parsed.nodes[line.nodes.clone()]);
                    checker.take_event(
                        Row { facts, root },
                        &parsed.violations[line.violations.clone()],
                    );
                }
                Line::Stray => checker.take_junk(text, true),
                Line::NotJson => checker.take_junk(text, false),
                Line::TooLarge => checker.take_oversized_line(),
            }
        }
        for damage in &parsed.batch.damage {
            self.met_a_bad_frame |= match damage.kind {
                DamageKind::BadFrame | DamageKind::CutInside => true,
                DamageKind::BadMagic(at) => at != damage.bytes.start,
                _ => false,
            };
            if let Some(checker) = &mut self.checker {
                checker.take_damage(damage);
            }
        }
        self.text_length += parsed.batch.text.len() as u64;
        progress.advance(parsed.batch.bytes.end - parsed.batch.bytes.start);
        if self.text_length > MOST_KEPT || !parsed.batch.damage.is_empty() {
            self.text = None;
        }
        if let Some(batches) = &mut self.text {
            batches.push(parsed.batch);
        }
    }
}

fn read_group(reader: &mut Reader<impl Read + Seek>) -> io::Result<Vec<Batch>> {
    let mut group = Vec::new();
    let mut length = 0;
    while length < ROUND
        && let Some(batch) = reader.next_batch()?
    {
        // Damage ends a batch early, and a short one takes room all the same.
        length += batch.text.len().max(ROUND / 16);
        group.push(batch);
    }
    Ok(group)
}
