//! A YAML document as a tree with positions, refused where dsh's two YAML libraries refuse it.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use saphyr_parser::{Event, Marker, Parser, ScalarStyle, ScanError, Tag};

use super::lenient::{Forgiven, INNER_MARK};
use super::text::position_after;
use super::{Damage, Flaw, Position};

/// dsh refuses deeper nesting in a patch, and our stack is safe at this depth.
const DEEPEST: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    /// Lax about white space, strict about tags and control characters.
    Patch,
    /// The other way round.
    Settings,
}

/// Cheap to clone, so an alias costs nothing however often it is repeated.
#[derive(Clone, Debug)]
pub struct Node {
    pub at: Position,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub enum Value {
    Null,
    Boolean(bool),
    /// Numbers too.
    Text(Rc<str>),
    /// JavaScript, tagged `!!js`.
    Script(Rc<str>),
    List(Rc<[Node]>),
    Mapping(Rc<[(Node, Node)]>),
}

impl Node {
    pub fn get(&self, key: &str) -> Option<&Node> {
        let Value::Mapping(members) = &self.value else {
            return None;
        };
        let (_, value) = members.iter().find(|(name, _)| name.text() == Some(key))?;
        Some(value)
    }

    /// To dsh, a key with no value is mostly the same as no key.
    pub fn get_set(&self, key: &str) -> Option<&Node> {
        self.get(key).filter(|node| !node.is_null())
    }

    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn list(&self) -> Option<&[Node]> {
        match &self.value {
            Value::List(items) => Some(items),
            _ => None,
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(self.value, Value::Null)
    }

    pub fn is_mapping(&self) -> bool {
        matches!(self.value, Value::Mapping(_))
    }

    pub fn is_script(&self) -> bool {
        matches!(self.value, Value::Script(_))
    }
}

/// `None` where the text holds no document. As in Node, bytes that are not UTF-8 do no harm.
pub fn parse(bytes: &[u8], dialect: Dialect) -> Result<Option<Node>, Flaw> {
    let (text, _) = encoding_rs::UTF_8.decode_with_bom_removal(bytes);
    let Some(zero) = text.find('\0') else {
        return parse_as_dsh_does(&text, dialect);
    };
    // In the settings, a zero passes inside a value or a comment.
    if dialect == Dialect::Settings
        && let Ok(Some(document)) = parse_forgiven(&text, dialect)
        && document.is_mapping()
    {
        return Ok(Some(document));
    }
    Err(Damage::ControlCharacter.at(position_after(&text[..zero])))
}

fn parse_as_dsh_does(text: &str, dialect: Dialect) -> Result<Option<Node>, Flaw> {
    // Our parser would pass over a second mark, which in the settings is part of the first key.
    if dialect == Dialect::Settings && text.starts_with('\u{feff}') {
        return parse_forgiven(text, dialect);
    }
    match Builder::new(text, dialect).document() {
        Err(flaw) if matches!(flaw.damage, Damage::NotYaml | Damage::TabInIndentation) => {
            parse_forgiven(text, dialect)
        }
        strict => strict,
    }
}

fn parse_forgiven(text: &str, dialect: Dialect) -> Result<Option<Node>, Flaw> {
    let copy = match dialect {
        Dialect::Patch => Forgiven::patch(text),
        Dialect::Settings => Forgiven::settings(text),
    };
    let document = Builder::new(&copy.text, dialect).document();
    document.map_err(|flaw| Flaw {
        at: flaw.at.map(|at| copy.original_position(at)),
        ..flaw
    })
}

struct Builder<'a> {
    parser: Parser<'a, saphyr_parser::StrInput<'a>>,
    dialect: Dialect,
    anchors: HashMap<usize, Value>,
}

impl<'a> Builder<'a> {
    fn new(text: &'a str, dialect: Dialect) -> Self {
        Self {
            parser: Parser::new_from_str(text),
            dialect,
            anchors: HashMap::default(),
        }
    }

    fn document(mut self) -> Result<Option<Node>, Flaw> {
        let mut document = None;
        while let Some(next) = self.parser.next_event() {
            let (event, span) = next.map_err(syntax_error)?;
            if !matches!(event, Event::DocumentStart(_)) {
                continue;
            }
            if document.is_some() {
                return Err(Damage::SeveralDocuments.at(position(&span.start)));
            }
            document = self.node(0)?;
        }
        Ok(document)
    }

    /// `None` at the end of a collection.
    fn node(&mut self, depth: usize) -> Result<Option<Node>, Flaw> {
        let Some(next) = self.parser.next_event() else {
            return Ok(None);
        };
        let (event, span) = next.map_err(syntax_error)?;
        let at = position(&span.start);
        if depth > DEEPEST {
            return Err(Damage::NotYaml.at(at));
        }
        let (value, anchor, tag) = match event {
            Event::Scalar(text, style, anchor, tag) => {
                if self.dialect == Dialect::Patch && has_control_character(&text, style) {
                    return Err(Damage::ControlCharacter.at(at));
                }
                let text = text.replace(INNER_MARK, "\u{feff}");
                (scalar(&text, style, tag.as_deref()), anchor, tag)
            }
            Event::SequenceStart(anchor, tag) => (self.list(depth + 1)?, anchor, tag),
            Event::MappingStart(anchor, tag) => (self.mapping(depth + 1)?, anchor, tag),
            // An alias inside its own anchor has no value yet.
            Event::Alias(anchor) => {
                let value = self.anchors.get(&anchor).cloned().unwrap_or(Value::Null);
                return Ok(Some(Node { at, value }));
            }
            _ => return Ok(None),
        };
        if self.dialect == Dialect::Patch && tag.is_some_and(|tag| !is_known(&tag, &value)) {
            return Err(Damage::UnknownTag.at(at));
        }
        self.anchors.insert(anchor, value.clone());
        Ok(Some(Node { at, value }))
    }

    fn list(&mut self, depth: usize) -> Result<Value, Flaw> {
        let mut items = Vec::new();
        while let Some(item) = self.node(depth)? {
            items.push(item);
        }
        Ok(Value::List(items.into()))
    }

    fn mapping(&mut self, depth: usize) -> Result<Value, Flaw> {
        let mut members = Vec::new();
        let mut keys = HashSet::default();
        while let Some(key) = self.node(depth)?
            && let Some(value) = self.node(depth)?
        {
            if let Value::Text(name) = &key.value
                && !keys.insert(name.clone())
                && !self.may_differ(name)
            {
                return Err(Damage::RepeatedKey.at(key.at));
            }
            members.push((key, value));
        }
        Ok(Value::Mapping(members.into()))
    }

    /// In the settings `1` and `"1"` are two keys, and a node does not say which it was.
    fn may_differ(&self, key: &str) -> bool {
        self.dialect == Dialect::Settings && key.parse::<f64>().is_ok()
    }
}

fn scalar(text: &str, style: ScalarStyle, tag: Option<&Tag>) -> Value {
    let tag = tag.map(|tag| tag.suffix.as_str());
    let is_quoted = style != ScalarStyle::Plain;
    if tag == Some("js") && (is_quoted || !text.is_empty()) {
        return Value::Script(text.into());
    }
    match text {
        _ if is_quoted || tag == Some("str") => Value::Text(text.into()),
        "" | "~" | "null" | "Null" | "NULL" => Value::Null,
        "true" | "True" | "TRUE" => Value::Boolean(true),
        "false" | "False" | "FALSE" => Value::Boolean(false),
        _ => Value::Text(text.into()),
    }
}

/// A patch knows the types of JSON, and `!!js`.
fn is_known(tag: &Tag, value: &Value) -> bool {
    if !tag.is_yaml_core_schema() {
        return format!("{}{}", tag.handle, tag.suffix) == "!";
    }
    match value {
        Value::Script(_) => true,
        Value::List(_) => tag.suffix == "seq",
        Value::Mapping(_) => tag.suffix == "map",
        _ => ["str", "null", "bool", "int", "float"].contains(&tag.suffix.as_str()),
    }
}

fn has_control_character(text: &str, style: ScalarStyle) -> bool {
    let is_refused = |c: char| c.is_control() && !matches!(c, '\t' | '\n' | '\r' | '\u{85}');
    match style {
        // There it may come from an escape.
        ScalarStyle::DoubleQuoted => false,
        ScalarStyle::SingleQuoted => text.contains(|c| c < ' ' && is_refused(c)),
        _ => text.contains(is_refused),
    }
}

fn position(marker: &Marker) -> Position {
    Position {
        line: marker.line(),
        column: marker.col() + 1,
    }
}

fn syntax_error(error: ScanError) -> Flaw {
    let damage = if error.info().contains("tab") {
        Damage::TabInIndentation
    } else {
        Damage::NotYaml
    };
    damage.at(position(error.marker()))
}
