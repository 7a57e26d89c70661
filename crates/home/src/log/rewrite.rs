//! New bytes for a log: another cwd in its header, or the framing that dsh needs.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use super::frames::{Frames, Step, Tools};
use super::writer::{self, FRAME_TEXT, FrameWriter};
use super::{Compression, LONGEST_HEADER};
use crate::json;

/// The bytes that hold a sound log's header, and the same with `cwd` in it. `log` is left just after
/// them.
pub fn head_with_cwd(
    log: &mut File,
    compression: Compression,
    cwd: &str,
) -> io::Result<(Vec<u8>, Vec<u8>)> {
    let mut frames = Frames::new(&mut *log, compression, Tools::default());
    let mut text = Vec::new();
    let (line, mut step) = take_header(&mut frames, &mut text)?;
    let mut length = line.len() as u64;
    if compression == Compression::Zstd {
        while step == Step::InFrame && text.is_empty() {
            step = frames.step(&mut text)?;
        }
        if step != Step::FrameEnd || !text.is_empty() {
            return Err(io::ErrorKind::InvalidData.into());
        }
        length = frames.position();
    }
    let mut old = vec![0; length as usize];
    log.rewind()?;
    log.read_exact(&mut old)?;
    let new = writer::encode(&with_cwd(&line, cwd)?, compression)?;
    Ok((old, new))
}

/// Writes the same plain text in `to`, with the header in a frame of its own. Between two zstd
/// logs only the first frame is redone, and the later ones are copied.
pub fn reframe(
    mut log: File,
    from: Compression,
    to: Compression,
    cwd: Option<&str>,
    out: &mut File,
) -> io::Result<()> {
    let mut frames = Frames::new(&mut log, from, Tools::default());
    let mut text = Vec::new();
    let (mut header, mut step) = take_header(&mut frames, &mut text)?;
    if let Some(cwd) = cwd {
        header = with_cwd(&header, cwd)?;
    }
    out.write_all(&writer::encode(&header, to)?)?;

    if to == Compression::None {
        while !matches!(step, Step::FileEnd | Step::Cut) {
            out.write_all(&text)?;
            text.clear();
            step = sound_step(&mut frames, &mut text)?;
        }
        return out.write_all(&text);
    }

    let mut frame_writer = FrameWriter::new(&mut *out);
    while step == Step::InFrame {
        if text.len() >= FRAME_TEXT {
            frame_writer.write(&text)?;
            text.clear();
        }
        step = sound_step(&mut frames, &mut text)?;
    }
    if step == Step::Cut {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    frame_writer.write(&text)?;
    let later_frames = frames.position();
    if later_frames < frames.file_length()? {
        frame_writer.finish_open_frame()?;
        log.seek(SeekFrom::Start(later_frames))?;
        io::copy(&mut log, out)?;
    }
    Ok(())
}

/// Gives the first line and the step that completed it, and leaves what followed it in `text`.
fn take_header(frames: &mut Frames<&mut File>, text: &mut Vec<u8>) -> io::Result<(Vec<u8>, Step)> {
    loop {
        let step = sound_step(frames, text)?;
        if let Some(end) = memchr::memchr(b'\n', text) {
            return Ok((text.drain(..=end).collect(), step));
        }
        if step != Step::InFrame || text.len() > LONGEST_HEADER {
            return Err(io::ErrorKind::InvalidData.into());
        }
    }
}

fn sound_step(frames: &mut Frames<&mut File>, text: &mut Vec<u8>) -> io::Result<Step> {
    match frames.step(text)? {
        Step::BadMagic | Step::BadFrame => Err(io::Error::new(
            io::ErrorKind::InvalidData,
            format!("the frame at byte {} is damaged", frames.frame_start()),
        )),
        step => Ok(step),
    }
}

fn with_cwd(line: &[u8], cwd: &str) -> io::Result<Vec<u8>> {
    with_member(line, "cwd", &json::quote(cwd))
}

/// A header line with other JSON for a member that it has.
pub(super) fn with_member(line: &[u8], key: &str, value: &str) -> io::Result<Vec<u8>> {
    let mut line = String::from_utf8_lossy(line).into_owned();
    let old = json::at(&line, &[key]).ok_or(io::ErrorKind::InvalidData)?;
    line.replace_range(json::span(&line, old), value);
    Ok(line.into_bytes())
}
