//! Writes text as the frames of a log.

use std::io::{self, Write};

use zstd::stream::raw::CParameter;

use super::Compression;

/// Text that fills a frame.
pub(crate) const FRAME_TEXT: usize = 4 << 20;

/// `lines` as one finished frame, or as they are.
pub(crate) fn encode(lines: &[u8], compression: Compression) -> io::Result<Vec<u8>> {
    if compression == Compression::None {
        return Ok(lines.to_vec());
    }
    compressor(zstd::DEFAULT_COMPRESSION_LEVEL)?.compress(lines)
}

/// Makes frames with the same flags as dsh's.
pub(super) fn compressor(level: i32) -> io::Result<zstd::bulk::Compressor<'static>> {
    let mut compressor = zstd::bulk::Compressor::new(level)?;
    compressor.set_parameter(CParameter::ChecksumFlag(true))?;
    compressor.set_parameter(CParameter::ContentSizeFlag(false))?;
    Ok(compressor)
}

/// Takes text in pieces of any size, and writes frames that end with a line.
pub(super) struct FrameWriter<W> {
    out: W,
    /// The frame that holds the start of an unfinished line.
    open: Option<zstd::Encoder<'static, Vec<u8>>>,
}

impl<W: Write> FrameWriter<W> {
    pub fn new(out: W) -> Self {
        Self { out, open: None }
    }

    pub fn write(&mut self, text: &[u8]) -> io::Result<()> {
        let lines_end = memchr::memrchr(b'\n', text).map_or(0, |end| end + 1);
        let (lines, half_line) = text.split_at(lines_end);
        if !lines.is_empty() {
            let mut frame = self.take_frame()?;
            frame.write_all(lines)?;
            self.out.write_all(&frame.finish()?)?;
        }
        if !half_line.is_empty() {
            let mut frame = self.take_frame()?;
            frame.write_all(half_line)?;
            frame.flush()?;
            self.out.write_all(&std::mem::take(frame.get_mut()))?;
            self.open = Some(frame);
        }
        Ok(())
    }

    /// dsh takes half a line in an unfinished frame for an interrupted write, but in a finished one
    /// for corruption. So call this only if more frames follow.
    pub fn finish_open_frame(mut self) -> io::Result<()> {
        match self.open {
            Some(frame) => self.out.write_all(&frame.finish()?),
            None => Ok(()),
        }
    }

    fn take_frame(&mut self) -> io::Result<zstd::Encoder<'static, Vec<u8>>> {
        if let Some(frame) = self.open.take() {
            return Ok(frame);
        }
        let mut frame = zstd::Encoder::new(Vec::new(), zstd::DEFAULT_COMPRESSION_LEVEL)?;
        frame.include_checksum(true)?;
        Ok(frame)
    }
}
