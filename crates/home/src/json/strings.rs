//! JavaScript strings may hold lone surrogates, which a Rust string cannot. So decoding parks them
//! in the last 2,048 private-use code points, and encoding takes them back.

use std::borrow::Cow;

const PARKED_SURROGATES: u32 = 0x10_F800;
const FIRST_SURROGATE: u32 = 0xD800;

/// The lone surrogate that a character stands for, if it does.
pub fn parked_surrogate(character: char) -> Option<u16> {
    (character as u32)
        .checked_sub(PARKED_SURROGATES)
        .map(|offset| (FIRST_SURROGATE + offset) as u16)
}

fn park(surrogate: u16) -> char {
    let code = PARKED_SURROGATES + u32::from(surrogate) - FIRST_SURROGATE;
    char::from_u32(code).expect("there is room for every surrogate")
}

/// Decodes a string that has already passed as valid JSON.
pub fn string(raw: &str) -> Option<Cow<'_, str>> {
    let inner = raw.strip_prefix('"')?.strip_suffix('"')?;
    if !inner.contains('\\') {
        return Some(inner.into());
    }
    let mut text = String::with_capacity(inner.len());
    for decoded in char::decode_utf16(unescape(inner)?) {
        text.push(decoded.unwrap_or_else(|lone| park(lone.unpaired_surrogate())));
    }
    Some(text.into())
}

fn unescape(mut rest: &str) -> Option<Vec<u16>> {
    let mut units = Vec::with_capacity(rest.len());
    while let Some((plain, escaped)) = rest.split_once('\\') {
        units.extend(plain.encode_utf16());
        let (unit, length) = match *escaped.as_bytes().first()? {
            b'u' => (u16::from_str_radix(escaped.get(1..5)?, 16).ok()?, 5),
            b'b' => (8, 1),
            b't' => (9, 1),
            b'n' => (10, 1),
            b'f' => (12, 1),
            b'r' => (13, 1),
            other => (other.into(), 1),
        };
        units.push(unit);
        rest = escaped.get(length..)?;
    }
    units.extend(rest.encode_utf16());
    Some(units)
}

/// Spells a string as `JSON.stringify` does.
pub fn quote(text: &str) -> String {
    let quoted = serde_json::to_string(text).expect("a string always encodes");
    if quoted.is_ascii() {
        return quoted;
    }
    let mut out = String::with_capacity(quoted.len());
    for character in quoted.chars() {
        match parked_surrogate(character) {
            Some(unit) => out += &format!("\\u{unit:04x}"),
            None => out.push(character),
        }
    }
    out
}

/// Whether `key`, a string as spelled, says `name`.
pub(super) fn is_named(key: &str, name: &str) -> bool {
    let inner = &key[1..key.len() - 1];
    // Escapes make a key longer than its name.
    if inner.len() > name.len() && inner.contains('\\') {
        string(key).is_some_and(|key| key == name)
    } else {
        inner == name
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strings_come_back_as_javascript_spells_them() {
        for raw in [
            r#""half \ud83d""#,
            r#""\ude00 项目 😀""#,
            r#""C:\\a\"b\n\u0001""#,
        ] {
            assert_eq!(quote(&string(raw).unwrap()), raw);
        }
        assert_eq!(string(r#""\ud83d\ude00\/""#).unwrap(), "😀/");
    }
}
