//! What the small text files of a home have in common: a size limit, encodings and zeros.

use std::io::ErrorKind;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use serde::de::IgnoredAny;

use super::{Damage, Flaw, Position};
use crate::read_if_present;

pub const LARGEST_FILE: u64 = 4 << 20;

pub fn read(file: &Path) -> Result<Option<Vec<u8>>, Damage> {
    read_if_present(file, LARGEST_FILE).map_err(|fault| match fault.kind {
        ErrorKind::FileTooLarge => Damage::TooLargeToCheck,
        _ => Damage::Unreadable(fault),
    })
}

/// The same text as plain UTF-8, where a byte order mark says what it is.
pub fn without_mark(bytes: &[u8]) -> Option<(Damage, Vec<u8>)> {
    let (encoding, mark_length) = Encoding::for_bom(bytes)?;
    let rest = &bytes[mark_length..];
    if encoding == UTF_8 {
        return Some((Damage::ByteOrderMark, rest.to_owned()));
    }
    let text = encoding.decode_without_bom_handling_and_without_replacement(rest)?;
    Some((Damage::Utf16, text.as_bytes().to_owned()))
}

/// What a power cut leaves of a file whose size reached the disk before its content.
pub fn is_zeroed(bytes: &[u8]) -> bool {
    !bytes.is_empty() && bytes.iter().all(|byte| *byte == 0)
}

pub fn check_json(bytes: &[u8]) -> Result<(), Flaw> {
    if is_zeroed(bytes) {
        return Err(Damage::Zeros.into());
    }
    if bytes.trim_ascii().is_empty() {
        return Err(Damage::Empty.into());
    }
    match serde_json::from_slice::<IgnoredAny>(bytes) {
        Ok(_) => Ok(()),
        Err(error) => Err(not_json(&error)),
    }
}

pub fn not_json(error: &serde_json::Error) -> Flaw {
    Damage::NotJson.at(Position {
        line: error.line(),
        column: error.column().max(1),
    })
}

/// The position of whatever follows `before`.
pub fn position_after(before: &str) -> Position {
    let last_line = before.rsplit('\n').next().unwrap_or_default();
    Position {
        line: before.matches('\n').count() + 1,
        column: last_line.chars().count() + 1,
    }
}
