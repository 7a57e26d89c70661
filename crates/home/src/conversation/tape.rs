//! A line's JSON as a flat index of where its values lie.
//!
//! One pass of the library's parser checks the syntax and notes the places. Nothing is copied or
//! decoded until a rule asks, and a fix can change one value and leave every other byte alone.

use std::ops::Range;

use jiter::{Jiter, Peek};

use crate::log::patch::Splice;

/// The rules look no deeper.
const DEEPEST: usize = 16;
/// A line with more values than this would take too much memory.
pub const MOST_VALUES: usize = 2_000_000;

#[derive(Clone, Copy, Default)]
pub struct Node {
    pub key_start: u32,
    pub key_end: u32,
    pub start: u32,
    pub end: u32,
    /// This node and all those below it.
    pub size: u32,
    /// The elements of an array. Only those that are objects have nodes.
    pub length: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    /// Passes over the bulky members that no rule looks into.
    ForRules,
    Whole,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Indexed {
    Json,
    /// Legal in JavaScript, but not for the library.
    WithLoneSurrogate,
    NotJson,
    TooManyValues,
}

/// Appends the nodes of `line`, if it is JSON.
pub fn index(line: &[u8], depth: Depth, nodes: &mut Vec<Node>) -> Indexed {
    let first = Indexer::run(line, depth, nodes);
    if first != Indexed::NotJson {
        return first;
    }
    let splices = without_lone_surrogates(line, 0..line.len());
    if splices.is_empty() {
        return first;
    }
    // The stand-in has the same length, so the places hold for the line itself.
    let mut copy = line.to_vec();
    for splice in splices {
        splice.apply(&mut copy);
    }
    match Indexer::run(&copy, depth, nodes) {
        Indexed::Json => Indexed::WithLoneSurrogate,
        other => other,
    }
}

/// Puts U+FFFD for each half of a character in `range`, which starts outside any escape.
pub fn without_lone_surrogates(line: &[u8], range: Range<usize>) -> Vec<Splice> {
    let unit_at = |at: usize| {
        let digits = line.get(at..at + 6)?.strip_prefix(b"\\u")?;
        u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
    };
    let mut splices = Vec::new();
    let mut at = range.start;
    while let Some(found) = memchr::memchr(b'\\', line.get(at..range.end).unwrap_or_default()) {
        at += found;
        match (unit_at(at), unit_at(at + 6)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => at += 6,
            (Some(0xD800..=0xDFFF), _) => splices.push(Splice {
                range: at..at + 6,
                text: b"\\ufffd".to_vec(),
            }),
            _ => {}
        }
        at += 2;
    }
    splices
}

struct Indexer<'a> {
    line: &'a [u8],
    parser: Jiter<'a>,
    depth: Depth,
    nodes: &'a mut Vec<Node>,
    most_nodes: usize,
}

impl Indexer<'_> {
    fn run(line: &[u8], depth: Depth, nodes: &mut Vec<Node>) -> Indexed {
        let first = nodes.len();
        let most_nodes = first + MOST_VALUES;
        let mut indexer = Indexer {
            line,
            parser: Jiter::new(line),
            depth,
            nodes,
            most_nodes,
        };
        if indexer.value(0..0, 0).is_some() && indexer.parser.finish().is_ok() {
            return Indexed::Json;
        }
        let is_too_large = nodes.len() > most_nodes;
        nodes.truncate(first);
        if is_too_large {
            Indexed::TooManyValues
        } else {
            Indexed::NotJson
        }
    }

    #[inline(always)]
    fn value(&mut self, key: Range<usize>, level: usize) -> Option<()> {
        let peek = self.parser.peek().ok()?;
        let mut node = Node {
            key_start: key.start as u32,
            key_end: key.end as u32,
            start: self.parser.current_index() as u32,
            size: 1,
            ..Node::default()
        };
        if matches!(peek, Peek::Object | Peek::Array) {
            return self.container(node, peek, level);
        }
        self.skip_scalar(peek)?;
        node.end = self.parser.current_index() as u32;
        self.nodes.push(node);
        Some(())
    }

    fn container(&mut self, mut node: Node, peek: Peek, level: usize) -> Option<()> {
        let position = self.nodes.len();
        self.nodes.push(node);
        let key = &self.line[node.key_start as usize..node.key_end as usize];
        let is_bulky = matches!(key, b"stream" | b"tools" | b"meta" | b"replayState");
        if level > DEEPEST || (is_bulky && self.depth == Depth::ForRules) {
            self.skip(peek)?;
        } else if peek == Peek::Object {
            self.members(level)?;
        } else {
            node.length = self.elements(level)?;
        }
        node.end = self.parser.current_index() as u32;
        node.size = (self.nodes.len() - position) as u32;
        self.nodes[position] = node;
        Some(())
    }

    fn members(&mut self, level: usize) -> Option<()> {
        let line_start = self.line.as_ptr() as usize;
        let mut next = self.parser.next_object_bytes().ok()?;
        while let Some(key) = next {
            let start = key.as_ptr() as usize - line_start;
            let key = start..start + key.len();
            self.value(key, level + 1)?;
            if self.nodes.len() > self.most_nodes {
                return None;
            }
            next = self.parser.next_key_bytes().ok()?;
        }
        Some(())
    }

    fn elements(&mut self, level: usize) -> Option<u32> {
        let mut length = 0;
        let mut next = self.parser.known_array().ok()?;
        while let Some(peek) = next {
            match peek {
                Peek::Object => self.value(0..0, level + 1)?,
                Peek::Array => self.skip(peek)?,
                _ => self.skip_scalar(peek)?,
            }
            if self.nodes.len() > self.most_nodes {
                return None;
            }
            length += 1;
            next = self.parser.array_step().ok()?;
        }
        Some(length)
    }

    #[inline(always)]
    fn skip_scalar(&mut self, peek: Peek) -> Option<()> {
        if peek == Peek::String {
            self.parser.known_bytes().ok()?;
            return Some(());
        }
        self.parser.known_skip(peek).ok()
    }

    /// The library's own skipping stops at 200 levels, and JavaScript does not.
    fn skip(&mut self, mut peek: Peek) -> Option<()> {
        let mut is_object_at_level = Vec::new();
        loop {
            let mut has_more = match peek {
                Peek::Object => self.parser.next_object_bytes().ok()?.is_some(),
                Peek::Array => self.parser.known_array().ok()?.is_some(),
                _ => self.skip_scalar(peek).map(|()| false)?,
            };
            if has_more {
                is_object_at_level.push(peek == Peek::Object);
            }
            while !has_more {
                has_more = match is_object_at_level.last() {
                    None => return Some(()),
                    Some(true) => self.parser.next_key_bytes().ok()?.is_some(),
                    Some(false) => self.parser.array_step().ok()?.is_some(),
                };
                if !has_more {
                    is_object_at_level.pop();
                }
            }
            peek = self.parser.peek().ok()?;
        }
    }
}
