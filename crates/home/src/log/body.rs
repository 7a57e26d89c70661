//! A digest of a log's events, enough to tell how two copies of a session relate.

use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::{Compression, DamageKind, Reader, Trust};
use crate::json;

#[derive(Clone, Debug, Default)]
pub struct Body {
    /// A hash of each line after the header, also of those behind damage.
    pub lines: Vec<u64>,
    /// When each turn started and ended. Unlike the lines, these survive a change of format.
    pub turn_times: Vec<i64>,
    /// It decodes to its end. A cut last frame is how dsh leaves a log when it is killed.
    pub is_intact: bool,
    /// What the log was before each time that it was mended.
    pub originals: Vec<Original>,
}

#[derive(Clone, Debug)]
pub struct Original {
    pub body: Body,
    /// Nothing has been added to the conversation since.
    pub is_all: bool,
}

/// Stands for some lines, in their order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Digest {
    pub lines: usize,
    #[serde(with = "hex")]
    hash: [u8; 8],
}

impl Digest {
    pub(super) fn add(&mut self, line_hash: u64) {
        self.lines += 1;
        self.hash = xxh3_64_with_seed(&self.hash, line_hash).to_le_bytes();
    }
}

impl Body {
    /// A body past a limit of [`Reader`] counts as damaged, so no other copy gives way to it.
    pub fn read(file: &Path, compression: Compression) -> Self {
        let mut body = Self {
            is_intact: true,
            ..Self::default()
        };
        if body.take_in(file, compression).is_err() {
            body.is_intact = false;
        }
        body
    }

    fn take_in(&mut self, file: &Path, compression: Compression) -> io::Result<()> {
        let mut reader = Reader::open(file, compression, Trust::Verified)?;
        while let Some(batch) = reader.next_batch()? {
            for (number, line) in (batch.first_line..).zip(batch.lines()) {
                let whole = line.strip_suffix(b"\n");
                if number > 0 && (whole.is_some() || is_json(line)) {
                    self.lines.push(xxh3_64(whole.unwrap_or(line)));
                    self.turn_times.extend(turn_time(line));
                }
            }
            for damage in &batch.damage {
                self.is_intact &=
                    matches!(damage.kind, DamageKind::CutEnd | DamageKind::NoFinalNewline);
            }
        }
        Ok(())
    }

    /// Whether `others` go on from this body's `own` lines or turns. Damage leaves holes, which they may fill.
    pub fn is_held<T: PartialEq>(&self, own: &[T], others: &[T]) -> bool {
        if self.is_intact {
            return others.starts_with(own);
        }
        let mut rest = others.iter();
        own.iter().all(|item| rest.any(|other| other == item))
    }

    /// A mend may drop the end of a turn that a second writer made up, so the originals count too.
    pub fn has_every_turn_of(&self, old: &Self) -> bool {
        let unchanged_since = old.originals.iter().filter(|original| original.is_all);
        let mut old_forms = unchanged_since.map(|original| &original.body).chain([old]);
        old_forms.any(|old| {
            let mut forms = self
                .originals
                .iter()
                .map(|original| &original.body)
                .chain([self]);
            forms.any(|new| old.is_held(&old.turn_times, &new.turn_times))
        })
    }

    pub fn starts_with(&self, digest: Digest) -> bool {
        let mut own = Digest::default();
        for hash in self.lines.iter().take(digest.lines) {
            own.add(*hash);
        }
        own == digest
    }
}

fn is_json(line: &[u8]) -> bool {
    str::from_utf8(line).is_ok_and(json::is_valid)
}

fn turn_time(line: &[u8]) -> Option<i64> {
    memchr::memmem::find(line, b"\"turn/")?;
    let event = json::Members::of(str::from_utf8(line).ok()?)?;
    if !matches!(event.get("type")?, "\"turn/start\"" | "\"turn/end\"") {
        return None;
    }
    Some(json::number(event.get("time")?)? as i64)
}
