//! A plan for people: what will change, then what is left or lost.

use mend_engine::plan::{Action, Plan, Remark};
use mend_home::layout::Root;

use super::{Purpose, View, fold};
use crate::terminal::{Doc, Tone, shown};
use crate::text::{Names, change, common, remarks, steps};

pub fn of_plan(view: &View, names: &Names, plan: &Plan, purpose: Purpose) -> Doc {
    let mut doc = Doc::default();
    if plan.change.is_empty() {
        if let [only] = &plan.remarks[..] {
            doc.line(0, remarks::message(names, only));
        } else {
            list_remarks(view, names, plan, &mut doc);
        }
        return doc;
    }
    let heading = change::plan_heading(&shown(names.home), plan.diagnosis.release);
    doc.heading(Tone::Strong, heading);
    for group in fold::steps(view, plan) {
        let lines = group.shown.iter().map(|step| steps::message(names, step));
        bullets(lines, group.more, &mut doc);
    }
    if !plan.remarks.is_empty() {
        doc.blank().heading(Tone::Strong, change::remarks_heading());
        list_remarks(view, names, plan, &mut doc);
    }
    if purpose == Purpose::Repair {
        tell_losses(view, plan, &mut doc);
    }
    doc
}

fn list_remarks(view: &View, names: &Names, plan: &Plan, doc: &mut Doc) {
    for group in fold::remarks(view, plan) {
        let lines = group
            .shown
            .iter()
            .map(|remark| remarks::message(names, remark));
        bullets(lines, group.more, doc);
    }
}

fn tell_losses(view: &View, plan: &Plan, doc: &mut Doc) {
    let loses = plan.steps.iter().any(Action::loses) || plan.remarks.iter().any(Remark::is_loss);
    doc.blank().line(0, change::losses(loses));
    let moves = &plan.change.moves;
    if moves.iter().any(|step| step.to.root == Root::SetAside) {
        doc.line(0, change::set_aside_is_kept());
        doc.command(2, view.shell.command(&["session", "restore"]));
    }
}

pub fn bullets(lines: impl IntoIterator<Item = String>, more: usize, doc: &mut Doc) {
    for line in lines {
        doc.bullet(line);
    }
    if more > 0 {
        doc.line(4, common::and_more(more));
    }
}
