//! A JSON reader that does not stop: for text that was edited by hand, cut short or overwritten.
//!
//! The libraries that read such text reject lone surrogates, which dsh writes, and none goes on
//! after an error. A value that is not whole is left out. A list that lost anything ends in `null`,
//! so that it fails the schema and is known to be incomplete.

use std::iter::Peekable;

use crate::json::{self, Json, Object};

const DEEPEST_NESTING: usize = 128;

const WIDE_BLANKS: &str = "，\u{a0}\u{3000}";

pub struct Reading<'a> {
    /// The members of the outermost object, and any that stand outside it.
    pub members: Object<'a>,
    pub opens_as_object: bool,
    /// Where the first thing was lost. Comments and commas lose nothing.
    pub first_loss: Option<usize>,
}

/// With `is_lossy`, a string that holds a replacement character counts as damaged.
pub fn read(text: &str, is_lossy: bool) -> Reading<'_> {
    let tokens = Tokens {
        text,
        position: 0,
        is_lossy,
        has_comment_ends: true,
    }
    .peekable();
    let mut reader = Reader {
        tokens,
        text,
        first_loss: None,
    };
    let opens_as_object = reader.eat(Kind::Mark(b'{'));
    let mut members = reader.members(0);
    while let Some(&(position, ..)) = reader.tokens.peek() {
        reader.lose(position);
        _ = reader.eat(Kind::Hole) || reader.eat(Kind::Mark(b'{'));
        members.0.extend(reader.members(0).0);
    }
    Reading {
        members,
        opens_as_object,
        first_loss: reader.first_loss,
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Mark(u8),
    /// A string with the colon behind it.
    Key,
    Value,
    Damaged,
    /// A run of NULs, after which the nesting is unknown.
    Hole,
}

struct Tokens<'a> {
    text: &'a str,
    position: usize,
    is_lossy: bool,
    /// Once a search for `*/` has failed, every later one would.
    has_comment_ends: bool,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = (usize, Kind, &'a str);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let start = self.position;
            let rest = &self.text[start..];
            let until = |end: Option<usize>| end.unwrap_or(rest.len());
            let (length, kind) = match rest.as_bytes() {
                [] => return None,
                [b' ' | b'\t' | b'\r' | b'\n' | b',', ..] => (1, None),
                // What a Chinese input method or a paste from the web puts in place of those.
                _ if let Some(blank) = rest.chars().next().filter(|c| WIDE_BLANKS.contains(*c)) => {
                    (blank.len_utf8(), None)
                }
                [b'/', b'/', ..] | [b'#', ..] => (until(rest.find(['\n', '\0'])), None),
                [b'/', b'*', ..] => match self
                    .has_comment_ends
                    .then(|| rest[2..].find("*/"))
                    .flatten()
                {
                    Some(end) => (end + 4, None),
                    None => {
                        self.has_comment_ends = false;
                        (until(rest.find('\n')), Some(Kind::Damaged))
                    }
                },
                [0, ..] => (until(rest.find(|c| c != '\0')), Some(Kind::Hole)),
                [mark @ (b'{' | b'}' | b'[' | b']' | b':'), ..] => (1, Some(Kind::Mark(*mark))),
                [b'"', ..] => match string_length(rest) {
                    Some(length) => (length, Some(Kind::Value)),
                    None => (rest.len(), None),
                },
                // A word that touches the end may be the start of a longer one.
                [_, ..] => {
                    match rest.char_indices().skip(1).find(|(_, c)| {
                        " \t\r\n\0,:{}[]\"/".contains(*c) || WIDE_BLANKS.contains(*c)
                    }) {
                        Some((length, next)) => (
                            length,
                            Some(if next == '\0' {
                                Kind::Damaged
                            } else {
                                Kind::Value
                            }),
                        ),
                        None => (rest.len(), None),
                    }
                }
            };
            self.position += length;
            let token = &rest[..length];
            let is_whole = || {
                json::is_valid(token)
                    && !(self.is_lossy && token.contains(char::REPLACEMENT_CHARACTER))
            };
            match kind {
                Some(Kind::Value) if !is_whole() => return Some((start, Kind::Damaged, token)),
                Some(Kind::Value)
                    if token.starts_with('"')
                        && let Some(after) =
                            rest[length..].trim_ascii_start().strip_prefix(':') =>
                {
                    self.position = self.text.len() - after.len();
                    return Some((start, Kind::Key, token));
                }
                Some(kind) => return Some((start, kind, token)),
                None => {}
            }
        }
    }
}

/// A string ends with its line at the latest, so one bad quote does not spoil the rest of the file.
fn string_length(text: &str) -> Option<usize> {
    let mut is_escaped = false;
    text.bytes()
        .enumerate()
        .skip(1)
        .find_map(|(index, byte)| match byte {
            b'\n' | 0 => Some(index),
            b'"' if !is_escaped => Some(index + 1),
            _ => {
                is_escaped = byte == b'\\' && !is_escaped;
                None
            }
        })
}

struct Reader<'a> {
    tokens: Peekable<Tokens<'a>>,
    text: &'a str,
    first_loss: Option<usize>,
}

impl<'a> Reader<'a> {
    fn lose(&mut self, position: usize) {
        self.first_loss.get_or_insert(position);
    }

    fn eat(&mut self, kind: Kind) -> bool {
        self.tokens.next_if(|token| token.1 == kind).is_some()
    }

    /// The next token, unless the text ends or a hole follows: both close whatever is open.
    fn upcoming(&mut self) -> Option<(usize, Kind, &'a str)> {
        match self.tokens.peek().copied() {
            Some((position, Kind::Hole, _)) => self.lose(position),
            None => self.lose(self.text.len()),
            token => return token,
        }
        None
    }

    fn value(&mut self, depth: usize) -> Option<Json<'a>> {
        let (position, kind, text) = self.upcoming()?;
        if !matches!(kind, Kind::Key | Kind::Mark(b'}')) {
            self.tokens.next();
        }
        match kind {
            Kind::Value => {
                // Text right behind a value, as in "say "hi"", shows that the value was longer.
                let goes_on = matches!(self.tokens.peek(), Some(&(next, Kind::Damaged, _)) if next == position + text.len());
                return (!goes_on).then(|| Json::raw(text));
            }
            Kind::Mark(b'{') if depth < DEEPEST_NESTING => {
                return Some(Json::Object(self.members(depth + 1)));
            }
            Kind::Mark(b'[') if depth < DEEPEST_NESTING => {
                return Some(Json::Array(self.elements(depth + 1)));
            }
            _ => self.lose(position),
        }
        None
    }

    fn members(&mut self, depth: usize) -> Object<'a> {
        let mut members = Object::default();
        while let Some((position, kind, key)) = self.upcoming() {
            if self.eat(Kind::Mark(b'}')) {
                break;
            }
            if self.eat(Kind::Key) {
                members
                    .0
                    .extend(self.value(depth).map(|value| (key.into(), value)));
                continue;
            }
            // A key that is cut before its colon is lost at the end of the text, not here.
            if kind != Kind::Value || !self.text[position + key.len()..].trim_ascii().is_empty() {
                self.lose(position);
            }
            // What has lost its key is still searched for records.
            let strays = match self.value(depth) {
                Some(Json::Array(elements)) => elements,
                other => other.into_iter().collect(),
            };
            members.0.extend(
                strays
                    .into_iter()
                    .filter(|value| matches!(value, Json::Object(_)))
                    .map(|value| (NO_KEY.into(), value)),
            );
        }
        members
    }

    fn elements(&mut self, depth: usize) -> Vec<Json<'a>> {
        let mut elements = Vec::new();
        let mut is_whole = true;
        while !self.eat(Kind::Mark(b']')) {
            let Some((position, kind, _)) = self.upcoming() else {
                return incomplete(elements);
            };
            // The closing bracket is missing.
            if let Kind::Mark(b'}') | Kind::Key = kind {
                self.lose(position);
                return incomplete(elements);
            }
            let value = self.value(depth);
            is_whole &= value.is_some();
            elements.extend(value);
        }
        if is_whole {
            elements
        } else {
            incomplete(elements)
        }
    }
}

/// Stands for a key that was lost.
pub const NO_KEY: &str = "\"\"";

fn incomplete(mut elements: Vec<Json>) -> Vec<Json> {
    elements.push(Json::raw("null"));
    elements
}
