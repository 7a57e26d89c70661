//! Applies patches to the list of plugin rows, by dsh's rules.

use std::path::PathBuf;

use foldhash::HashMap;

use super::patch::Patch;
use super::yaml::{Node, Value};
use super::{Damage, Fault, FileKind, Plugin, stock};
use crate::log::Compression;

/// Aliases can make a small file stand for any number of rows.
const MOST_ROWS: usize = 20_000;
const DEEPEST_GROUP: usize = 50;

/// A value, and the patch that set it.
#[derive(Clone)]
pub struct Written {
    pub file: PathBuf,
    pub kind: FileKind,
    pub node: Node,
}

impl Written {
    fn new(patch: &Patch, node: &Node) -> Self {
        Self {
            file: patch.file.clone(),
            kind: patch.kind.clone(),
            node: node.clone(),
        }
    }

    pub fn fault(&self, damage: Damage) -> Fault {
        Fault::new(&self.file, self.kind.clone(), damage.at(self.node.at))
    }
}

pub enum Config {
    /// As a stock bundle has it.
    Stock(Compression),
    /// For a row that was inserted without one, the node is a null at the row's position.
    Written(Written),
}

pub struct Row {
    pub id: String,
    pub package: String,
    pub config: Config,
    /// Its `name`. `None` for a stock row.
    pub inserted: Option<Written>,
    disabled: Option<Written>,
    is_group: bool,
    group: Option<usize>,
}

pub enum State<'a> {
    On,
    Off(&'a Written),
    /// A script decides.
    Unknown(&'a Written),
}

#[derive(Default)]
pub struct Rows {
    rows: Vec<Row>,
    by_id: HashMap<String, usize>,
    inserted_twice: Vec<Fault>,
}

impl Rows {
    pub fn add_stock(&mut self, bundle: &str, rows: &[(&str, Plugin)]) {
        for (id, plugin) in rows {
            self.by_id.insert((*id).into(), self.rows.len());
            self.rows.push(Row {
                id: (*id).into(),
                package: plugin.package().into(),
                config: Config::Stock(stock::compression(bundle)),
                inserted: None,
                disabled: None,
                is_group: false,
                group: None,
            });
        }
    }

    /// As in dsh, an item for an unknown id or with another `name` is ignored.
    pub fn apply(&mut self, patch: &Patch) {
        for item in &patch.items {
            let id = item.get("id").and_then(Node::text);
            let target = id.and_then(|id| self.by_id.get(id)).copied();
            if let Some(rows) = item.get("insert").and_then(Node::list) {
                if id.is_none() || target.is_some_and(|group| self.rows[group].is_group) {
                    self.insert(patch, rows, target, 0);
                }
            } else if let Some(index) = target {
                let row = &mut self.rows[index];
                let name = item.get("name").and_then(Node::text);
                if name.is_none_or(|name| name == row.package) {
                    row.overwrite(patch, item);
                }
            }
        }
    }

    fn insert(&mut self, patch: &Patch, nodes: &[Node], group: Option<usize>, depth: usize) {
        for node in nodes {
            if self.rows.len() >= MOST_ROWS || depth > DEEPEST_GROUP {
                return;
            }
            let index = self.rows.len();
            if let Some(id) = node.get("id")
                && let Some(text) = id.text()
                && let Some(earlier) = self.by_id.insert(text.into(), index)
                && self.rows[earlier].group == group
            {
                let fault = Written::new(patch, id).fault(Damage::RowInsertedTwice);
                self.inserted_twice.push(fault);
            }
            self.rows.push(Row::inserted(patch, node, group));
            if self.rows[index].is_group
                && let Some(members) = node.get("config").and_then(Node::list)
            {
                self.insert(patch, members, Some(index), depth + 1);
            }
        }
    }

    /// Of the rows as they are in the end: a later patch may have switched a bad one off.
    pub fn faults(&self) -> Vec<Fault> {
        let mut faults = self.inserted_twice.clone();
        for row in &self.rows {
            if let Some(inserted) = &row.inserted
                && row.package.is_empty()
                && matches!(self.state(row), State::On)
            {
                faults.push(inserted.fault(Damage::RowWithoutName));
            }
        }
        faults
    }

    pub fn all(&self) -> &[Row] {
        &self.rows
    }

    pub fn of(&self, plugin: Plugin) -> impl Iterator<Item = &Row> {
        let rows = self.rows.iter();
        rows.filter(move |row| row.package == plugin.package())
    }

    /// A row is off when it or a group around it is.
    pub fn state<'a>(&'a self, row: &'a Row) -> State<'a> {
        let group_of = |row: &&'a Row| row.group.map(|index| &self.rows[index]);
        let mut state = State::On;
        for row in std::iter::successors(Some(row), group_of) {
            match &row.disabled {
                Some(disabled) if disabled.node.is_script() => state = State::Unknown(disabled),
                Some(disabled) if is_truthy(&disabled.node) => return State::Off(disabled),
                _ => {}
            }
        }
        state
    }

    pub fn is_off(&self, row: &Row) -> bool {
        matches!(self.state(row), State::Off(_))
    }
}

impl Row {
    fn inserted(patch: &Patch, node: &Node, group: Option<usize>) -> Self {
        let name = node.get("name").unwrap_or(node);
        let no_config = Node {
            at: node.at,
            value: Value::Null,
        };
        let mut row = Self {
            id: node
                .get("id")
                .and_then(Node::text)
                .unwrap_or_default()
                .into(),
            package: name.text().unwrap_or_default().into(),
            config: Config::Written(Written::new(patch, &no_config)),
            inserted: Some(Written::new(patch, name)),
            disabled: None,
            is_group: node.get("group").is_some_and(is_truthy),
            group,
        };
        row.overwrite(patch, node);
        row
    }

    /// A `config` replaces the earlier one whole.
    fn overwrite(&mut self, patch: &Patch, item: &Node) {
        if let Some(config) = item.get("config") {
            self.config = Config::Written(Written::new(patch, config));
        }
        if let Some(disabled) = item.get("disabled") {
            self.disabled = Some(Written::new(patch, disabled));
        }
    }
}

/// As in JavaScript, so `no` and `"false"` are true.
fn is_truthy(node: &Node) -> bool {
    match &node.value {
        Value::Null => false,
        Value::Boolean(value) => *value,
        Value::Text(text) => !matches!(&**text, "" | "0"),
        Value::Script(_) | Value::List(_) | Value::Mapping(_) => true,
    }
}
