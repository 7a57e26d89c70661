//! Keeps a flood of one kind from burying the rest.

use mend_engine::plan::{Action, Plan, Remark};
use mend_engine::{Finding, Problem, Severity};

use super::View;
use crate::redact::Text;
use crate::terminal::Doc;
use crate::text::common;

const MOST_FINDINGS: usize = 3;
pub const MOST_STEPS: usize = 8;
/// Each is a judgement of ours that the user should check.
const NEVER_FOLDED: [&str; 2] = ["find-folder", "folder-undecided"];

/// The items to show, and how many are left out.
pub fn fold<T>(items: &[T], most: Option<usize>) -> (&[T], usize) {
    match most {
        // "And 1 more" would take the room of the item itself.
        Some(most) if items.len() > most + 1 => (&items[..most], items.len() - most),
        _ => (items, 0),
    }
}

pub fn findings<'a>(view: &View, run: &'a [Finding]) -> (Vec<&'a Finding>, usize) {
    let told = worth_telling(view, run);
    // Each of these folders needs a command of its own.
    let needs_its_own_cure = |finding: &Finding| {
        finding.severity < Severity::Note
            && matches!(
                finding.problem(),
                Problem::FolderMissing | Problem::PathFromOtherSystem
            )
    };
    if run.iter().any(needs_its_own_cure) {
        return (told, 0);
    }
    let (shown, more) = fold(&told, view.most(MOST_FINDINGS));
    (shown.to_vec(), more)
}

pub fn worth_telling<'a>(view: &View, run: &'a [Finding]) -> Vec<&'a Finding> {
    // To archive is the user's own choice, of which no run need remind them.
    let is_news = |finding: &Finding| {
        !finding.is_consequence && finding.problem() != Problem::SessionArchived
    };
    run.iter()
        .filter(|finding| view.is_verbose || view.is_json || is_news(finding))
        .collect()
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
    for (name, all) in kinds {
        let most = if NEVER_FOLDED.contains(&name) {
            None
        } else {
            view.most(MOST_STEPS)
        };
        let (shown, more) = fold(&all, most);
        groups.push(Group {
            shown: shown.to_vec(),
            more,
        });
    }
    groups
}

pub fn bullets(lines: impl IntoIterator<Item = Text>, more: usize, doc: &mut Doc) {
    for line in lines {
        doc.bullet(line);
    }
    if more > 0 {
        doc.line(4, common::and_more(more));
    }
}
