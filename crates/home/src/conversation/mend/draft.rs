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
        for splice in &splices {
            splice.apply(self.text.to_mut());
        }
        self.splices.append(&mut splices);
        self.nodes.clear();
        let Line::Event(facts) = self.rules.parse(&self.text, self.depth, &mut self.nodes) else {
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
