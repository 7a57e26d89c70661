//! A plan for people: what will change, then what is left or lost.

use mend_engine::About;
use mend_engine::plan::Plan;
use mend_home::change::Change;
use mend_home::layout::{Layout, Root};
use mend_home::store::Entry;

use super::names::in_home;
use super::{Doc, Names, Tone, folded, shown};
use crate::app::App;
use crate::text::{steps, ui};

const MOST_OF_A_KIND: usize = 8;

/// Items of one kind together, the kinds in the order in which they first came up.
fn by_kind<'i, K>(app: &App, items: &'i [(K, About)]) -> Vec<(Vec<&'i (K, About)>, usize)>
where
    &'static str: From<&'i K>,
{
    let mut kinds = Vec::new();
    let mut rank = |item: &'i (K, About)| {
        let name = <&str>::from(&item.0);
        kinds
            .iter()
            .position(|known| *known == name)
            .unwrap_or_else(|| {
                kinds.push(name);
                kinds.len() - 1
            })
    };
    let mut ranked: Vec<_> = items.iter().map(|item| (rank(item), item)).collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    let runs = folded(
        &ranked,
        |(rank, _)| *rank,
        app.printer
            .most(MOST_OF_A_KIND)
            .filter(|_| !app.printer.json),
    );
    runs.map(|(shown, more)| (shown.iter().map(|(_, item)| *item).collect(), more))
        .collect()
}

/// What will be worded, so that only those titles need reading.
pub fn visible<'p>(app: &App, plan: &'p Plan) -> impl Iterator<Item = &'p About> + use<'p> {
    let steps = by_kind(app, &plan.steps)
        .into_iter()
        .flat_map(|(shown, _)| shown)
        .map(|(_, about)| about);
    steps.chain(
        by_kind(app, &plan.remarks)
            .into_iter()
            .flat_map(|(shown, _)| shown)
            .map(|(_, about)| about),
    )
}

fn bullets(doc: &mut Doc, lines: impl Iterator<Item = String>, more: usize) {
    lines.for_each(|line| _ = doc.bullet(line));
    if more > 0 {
        doc.line(4, ui::and_more(more));
    }
}

pub fn plan(app: &App, plan: &Plan, names: &Names) -> Doc {
    let mut doc = Doc::default();
    if !plan.change.is_empty() {
        doc.heading(
            Tone::Strong,
            ui::plan_heading(&shown(&plan.after.layout.home), plan.diagnosis.release),
        );
        for (shown, more) in by_kind(app, &plan.steps) {
            bullets(
                &mut doc,
                shown
                    .iter()
                    .map(|(action, about)| steps::action(action, about, names)),
                more,
            );
        }
    }
    if !plan.remarks.is_empty() && !plan.change.is_empty() {
        doc.blank().heading(Tone::Strong, ui::remarks_heading());
    }
    for (shown, more) in by_kind(app, &plan.remarks) {
        let lines = shown
            .iter()
            .map(|(remark, about)| steps::remark(remark, about, names));
        match plan.change.is_empty() && plan.remarks.len() == 1 {
            true => lines.for_each(|line| _ = doc.line(0, line)),
            false => bullets(&mut doc, lines, more),
        }
    }
    if app.command == "repair" && !plan.change.is_empty() {
        let sets_aside = plan
            .change
            .moves
            .iter()
            .any(|step| step.to.root == Root::SetAside);
        doc.blank().line(
            0,
            ui::losses(
                plan.steps.iter().any(|(action, _)| action.loses())
                    || plan.remarks.iter().any(|(remark, _)| remark.is_loss()),
            ),
        );
        if sets_aside {
            doc.line(0, ui::set_aside_is_kept())
                .command(2, app.shell.command(&["session", "restore"]));
        }
    }
    doc
}

pub fn undo(app: &App, layout: &Layout, entry: &Entry, change: &Change) -> Doc {
    let mut doc = Doc::default();
    let file = |place| in_home(layout, &layout.path(place));
    doc.heading(Tone::Strong, ui::undo_heading(entry));
    let registry = change.replaces_registry().then(|| {
        ui::undo_file(
            &in_home(layout, &layout.registry()),
            change.registry_after.is_some(),
        )
    });
    // A log that only gets its old header back goes with its folder, which is listed.
    let moves = change
        .moves
        .iter()
        .filter(|step| step.rewrite.is_none() && step.from != step.to)
        .map(|step| ui::undo_move(&file(&step.from), &file(&step.to)));
    let in_place = change
        .moves
        .iter()
        .filter(|step| step.rewrite.is_some() && step.from == step.to)
        .map(|step| ui::undo_file(&file(&step.to), true));
    let edits = change
        .edits
        .iter()
        .filter(|step| step.file.root != Root::SetAside);
    let edits = edits.map(|step| {
        ui::undo_file(
            &file(&step.file),
            !matches!(step.edit, mend_home::change::Edit::Delete(_)),
        )
    });
    for lines in [
        registry.into_iter().collect::<Vec<_>>(),
        moves.collect(),
        in_place.chain(edits).collect(),
    ] {
        folded(&lines, |_| (), app.printer.most(MOST_OF_A_KIND))
            .for_each(|(shown, more)| bullets(&mut doc, shown.iter().cloned(), more));
    }
    doc.blank().line(0, ui::undo_is_not_rehearsed());
    doc
}
