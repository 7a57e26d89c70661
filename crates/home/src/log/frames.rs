//! The one place that walks the frames of a log and turns them into text.
//!
//! A frame ends where its blocks do. The magic number also occurs inside blocks, so it is searched
//! for only to get past damage. A plain log counts as a single frame without an end.

use std::io::{self, Read, Seek};

use zstd::zstd_safe::{self, DCtx, InBuffer, OutBuffer, ResetDirective};

use super::Compression;
use super::input::{self, Input};

const MAGIC: [u8; 4] = zstd_safe::MAGICNUMBER.to_le_bytes();
/// dsh refuses both spare bits of the frame descriptor; the zstd library refuses only one.
const SPARE_BITS: u8 = 0b1_1000;
const CHECKSUM_BIT: u8 = 0b100;
const SINGLE_SEGMENT_BIT: u8 = 0b10_0000;
/// The least room for text that one step gets.
const STEP: usize = 128 << 10;

/// The decoder and its buffer. Keeping them from one log to the next halves the cost of a header.
pub(super) struct Tools {
    decoder: DCtx<'static>,
    buffer: Vec<u8>,
}

impl Default for Tools {
    fn default() -> Self {
        Self {
            decoder: DCtx::create(),
            buffer: vec![0; input::BUFFER],
        }
    }
}

/// Where a step of decoding stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Step {
    InFrame,
    FrameEnd,
    FileEnd,
    /// The file ends inside the frame.
    Cut,
    BadMagic,
    BadFrame,
}

pub(super) struct Frames<R> {
    input: Input<R>,
    decoder: DCtx<'static>,
    compression: Compression,
    position: u64,
    frame_start: u64,
    is_in_frame: bool,
    /// The bytes read and decoded so far, also those gone over twice.
    work: u64,
}

impl<R: Read + Seek> Frames<R> {
    pub fn new(source: R, compression: Compression, tools: Tools) -> Self {
        Self {
            input: Input::new(source, tools.buffer),
            decoder: tools.decoder,
            compression,
            position: 0,
            frame_start: 0,
            is_in_frame: false,
            work: 0,
        }
    }

    pub fn into_tools(self) -> Tools {
        Tools {
            decoder: self.decoder,
            buffer: self.input.into_buffer(),
        }
    }

    pub fn position(&self) -> u64 {
        self.position
    }

    /// Where the frame of the last step starts.
    pub fn frame_start(&self) -> u64 {
        self.frame_start
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    pub fn file_length(&mut self) -> io::Result<u64> {
        self.input.length()
    }

    /// The next step takes `offset` for the start of a frame.
    pub fn go_to(&mut self, offset: u64) {
        self.position = offset;
        self.is_in_frame = false;
    }

    /// Appends some more text, all of it from one frame.
    pub fn step(&mut self, text: &mut Vec<u8>) -> io::Result<Step> {
        if self.compression == Compression::None {
            return self.step_in_plain_text(text);
        }
        if !self.is_in_frame {
            let step = self.enter_frame()?;
            if step != Step::InFrame {
                return Ok(step);
            }
        }
        text.reserve(STEP);
        let old_length = text.len();
        let mut input = InBuffer::around(self.input.at(self.position, 1)?);
        let mut output = OutBuffer::around_pos(text, old_length);
        let left = self.decoder.decompress_stream(&mut output, &mut input);
        let advance = input.pos() + output.pos() - old_length;
        self.position += input.pos() as u64;
        self.work += advance as u64;
        match left {
            Ok(0) => {
                self.is_in_frame = false;
                Ok(Step::FrameEnd)
            }
            Ok(_) if advance > 0 => Ok(Step::InFrame),
            Ok(_) => Ok(Step::Cut),
            // dsh measures a frame before it decodes it, so one that is corrupt and cut counts as cut.
            Err(_) => Ok(self.measure()?.err().unwrap_or(Step::BadFrame)),
        }
    }

    fn step_in_plain_text(&mut self, text: &mut Vec<u8>) -> io::Result<Step> {
        let bytes = self.input.at(self.position, 1)?;
        if bytes.is_empty() {
            return Ok(Step::FileEnd);
        }
        text.extend_from_slice(bytes);
        self.frame_start = self.position;
        self.position += bytes.len() as u64;
        self.work += bytes.len() as u64;
        Ok(Step::InFrame)
    }

    fn enter_frame(&mut self) -> io::Result<Step> {
        self.frame_start = self.position;
        let bytes = self.input.at(self.position, MAGIC.len() + 1)?;
        let step = match bytes.split_first_chunk() {
            None if bytes.is_empty() => Step::FileEnd,
            None => Step::Cut,
            Some((magic, _)) if *magic != MAGIC => Step::BadMagic,
            Some((_, [descriptor, ..])) if descriptor & SPARE_BITS != 0 => Step::BadFrame,
            Some(_) => Step::InFrame,
        };
        if step == Step::InFrame {
            _ = self.decoder.reset(ResetDirective::SessionOnly);
            self.is_in_frame = true;
        }
        Ok(step)
    }

    /// Where the frame of the last step ends by its block headers, or why they do not tell.
    pub fn measure(&mut self) -> io::Result<Result<u64, Step>> {
        let Some(&descriptor) = self.input.at(self.frame_start + 4, 1)?.first() else {
            return Ok(Err(Step::Cut));
        };
        let mut offset = self.frame_start + header_length(descriptor);
        loop {
            let Some(&[low, middle, high]) = self.input.at(offset, 3)?.first_chunk() else {
                return Ok(Err(Step::Cut));
            };
            let block = u32::from_le_bytes([low, middle, high, 0]);
            let payload = match (block >> 1) & 0b11 {
                1 => 1,
                3 => return Ok(Err(Step::BadFrame)),
                _ => u64::from(block >> 3),
            };
            offset += 3 + payload;
            self.work += 3;
            if block & 1 == 1 {
                break;
            }
        }
        if descriptor & CHECKSUM_BIT != 0 {
            offset += 4;
        }
        if self.input.at(offset - 1, 1)?.is_empty() {
            return Ok(Err(Step::Cut));
        }
        Ok(Ok(offset))
    }

    /// Whether the bytes at `offset` are enough for a magic number, and are not one.
    pub fn has_bad_magic_at(&mut self, offset: u64) -> io::Result<bool> {
        let start = self.input.at(offset, MAGIC.len())?.first_chunk();
        Ok(start.is_some_and(|magic| *magic != MAGIC))
    }

    /// Decodes the frame at `start` and keeps nothing. It gives up once `most_work` is done.
    pub fn try_frame(&mut self, start: u64, most_work: u64) -> io::Result<Step> {
        let mut text = Vec::new();
        let mut step = Step::InFrame;
        self.go_to(start);
        while step == Step::InFrame && self.work <= most_work {
            text.clear();
            step = self.step(&mut text)?;
        }
        self.go_to(start);
        Ok(step)
    }

    /// The first frame from `offset` on that decodes with a good checksum.
    pub fn find_sound_frame(&mut self, mut offset: u64, most_work: u64) -> io::Result<Option<u64>> {
        while self.work <= most_work {
            let bytes = self.input.at(offset, MAGIC.len() + 1)?;
            if bytes.len() <= MAGIC.len() {
                break;
            }
            let Some(found) = memchr::memmem::find(&bytes[..bytes.len() - 1], &MAGIC) else {
                offset += (bytes.len() - MAGIC.len()) as u64;
                continue;
            };
            let has_checksum = bytes[found + MAGIC.len()] & CHECKSUM_BIT != 0;
            offset += found as u64;
            if has_checksum && self.try_frame(offset, most_work)? == Step::FrameEnd {
                return Ok(Some(offset));
            }
            offset += 1;
        }
        Ok(None)
    }
}

/// The bytes before a frame's first block (RFC 8878, 3.1.1.1).
fn header_length(descriptor: u8) -> u64 {
    let is_single_segment = descriptor & SINGLE_SEGMENT_BIT != 0;
    let window = u64::from(!is_single_segment);
    let dictionary = [0, 1, 2, 4][usize::from(descriptor & 0b11)];
    let content_size = [u64::from(is_single_segment), 2, 4, 8][usize::from(descriptor >> 6)];
    MAGIC.len() as u64 + 1 + window + dictionary + content_size
}
