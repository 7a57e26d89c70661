//! What dsh prints, with the user's paths and ids kept apart from dsh's own words, so that a report
//! can hide them.

use std::fmt::Display;

#[derive(Clone, Debug, PartialEq)]
pub struct Quotation {
    pub parts: Vec<QuotedPart>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum QuotedPart {
    Words(String),
    /// A path or an id.
    Value(String),
    /// An event type or a member, from a log.
    Name(String),
}

impl Quotation {
    /// Each value takes the place of a `{}`.
    pub(crate) fn new(template: &'static str, values: &[&dyn Display]) -> Self {
        debug_assert_eq!(template.matches("{}").count(), values.len());
        let mut parts = Vec::new();
        let mut values = values.iter();
        for words in template.split("{}") {
            parts.push(QuotedPart::Words(words.into()));
            if let Some(value) = values.next() {
                parts.push(QuotedPart::Value(value.to_string()));
            }
        }
        Self { parts }
    }

    /// For a sentence in which only numbers and the names of dsh's own format vary.
    pub(crate) fn public(words: String) -> Self {
        Self {
            parts: vec![QuotedPart::Words(words)],
        }
    }

    /// What dsh says of a line in a log. It names at most one thing from that line, in quotes.
    pub(crate) fn of_line(error: &str) -> Self {
        let (start, rest) = error.split_once('"').unwrap_or_default();
        let Some((name, end)) = rest.rsplit_once('"') else {
            return Self::public(error.into());
        };
        let mut quotation = Self::public(format!("{start}\""));
        quotation.parts.push(QuotedPart::Name(name.into()));
        quotation.then(Self::public(format!("\"{end}")))
    }

    pub(crate) fn then(mut self, rest: impl Into<Self>) -> Self {
        self.parts.extend(rest.into().parts);
        self
    }
}

impl From<&'static str> for Quotation {
    fn from(words: &'static str) -> Self {
        Self::public(words.into())
    }
}
