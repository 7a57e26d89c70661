//! Checks a JSON file that is too large to hold, in constant memory.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};

use serde::de::IgnoredAny;

use crate::config::{Damage, Flaw, text};

/// The most UTF-16 units in a string of Node's. dsh reads a store into one.
const LONGEST_STRING: u64 = 0x1FFF_FFE8;
const END_LENGTH: u64 = 4096;

pub fn exceeds_a_string(file: &mut File, size: u64) -> io::Result<bool> {
    // A unit takes one to three bytes.
    if size <= LONGEST_STRING || size > 3 * LONGEST_STRING {
        return Ok(size > LONGEST_STRING);
    }
    let mut units = 0;
    let is_within_limit = all_chunks(file, |chunk| {
        let is_first_byte = |byte: &&u8| **byte & 0xC0 != 0x80;
        units += chunk.iter().filter(is_first_byte).count() as u64;
        units <= LONGEST_STRING
    })?;
    Ok(!is_within_limit)
}

pub fn check_whole(file: &mut File) -> io::Result<Option<Flaw>> {
    if all_chunks(file, text::is_zeroed)? {
        return Ok(Some(Damage::Zeros.into()));
    }
    file.rewind()?;
    match serde_json::from_reader::<_, IgnoredAny>(BufReader::new(file)) {
        Ok(_) => Ok(None),
        Err(error) if error.is_io() => Err(error.into()),
        Err(error) => Ok(Some(text::not_json(&error))),
    }
}

/// Whether it begins and ends like an object or a list. dsh indents every bracket but the last, so
/// a cut just after one of them shows too.
pub fn has_sound_ends(file: &mut File, size: u64) -> io::Result<bool> {
    let head = read_from(file, 0)?;
    let tail = read_from(file, size.saturating_sub(END_LENGTH))?;
    let (head, tail) = (head.trim_ascii_start(), tail.trim_ascii_end());
    let is_closed = matches!(
        (head.first(), tail.last()),
        (Some(b'{'), Some(b'}')) | (Some(b'['), Some(b']'))
    );
    let is_indented = head.starts_with(b"{\n  \"");
    Ok(is_closed && (!is_indented || tail.ends_with(b"\n}")))
}

fn read_from(file: &mut File, offset: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(offset))?;
    file.take(END_LENGTH).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Stops at the first chunk that fails the test.
fn all_chunks(file: &mut File, mut test: impl FnMut(&[u8]) -> bool) -> io::Result<bool> {
    file.rewind()?;
    let mut reader = BufReader::with_capacity(1 << 16, file);
    loop {
        let chunk = reader.fill_buf()?;
        let length = chunk.len();
        if length == 0 || !test(chunk) {
            return Ok(length == 0);
        }
        reader.consume(length);
    }
}
