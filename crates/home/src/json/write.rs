//! Builds a document out of new values and of text that stays as it is.

use std::borrow::Cow;

use super::read::Members;
use super::strings::{is_named, quote};

/// Far past any registry. Without it, deep nesting would make a text many times its size.
const DEEPEST_INDENT: usize = 12;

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
        let opened = members
            .0
            .into_iter()
            .map(|(key, value)| (key.into(), Json::raw(value)));
        Self(opened.collect())
    }

    pub fn get(&self, name: &str) -> Option<&Json<'a>> {
        self.0
            .iter()
            .rev()
            .find(|(key, _)| is_named(key, name))
            .map(|(_, value)| value)
    }

    /// The same, no longer tied to the text that it came from.
    pub fn into_owned(self) -> Object<'static> {
        let owned = |(key, value): (Cow<str>, Json)| (key.into_owned().into(), value.into_owned());
        Object(self.0.into_iter().map(owned).collect())
    }

    /// Sets or removes a member. A new one goes where `usual_order` has it.
    pub fn set(&mut self, name: &str, value: Option<Json<'a>>, usual_order: &[&str]) {
        let Some(value) = value else {
            self.0.retain(|(key, _)| !is_named(key, name));
            return;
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

    fn into_owned(self) -> Json<'static> {
        match self {
            Self::Raw(text) => Json::Raw(text.into_owned().into()),
            Self::Array(items) => Json::Array(items.into_iter().map(Self::into_owned).collect()),
            Self::Object(object) => Json::Object(object.into_owned()),
        }
    }

    /// The bytes that dsh would write: two spaces of indent and a final newline.
    pub fn pretty(&self, newline: &str) -> String {
        let mut out = String::new();
        self.write(&mut out, newline, 0);
        out + newline
    }

    fn write(&self, out: &mut String, newline: &str, depth: usize) {
        match self {
            Self::Raw(text) => out.push_str(text),
            Self::Array(items) => {
                out.push('[');
                for (index, item) in items.iter().enumerate() {
                    start_item(out, index, newline, depth + 1);
                    item.write(out, newline, depth + 1);
                }
                if !items.is_empty() {
                    start_line(out, newline, depth);
                }
                out.push(']');
            }
            Self::Object(Object(members)) => {
                out.push('{');
                for (index, (key, value)) in members.iter().enumerate() {
                    start_item(out, index, newline, depth + 1);
                    out.extend([key, ": "]);
                    value.write(out, newline, depth + 1);
                }
                if !members.is_empty() {
                    start_line(out, newline, depth);
                }
                out.push('}');
            }
        }
    }
}

fn start_item(out: &mut String, index: usize, newline: &str, depth: usize) {
    if index > 0 {
        out.push(',');
    }
    start_line(out, newline, depth);
}

fn start_line(out: &mut String, newline: &str, depth: usize) {
    out.push_str(newline);
    out.extend(std::iter::repeat_n("  ", depth.min(DEEPEST_INDENT)));
}
