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
