//! Where a string ends, when either of its quotes may be a curly one.
//!
//! Titles hold curly quotes too. So one ends a string only where a straight one does not fit, where
//! it closes no quotation within the string, and where JSON goes on behind it.

use std::borrow::Cow;

pub const QUOTES: [char; 4] = ['"', '“', '”', '＂'];
const SEPARATORS: [char; 5] = [',', '，', '、', ':', '：'];
const OPENERS: [char; 5] = ['{', '｛', '[', '［', '【'];
const CLOSERS: [char; 5] = ['}', '｝', ']', '］', '】'];

/// How a string ends, with its length in bytes.
pub enum End {
    Quote(usize),
    /// It ends with its line at the latest, so one bad quote does not spoil the rest of the file.
    Line(usize),
    Text,
}

/// `text` starts with one of [`QUOTES`].
pub fn end_of_string(text: &str) -> End {
    let opens_straight = text.starts_with('"');
    let mut curly_end = None;
    let mut open_quotations = 0;
    let mut is_escaped = false;
    for (index, character) in text.char_indices().skip(1) {
        let end = index + character.len_utf8();
        match character {
            '\n' | '\0' => return curly_end.map_or(End::Line(index), End::Quote),
            '"' if !is_escaped => {
                return match curly_end {
                    Some(curly_end) if !json_goes_on(&text[end..]) => End::Quote(curly_end),
                    _ => End::Quote(end),
                };
            }
            '”' if open_quotations > 0 => open_quotations -= 1,
            '“' | '”' | '＂' if curly_end.is_none() && json_goes_on(&text[end..]) => {
                if !opens_straight {
                    return End::Quote(end);
                }
                curly_end = Some(end);
            }
            '“' => open_quotations += 1,
            _ => {}
        }
        is_escaped = character == '\\' && !is_escaped;
    }
    curly_end.map_or(End::Text, End::Quote)
}

/// Whether this could follow a string.
fn json_goes_on(text: &str) -> bool {
    let rest = text.trim_start();
    let starts_a_line = text[..text.len() - rest.len()].contains('\n');
    if starts_a_line || rest.starts_with(CLOSERS) {
        return true;
    }
    let Some(rest) = rest.strip_prefix(SEPARATORS).map(str::trim_start) else {
        return false;
    };
    let words = ["true", "false", "null", "//", "/*"];
    rest.starts_with(QUOTES)
        || rest.starts_with(OPENERS)
        || rest.starts_with(CLOSERS)
        || rest.starts_with(|digit: char| digit.is_ascii_digit())
        || words.iter().any(|word| rest.starts_with(word))
}

/// A string between straight quotes. Any other value stays as it is.
pub fn straightened(value: &str) -> Cow<'_, str> {
    if value.starts_with('"') && value.ends_with('"') {
        return value.into();
    }
    match value
        .strip_prefix(QUOTES)
        .and_then(|rest| rest.strip_suffix(QUOTES))
    {
        Some(inner) => format!("\"{inner}\"").into(),
        None => value.into(),
    }
}
