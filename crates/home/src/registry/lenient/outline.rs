//! Follows tokens through the shape of a registry, to see early where they leave it.
//!
//! To JSON, a brace too many or too few shows only at the end of the text. Here it shows at the next
//! key, which then stands where a registry has no such key.

use super::reader::DEEPEST_NESTING;
use super::tokens::{COMMAS, Kind, Token};
use crate::registry::Field;

/// What a value is, going by the keys that lead to it.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Document,
    Unit,
    Global,
    Tables,
    Records,
    Record,
    Ids,
    Id,
    /// Under a key that we do not know, where a record could have strayed to.
    Unknown,
    Anything,
}

#[derive(Clone)]
struct Open {
    part: Part,
    closer: u8,
    /// Of the line that opened it.
    indent: usize,
    record_fields: Vec<Field>,
}

#[derive(Clone)]
pub struct Outline {
    open: Vec<Open>,
    /// The value that is due: at the start, and behind a key.
    due: Option<Part>,
    follows_value: bool,
    indent: usize,
    /// What can be read, but dsh would not have written: a stray comma, a comment, an unknown key, a
    /// value of the wrong type, a bracket that is out of line with its partner.
    pub oddities: usize,
}

impl Outline {
    pub fn new() -> Self {
        Self {
            open: Vec::new(),
            due: Some(Part::Document),
            follows_value: false,
            indent: 0,
            oddities: 0,
        }
    }

    pub fn is_complete(&self) -> bool {
        self.open.is_empty() && self.due.is_none()
    }

    /// Takes the next token, and says whether it can stand here.
    pub fn accepts(&mut self, token: &Token) -> bool {
        let is_closer = matches!(token.kind, Kind::Mark(b'}' | b']'));
        let commas_due = usize::from(self.follows_value && !is_closer);
        self.note_unless(token.gap.matches(COMMAS).count() == commas_due);
        self.note_unless(!token.gap.contains(['/', '#']));
        self.follows_value = is_closer || token.kind == Kind::Value;
        let line_start = token.gap.rsplit_once('\n');
        if let Some((_, indent)) = line_start {
            self.indent = indent.len();
        }
        match token.kind {
            Kind::Key => self.key(token.json().trim_matches('"')),
            Kind::Value => self.value(None),
            Kind::Mark(b'{') => self.value(Some(b'}')),
            Kind::Mark(b'[') => self.value(Some(b']')),
            Kind::Mark(closer) if is_closer => self.close(closer, line_start.is_some()),
            _ => false,
        }
    }

    fn note_unless(&mut self, is_usual: bool) {
        if !is_usual {
            self.oddities += 1;
        }
    }

    fn key(&mut self, name: &str) -> bool {
        let Some(object) = self.open.last_mut() else {
            return false;
        };
        if object.closer != b'}' || self.due.is_some() {
            return false;
        }
        self.due = object.part_under(name);
        self.due.is_some()
    }

    /// `closer` is what will end it, unless it is a single token.
    fn value(&mut self, closer: Option<u8>) -> bool {
        let part = match (self.due.take(), self.open.last()) {
            (Some(part), _) => part,
            (None, Some(list)) if list.closer == b']' => match list.part {
                Part::Ids => Part::Id,
                Part::Unknown => Part::Unknown,
                _ => Part::Anything,
            },
            _ => return false,
        };
        let is_usual = match part {
            // Or a text that is cut behind its first key would pass for a string with a brace too many.
            Part::Document if closer.is_none() => return false,
            Part::Anything => true,
            Part::Unknown => false,

            Part::Id => closer.is_none(),
            Part::Ids => closer == Some(b']'),
            // A list in place of one of our objects would hide all that is wrong within it.
            _ if closer == Some(b']') => return false,
            _ => closer.is_some(),
        };
        self.note_unless(is_usual);
        if let Some(closer) = closer {
            self.open.push(Open {
                part,
                closer,
                indent: self.indent,
                record_fields: Vec::new(),
            });
        }
        self.open.len() <= DEEPEST_NESTING
    }

    fn close(&mut self, closer: u8, starts_a_line: bool) -> bool {
        let Some(open) = self.open.pop() else {
            return false;
        };
        self.note_unless(!starts_a_line || self.indent == open.indent);
        open.closer == closer && self.due.is_none()
    }
}

impl Open {
    /// What the value under this key is, or `None` where the key belongs elsewhere.
    fn part_under(&mut self, name: &str) -> Option<Part> {
        let among = |fields: &[Field]| fields.iter().copied().find(|field| field.key() == name);
        if let Some(field) = among(&Field::OF_RECORD) {
            return self.part_under_record_field(field);
        }
        match (self.part, name, among(&Field::OF_GLOBAL)) {
            (Part::Document, "unit", _) => Some(Part::Unit),
            (Part::Document, "global", _) => Some(Part::Global),
            (Part::Document, "tables", _) => Some(Part::Tables),
            (Part::Unit, "name" | "version", _) => Some(Part::Anything),
            (Part::Tables, "workspaces", _) => Some(Part::Records),
            (Part::Global, _, Some(Field::Order | Field::Archived | Field::Pinned)) => {
                Some(Part::Ids)
            }
            (Part::Global, _, Some(_)) => Some(Part::Anything),
            (Part::Unknown | Part::Anything, ..) => Some(Part::Anything),
            (_, "unit" | "global" | "tables" | "workspaces", _) | (_, _, Some(_)) => None,
            (Part::Records, ..) => Some(Part::Record),
            _ => Some(Part::Unknown),
        }
    }

    fn part_under_record_field(&mut self, field: Field) -> Option<Part> {
        let is_repeated = self.record_fields.contains(&field);
        if !is_repeated {
            self.record_fields.push(field);
        }
        match self.part {
            Part::Records => None,
            Part::Record if is_repeated => None,
            Part::Record if field == Field::Sessions => Some(Part::Ids),
            // One such field may be a plugin's own. Two make a record that has strayed.
            Part::Unknown if self.record_fields.len() > 1 => None,
            _ => Some(Part::Anything),
        }
    }
}
