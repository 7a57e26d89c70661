//! New bytes for a log: another cwd in its header, or the framing that dsh needs.
//!
//! Frames end where the zstd library stops reading. The magic number also occurs inside blocks.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};

use super::{Compression, LONGEST_HEADER};
use crate::json;

/// The bytes that hold a sound log's header, and the same with `cwd` in it.
pub fn head_with_cwd(
    log: &mut File,
    compression: Compression,
    cwd: &str,
) -> io::Result<(Vec<u8>, Vec<u8>)> {
    let mut reader = BufReader::new(&mut *log);
    let line = match compression {
        Compression::Zstd => header_line(&mut BufReader::new(first_frame(&mut reader)?), true)?,
        Compression::None => header_line(&mut reader, false)?,
    };
    let mut old = vec![0; reader.stream_position()? as usize];
    log.rewind()?;
    log.read_exact(&mut old)?;
    let mut new = Vec::new();
    write_text(&with_cwd(line, Some(cwd))?[..], &mut new, compression, true)?;
    Ok((old, new))
}

/// Writes the same plain text in `to`, with the header in a frame of its own. Between two zstd
/// logs only the first frame is redone, and the later ones are copied.
pub fn reframe(
    log: File,
    from: Compression,
    to: Compression,
    cwd: Option<&str>,
    out: &mut File,
) -> io::Result<()> {
    let mut log = BufReader::new(log);
    let keeps_later_frames = from == Compression::Zstd && to == Compression::Zstd;
    let mut text: Box<dyn BufRead> = match from {
        Compression::Zstd if keeps_later_frames => Box::new(BufReader::new(first_frame(&mut log)?)),
        Compression::Zstd => Box::new(BufReader::new(UntilCut(zstd::Decoder::with_buffer(
            &mut log,
        )?))),
        Compression::None => Box::new(&mut log),
    };
    write_text(
        &with_cwd(header_line(&mut text, false)?, cwd)?[..],
        out,
        to,
        true,
    )?;
    let frame_end = write_text(text, out, to, false)?;
    // dsh takes half a line in an unfinished frame for an interrupted write, but in a finished one
    // for corruption. So that frame is only finished if more follows.
    if !log.fill_buf()?.is_empty() {
        out.write_all(&frame_end)?;
        io::copy(&mut log, out)?;
    }
    Ok(())
}

fn first_frame<R: BufRead>(log: R) -> io::Result<impl Read> {
    Ok(zstd::Decoder::with_buffer(log)?.single_frame())
}

fn header_line(text: &mut impl BufRead, is_all: bool) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    text.by_ref()
        .take(LONGEST_HEADER as u64)
        .read_until(b'\n', &mut line)?;
    if !line.ends_with(b"\n") || (is_all && !text.fill_buf()?.is_empty()) {
        return Err(io::ErrorKind::InvalidData.into());
    }
    Ok(line)
}

fn with_cwd(line: Vec<u8>, cwd: Option<&str>) -> io::Result<Vec<u8>> {
    let Some(cwd) = cwd else { return Ok(line) };
    let mut line = String::from_utf8_lossy(&line).into_owned();
    let old = json::at(&line, &["cwd"]).ok_or(io::ErrorKind::InvalidData)?;
    line.replace_range(json::span(&line, old), &json::quote(cwd));
    Ok(line.into_bytes())
}

/// Writes frames that end with a line, about one for each `CHUNK` of text. A last frame that ends in
/// half a line is left unfinished, and the bytes that would finish it are returned.
fn write_text(
    mut text: impl Read,
    out: &mut impl Write,
    compression: Compression,
    is_small: bool,
) -> io::Result<Vec<u8>> {
    const CHUNK: u64 = 4 << 20;
    if compression == Compression::None {
        return io::copy(&mut text, out).map(|_| Vec::new());
    }
    let new_frame = || {
        let mut frame = zstd::Encoder::new(Vec::new(), zstd::DEFAULT_COMPRESSION_LEVEL)?;
        frame.include_checksum(true)?;
        // The usual window would cost a header more to set up than to compress.
        frame.window_log(if is_small { 12 } else { 0 })?;
        io::Result::Ok(frame)
    };
    let (mut chunk, mut open) = (Vec::new(), None);
    while text.by_ref().take(CHUNK).read_to_end(&mut chunk)? > 0 {
        let (lines, half_line) =
            chunk.split_at(memchr::memrchr(b'\n', &chunk).map_or(0, |end| end + 1));
        if !lines.is_empty() {
            let mut frame = open.take().map_or_else(new_frame, Ok)?;
            frame.write_all(lines)?;
            out.write_all(&frame.finish()?)?;
        }
        if !half_line.is_empty() {
            let mut frame = open.take().map_or_else(new_frame, Ok)?;
            frame.write_all(half_line)?;
            frame.flush()?;
            out.write_all(&std::mem::take(frame.get_mut()))?;
            open = Some(frame);
        }
        chunk.clear();
    }
    open.map_or(Ok(Vec::new()), zstd::Encoder::finish)
}

/// Ends where a cut last frame does.
struct UntilCut<R>(R);

impl<R: Read> Read for UntilCut<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).or_else(|error| {
            if error.kind() == io::ErrorKind::UnexpectedEof {
                Ok(0)
            } else {
                Err(error)
            }
        })
    }
}
