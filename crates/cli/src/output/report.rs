//! Findings for people: the verdict first, then cause, place and cure, and the next command last.

use mend_engine::diagnose::Diagnosis;
use mend_engine::{Cure, Finding, Problem, Severity};
use mend_home::Snapshot;
use mend_home::release::RELEASES;

use super::{View, fold};
use crate::redact::Text;
use crate::terminal::{Doc, Tone, shown};
use crate::text::{Names, common, conversations, findings, verdict};

/// Findings are sorted, so those that are no mere notes come first.
pub fn problems(diagnosis: &Diagnosis) -> &[Finding] {
    let findings = &diagnosis.findings;
    &findings[..findings.partition_point(|finding| finding.severity < Severity::Note)]
}

pub fn diagnosis(view: &View, names: &Names, snapshot: &Snapshot, diagnosis: &Diagnosis) -> Doc {
    let mut doc = Doc::default();
    let home = shown(&snapshot.layout.home);
    let problems = problems(diagnosis);
    if view.is_quiet && problems.is_empty() {
        return doc;
    }
    if !snapshot.layout.home.exists() {
        doc.line(0, verdict::no_home_yet(&home));
        return doc;
    }
    let headline = verdict::headline(diagnosis, &home, count(problems));
    doc.heading(tone(diagnosis), headline);
    if view.is_quiet {
        list(view, names, problems, &mut doc);
    } else {
        doc.quote(0, verdict::basis(diagnosis));
        dissent(view, diagnosis, &mut doc);
        limits_of_verdict(diagnosis, &mut doc);
        list(view, names, &diagnosis.findings, &mut doc);
    }
    if problems.is_empty() {
        doc.blank().line(0, all_clear(snapshot, diagnosis));
    }
    next_command(view, problems, &mut doc);
    upgrade_command(view, diagnosis, &mut doc);
    doc
}

/// One cause is one problem, however many sessions it hides.
pub fn count(problems: &[Finding]) -> usize {
    problems
        .iter()
        .filter(|finding| !finding.is_consequence)
        .count()
}

/// Names the releases on which the verdict would be the opposite.
pub fn dissent(view: &View, diagnosis: &Diagnosis, doc: &mut Doc) {
    for alike in diagnosis
        .dissenters
        .chunk_by(|left, right| left.prospect == right.prospect)
    {
        doc.quote(0, verdict::dissent(alike, diagnosis.sessions));
    }
    if view.is_release_inferred && !diagnosis.dissenters.is_empty() {
        doc.quote(0, verdict::name_your_release());
    }
}

pub fn all_clear(snapshot: &Snapshot, diagnosis: &Diagnosis) -> Text {
    let is_empty = snapshot.registry.bytes().is_none() && diagnosis.sessions == 0;
    verdict::sound(is_empty, diagnosis.conversations.is_some())
}

/// That the conversations were not read, or that a later release would make less of them.
pub fn limits_of_verdict(diagnosis: &Diagnosis, doc: &mut Doc) {
    let Some(summary) = &diagnosis.conversations else {
        doc.line(0, conversations::not_read());
        return;
    };
    if !summary.after_upgrade.is_empty() {
        doc.line(0, conversations::guess(diagnosis.release.name, summary));
    }
}

pub fn upgrade_command(view: &View, diagnosis: &Diagnosis, doc: &mut Doc) {
    for finding in &diagnosis.findings {
        if let Cure::RepairForUpgrade(release) = finding.cure {
            doc.blank()
                .line(0, conversations::before_an_upgrade(release));
            doc.command(2, view.shell.cure(finding));
            return;
        }
    }
}

pub fn tone(diagnosis: &Diagnosis) -> Tone {
    match diagnosis.starts {
        Some(false) => Tone::Bad,
        Some(true) if problems(diagnosis).is_empty() => Tone::Good,
        _ => Tone::Warning,
    }
}

pub fn list(view: &View, names: &Names, all: &[Finding], doc: &mut Doc) {
    for run in fold::runs(all) {
        let told = fold::worth_telling(view, run);
        let Some(best) = told.iter().min_by_key(|finding| finding.cure) else {
            continue;
        };
        let tone = match best.severity {
            Severity::Fatal => Tone::Bad,
            Severity::Warning => Tone::Warning,
            Severity::Note => Tone::Strong,
        };
        let label = verdict::severity(best.severity) + "  ";
        doc.blank().labelled(tone, label, best.problem().name());
        if !view.is_verbose
            && let Some(summary) = findings::summary(names, &told)
        {
            doc.line(2, summary);
            if best.problem() == Problem::UngroupedSession {
                let listing = view.shell.command(&["list", "--ungrouped"]);
                doc.command(2, common::see(&listing));
                doc.command(2, common::run(&view.shell.cure(best)));
            }
        } else {
            list_one_by_one(view, names, run, doc);
        }
    }
}

fn list_one_by_one(view: &View, names: &Names, run: &[Finding], doc: &mut Doc) {
    let (shown, more) = fold::findings(view, run);
    for (index, finding) in shown.iter().enumerate() {
        doc.line(2, findings::message(names, &finding.fault));
        // One quotation is enough to search for.
        if (index == 0 || view.is_verbose)
            && let Some(error) = &finding.dsh_error
        {
            doc.quote(2, quotation(finding, &error.into()));
        }
        let next = shown.get(index + 1);
        if next.is_none() && more > 0 {
            doc.line(2, common::and_more(more));
        }
        let cure = view.shell.cure(finding);
        if next.is_some_and(|next| view.shell.cure(next) == cure) {
            continue;
        }
        if finding.cure.only_shows() {
            doc.command(2, common::see(&cure));
        } else {
            doc.command(2, common::run(&cure));
        }
    }
}

fn quotation(finding: &Finding, error: &Text) -> Text {
    let can_stop_dsh = RELEASES.iter().any(finding.problem().row().stops);
    if can_stop_dsh && finding.severity != Severity::Fatal {
        verdict::dsh_would_report(error)
    } else {
        verdict::dsh_reports(error)
    }
}

/// The first cure among the worst findings.
pub fn next_command(view: &View, problems: &[Finding], doc: &mut Doc) {
    let first = problems
        .iter()
        .min_by_key(|finding| (finding.severity, finding.is_consequence, finding.cure));
    if let Some(first) = first {
        doc.blank()
            .command(0, common::next_label() + &view.shell.cure(first));
    }
}
