//! Keeps titles and paths from steering the terminal.

use std::borrow::Cow;
use std::fmt::Write;

/// Control characters, and those that turn the direction of text around.
pub fn is_unsafe(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

pub fn escaped(text: &str) -> Cow<'_, str> {
    substitute(text, is_unsafe, |out, character| {
        out.extend(character.escape_default())
    })
}

/// As [`escaped`], for a text that has lines and tabs of its own.
pub fn escaped_lines(text: &str) -> Cow<'_, str> {
    let is_special = |character| !matches!(character, '\n' | '\t') && is_unsafe(character);
    substitute(text, is_special, |out, character| {
        out.extend(character.escape_default())
    })
}

/// Rewrites the characters that `is_special` picks. Half an emoji becomes the replacement character.
pub fn substitute(
    text: &str,
    is_special: impl Fn(char) -> bool,
    write: impl Fn(&mut String, char),
) -> Cow<'_, str> {
    let text = mend_home::json::well_formed(text);
    if !text.chars().any(&is_special) {
        return text;
    }
    let mut out = String::with_capacity(text.len());
    for character in text.chars() {
        if is_special(character) {
            write(&mut out, character);
        } else {
            out.push(character);
        }
    }
    out.into()
}

/// In ASCII, so that no code page of a shell can garble it, and no character can steer a terminal.
pub fn escaped_json(document: &str) -> Cow<'_, str> {
    let is_special = |character| character > '~';
    substitute(document, is_special, |out, character| {
        for unit in character.encode_utf16(&mut [0; 2]) {
            _ = write!(out, "\\u{unit:04x}");
        }
    })
}
