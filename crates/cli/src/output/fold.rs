//! Keeps a flood of one kind from burying the rest.

use mend_engine::Finding;
use mend_engine::plan::{Action, Plan, Remark};

use super::View;

const MOST_FINDINGS: usize = 3;
pub const MOST_STEPS: usize = 8;

/// The items to show, and how many are left out.
pub fn fold<T>(items: &[T], most: Option<usize>) -> (&[T], usize) {
    match most {
        // "And 1 more" would take the room of the item itself.
        Some(most) if items.len() > most + 1 => (&items[..most], items.len() - most),
        _ => (items, 0),
    }
}

pub fn findings<'a>(view: &View, run: &'a [Finding]) -> (&'a [Finding], usize) {
    fold(run, view.most(MOST_FINDINGS))
}

/// Findings are sorted, so those of one kind stand together.
pub fn runs(findings: &[Finding]) -> impl Iterator<Item = &[Finding]> {
    findings.chunk_by(|left, right| {
        left.severity == right.severity && left.problem() == right.problem()
    })
}

/// Items of one kind: those to show, and how many are left out.
pub struct Group<'a, T> {
    pub shown: Vec<&'a T>,
    pub more: usize,
}

pub fn steps<'a>(view: &View, plan: &'a Plan) -> Vec<Group<'a, Action>> {
    by_kind(view, &plan.steps, Action::name)
}

pub fn remarks<'a>(view: &View, plan: &'a Plan) -> Vec<Group<'a, Remark>> {
    by_kind(view, &plan.remarks, Remark::name)
}

/// The kinds come in the order in which they first came up.
fn by_kind<'a, T>(view: &View, items: &'a [T], kind: fn(&T) -> &'static str) -> Vec<Group<'a, T>> {
    let mut kinds: Vec<(&str, Vec<&T>)> = Vec::new();
    for item in items {
        match kinds.iter_mut().find(|(name, _)| *name == kind(item)) {
            Some((_, all)) => all.push(item),
            None => kinds.push((kind(item), vec![item])),
        }
    }
    let mut groups = Vec::new();
    for (_, all) in kinds {
        let (shown, more) = fold(&all, view.most(MOST_STEPS));
        groups.push(Group {
            shown: shown.to_vec(),
            more,
        });
    }
    groups
}
