//! Splits text into tokens. Blanks, commas and comments say nothing, and are passed over.

use crate::json;

/// With what a Chinese input method or a paste from the web puts in place of them.
const BLANKS: [char; 8] = [' ', '\t', '\r', '\n', ',', '，', '\u{a0}', '\u{3000}'];
const ENDS_OF_WORD: [char; 7] = [':', '{', '}', '[', ']', '"', '/'];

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
    /// Of a key, without the colon.
    pub text: &'a str,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

pub struct Tokens<'a> {
    text: &'a str,
    position: usize,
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
            let rest = self.rest().trim_start_matches(BLANKS);
            self.position = self.text.len() - rest.len();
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
        json::is_valid(value) && !is_garbled
    }

    fn take_colon(&mut self) -> bool {
        let Some(after) = self.rest().trim_ascii_start().strip_prefix(':') else {
            return false;
        };
        self.position = self.text.len() - after.len();
        true
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        self.skip_blanks_and_comments();
        let (start, rest) = (self.position, self.rest());
        let (mut kind, length) = first_token(rest)?;
        let text = &rest[..length];
        self.position += length;
        if kind == Kind::Value && !self.is_whole(text) {
            kind = Kind::Damaged;
        } else if kind == Kind::Value && text.starts_with('"') && self.take_colon() {
            kind = Kind::Key;
        }
        Some(Token { kind, start, text })
    }
}

/// Its kind and length. `None` at the end, and for a value that touches the end, since that may be
/// the start of a longer one.
fn first_token(text: &str) -> Option<(Kind, usize)> {
    let until = |end: Option<usize>| end.unwrap_or(text.len());
    match text.as_bytes() {
        [] => None,
        [b'/', b'*', ..] => Some((Kind::Damaged, until(text.find('\n')))),
        [0, ..] => Some((Kind::Hole, until(text.find(|next| next != '\0')))),
        [mark @ (b'{' | b'}' | b'[' | b']' | b':'), ..] => Some((Kind::Mark(*mark), 1)),
        [b'"', ..] => Some((Kind::Value, string_length(text)?)),
        _ => word(text),
    }
}

fn word(text: &str) -> Option<(Kind, usize)> {
    for (length, next) in text.char_indices().skip(1) {
        if next == '\0' {
            return Some((Kind::Damaged, length));
        }
        if BLANKS.contains(&next) || ENDS_OF_WORD.contains(&next) {
            return Some((Kind::Value, length));
        }
    }
    None
}

/// A string ends with its line at the latest, so one bad quote does not spoil the rest of the file.
fn string_length(text: &str) -> Option<usize> {
    let mut is_escaped = false;
    for (index, byte) in text.bytes().enumerate().skip(1) {
        match byte {
            b'\n' | 0 => return Some(index),
            b'"' if !is_escaped => return Some(index + 1),
            _ => is_escaped = byte == b'\\' && !is_escaped,
        }
    }
    None
}
