//! One row on its way to the mended log.

use std::borrow::Cow;

use super::Refusal;
use crate::conversation::fault::Violation;
use crate::conversation::row::{Facts, Row};
use crate::conversation::rules::{Line, Rules};
use crate::conversation::tape::{Depth, Node};
use crate::conversation::value::Value;
use crate::log::patch::Splice;

pub struct Draft<'a> {
    /// The number and the text of its line in the old log. A row that is new, or that moves, has none.
    pub line: Option<(u64, &'a [u8])>,
    pub text: Cow<'a, [u8]>,
    /// What was done to it, in order.
    pub splices: Vec<Splice>,
    /// What the rules for single rows have against it now.
    pub violations: Vec<Violation>,
    facts: Facts,
    nodes: Vec<Node>,
    rules: Rules,
    depth: Depth,
}

impl<'a> Draft<'a> {
    /// `None` for a line that is no event.
    pub fn new(number: Option<u64>, text: &'a [u8], rules: Rules, depth: Depth) -> Option<Self> {
        let mut nodes = Vec::with_capacity(32);
        let Line::Event(facts) = rules.parse(text, depth, &mut nodes) else {
            return None;
        };
        let mut draft = Self {
            line: number.map(|number| (number, text)),
            text: text.into(),
            splices: Vec::new(),
            violations: Vec::new(),
            facts,
            nodes,
            rules,
            depth,
        };
        draft.check();
        Some(draft)
    }

    pub fn row(&self) -> Row<'_> {
        Row {
            facts: &self.facts,
            root: Value::root(&self.text, &self.nodes),
        }
    }

    /// The splices are for the text as it is now, and do not overlap.
    pub fn change(&mut self, mut splices: Vec<Splice>) -> Result<(), Refusal> {
        if splices.is_empty() {
            return Ok(());
        }
        splices.sort_unstable_by_key(|splice| std::cmp::Reverse(splice.range.start));
        let mut nodes_hold = true;
        for splice in &splices {
            nodes_hold &= is_number_in_place(splice, &self.text);
            splice.apply(self.text.to_mut());
        }
        self.splices.append(&mut splices);
        let line = if nodes_hold {
            let root = self.row().root;
            self.rules.classify(root, self.facts.has_lone_surrogate)
        } else {
            self.nodes.clear();
            self.rules.parse(&self.text, self.depth, &mut self.nodes)
        };
        let Line::Event(facts) = line else {
            return Err(Refusal::FaultRemains);
        };
        self.facts = facts;
        self.check();
        Ok(())
    }

    pub fn into_moved(self) -> Draft<'static> {
        Draft {
            line: None,
            text: Cow::Owned(self.text.into_owned()),
            ..self
        }
    }

    fn check(&mut self) {
        let mut violations = Vec::new();
        self.rules.check(self.row(), &mut violations);
        self.violations = violations;
    }
}

/// A number gives way to one with as many digits, as in nearly every row that is renumbered.
/// Every value of the line then lies where it did, so the line need not be parsed again.
fn is_number_in_place(splice: &Splice, line: &[u8]) -> bool {
    let is_number = |text: &[u8]| !text.starts_with(b"0") && text.iter().all(u8::is_ascii_digit);
    splice.text.len() == splice.range.len()
        && is_number(&splice.text)
        && is_number(&line[splice.range.clone()])
}
