//! Streams the lines of a log in batches, and goes on past damage.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::ops::Range;
use std::path::Path;

use super::Compression;
use super::frames::{Frames, Step, Tools};

/// Reading stops at a longer line, at more lines, or at more text.
pub const LONGEST_LINE: usize = 64 << 20;
pub const MOST_LINES: u64 = 20_000_000;
pub const MOST_TEXT: u64 = 16 << 30;
/// It also stops where the text outgrows the bytes read by this factor. Real logs stay under 20.
pub const MOST_EXPANSION: u64 = 1000;
/// Text up to here may expand by any factor.
const FREE_TEXT: u64 = 128 << 20;

/// Small enough to stay in the processor's cache between decoding and parsing.
const BATCH: usize = 256 << 10;
/// While a batch of this length is taken, an idle core decodes the next. A shorter one is not worth
/// waking it, and a longer one should be alone in memory.
const READ_AHEAD: Range<usize> = BATCH / 2..4 << 20;
/// A frame with more text than this is verified in a pass of its own, and not in memory.
const LARGEST_HELD_FRAME: usize = 4 << 20;

/// Such a line gets all the room that it may need at once. Growing step by step would hold it twice.
const LONG_LINE: usize = 4 << 20;

/// What to do with the text of a frame before its checksum is known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trust {
    /// Give it. The lines just before a [`Damage`] may be garbled.
    AsDecoded,
    /// Give nothing of a frame that proves bad.
    Verified,
}

/// Bytes of the file that gave no sound text.
#[derive(Clone, Debug, PartialEq)]
pub struct Damage {
    pub bytes: Range<u64>,
    pub kind: DamageKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DamageKind {
    /// The file ends in half a frame or half a plain line, as when dsh is killed. This is legal.
    CutEnd,
    /// Half a frame, with sound ones after it. dsh takes all of that for a cut end.
    CutInside,
    /// No frame starts at this offset, where one should.
    BadMagic(u64),
    BadFrame,
    /// The last whole frame ends inside a line.
    NoFinalNewline,
    /// Past [`LONGEST_LINE`]. Nothing more is read.
    LineTooLong,
    /// Past [`MOST_LINES`], [`MOST_TEXT`] or [`MOST_EXPANSION`]. Nothing more is read.
    TooMuchText,
}

/// Some lines, and the damage that follows them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Batch {
    /// Only before damage can its last line lack the line feed.
    pub text: Vec<u8>,
    /// The header is line 0, so that events are numbered as in dsh's errors.
    pub first_line: u64,
    /// The part of the file that was read for it.
    pub bytes: Range<u64>,
    pub damage: Vec<Damage>,
}

impl Batch {
    /// Each line with its line feed.
    pub fn lines(&self) -> impl Iterator<Item = &[u8]> {
        let mut rest = &self.text[..];
        std::iter::from_fn(move || {
            let length = memchr::memchr(b'\n', rest).map_or(rest.len(), |end| end + 1);
            rest.split_off(..length).filter(|line| !line.is_empty())
        })
    }
}

pub struct Reader<R = File> {
    frames: Frames<R>,
    compression: Compression,
    trust: Trust,
    /// The start of a line that the last batch left over.
    half_line: Vec<u8>,
    /// Whether the whole frames so far end with a line.
    frames_end_a_line: bool,
    whole_frames: u64,
    /// The start of the frame that was verified ahead.
    verified_frame: Option<u64>,
    lines: u64,
    is_done: bool,
}

impl Reader {
    pub fn open(file: &Path, compression: Compression, trust: Trust) -> io::Result<Self> {
        Ok(Self::new(File::open(file)?, compression, trust))
    }
}

impl<R: Read + Seek> Reader<R> {
    pub fn new(source: R, compression: Compression, trust: Trust) -> Self {
        Self {
            frames: Frames::new(source, compression, Tools::default()),
            compression,
            trust,
            half_line: Vec::new(),
            frames_end_a_line: true,
            whole_frames: 0,
            verified_frame: None,
            lines: 0,
            is_done: false,
        }
    }

    pub fn next_batch(&mut self) -> io::Result<Option<Batch>> {
        if self.is_done {
            return Ok(None);
        }
        let start = self.frames.position();
        let mut batch = Batch {
            text: Vec::with_capacity(2 * BATCH),
            first_line: self.lines,
            ..Batch::default()
        };
        batch.text.append(&mut self.half_line);
        self.fill(&mut batch)?;
        batch.bytes = start..self.frames.position().max(start);

        self.lines += memchr::memchr_iter(b'\n', &batch.text).count() as u64;
        if batch.text.last().is_some_and(|last| *last != b'\n') {
            self.lines += 1;
        }
        if self.lines > MOST_LINES {
            batch.text.clear();
            self.stop(&mut batch, DamageKind::TooMuchText)?;
        }
        Ok(Some(batch))
    }

    /// `take` runs on this thread. An error of reading is the last thing that it gets.
    pub(super) fn for_each_batch<E>(
        mut self,
        mut take: impl FnMut(io::Result<Batch>) -> Result<(), E>,
    ) -> Result<(), E>
    where
        R: Send,
    {
        let mut ahead = None;
        loop {
            let batch = match ahead.take().unwrap_or_else(|| self.next_batch()) {
                Ok(Some(batch)) => batch,
                Ok(None) => return Ok(()),
                Err(error) => return take(Err(error)),
            };
            if READ_AHEAD.contains(&batch.text.len()) {
                rayon::in_place_scope(|scope| {
                    scope.spawn(|_| ahead = Some(self.next_batch()));
                    take(Ok(batch))
                })?;
            } else {
                take(Ok(batch))?;
            }
        }
    }

    fn fill(&mut self, batch: &mut Batch) -> io::Result<()> {
        // Where in the text the current frame and the last, unfinished line start.
        let mut frame_text = batch.text.len();
        let mut line_start = 0;
        loop {
            let old_length = batch.text.len();
            if old_length - line_start > LONG_LINE && batch.text.capacity() < LONGEST_LINE {
                batch.text.reserve_exact(LONGEST_LINE);
            }
            let mut step = self.frames.step(&mut batch.text)?;
            if let Some(end) = memchr::memrchr(b'\n', &batch.text[old_length..]) {
                line_start = old_length + end + 1;
            }
            if step == Step::InFrame
                && self.holds_text_back()
                && batch.text.len() - frame_text > LARGEST_HELD_FRAME
            {
                step = self.verify_ahead(&mut batch.text, frame_text)?;
                line_start = end_of_lines(&batch.text);
            }

            if batch.text.len() - line_start > LONGEST_LINE {
                batch.text.truncate(line_start);
                return self.stop(batch, DamageKind::LineTooLong);
            }
            if self.frames.work() > self.most_work() {
                batch.text.truncate(line_start);
                return self.stop(batch, DamageKind::TooMuchText);
            }
            match step {
                Step::InFrame if self.holds_text_back() => continue,
                Step::InFrame => {}
                Step::FrameEnd => {
                    self.whole_frames += 1;
                    frame_text = batch.text.len();
                    self.frames_end_a_line = line_start == frame_text;
                }
                Step::FileEnd => return self.finish(batch, line_start),
                Step::Cut | Step::BadMagic | Step::BadFrame => {
                    return self.pass_damage(batch, step, frame_text);
                }
            }
            if line_start >= BATCH {
                self.half_line = batch.text.split_off(line_start);
                return Ok(());
            }
        }
    }

    fn most_work(&self) -> u64 {
        MOST_TEXT.min(FREE_TEXT + self.frames.position().saturating_mul(MOST_EXPANSION))
    }

    fn holds_text_back(&self) -> bool {
        self.trust == Trust::Verified
            && self.compression == Compression::Zstd
            && self.verified_frame != Some(self.frames.frame_start())
    }

    /// Takes the current frame's text back and decodes it to its end. If it holds, it is read again.
    fn verify_ahead(&mut self, text: &mut Vec<u8>, frame_text: usize) -> io::Result<Step> {
        let start = self.frames.frame_start();
        text.truncate(frame_text);
        match self.frames.try_frame(start, MOST_TEXT)? {
            Step::BadFrame => Ok(Step::BadFrame),
            _ => {
                self.verified_frame = Some(start);
                Ok(Step::InFrame)
            }
        }
    }

    fn finish(&mut self, batch: &mut Batch, line_start: usize) -> io::Result<()> {
        self.is_done = true;
        let half_line = (batch.text.len() - line_start) as u64;
        let end = self.frames.position();
        // A log in a single frame is a plain one that somebody compressed.
        if half_line > 0 && self.whole_frames <= 1 {
            batch.text.truncate(line_start);
            batch.add_damage(end.saturating_sub(half_line)..end, DamageKind::CutEnd);
        } else if half_line > 0 {
            batch.add_damage(end..end, DamageKind::NoFinalNewline);
        }
        Ok(())
    }

    fn stop(&mut self, batch: &mut Batch, kind: DamageKind) -> io::Result<()> {
        self.is_done = true;
        batch.add_damage(self.frames.frame_start()..self.frames.file_length()?, kind);
        Ok(())
    }

    /// Notes the damage that `step` met, and moves on to the next sound frame.
    fn pass_damage(&mut self, batch: &mut Batch, step: Step, frame_text: usize) -> io::Result<()> {
        let start = self.frames.frame_start();
        let length = self.frames.file_length()?;
        let mut kind = match step {
            Step::Cut => DamageKind::CutInside,
            Step::BadMagic => DamageKind::BadMagic(start),
            _ => DamageKind::BadFrame,
        };
        // dsh measures every frame first, so it misses the next one before it decodes this one.
        if step == Step::BadFrame
            && let Ok(end) = self.frames.measure()?
            && self.frames.has_bad_magic_at(end)?
        {
            kind = DamageKind::BadMagic(end);
        }
        let most_work = self.most_work();
        let next = self.frames.find_sound_frame(start + 1, most_work)?;
        if next.is_none() && self.frames.work() > most_work {
            kind = DamageKind::TooMuchText;
        } else if next.is_none() && step == Step::Cut {
            kind = DamageKind::CutEnd;
        }

        // The whole lines of a cut end count. Half a line counts only where a whole frame holds it.
        let lines_end = end_of_lines(&batch.text);
        if kind == DamageKind::CutEnd || self.trust == Trust::AsDecoded {
            let kept = if self.frames_end_a_line {
                0
            } else {
                frame_text
            };
            batch.text.truncate(lines_end.max(kept));
        } else {
            batch.text.truncate(frame_text);
        }
        if kind == DamageKind::CutEnd && !self.frames_end_a_line {
            batch.add_damage(start..start, DamageKind::NoFinalNewline);
        }
        let end = next.unwrap_or(length);
        batch.add_damage(start..end, kind);
        self.frames.go_to(end);
        self.frames_end_a_line = true;
        self.is_done = next.is_none();
        Ok(())
    }
}

impl Batch {
    fn add_damage(&mut self, bytes: Range<u64>, kind: DamageKind) {
        self.damage.push(Damage { bytes, kind });
    }
}

fn end_of_lines(text: &[u8]) -> usize {
    memchr::memrchr(b'\n', text).map_or(0, |end| end + 1)
}
