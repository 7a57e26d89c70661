//! The rules that need only one row, each with its fix. Any number of rows can take them at once.

mod envelope;
mod members;
mod messages;
mod sources;
mod types;

pub use envelope::malformed;

use super::fault::Violation;
use super::row::{Facts, Row};
use super::tables::releases::Format;
use super::tables::types::Types;
use super::tape::{self, Depth, Indexed, Node};
use super::value::Value;

/// What a line turned out to be.
#[derive(Clone, Copy)]
pub enum Line {
    Event(Facts),
    /// JSON without a seq.
    Stray,
    NotJson,
    TooLarge,
}

#[derive(Clone, Copy)]
pub struct Rules {
    pub format: Format,
    types: &'static Types,
}

impl Rules {
    pub fn new(format: Format) -> Self {
        Self {
            format,
            types: Types::of(&format),
        }
    }

    /// Appends the nodes of a line.
    pub fn parse(&self, text: &[u8], depth: Depth, nodes: &mut Vec<Node>) -> Line {
        let first = nodes.len();
        let has_lone_surrogate = match tape::index(text, depth, nodes) {
            Indexed::Json => false,
            Indexed::WithLoneSurrogate => true,
            Indexed::NotJson => return Line::NotJson,
            Indexed::TooManyValues => return Line::TooLarge,
        };
        let root = Value::root(text, &nodes[first..]);
        self.classify(root, has_lone_surrogate)
    }

    pub fn classify(&self, root: Value, has_lone_surrogate: bool) -> Line {
        Facts::of(root, self.types, has_lone_surrogate).map_or(Line::Stray, Line::Event)
    }

    pub fn check(&self, row: Row, found: &mut Vec<Violation>) {
        let format = &self.format;
        envelope::check(row, format, found);
        if row.kind().is_chunk() {
            return;
        }
        types::check(row, format, found);
        if !row.is_early_message(format) {
            members::check(row, format, found);
            messages::check(row, format, found);
        }
    }
}
