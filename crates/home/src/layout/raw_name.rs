//! File names that are not Unicode, as text that leads back to them.
//!
//! Each unit that is no character is spelled as U+FFFD and its number. So is a U+FFFD that the name has.

use std::ffi::{OsStr, OsString};

const MARK: char = char::REPLACEMENT_CHARACTER;

#[cfg(unix)]
pub fn to_text(name: &OsStr) -> String {
    let spell = |bytes: &[u8]| {
        bytes
            .iter()
            .map(|byte| format!("{MARK}{byte:02x}"))
            .collect::<String>()
    };
    let spelled_mark = spell(MARK.to_string().as_bytes());
    let mut text = String::new();
    for chunk in name.as_encoded_bytes().utf8_chunks() {
        text += &chunk.valid().replace(MARK, &spelled_mark);
        text += &spell(chunk.invalid());
    }
    text
}

#[cfg(windows)]
pub fn to_text(name: &OsStr) -> String {
    use std::os::windows::ffi::OsStrExt;
    let mut text = String::new();
    for unit in char::decode_utf16(name.encode_wide()) {
        match unit {
            Ok(MARK) => text += &format!("{MARK}fffd"),
            Ok(character) => text.push(character),
            Err(error) => text += &format!("{MARK}{:04x}", error.unpaired_surrogate()),
        }
    }
    text
}

pub fn from_text(text: &str) -> OsString {
    let mut pieces = text.split(MARK);
    let mut name = OsString::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        match leading_unit(piece) {
            Some((unit, rest)) => name.extend([unit.as_os_str(), rest.as_ref()]),
            None => name.push(format!("{MARK}{piece}")),
        }
    }
    name
}

/// Never one in ASCII, so that no separator can be spelled this way.
#[cfg(unix)]
fn leading_unit(text: &str) -> Option<(OsString, &str)> {
    use std::os::unix::ffi::OsStringExt;
    let (digits, rest) = text.split_at_checked(2)?;
    let byte = u8::from_str_radix(digits, 16).ok()?;
    (byte >= 0x80).then(|| (OsString::from_vec(vec![byte]), rest))
}

#[cfg(windows)]
fn leading_unit(text: &str) -> Option<(OsString, &str)> {
    use std::os::windows::ffi::OsStringExt;
    let (digits, rest) = text.split_at_checked(4)?;
    let unit = u16::from_str_radix(digits, 16).ok()?;
    (unit >= 0x80).then(|| (OsString::from_wide(&[unit]), rest))
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::ffi::OsStrExt;

    use super::*;

    #[test]
    fn every_name_comes_back_and_none_gains_a_separator() {
        for name in [
            &b"\xcd\xbc\xc6\xac.png"[..],
            "图\u{fffd}c6.png".as_bytes(),
            b"plain",
        ] {
            assert_eq!(
                from_text(&to_text(OsStr::from_bytes(name))).as_bytes(),
                name
            );
        }
        assert_eq!(from_text("..\u{fffd}2fx"), "..\u{fffd}2fx");
    }
}
