//! The events of a log one by one, damaged or not, for those who only want to read them.

use std::collections::VecDeque;
use std::io;
use std::ops::Range;
use std::path::Path;

use super::Compression;
use super::reader::{Batch, Damage, DamageKind, Reader, Trust};
use crate::json::{self, Members};

#[derive(Clone, Debug)]
pub enum Entry {
    Event(Event),
    Gap(Gap),
}

/// One line of a log. In format 0, a line of packed chunks stands for several events.
#[derive(Clone, Debug)]
pub struct Event {
    /// Its `type`, such as `user/message`.
    pub kind: String,
    /// It goes back where two writers shared the log.
    pub seq: u64,
    /// Milliseconds since 1970.
    pub time: Option<i64>,
    /// The whole line, which is a JSON object.
    pub json: String,
    data: Range<usize>,
}

/// A place where events are, or may be, lost. One loss can give several gaps in a row.
#[derive(Clone, Debug, PartialEq)]
pub enum Gap {
    Bytes(Damage),
    /// The line of this number is no event.
    Line(u64),
    /// The numbering leaves these events out.
    Seqs(Range<u64>),
}

impl Event {
    /// Its `data`, as JSON for [`json::at`] and the like.
    pub fn data(&self) -> &str {
        &self.json[self.data.clone()]
    }

    fn parse(line: &[u8]) -> Option<Self> {
        let text = String::from_utf8_lossy(line.trim_ascii_end()).into_owned();
        let members = Members::of(&text)?;
        let number = |name, packed_name| {
            json::number(members.get(name).or_else(|| members.get(packed_name))?)
        };
        Some(Self {
            kind: json::string(members.get("type")?)?.into_owned(),
            seq: number("seq", "seq0")? as u64,
            time: number("time", "time0").map(|time| time as i64),
            data: json::span(&text, members.get("data")?),
            json: text,
        })
    }

    fn seqs_used(&self) -> u64 {
        let packed = match self.kind.as_str() {
            "text-chunks" | "reasoning-chunks" => json::at(self.data(), &["texts"]),
            "tool-call-chunks" => json::at(self.data(), &["args"]),
            _ => None,
        };
        packed
            .and_then(json::elements)
            .map_or(1, |chunks| chunks.len() as u64)
    }
}

/// Streams all that decodes after the header. It ends after an error, or at a limit of [`Reader`].
pub struct Events {
    reader: Option<Reader>,
    ready: VecDeque<Entry>,
    next_seq: u64,
}

impl Events {
    pub fn open(file: &Path, compression: Compression) -> io::Result<Self> {
        Ok(Self {
            reader: Some(Reader::open(file, compression, Trust::AsDecoded)?),
            ready: VecDeque::new(),
            next_seq: 0,
        })
    }

    fn take_in(&mut self, batch: &Batch) {
        for (number, line) in (batch.first_line..).zip(batch.lines()) {
            if let Some(event) = Event::parse(line) {
                if event.seq > self.next_seq {
                    let missing = self.next_seq..event.seq;
                    self.ready.push_back(Entry::Gap(Gap::Seqs(missing)));
                }
                let end = event.seq.saturating_add(event.seqs_used());
                self.next_seq = self.next_seq.max(end);
                self.ready.push_back(Entry::Event(event));
            } else if number > 0 && !line.trim_ascii().is_empty() {
                self.ready.push_back(Entry::Gap(Gap::Line(number)));
            }
        }
        for damage in &batch.damage {
            if damage.kind != DamageKind::NoFinalNewline {
                self.ready.push_back(Entry::Gap(Gap::Bytes(damage.clone())));
            }
        }
    }
}

impl Iterator for Events {
    type Item = io::Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            match self.reader.as_mut()?.next_batch() {
                Ok(batch) => self.take_in(&batch?),
                Err(error) => {
                    self.reader = None;
                    return Some(Err(error));
                }
            }
        }
        self.ready.pop_front().map(Ok)
    }
}
