//! JSON as JavaScript reads and writes it, without touching what we do not change.
//!
//! Values stay as the text that spells them and are opened one level at a time. JavaScript strings
//! may hold lone surrogates, which a Rust string cannot, so decoding parks them in the last 2,048
//! private-use code points and encoding takes them back.

use std::borrow::Cow;
use std::fmt::{self, Write};

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

const PARKED_SURROGATES: u32 = 0x10_F800;
const FIRST_SURROGATE: u32 = 0xD800;

/// The lone surrogate that a character stands for, if it does.
pub fn parked_surrogate(character: char) -> Option<u16> {
    (character as u32)
        .checked_sub(PARKED_SURROGATES)
        .map(|offset| (FIRST_SURROGATE + offset) as u16)
}

/// The members of an object in the order written, each key and value as spelled.
#[derive(Default)]
pub struct Members<'a>(pub Vec<(&'a str, &'a str)>);

impl<'a> Members<'a> {
    pub fn of(raw: &'a str) -> Option<Self> {
        serde_json::from_str(raw).ok()
    }

    /// As in JavaScript, the last of a repeated key wins.
    pub fn get(&self, name: &str) -> Option<&'a str> {
        self.0
            .iter()
            .rev()
            .find(|(key, _)| is_named(key, name))
            .map(|(_, value)| *value)
    }

    pub fn named(&self) -> impl Iterator<Item = (Cow<'a, str>, &'a str)> {
        self.0
            .iter()
            .map(|(key, value)| (string(key).unwrap_or_default(), *value))
    }
}

impl<'a, 'de: 'a> Deserialize<'de> for Members<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Collect;
        impl<'de> Visitor<'de> for Collect {
            type Value = Members<'de>;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("an object")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
                let mut members = Vec::with_capacity(8);
                while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
                    members.push((key.get(), value.get()));
                }
                Ok(Members(members))
            }
        }
        deserializer.deserialize_map(Collect)
    }
}

fn is_named(key: &str, name: &str) -> bool {
    match (key.len() - 2).cmp(&name.len()) {
        std::cmp::Ordering::Less => false,
        std::cmp::Ordering::Equal => key[1..key.len() - 1] == *name,
        // Escapes make a key longer than its name.
        std::cmp::Ordering::Greater => {
            key.contains('\\') && string(key).is_some_and(|key| key == name)
        }
    }
}

pub fn is_valid(text: &str) -> bool {
    serde_json::from_str::<&RawValue>(text).is_ok()
}

/// The value that a chain of keys leads to, as a slice of `raw`.
pub fn at<'a>(raw: &'a str, keys: &[impl AsRef<str>]) -> Option<&'a str> {
    keys.iter()
        .try_fold(raw, |raw, key| Members::of(raw)?.get(key.as_ref()))
}

/// Where `part`, a slice of `text`, lies in it.
pub fn span(text: &str, part: &str) -> std::ops::Range<usize> {
    let start = part.as_ptr() as usize - text.as_ptr() as usize;
    start..start + part.len()
}

pub fn elements(raw: &str) -> Option<Vec<&str>> {
    let elements: Vec<&RawValue> = serde_json::from_str(raw).ok()?;
    Some(elements.into_iter().map(RawValue::get).collect())
}

pub fn number(raw: &str) -> Option<f64> {
    raw.parse().ok()
}

pub fn boolean(raw: &str) -> Option<bool> {
    raw.parse().ok()
}

/// Decodes a string that has already passed as valid JSON.
pub fn string(raw: &str) -> Option<Cow<'_, str>> {
    let inner = raw.strip_prefix('"')?.strip_suffix('"')?;
    if !inner.contains('\\') {
        return Some(inner.into());
    }
    let mut units = Vec::with_capacity(inner.len());
    let mut rest = inner;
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
    let park = |unit: u16| char::from_u32(PARKED_SURROGATES + u32::from(unit) - FIRST_SURROGATE);
    char::decode_utf16(units)
        .map(|unit| unit.map_or_else(|lone| park(lone.unpaired_surrogate()), Some))
        .collect()
}

/// Spells a string as `JSON.stringify` does.
pub fn quote(text: &str) -> String {
    let quoted = serde_json::to_string(text).expect("a string always encodes");
    if quoted.is_ascii() {
        return quoted;
    }
    quoted.chars().fold(String::new(), |mut out, character| {
        match parked_surrogate(character) {
            Some(unit) => _ = write!(out, "\\u{unit:04x}"),
            None => out.push(character),
        }
        out
    })
}

/// A document on its way out: opened where it changes, and otherwise the text that it came as.
#[derive(Clone, Debug)]
pub enum Json<'a> {
    Raw(Cow<'a, str>),
    Array(Vec<Json<'a>>),
    Object(Object<'a>),
}

/// Members with their keys as spelled.
#[derive(Clone, Debug, Default)]
pub struct Object<'a>(pub Vec<(Cow<'a, str>, Json<'a>)>);

impl<'a> Object<'a> {
    /// Opens `raw`; anything but an object gives an empty one.
    pub fn open(raw: Option<&'a str>) -> Self {
        let members = raw.and_then(Members::of).unwrap_or_default();
        Self(
            members
                .0
                .into_iter()
                .map(|(key, value)| (key.into(), Json::raw(value)))
                .collect(),
        )
    }

    pub fn get(&self, name: &str) -> Option<&Json<'a>> {
        self.0
            .iter()
            .rev()
            .find(|(key, _)| is_named(key, name))
            .map(|(_, value)| value)
    }

    /// Sets or removes a member. A new one goes where `usual_order` has it.
    pub fn set(&mut self, name: &str, value: Option<Json<'a>>, usual_order: &[&str]) {
        let Some(value) = value else {
            return self.0.retain(|(key, _)| !is_named(key, name));
        };
        if let Some(member) = self.0.iter_mut().rev().find(|(key, _)| is_named(key, name)) {
            member.1 = value;
            return;
        }
        let precedes = |key: &str| {
            usual_order
                .iter()
                .take_while(|known| **known != name)
                .any(|known| is_named(key, known))
        };
        let position = self
            .0
            .iter()
            .rposition(|(key, _)| precedes(key))
            .map_or(0, |last| last + 1);
        self.0.insert(position, (quote(name).into(), value));
    }
}

impl<'a> Json<'a> {
    pub fn raw(text: &'a str) -> Self {
        Self::Raw(text.into())
    }

    pub fn string(text: &str) -> Self {
        Self::Raw(quote(text).into())
    }

    pub fn strings(texts: &[String]) -> Self {
        Self::Array(texts.iter().map(|text| Self::string(text)).collect())
    }

    /// The bytes that dsh would write: two spaces of indent and a final newline.
    pub fn pretty(&self, newline: &str) -> String {
        let mut out = String::new();
        self.write(&mut out, newline, 0);
        out + newline
    }

    fn write(&self, out: &mut String, newline: &str, depth: usize) {
        let (brackets, children): (_, Vec<_>) = match self {
            Self::Raw(text) => return out.push_str(text),
            Self::Array(items) => (['[', ']'], items.iter().map(|item| (None, item)).collect()),
            Self::Object(object) => (
                ['{', '}'],
                object
                    .0
                    .iter()
                    .map(|(key, value)| (Some(key), value))
                    .collect(),
            ),
        };
        let start_line = |out: &mut String, depth: usize| {
            out.push_str(newline);
            out.extend(std::iter::repeat_n("  ", depth));
        };
        out.push(brackets[0]);
        for (index, (key, value)) in children.iter().enumerate() {
            out.push_str(if index == 0 { "" } else { "," });
            start_line(out, depth + 1);
            if let Some(key) = key {
                out.extend([key, ": "]);
            }
            value.write(out, newline, depth + 1);
        }
        if !children.is_empty() {
            start_line(out, depth);
        }
        out.push(brackets[1]);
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
    fn the_last_of_a_repeated_key_wins() {
        assert_eq!(
            at(r#"{"a": 1, "\u0061": {"b": [ 2 ]}}"#, &["a", "b"]),
            Some("[ 2 ]")
        );
    }
}
