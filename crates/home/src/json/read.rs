//! Opens valid JSON. Every result is a slice of the text that was given.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::strings::{is_named, string};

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
        let mut members = Vec::with_capacity(8);
        deserializer.deserialize_map(EachMember(|key, value| members.push((key, value))))?;
        Ok(Self(members))
    }
}

/// Hands each key and value of an object, as spelled, to a function.
pub struct EachMember<F>(pub F);

impl<'de, F: FnMut(&'de str, &'de str)> Visitor<'de> for EachMember<F> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<(), A::Error> {
        while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            self.0(key.get(), value.get());
        }
        Ok(())
    }
}

pub fn is_valid(text: &str) -> bool {
    serde_json::from_str::<&RawValue>(text).is_ok()
}

/// The value that a chain of keys leads to, as a slice of `raw`.
pub fn at<'a>(mut raw: &'a str, keys: &[impl AsRef<str>]) -> Option<&'a str> {
    for key in keys {
        let [member] = pick(raw, [key.as_ref()]);
        raw = member?;
    }
    Some(raw)
}

/// As [`Members::get`] for each name, but in one pass and in constant memory.
pub fn pick<'a, const N: usize>(raw: &'a str, names: [&str; N]) -> [Option<&'a str>; N] {
    let mut found = [None; N];
    let mut deserializer = serde_json::Deserializer::from_str(raw);
    let visitor = EachMember(|key, value| {
        if let Some(position) = names.iter().position(|name| is_named(key, name)) {
            found[position] = Some(value);
        }
    });
    if deserializer.deserialize_map(visitor).is_err() || deserializer.end().is_err() {
        return [None; N];
    }
    found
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_of_a_repeated_key_wins() {
        assert_eq!(
            at(r#"{"a": 1, "\u0061": {"b": [ 2 ]}}"#, &["a", "b"]),
            Some("[ 2 ]")
        );
    }
}
