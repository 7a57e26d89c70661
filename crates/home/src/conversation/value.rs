//! Reading and changing the values of a line through its index.

use std::borrow::Cow;
use std::ops::Range;

use super::tape::Node;
use crate::json;
use crate::log::patch::Splice;

/// A value in a line, or the lack of one, so that a path can be followed without a check at each step.
#[derive(Clone, Copy, Default)]
pub struct Value<'a> {
    line: &'a [u8],
    /// Its own node first. Empty where the value is missing.
    nodes: &'a [Node],
}

impl<'a> Value<'a> {
    pub fn root(line: &'a [u8], nodes: &'a [Node]) -> Self {
        Self { line, nodes }
    }

    pub fn line(self) -> &'a [u8] {
        self.line
    }

    pub fn exists(self) -> bool {
        !self.nodes.is_empty()
    }

    pub fn range(self) -> Range<usize> {
        let node = self.nodes.first();
        node.map_or(0..0, |node| node.start as usize..node.end as usize)
    }

    /// The JSON that spells it.
    pub fn raw(self) -> &'a [u8] {
        &self.line[self.range()]
    }

    pub fn key(self) -> &'a [u8] {
        let node = &self.nodes[0];
        &self.line[node.key_start as usize..node.key_end as usize]
    }

    pub fn key_text(self) -> Cow<'a, str> {
        String::from_utf8_lossy(self.key())
    }

    /// The members of an object, or those elements of an array that are objects.
    pub fn children(self) -> impl Iterator<Item = Value<'a>> {
        let mut rest = self.nodes.get(1..).unwrap_or_default();
        std::iter::from_fn(move || {
            let nodes = rest.split_off(..rest.first()?.size as usize)?;
            Some(Value { nodes, ..self })
        })
    }

    #[inline]
    pub fn get(self, key: &str) -> Value<'a> {
        let mut children = self.children();
        let found = children.find(|child| child.key() == key.as_bytes());
        found.unwrap_or_default()
    }

    pub fn is_object(self) -> bool {
        self.raw().starts_with(b"{")
    }

    pub fn is_array(self) -> bool {
        self.raw().starts_with(b"[")
    }

    pub fn is_string(self) -> bool {
        self.raw().starts_with(b"\"")
    }

    /// A string that is not empty.
    pub fn is_name(self) -> bool {
        self.is_string() && self.raw().len() > 2
    }

    pub fn is_true(self) -> bool {
        self.raw() == b"true"
    }

    /// Whether it is this string, which needs no escapes.
    #[inline]
    pub fn is(self, text: &str) -> bool {
        match self.raw() {
            [b'"', inner @ .., b'"'] if inner.len() <= text.len() => inner == text.as_bytes(),
            [b'"', inner @ .., b'"'] => inner.contains(&b'\\') && self.text() == text,
            _ => false,
        }
    }

    pub fn length(self) -> usize {
        self.nodes.first().map_or(0, |node| node.length as usize)
    }

    /// The decoded string, or an empty one.
    pub fn text(self) -> String {
        decode(self.raw())
    }

    /// An integer that JavaScript holds exactly.
    pub fn integer(self) -> Option<i64> {
        let raw = self.raw();
        if (1..16).contains(&raw.len()) && raw.iter().all(u8::is_ascii_digit) {
            let append = |number, digit: &u8| number * 10 + i64::from(digit - b'0');
            return Some(raw.iter().fold(0, append));
        }
        let number = json::number(str::from_utf8(raw).ok()?)?;
        let is_safe = number.fract() == 0.0 && number.abs() < (1u64 << 53) as f64;
        is_safe.then_some(number as i64)
    }

    pub fn count(self) -> Option<u64> {
        self.integer()?.try_into().ok()
    }

    pub fn replace(self, json: impl ToString) -> Splice {
        Splice {
            range: self.range(),
            text: json.to_string().into_bytes(),
        }
    }

    /// Gives this object's member a value. A new member goes last.
    pub fn set(self, key: &str, json: impl ToString) -> Splice {
        if self.get(key).exists() {
            return self.get(key).replace(json);
        }
        let comma = if self.nodes.len() > 1 { "," } else { "" };
        let brace = self.range().end - 1;
        Splice {
            range: brace..brace,
            text: format!("{comma}\"{key}\":{}", json.to_string()).into_bytes(),
        }
    }

    /// Takes one of its members out of this object, with one comma.
    pub fn remove(self, member: Value) -> Splice {
        let key_start = |member: Value| member.nodes[0].key_start as usize - 1;
        let own = key_start(member)..member.range().end;
        let before = self
            .children()
            .take_while(|other| key_start(*other) < own.start);
        let range = if let Some(previous) = before.last() {
            previous.range().end..own.end
        } else if let Some(next) = self.children().nth(1) {
            own.start..key_start(next)
        } else {
            own
        };
        Splice {
            range,
            text: Vec::new(),
        }
    }
}

pub fn decode(raw: &[u8]) -> String {
    let raw = String::from_utf8_lossy(raw);
    json::string(&raw).unwrap_or_default().into_owned()
}

/// Whether two values are spelled alike, or are strings that differ only in their escapes.
pub fn is_same(first: &[u8], second: &[u8]) -> bool {
    let has_escape = |raw: &[u8]| raw.starts_with(b"\"") && raw.contains(&b'\\');
    first == second
        || ((has_escape(first) || has_escape(second)) && decode(first) == decode(second))
}
