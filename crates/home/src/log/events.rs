//! The events of a log one by one, damaged or not, for those who only want to read them.

use std::io;
use std::ops::Range;
use std::path::Path;

use memchr::{memchr, memmem, memrchr};

use super::reader::{Batch, Damage, DamageKind, Reader, Trust};
use super::{Compression, lines};
use crate::json::{self, Members};
use crate::{IoFault, Progress};

#[derive(Clone, Debug)]
pub enum Entry<'a> {
    Event(Event<'a>),
    Gap(Gap),
}

/// One line of a log. In format 0, a line of packed chunks stands for several events.
#[derive(Clone, Debug)]
pub struct Event<'a> {
    /// Its `type`, such as `user/message`.
    pub kind: &'a str,
    /// It goes back where two writers shared the log.
    pub seq: u64,
    /// Milliseconds since 1970.
    pub time: Option<i64>,
    /// The whole line, which is a JSON object.
    pub json: &'a str,
    /// Its `data`, as JSON for [`json::at`] and the like.
    pub data: &'a str,
    /// The chunks of a packed line, as JSON.
    pub packed: Option<Vec<&'a str>>,
    /// It takes the place of earlier messages, as a result does that was shortened later.
    pub replaces: bool,
}

/// A place where events are, or may be, lost. One loss can give several gaps in a row.
#[derive(Clone, Debug, PartialEq)]
pub enum Gap {
    Bytes(Damage),
    /// The line of this number is no event.
    Line(u64),
    /// The numbering leaves these events out.
    Seqs(Range<u64>),
    /// Nothing more is read.
    Unreadable(IoFault),
}

impl<'a> Event<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let members = Members::of(line)?;
        let number = |name, packed_name| {
            json::number(members.get(name).or_else(|| members.get(packed_name))?)
        };
        let (kind, data) = (members.get("type")?.trim_matches('"'), members.get("data")?);
        let packed = match kind {
            "text-chunks" | "reasoning-chunks" => json::at(data, &["texts"]),
            "tool-call-chunks" => json::at(data, &["args"]),
            _ => None,
        };
        Some(Self {
            kind,
            seq: number("seq", "seq0")? as u64,
            time: number("time", "time0").map(|time| time as i64),
            data,
            packed: packed.and_then(json::elements),
            json: line,
            replaces: members
                .get("surfaceOp")
                .is_some_and(|op| json::at(op, &["op"]).is_some()),
        })
    }

    fn seqs_used(&self) -> u64 {
        self.packed.as_ref().map_or(1, |chunks| chunks.len() as u64)
    }
}

/// Streams all that decodes after the header, up to the limits of [`Reader`].
pub struct Events<'a> {
    file: &'a Path,
    reader: Reader,
}

impl<'a> Events<'a> {
    pub fn open(file: &'a Path, compression: Compression) -> Result<Self, IoFault> {
        let open = || {
            // Opening a FIFO would never return.
            if !file.metadata()?.is_file() {
                return Err(io::ErrorKind::InvalidInput.into());
            }
            Reader::open(file, compression, Trust::AsDecoded)
        };
        let reader = open().map_err(|error| IoFault::new(file, &error))?;
        Ok(Self { file, reader })
    }

    /// Lends each entry, since a line can be too long to copy. The errors are those of `take`.
    pub fn visit<E>(
        self,
        progress: &Progress,
        mut take: impl FnMut(Entry) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut next_seq = 0;
        self.reader.for_each_batch(|batch| {
            let batch = match batch {
                Ok(batch) => batch,
                Err(error) => {
                    return take(Entry::Gap(Gap::Unreadable(IoFault::new(self.file, &error))));
                }
            };
            for (number, line) in (batch.first_line..).zip(batch.lines()) {
                let line = lines::as_text(line.trim_ascii());
                if let Some(event) = Event::parse(&line) {
                    if event.seq > next_seq {
                        take(Entry::Gap(Gap::Seqs(next_seq..event.seq)))?;
                    }
                    next_seq = next_seq.max(event.seq.saturating_add(event.seqs_used()));
                    take(Entry::Event(event))?;
                } else if number > 0 && !line.is_empty() {
                    take(Entry::Gap(Gap::Line(number)))?;
                }
            }
            for damage in batch.damage {
                if damage.kind != DamageKind::NoFinalNewline {
                    take(Entry::Gap(Gap::Bytes(damage)))?;
                }
            }
            progress.advance(batch.bytes.end - batch.bytes.start);
            Ok(())
        })
    }
}

impl Batch {
    /// The lines that hold `word`, found without parsing the others.
    pub(crate) fn lines_with<'a>(&'a self, word: &'a str) -> impl Iterator<Item = &'a str> {
        let finder = memmem::Finder::new(word);
        let mut rest = &self.text[..];
        let lines = std::iter::from_fn(move || {
            let found = finder.find(rest)?;
            let start = memrchr(b'\n', &rest[..found]).map_or(0, |end| end + 1);
            let end = memchr(b'\n', &rest[found..]).map_or(rest.len(), |length| found + length);
            let line = &rest[start..end];
            rest = &rest[end..];
            Some(line)
        });
        lines.filter_map(|line| str::from_utf8(line).ok())
    }
}
