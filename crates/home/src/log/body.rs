//! A digest of a log's events, enough to tell how two copies of a session relate.

use std::io;
use std::path::Path;

use xxhash_rust::xxh3::xxh3_64;

use super::{Compression, DamageKind, Reader, Trust};
use crate::json;

#[derive(Clone, Debug, Default)]
pub struct Body {
    /// A hash of each complete line after the header.
    pub lines: Vec<u64>,
    /// When each turn started and ended. Unlike the lines, these survive a change of format.
    pub turn_times: Vec<i64>,
    /// It decodes to its end. A cut last frame is how dsh leaves a log when it is killed.
    pub is_intact: bool,
}

impl Body {
    /// A body past a limit of [`Reader`] counts as damaged, so no other copy gives way to it.
    pub fn read(file: &Path, compression: Compression) -> Self {
        let mut body = Self::default();
        body.is_intact = body.digest(file, compression).unwrap_or(false);
        body
    }

    /// Takes in the lines up to the first damage, and tells whether there was none.
    fn digest(&mut self, file: &Path, compression: Compression) -> io::Result<bool> {
        let mut reader = Reader::open(file, compression, Trust::AsDecoded)?;
        while let Some(batch) = reader.next_batch()? {
            for (number, line) in (batch.first_line..).zip(batch.lines()) {
                if number > 0 && line.ends_with(b"\n") {
                    self.lines.push(xxh3_64(line));
                    self.turn_times.extend(turn_time(line));
                }
            }
            for damage in &batch.damage {
                if !matches!(damage.kind, DamageKind::CutEnd | DamageKind::NoFinalNewline) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}

fn turn_time(line: &[u8]) -> Option<i64> {
    memchr::memmem::find(line, b"\"turn/")?;
    let event = json::Members::of(str::from_utf8(line).ok()?)?;
    if !matches!(event.get("type")?, "\"turn/start\"" | "\"turn/end\"") {
        return None;
    }
    Some(json::number(event.get("time")?)? as i64)
}
