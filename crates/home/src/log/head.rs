//! Reads the start of a log: its first frame, or its first line.

use std::io::{self, Read, Seek};
use std::sync::Arc;

use super::frames::{Frames, Step, Tools};
use super::{Compression, Cwd, Header, lines};
use crate::IoFault;

/// Real headers have a few hundred bytes.
pub const LONGEST_HEADER: usize = 1 << 20;
/// A first frame holds a whole log where that was recompressed in one piece.
pub const LARGEST_FIRST_FRAME: u64 = 2 << 30;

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
#[derive(Default)]
pub struct HeadReader {
    tools: Option<Tools>,
    text: Vec<u8>,
    recent_cwd: Option<Arc<Cwd>>,
}

impl HeadReader {
    pub fn read(
        &mut self,
        log: &mut (impl Read + Seek),
        compression: Compression,
    ) -> io::Result<Head> {
        self.text.clear();
        let mut frames = Frames::new(log, compression, self.tools.take().unwrap_or_default());
        let head = match compression {
            Compression::Zstd => self.read_frame(&mut frames),
            Compression::None => self.read_line(&mut frames),
        };
        self.tools = Some(frames.into_tools());
        head
    }

    fn read_line(&mut self, frames: &mut Frames<impl Read + Seek>) -> io::Result<Head> {
        while self.text.len() <= LONGEST_HEADER {
            let step = frames.step(&mut self.text)?;
            if let Some(end) = memchr::memchr(b'\n', &self.text) {
                if end > LONGEST_HEADER {
                    break;
                }
                return Ok(Head::Line(self.header(end)));
            }
            // Zeros in place of a log are damage, however many.
            if step == Step::FileEnd || self.text[0] == 0 {
                return Ok(Head::Cut);
            }
        }
        Ok(Head::Oversized)
    }

    fn read_frame(&mut self, frames: &mut Frames<impl Read + Seek>) -> io::Result<Head> {
        let mut line_end = None;
        let mut decoded = 0;
        loop {
            let old_length = self.text.len();
            let step = frames.step(&mut self.text)?;
            decoded += (self.text.len() - old_length) as u64;
            line_end = line_end.or_else(|| memchr::memchr(b'\n', &self.text));
            if let Some(end) = line_end {
                // What follows the first line is only counted.
                self.text.truncate(end + 1);
            }
            match step {
                Step::FileEnd | Step::Cut => return Ok(Head::Cut),
                Step::BadMagic => return Ok(Head::BadMagic),
                Step::BadFrame => return Ok(Head::BadFrame),
                _ if self.text.len() > LONGEST_HEADER || decoded > LARGEST_FIRST_FRAME => {
                    return Ok(Head::Oversized);
                }
                Step::InFrame => {}
                Step::FrameEnd => break,
            }
        }
        Ok(match line_end {
            Some(end) if end as u64 + 1 == decoded => Head::Line(self.header(end)),
            Some(end) => Head::Joined(self.header(end)),
            None => Head::Joined(Header::default()),
        })
    }

    fn header(&mut self, line_end: usize) -> Header {
        let line = lines::as_text(&self.text[..line_end]);
        Header::parse(&line, &mut self.recent_cwd)
    }
}
