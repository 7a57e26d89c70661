//! A digest of a log's events, enough to tell how two copies of a session relate.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use xxhash_rust::xxh3::Xxh3;

use super::Compression;
use crate::json;

/// A body past either limit counts as damaged, so no other copy gives way to it.
const MOST_LINES: usize = 20_000_000;
const MOST_TEXT: u64 = 16 << 30;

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
    pub fn read(file: &Path, compression: Compression) -> Self {
        let mut body = Self::default();
        let outcome = File::open(file).and_then(|log| match compression {
            Compression::Zstd => body.digest(zstd::Decoder::new(log)?),
            Compression::None => body.digest(log),
        });
        body.is_intact = outcome
            .err()
            .is_none_or(|error| error.kind() == io::ErrorKind::UnexpectedEof);
        body
    }

    fn digest(&mut self, text: impl Read) -> io::Result<()> {
        const PIECE: u64 = 64 << 10;
        let mut text = BufReader::with_capacity(PIECE as usize, text).take(MOST_TEXT);
        let (mut piece, mut hash, mut is_header) = (Vec::new(), Xxh3::new(), true);
        while text.by_ref().take(PIECE).read_until(b'\n', &mut piece)? > 0 {
            hash.update(&piece);
            if piece.ends_with(b"\n") {
                self.lines
                    .extend((!std::mem::take(&mut is_header)).then(|| hash.digest()));
                self.turn_times.extend(turn_time(&piece));
                hash.reset();
            }
            if self.lines.len() > MOST_LINES || text.limit() == 0 {
                return Err(io::ErrorKind::FileTooLarge.into());
            }
            piece.clear();
        }
        Ok(())
    }
}

fn turn_time(line: &[u8]) -> Option<i64> {
    memchr::memmem::find(line, b"\"turn/")?;
    let event = json::Members::of(str::from_utf8(line).ok()?)?;
    event
        .get("type")
        .filter(|kind| matches!(*kind, "\"turn/start\"" | "\"turn/end\""))?;
    event
        .get("time")
        .and_then(json::number)
        .map(|time| time as i64)
}
