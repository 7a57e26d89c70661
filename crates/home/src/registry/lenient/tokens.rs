//! Splits text into tokens. Blanks, commas and comments say nothing, and are passed over.
//!
//! What a Chinese input method or a paste from the web puts in place of a character counts as it.

use std::borrow::Cow;

use super::quotes::{self, End, QUOTES};
use crate::json;

pub const COMMAS: [char; 3] = [',', '，', '、'];
const BLANKS: [char; 6] = [' ', '\t', '\r', '\n', '\u{a0}', '\u{3000}'];

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Mark(u8),
    /// A string with the colon behind it.
    Key,
    Value,
    Damaged,
    /// A run of NULs, after which the nesting is unknown.
    Hole,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    pub start: usize,
    /// As written; of a key, without the colon.
    pub text: &'a str,
    /// What was passed over before it.
    pub gap: &'a str,
}

impl<'a> Token<'a> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// A key or a value as strict JSON.
    pub fn json(&self) -> Cow<'a, str> {
        quotes::straightened(self.text)
    }
}

pub struct Tokens<'a> {
    text: &'a str,
    /// Behind the last token.
    pub position: usize,
    is_lossy: bool,
    /// Once a search for `*/` has failed, every later one would.
    has_comment_ends: bool,
}

impl<'a> Tokens<'a> {
    /// With `is_lossy`, a string that holds a replacement character counts as damaged.
    pub fn new(text: &'a str, is_lossy: bool) -> Self {
        Self {
            text,
            position: 0,
            is_lossy,
            has_comment_ends: true,
        }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.position..]
    }

    fn skip_blanks_and_comments(&mut self) {
        loop {
            let rest = self.rest().trim_start_matches(is_blank);
            self.position = self.text.len() - rest.len();
            // Behind a doubled quote, what looks like a comment is the string.
            if self.text[..self.position].ends_with("\"\"") {
                return;
            }
            if rest.starts_with("//") || rest.starts_with('#') {
                self.position += rest.find(['\n', '\0']).unwrap_or(rest.len());
            } else if self.has_comment_ends
                && let Some(comment) = rest.strip_prefix("/*")
            {
                match comment.find("*/") {
                    Some(length) => self.position += length + "/**/".len(),
                    None => self.has_comment_ends = false,
                }
            } else {
                return;
            }
        }
    }

    fn is_whole(&self, value: &str) -> bool {
        let is_garbled = self.is_lossy && value.contains(char::REPLACEMENT_CHARACTER);
        json::is_valid(&quotes::straightened(value)) && !is_garbled
    }

    fn take_colon(&mut self) -> bool {
        let rest = self.rest().trim_start_matches(BLANKS);
        let Some(after) = rest.strip_prefix([':', '：']) else {
            return false;
        };
        self.position = self.text.len() - after.len();
        true
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let gap_start = self.position;
        self.skip_blanks_and_comments();
        let (start, rest) = (self.position, self.rest());
        let (mut kind, length) = first_token(rest)?;
        let text = &rest[..length];
        self.position += length;
        if kind == Kind::Value && !self.is_whole(text) {
            kind = Kind::Damaged;
        } else if kind == Kind::Value && text.starts_with(QUOTES) && self.take_colon() {
            kind = Kind::Key;
        }
        let gap = &self.text[gap_start..start];
        Some(Token {
            kind,
            start,
            text,
            gap,
        })
    }
}

fn is_blank(character: char) -> bool {
    BLANKS.contains(&character) || COMMAS.contains(&character)
}

fn mark(character: char) -> Option<u8> {
    match character {
        '{' | '｛' => Some(b'{'),
        '}' | '｝' => Some(b'}'),
        '[' | '［' | '【' => Some(b'['),
        ']' | '］' | '】' => Some(b']'),
        ':' | '：' => Some(b':'),
        _ => None,
    }
}

/// Whether a token may end before this character, or start behind it.
pub fn is_punctuation(character: char) -> bool {
    is_blank(character) || mark(character).is_some() || QUOTES.contains(&character)
}

/// Its kind and length. `None` at the end, and for a value that touches the end, since that may be
/// the start of a longer one.
fn first_token(text: &str) -> Option<(Kind, usize)> {
    let first = text.chars().next()?;
    let until = |end: Option<usize>| end.unwrap_or(text.len());
    if let Some(mark) = mark(first) {
        Some((Kind::Mark(mark), first.len_utf8()))
    } else if QUOTES.contains(&first) {
        match quotes::end_of_string(text) {
            End::Quote(length) => Some((Kind::Value, length)),
            End::Line(length) => Some((Kind::Damaged, length)),
            End::Text => None,
        }
    } else if first == '\0' {
        Some((Kind::Hole, until(text.find(|next| next != '\0'))))
    } else if text.starts_with("/*") {
        Some((Kind::Damaged, until(text.find('\n'))))
    } else {
        word(text)
    }
}

fn word(text: &str) -> Option<(Kind, usize)> {
    for (length, next) in text.char_indices().skip(1) {
        if next == '\0' {
            return Some((Kind::Damaged, length));
        }
        if next == '/' || is_punctuation(next) {
            return Some((Kind::Value, length));
        }
    }
    None
}
