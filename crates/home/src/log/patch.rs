//! New lines for a log, as the difference from its old ones.
//!
//! A plan holds patches and not whole logs, which would not fit in memory. Applying one needs no
//! knowledge of events, and a digest shows that it gave the very text that was checked.

use std::io::{self, Read, Seek, Write};
use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64;

use super::body::Digest;
use super::lines::Lines;
use super::rewrite::with_member;
use super::{Compression, writer};
use crate::json;

/// The script is compressed in pieces of this size, since renumbering touches every line.
const PIECE: usize = 1 << 20;
/// Small frames keep the loss small if one is ever damaged.
const FRAME_TEXT: usize = 256 << 10;

/// The first byte of a step of the script. Three numbers follow: two operands, and a text's length.
const KEEP: u8 = 0;
const SKIP: u8 = 1;
/// Changes the next line that is kept.
const SPLICE: u8 = 2;
const INSERT: u8 = 3;
const REWIND: u8 = 4;

/// New text for some bytes of a line.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Splice {
    pub range: Range<usize>,
    pub text: Vec<u8>,
}

impl Splice {
    pub fn apply(&self, line: &mut Vec<u8>) {
        line.splice(self.range.clone(), self.text.iter().copied());
    }
}

#[derive(Debug, PartialEq)]
pub struct Patch {
    pieces: Vec<Vec<u8>>,
    /// A new `seedLength` for the header.
    seed_length: Option<u64>,
    /// How many lines the old log has, with its header.
    old_lines: u64,
    /// Of the new lines after the header. One that only appends has none.
    digest: Option<Digest>,
}

impl Patch {
    pub(crate) fn appending(old_lines: u64, line: &str) -> Self {
        let mut writer = PatchWriter {
            kept: old_lines as usize - 1,
            ..PatchWriter::default()
        };
        writer.insert(line.as_bytes());
        Self {
            digest: None,
            ..writer.finish(old_lines, None)
        }
    }

    /// It recognises the patched log later, also once dsh has added to it.
    pub fn digest(&self) -> Option<Digest> {
        self.digest
    }

    /// Writes the patched log, with `cwd` in its header if given. It fails if `log` is no longer the
    /// log that the patch was made for.
    pub fn apply(
        &self,
        log: impl Read + Seek + Clone,
        from: Compression,
        to: Compression,
        cwd: Option<&str>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let mut lines = Lines::from_start(log.clone(), from)?;
        let mut header = [lines.get(0)?.ok_or_else(changed)?, b"\n"].concat();
        if let Some(cwd) = cwd {
            header = with_member(&header, "cwd", &json::quote(cwd))?;
        }
        if let Some(length) = self.seed_length {
            header = with_member(&header, "seedLength", &length.to_string())?;
        }
        out.write_all(&writer::encode(&header, to)?)?;

        let mut output = Output::new(out, to)?;
        let mut next_line = 1;
        let mut splices = Vec::new();
        for piece in &self.pieces {
            let script = zstd::decode_all(&piece[..])?;
            let mut rest = &script[..];
            while let Some((step, first, second, text)) = take_step(&mut rest) {
                match step {
                    KEEP => {
                        for number in next_line..next_line + first as u64 {
                            output.add(lines.get(number)?.ok_or_else(changed)?, &splices)?;
                            splices.clear();
                        }
                        next_line += first as u64;
                    }
                    SKIP => next_line += first as u64,
                    SPLICE => splices.push(Splice {
                        range: first..second,
                        text: text.to_vec(),
                    }),
                    INSERT => output.add(text, &[])?,
                    _ => {
                        lines = Lines::from_start(log.clone(), from)?;
                        next_line = 1;
                    }
                }
            }
        }
        let digest = output.finish()?;
        if self.digest.is_some_and(|planned| planned != digest)
            || lines.get(self.old_lines)?.is_some()
        {
            return Err(changed());
        }
        Ok(())
    }
}

fn changed() -> io::Error {
    io::Error::other("the log has changed since it was checked")
}

fn take_step<'a>(script: &mut &'a [u8]) -> Option<(u8, usize, usize, &'a [u8])> {
    let step = *script.split_off_first()?;
    let mut numbers = [0; 3];
    for number in &mut numbers {
        *number = u32::from_le_bytes(script.split_off(..4)?.try_into().ok()?) as usize;
    }
    let [first, second, length] = numbers;
    Some((step, first, second, script.split_off(..length)?))
}

struct Output<W> {
    out: W,
    compressor: Option<zstd::bulk::Compressor<'static>>,
    text: Vec<u8>,
    digest: Digest,
}

impl<W: Write> Output<W> {
    fn new(out: W, compression: Compression) -> io::Result<Self> {
        // In frames of this size, level 1 still packs tighter than dsh does in its small ones.
        let compressor = match compression {
            Compression::Zstd => Some(writer::compressor(1)?),
            Compression::None => None,
        };
        Ok(Self {
            out,
            compressor,
            text: Vec::new(),
            digest: Digest::default(),
        })
    }

    fn add(&mut self, line: &[u8], splices: &[Splice]) -> io::Result<()> {
        let start = self.text.len();
        self.text.extend_from_slice(line);
        for splice in splices {
            let range = start + splice.range.start..start + splice.range.end;
            if range.end > self.text.len() {
                return Err(changed());
            }
            self.text.splice(range, splice.text.iter().copied());
        }
        self.digest.add(xxh3_64(&self.text[start..]));
        self.text.push(b'\n');
        if self.text.len() >= FRAME_TEXT {
            self.flush()?;
        }
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        match &mut self.compressor {
            Some(compressor) => self.out.write_all(&compressor.compress(&self.text)?)?,
            None => self.out.write_all(&self.text)?,
        }
        self.text.clear();
        Ok(())
    }

    fn finish(mut self) -> io::Result<Digest> {
        if !self.text.is_empty() {
            self.flush()?;
        }
        Ok(self.digest)
    }
}

/// Records a patch from the new lines, given in order.
#[derive(Default)]
pub(crate) struct PatchWriter {
    pieces: Vec<Vec<u8>>,
    script: Vec<u8>,
    /// The number of the last old line that was kept.
    last_line: u64,
    /// How many kept lines the script does not tell of yet.
    kept: usize,
    digest: Digest,
}

impl PatchWriter {
    /// The old line of this number, which `splices` turn into `text` one after the other.
    pub fn keep(&mut self, number: u64, splices: &[Splice], text: &[u8]) {
        if number <= self.last_line {
            self.add_step(REWIND, 0..0, &[]);
            self.last_line = 0;
        }
        let skipped = (number - self.last_line - 1) as usize;
        if skipped > 0 {
            self.add_step(SKIP, skipped..0, &[]);
        }
        for splice in splices {
            self.add_step(SPLICE, splice.range.clone(), &splice.text);
        }
        self.last_line = number;
        self.kept += 1;
        self.digest.add(xxh3_64(text));
    }

    pub fn insert(&mut self, text: &[u8]) {
        self.add_step(INSERT, 0..0, text);
        self.digest.add(xxh3_64(text));
    }

    pub fn finish(mut self, old_lines: u64, seed_length: Option<u64>) -> Patch {
        self.add_step(SKIP, 0..0, &[]);
        self.end_piece();
        Patch {
            pieces: self.pieces,
            seed_length,
            old_lines,
            digest: Some(self.digest),
        }
    }

    fn add_step(&mut self, step: u8, operands: Range<usize>, text: &[u8]) {
        if self.kept > 0 {
            let kept = std::mem::take(&mut self.kept);
            self.add_step(KEEP, kept..0, &[]);
        }
        self.script.push(step);
        // The limits on a log keep all three far below 2^32.
        for number in [operands.start, operands.end, text.len()] {
            self.script.extend((number as u32).to_le_bytes());
        }
        self.script.extend(text);
        if self.script.len() >= PIECE {
            self.end_piece();
        }
    }

    fn end_piece(&mut self) {
        let piece = zstd::bulk::compress(&self.script, 1).expect("any bytes compress");
        self.pieces.push(piece.as_slice().to_vec());
        self.script.clear();
    }
}
