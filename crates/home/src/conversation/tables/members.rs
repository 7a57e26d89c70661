//! The table `members.txt`, and whether a value fits a row of it.

use std::sync::LazyLock;

use foldhash::HashMap;

use crate::conversation::value::Value;

static RECORDS: LazyLock<HashMap<&str, Record>> = LazyLock::new(|| {
    let mut records = HashMap::default();
    for row in include_str!("members.txt").lines() {
        let mut words = row.split_whitespace();
        if let Some(name) = words.next()
            && name != "#"
        {
            let members = words.map(|word| Member::parse(word, &records)).collect();
            records.insert(name, Record(members));
        }
    }
    records
});

/// The rows that start with `prefix`, by the rest of their name.
fn variants(prefix: &str) -> Vec<(&'static str, &'static Record)> {
    let variant = |(name, record): (&&'static str, _)| Some((name.strip_prefix(prefix)?, record));
    RECORDS.iter().filter_map(variant).collect()
}

pub fn record(name: &str) -> Option<&'static Record> {
    RECORDS.get(name)
}

/// The members of an event's `data`, and whether each is required.
pub fn names(event_type: &str) -> Option<Vec<(&'static str, bool)>> {
    let members = record(event_type)?.0.iter();
    Some(
        members
            .map(|member| (member.name, member.is_required))
            .collect(),
    )
}

pub fn of_source(kind: Value) -> Option<&'static Record> {
    static SOURCES: LazyLock<Vec<(&str, &Record)>> = LazyLock::new(|| variants("source="));
    let (_, record) = SOURCES.iter().find(|(name, _)| kind.is(name))?;
    Some(record)
}

fn of_block(kind: Value) -> Option<&'static Record> {
    static BLOCKS: LazyLock<Vec<(&str, &Record)>> = LazyLock::new(|| variants("block="));
    let (_, record) = BLOCKS.iter().find(|(name, _)| kind.is(name))?;
    Some(record)
}

#[derive(Clone)]
pub struct Record(Vec<Member>);

#[derive(Clone)]
struct Member {
    name: &'static str,
    is_required: bool,
    shape: Shape,
}

#[derive(Clone)]
enum Shape {
    Any,
    Text,
    Name,
    Count,
    Positive,
    Flag,
    True,
    List,
    Object,
    Blocks,
    OneOf(Vec<&'static str>),
    Record(Record),
    Records(Record),
}

pub enum Mismatch<'a> {
    Unexpected(Value<'a>),
    Missing(&'static str),
    /// This member holds what it must not.
    Wrong(&'static str),
}

impl Member {
    fn parse(word: &'static str, records: &HashMap<&str, Record>) -> Self {
        let (name, shape) = word.split_once(':').unwrap_or((word, ""));
        let shape = match shape {
            "" => Shape::Any,
            "text" => Shape::Text,
            "name" => Shape::Name,
            "count" => Shape::Count,
            "positive" => Shape::Positive,
            "flag" => Shape::Flag,
            "true" => Shape::True,
            "list" => Shape::List,
            "object" => Shape::Object,
            "blocks" => Shape::Blocks,
            _ if shape.contains('|') => Shape::OneOf(shape.split_terminator('|').collect()),
            _ => match shape.strip_suffix('*') {
                Some(element) => Shape::Records(records[element].clone()),
                None => Shape::Record(records[shape].clone()),
            },
        };
        Self {
            name: name.trim_end_matches('?'),
            is_required: !name.ends_with('?'),
            shape,
        }
    }

    fn check<'a>(&self, value: Value<'a>) -> Result<(), Mismatch<'a>> {
        let wrong = Mismatch::Wrong(self.name);
        let holds_only_objects = || value.is_array() && value.children().count() == value.length();
        let fits = match &self.shape {
            Shape::Any => true,
            Shape::Text => value.is_string(),
            Shape::Name => value.is_name(),
            Shape::Count => value.count().is_some(),
            Shape::Positive => value.count() > Some(0),
            Shape::Flag => matches!(value.raw(), b"true" | b"false"),
            Shape::True => value.is_true(),
            Shape::List => value.is_array(),
            Shape::OneOf(words) => words.iter().any(|word| value.is(word)),
            Shape::Object | Shape::Record(_) => value.is_object(),
            Shape::Blocks | Shape::Records(_) => holds_only_objects(),
        };
        if !fits {
            return Err(wrong);
        }
        match &self.shape {
            Shape::Record(record) => record.check(value, &[])?,
            Shape::Records(record) => {
                for element in value.children() {
                    record.check(element, &[])?;
                }
            }
            Shape::Blocks => {
                for block in value.children() {
                    let record = of_block(block.get("type")).ok_or(Mismatch::Wrong(self.name))?;
                    record.check(block, &[])?;
                }
            }
            _ => {}
        }
        Ok(())
    }
}

impl Record {
    /// The first way in which an object does not fit. It may also have the members in `tolerated`.
    pub fn check<'a>(&self, object: Value<'a>, tolerated: &[&str]) -> Result<(), Mismatch<'a>> {
        let mut seen = 0u32;
        for value in object.children() {
            let is_named = |name: &str| name.as_bytes() == value.key();
            if let Some(position) = self.0.iter().position(|member| is_named(member.name)) {
                self.0[position].check(value)?;
                seen |= 1 << position;
            } else if !tolerated.iter().any(|name| is_named(name)) {
                return Err(Mismatch::Unexpected(value));
            }
        }
        for (position, member) in self.0.iter().enumerate() {
            if member.is_required && seen & (1 << position) == 0 {
                return Err(Mismatch::Missing(member.name));
            }
        }
        Ok(())
    }
}

impl Mismatch<'_> {
    pub fn member(&self) -> String {
        match self {
            Self::Unexpected(value) => value.key_text().chars().take(100).collect(),
            Self::Missing(name) | Self::Wrong(name) => name.to_string(),
        }
    }

    /// A part of what dsh says. For a wrong value it has too many wordings.
    pub fn dsh_error(&self) -> String {
        match self {
            Self::Unexpected(_) => format!("has unexpected member \"{}\"", self.member()),
            Self::Missing(name) => format!("lacks required member \"{name}\""),
            Self::Wrong(_) => String::new(),
        }
    }
}
