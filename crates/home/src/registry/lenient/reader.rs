//! Builds objects and lists out of the tokens that are whole.

use std::iter::Peekable;

use super::tokens::{Kind, Token, Tokens};
use crate::json::{Json, Object};
use crate::limits::{Limit, MOST_VALUES};

pub const DEEPEST_NESTING: usize = 128;

/// Stands for a key that was lost.
pub const NO_KEY: &str = "\"\"";

pub struct Reading<'a> {
    /// The members of the outermost object, and any that stand outside it.
    pub members: Object<'a>,
    pub opens_as_object: bool,
    /// Where the first thing was lost, or the first slip was made. Comments and commas lose nothing.
    pub first_loss: Option<usize>,
}

/// With `is_lossy`, a string that holds a replacement character counts as damaged.
pub fn read(text: &str, is_lossy: bool) -> Result<Reading<'_>, Limit> {
    let mut reader = Reader {
        tokens: Tokens::new(text, is_lossy).peekable(),
        text,
        first_loss: None,
        values: 0,
    };
    let opens_as_object = reader.take(Kind::Mark(b'{'));
    let mut members = reader.members(0);
    while let Some(&Token { kind, start, .. }) = reader.tokens.peek()
        && reader.values <= MOST_VALUES
    {
        reader.lose(start);
        if let Kind::Hole | Kind::Mark(b'{') = kind {
            reader.tokens.next();
        }
        members.0.extend(reader.members(0).0);
    }
    if reader.values > MOST_VALUES {
        return Err(Limit::Values(MOST_VALUES));
    }
    Ok(Reading {
        members,
        opens_as_object,
        first_loss: reader.first_loss,
    })
}

struct Reader<'a> {
    tokens: Peekable<Tokens<'a>>,
    text: &'a str,
    first_loss: Option<usize>,
    /// How many were read so far.
    values: usize,
}

impl<'a> Reader<'a> {
    fn lose(&mut self, position: usize) {
        self.first_loss.get_or_insert(position);
    }

    /// Takes the next token if it is of this kind.
    fn take(&mut self, kind: Kind) -> bool {
        self.tokens.next_if(|token| token.kind == kind).is_some()
    }

    /// The next token, unless the text ends or a hole follows: both close whatever is open.
    fn upcoming(&mut self) -> Option<Token<'a>> {
        if self.values > MOST_VALUES {
            return None;
        }
        let Some(token) = self.tokens.peek().copied() else {
            self.lose(self.text.len());
            return None;
        };
        if token.kind == Kind::Hole {
            self.lose(token.start);
            return None;
        }
        Some(token)
    }

    fn value(&mut self, depth: usize) -> Option<Json<'a>> {
        let token = self.upcoming()?;

        // These two belong to the enclosing object.
        if !matches!(token.kind, Kind::Key | Kind::Mark(b'}')) {
            self.tokens.next();
        }
        let may_nest = depth < DEEPEST_NESTING;
        let value = match token.kind {
            Kind::Value if self.goes_on(&token) => return None,
            Kind::Value => Json::Raw(token.json()),
            Kind::Mark(b'{') if may_nest => Json::Object(self.members(depth + 1)),
            Kind::Mark(b'[') if may_nest => Json::Array(self.elements(depth + 1)),
            _ => {
                self.lose(token.start);
                return None;
            }
        };
        self.values += 1;
        Some(value)
    }

    /// Text right behind a value, as in "say "hi"", shows that the value was longer.
    fn goes_on(&mut self, value: &Token) -> bool {
        let next = self.tokens.peek();
        next.is_some_and(|next| next.kind == Kind::Damaged && next.start == value.end())
    }

    fn members(&mut self, depth: usize) -> Object<'a> {
        let mut members = Object::default();
        while let Some(token) = self.upcoming() {
            if self.take(Kind::Mark(b'}')) {
                break;
            }
            if !self.take(Kind::Key) {
                self.keep_objects_without_key(&token, depth, &mut members);
            } else if let Some(value) = self.value(depth) {
                members.0.push((token.json(), value));
            }
        }
        members
    }

    /// What has lost its key is still searched for records.
    fn keep_objects_without_key(&mut self, first: &Token, depth: usize, members: &mut Object<'a>) {
        // A key that is cut before its colon is lost at the end of the text, not here.
        let is_last = self.text[first.end()..].trim_ascii_start().is_empty();
        if !(first.kind == Kind::Value && is_last) {
            self.lose(first.start);
        }
        let strays = match self.value(depth) {
            Some(Json::Array(elements)) => elements,
            Some(value) => vec![value],
            None => return,
        };
        for stray in strays {
            if let Json::Object(_) = stray {
                members.0.push((NO_KEY.into(), stray));
            }
        }
    }

    fn elements(&mut self, depth: usize) -> Vec<Json<'a>> {
        let mut elements = Vec::new();
        let mut is_whole = true;
        while !self.take(Kind::Mark(b']')) {
            let Some(token) = self.upcoming() else {
                is_whole = false;
                break;
            };
            // The closing bracket is missing.
            if let Kind::Mark(b'}') | Kind::Key = token.kind {
                self.lose(token.start);
                is_whole = false;
                break;
            }
            match self.value(depth) {
                Some(value) => elements.push(value),
                None => is_whole = false,
            }
        }
        if !is_whole {
            elements.push(Json::raw("null"));
        }
        elements
    }
}
