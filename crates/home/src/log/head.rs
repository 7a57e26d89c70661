//! Reads the start of a log: its first frame, or its first line.

use std::io::{self, Read, Seek};
use std::sync::Arc;

use zstd::zstd_safe::zstd_sys::ZSTD_ErrorCode;
use zstd::zstd_safe::{self, DCtx, InBuffer, OutBuffer, ResetDirective};

use super::{Compression, Cwd, Header};
use crate::IoFault;

/// Real headers have a few hundred bytes.
pub const LONGEST_HEADER: usize = 1 << 20;
/// A first frame holds a whole log where that was recompressed in one piece.
pub const LARGEST_FIRST_FRAME: u64 = 2 << 30;

const MAGIC: [u8; 4] = zstd_safe::MAGICNUMBER.to_le_bytes();
/// dsh refuses both spare bits of the frame descriptor; the zstd library refuses only one.
const SPARE_BITS: u8 = 0b1_1000;
const FIRST_READ: usize = 1024;
const CHUNK: usize = 128 << 10;

#[derive(Clone, Debug)]
pub enum Head {
    /// One line, as it should be. It may yet prove to be no header.
    Line(Header),
    /// The first frame goes on after its first line, or ends before it.
    Joined(Header),
    /// The file ends before the first frame or line does.
    Cut,
    BadMagic,
    BadFrame,
    /// Past [`LONGEST_HEADER`] or [`LARGEST_FIRST_FRAME`].
    Oversized,
    /// A directory, a FIFO or a device.
    NotAFile,
    Unreadable(Box<IoFault>),
}

/// Keeps the decoder and the buffers from one log to the next, which halves the cost of each.
pub struct HeadReader {
    decoder: DCtx<'static>,
    input: Vec<u8>,
    output: Vec<u8>,
    text: Vec<u8>,
    recent_cwd: Option<Arc<Cwd>>,
}

impl Default for HeadReader {
    fn default() -> Self {
        let output = Vec::with_capacity(CHUNK);
        Self {
            decoder: DCtx::create(),
            input: vec![0; CHUNK],
            output,
            text: Vec::new(),
            recent_cwd: None,
        }
    }
}

impl HeadReader {
    pub fn read(
        &mut self,
        log: &mut (impl Read + Seek),
        compression: Compression,
    ) -> io::Result<Head> {
        self.text.clear();
        match compression {
            Compression::Zstd => self.read_frame(log),
            Compression::None => self.read_line(log),
        }
    }

    fn read_line(&mut self, log: &mut impl Read) -> io::Result<Head> {
        while self.text.len() <= LONGEST_HEADER {
            let length = log.read(&mut self.input[..FIRST_READ])?;
            self.text.extend(&self.input[..length]);
            if self.input[..length].contains(&b'\n') {
                return Ok(Head::Line(self.header()));
            }
            // Zeros in place of a log are damage, however many.
            if length == 0 || self.text[0] == 0 {
                return Ok(Head::Cut);
            }
        }
        Ok(Head::Oversized)
    }

    fn read_frame(&mut self, log: &mut (impl Read + Seek)) -> io::Result<Head> {
        let mut length = log.read(&mut self.input[..FIRST_READ])?;
        match self.input[..length].split_first_chunk() {
            None => return Ok(Head::Cut),
            Some((magic, _)) if *magic != MAGIC => return Ok(Head::BadMagic),
            Some((_, [descriptor, ..])) if descriptor & SPARE_BITS != 0 => {
                return Ok(Head::BadFrame);
            }
            Some(_) => _ = self.decoder.reset(ResetDirective::SessionOnly),
        }
        let (mut decoded, mut line_length) = (0, None);
        while length > 0 {
            let mut input = InBuffer::around(&self.input[..length]);
            while input.pos() < length || self.output.len() == self.output.capacity() {
                self.output.clear();
                let Ok(left) = self
                    .decoder
                    .decompress_stream(&mut OutBuffer::around(&mut self.output), &mut input)
                else {
                    return corrupt_or_cut(log);
                };
                decoded += self.output.len() as u64;
                if line_length.is_none() {
                    line_length = memchr::memchr(b'\n', &self.output)
                        .map(|end| (self.text.len() + end + 1) as u64);
                    self.text.extend(&self.output);
                }
                if line_length.unwrap_or(decoded) > LONGEST_HEADER as u64
                    || decoded > LARGEST_FIRST_FRAME
                {
                    return Ok(Head::Oversized);
                }
                if left == 0 {
                    return Ok(match line_length {
                        Some(length) if length == decoded => Head::Line(self.header()),
                        Some(_) => Head::Joined(self.header()),
                        None => Head::Joined(Header::default()),
                    });
                }
            }
            length = log.read(&mut self.input)?;
        }
        Ok(Head::Cut)
    }

    fn header(&mut self) -> Header {
        let line = &self.text[..memchr::memchr(b'\n', &self.text).unwrap_or_default()];
        Header::parse(
            &str::from_utf8(line).map_or_else(|_| String::from_utf8_lossy(line), Into::into),
            &mut self.recent_cwd,
        )
    }
}

/// dsh measures a frame before it decodes it, so one that is both corrupt and cut counts as cut.
fn corrupt_or_cut(log: &mut (impl Read + Seek)) -> io::Result<Head> {
    const ENOUGH: u64 = 4 << 20;
    let mut start = Vec::new();
    log.rewind()?;
    log.take(ENOUGH).read_to_end(&mut start)?;
    let ends_early = Err((ZSTD_ErrorCode::ZSTD_error_srcSize_wrong as usize).wrapping_neg());
    let is_cut = (start.len() as u64) < ENOUGH
        && zstd_safe::find_frame_compressed_size(&start) == ends_early;
    Ok(if is_cut { Head::Cut } else { Head::BadFrame })
}
