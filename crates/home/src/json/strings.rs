//! JavaScript strings may hold lone surrogates, which a Rust string cannot.
//!
//! So decoding parks each as two characters: a noncharacter, which Unicode keeps for such internal
//! use, and a private-use one that carries the surrogate. Every character stands for itself
//! otherwise. Where a string really holds that very pair, its second character is parked as its two
//! surrogates, so that encoding always gives back what was decoded.

use std::borrow::Cow;

const MARKER: char = '\u{FDD0}';
/// The last 2,048 code points carry the 2,048 surrogates.
const FIRST_CARRIER: char = '\u{10F800}';
const FIRST_SURROGATE: u32 = 0xD800;

fn park(text: &mut String, surrogate: u16) {
    let code = u32::from(FIRST_CARRIER) + u32::from(surrogate) - FIRST_SURROGATE;
    text.push(MARKER);
    text.push(char::from_u32(code).expect("there is a carrier for every surrogate"));
}

fn from_utf16(units: impl IntoIterator<Item = u16>) -> String {
    let mut text = String::new();
    for decoded in char::decode_utf16(units) {
        match decoded {
            Ok(character) if character >= FIRST_CARRIER && text.ends_with(MARKER) => {
                for surrogate in character.encode_utf16(&mut [0; 2]) {
                    park(&mut text, *surrogate);
                }
            }
            Ok(character) => text.push(character),
            Err(lone) => park(&mut text, lone.unpaired_surrogate()),
        }
    }
    text
}

/// The code units that JavaScript sees in a decoded string.
pub fn utf16(text: &str) -> Vec<u16> {
    let mut units = Vec::with_capacity(text.len());
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        if character == MARKER
            && let Some(carrier) = characters.next_if(|next| *next >= FIRST_CARRIER)
        {
            let surrogate = FIRST_SURROGATE + u32::from(carrier) - u32::from(FIRST_CARRIER);
            units.push(surrogate as u16);
        } else {
            units.extend_from_slice(character.encode_utf16(&mut [0; 2]));
        }
    }
    units
}

/// A decoded string for the screen or the disk. As in Node, half an emoji becomes U+FFFD.
pub fn well_formed(text: &str) -> Cow<'_, str> {
    if text.contains(MARKER) {
        String::from_utf16_lossy(&utf16(text)).into()
    } else {
        text.into()
    }
}

/// Text from outside JSON, in the form of a decoded string.
pub fn as_decoded(text: &str) -> Cow<'_, str> {
    if text.contains(MARKER) {
        from_utf16(text.encode_utf16()).into()
    } else {
        text.into()
    }
}

/// Decodes a string that has already passed as valid JSON.
pub fn string(raw: &str) -> Option<Cow<'_, str>> {
    let inner = raw.strip_prefix('"')?.strip_suffix('"')?;
    if inner.contains('\\') {
        // The library is several times faster, but it refuses a lone surrogate.
        match serde_json::from_str::<String>(raw) {
            Ok(text) if !text.contains(MARKER) => Some(text.into()),
            _ => Some(from_utf16(unescape(inner)?).into()),
        }
    } else if inner.is_ascii() {
        Some(inner.into())
    } else {
        Some(as_decoded(inner))
    }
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
    if quoted.is_ascii() || !quoted.contains(MARKER) {
        return quoted;
    }
    let mut out = String::with_capacity(quoted.len());
    for decoded in char::decode_utf16(utf16(&quoted)) {
        match decoded {
            Ok(character) => out.push(character),
            Err(lone) => out += &format!("\\u{:04x}", lone.unpaired_surrogate()),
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

    #[test]
    fn every_character_stands_for_itself() {
        let all: String = (char::MIN..=char::MAX).collect();
        let raw = serde_json::to_string(&all).unwrap();
        assert!(string(&raw).unwrap() == all && quote(&all) == raw && well_formed(&all) == all);
    }

    #[test]
    fn no_string_is_taken_for_another() {
        // Each as spelled, and as it is shown.
        let pieces = [
            ("\u{FDD0}", "\u{FDD0}"),
            ("\u{10F83D}", "\u{10F83D}"),
            ("\u{10FFFF}", "\u{10FFFF}"),
            (r"\ud83d", "\u{FFFD}"),
            ("a", "a"),
        ];
        for first in pieces {
            for second in pieces {
                for third in pieces {
                    let raw = format!("\"{}{}{}\"", first.0, second.0, third.0);
                    let decoded = string(&raw).unwrap();
                    assert_eq!(quote(&decoded), raw);
                    assert_eq!(well_formed(&decoded), [first.1, second.1, third.1].concat());
                }
            }
        }
    }
}
