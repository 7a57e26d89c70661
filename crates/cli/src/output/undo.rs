//! The plan of an undo, told by the files that it puts back.

use mend_engine::plan::Plan;
use mend_home::change::Edit;
use mend_home::layout::Root;

use super::View;
use super::fold::{MOST_STEPS, bullets, fold};
use crate::terminal::{Doc, Tone};
use crate::text::{Names, history, steps};

pub fn list_files(view: &View, names: &Names, plan: &Plan, doc: &mut Doc) {
    let change = &plan.change;
    let file = |place| names.file(&plan.after.layout.path(place));

    for step in &plan.steps {
        doc.heading(Tone::Strong, steps::message(names, step));
    }
    if change.replaces_registry() {
        let existed = change.registry_after.is_some();
        doc.bullet(history::undo_file(&names.registry(), existed));
    }
    let (mut moves, mut files) = (Vec::new(), Vec::new());
    for step in &change.moves {
        // A log that moves and gets its old header back goes with its folder, which is listed.
        if step.rewrite.is_none() && step.from != step.to {
            moves.push(history::undo_move(&file(&step.from), &file(&step.to)));
        } else if step.rewrite.is_some() && step.from == step.to {
            files.push(history::undo_file(&file(&step.to), true));
        }
    }
    for step in &change.edits {
        if !matches!(step.file.root, Root::SetAside | Root::Kept) {
            let existed = !matches!(step.edit, Edit::Delete(_));
            files.push(history::undo_file(&file(&step.file), existed));
        }
    }
    for lines in [moves, files] {
        let (shown, more) = fold(&lines, view.most(MOST_STEPS));
        bullets(shown.iter().cloned(), more, doc);
    }
    if plan.diagnosis.starts == Some(false) {
        doc.blank().line(0, history::will_be_broken_again());
    }
}
