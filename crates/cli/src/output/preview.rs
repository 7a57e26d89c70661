//! A plan for people: what will change, then what is left or lost.

use mend_engine::plan::{Action, Loss, Plan, Remark, Shown};
use mend_home::Snapshot;
use mend_home::layout::Root;
use mend_home::registry::RegistryFile;

use super::fold::bullets;
use super::{Purpose, View, candidates, fold, titles, undo};
use crate::terminal::{Doc, Tone, shown};
use crate::text::{Names, change, remarks, steps};

pub fn of_plan(view: &View, names: &Names, plan: &Plan, purpose: Purpose) -> Doc {
    let mut doc = Doc::default();
    if purpose == Purpose::Backup && view.is_quiet {
        return doc;
    }
    if plan.change.is_empty() {
        if let [only] = &plan.remarks[..] {
            doc.line(0, remarks::message(names, only));
            candidates::list(view, only, &mut doc);
        } else if !plan.remarks.is_empty() {
            list_remarks(view, names, plan, &mut doc);
        }
        return doc;
    }
    if purpose == Purpose::Undo {
        undo::list_files(view, names, plan, &mut doc);
    } else {
        list_steps(view, names, plan, &mut doc);
    }
    if !plan.remarks.is_empty() {
        list_remarks(view, names, plan, doc.blank());
    }
    if purpose == Purpose::Repair {
        tell_losses(view, plan, &mut doc);
    }
    if let Some(Shown { before, after }) = plan.shown
        && before != after
    {
        doc.blank().line(0, change::shown(before, after));
    }
    doc
}

fn list_steps(view: &View, names: &Names, plan: &Plan, doc: &mut Doc) {
    let heading = change::plan_heading(&shown(names.home), plan.diagnosis.release);
    doc.heading(Tone::Strong, heading);
    for group in fold::steps(view, plan) {
        let lines = group.shown.iter().map(|step| steps::message(names, step));
        bullets(lines, group.more, doc);
    }
}

/// What a plan that was refused would have taken.
pub fn losses(view: &View, snapshot: &Snapshot, losses: &[Loss], doc: &mut Doc) {
    let (shown, more) = fold::fold(losses, view.most(fold::MOST_STEPS));
    let names = titles::for_subjects(view, snapshot, shown.iter().map(Loss::subject));
    bullets(
        shown
            .iter()
            .map(|loss| remarks::sidebar::would_be_lost(&names, loss)),
        more,
        doc,
    );
}

/// What an undo that was refused would discard with `--force`.
pub fn discarded(view: &View, snapshot: &Snapshot, discarded: &[Remark], doc: &mut Doc) {
    let (shown, more) = fold::fold(discarded, view.most(fold::MOST_STEPS));
    let subjects = shown
        .iter()
        .map(|remark| remark.subject(&snapshot.registry_file));
    let mut names = titles::for_subjects(view, snapshot, subjects);
    let recorded = snapshot
        .details
        .past_change
        .declared()
        .recorded
        .registry_after
        .clone();
    let then = RegistryFile::of(recorded, None);
    names.registries.insert(0, &then);
    bullets(
        shown.iter().map(|remark| remarks::message(&names, remark)),
        more,
        doc,
    );
}

fn list_remarks(view: &View, names: &Names, plan: &Plan, doc: &mut Doc) {
    doc.heading(Tone::Strong, change::remarks_heading());
    for group in fold::remarks(view, plan) {
        for remark in group.shown {
            doc.bullet(remarks::message(names, remark));
            candidates::list(view, remark, doc);
        }
        bullets([], group.more, doc);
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
