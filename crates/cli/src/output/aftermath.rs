//! What the user should know once a plan is applied, or was empty.

use mend_engine::Problem;
use mend_engine::plan::Plan;

use super::{Purpose, View, report};
use crate::terminal::Doc;
use crate::text::{Names, history, verdict};

pub fn of_plan(view: &View, names: &Names, plan: &Plan, purpose: Purpose, is_dry_run: bool) -> Doc {
    let mut doc = Doc::default();
    let diagnosis = &plan.diagnosis;
    if purpose == Purpose::Backup {
        // The launch after an accident is the best moment to hear of it.
        if !view.is_quiet {
            list_notes(view, names, plan, Problem::RegistryDeleted, &mut doc);
            list_notes(view, names, plan, Problem::RegistrySeededAnew, &mut doc);
        }
        return doc;
    }
    if view.is_quiet && diagnosis.starts != Some(false) {
        return doc;
    }
    let problems = report::problems(diagnosis);
    let changes = !plan.change.is_empty();
    let mut dissent = Doc::default();
    if changes || purpose == Purpose::Repair {
        report::dissent(view, diagnosis, &mut dissent);
        let text = if purpose == Purpose::Undo && diagnosis.starts == Some(false) {
            history::broken_again(diagnosis.release)
        } else {
            verdict::after_change(diagnosis, is_dry_run && changes, report::count(problems))
        };
        doc.heading(report::tone(diagnosis), text);
    }
    if purpose == Purpose::Repair {
        report::list(view, names, problems, &mut doc);
        list_notes(view, names, plan, Problem::LogBackup, &mut doc);
        report::limits_of_verdict(diagnosis, &mut doc);
        if problems.is_empty() && !changes {
            doc.line(0, report::all_clear(&plan.after, diagnosis));
        }
        doc.append(dissent);
        report::next_command(view, problems, &mut doc);
        report::upgrade_command(view, diagnosis, &mut doc);
        return doc;
    }
    if changes && !problems.is_empty() {
        doc.command(2, view.shell.command(&["validate"]));
    } else if purpose == Purpose::Regroup {
        list_notes(view, names, plan, Problem::UngroupedSession, &mut doc);
    }
    doc.append(dissent);
    doc
}

fn list_notes(view: &View, names: &Names, plan: &Plan, problem: Problem, doc: &mut Doc) {
    let findings = plan.diagnosis.findings.iter();
    let notes = findings.filter(|finding| finding.problem() == problem);
    report::list(view, names, &Vec::from_iter(notes.cloned()), doc);
}
