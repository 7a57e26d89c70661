//! Findings for people: the verdict first, then cause, place and cure, and the next command last.

use mend_engine::diagnose::{Diagnosis, Finding};
use mend_engine::plan::{Plan, Refusal};
use mend_engine::{Cure, Problem, Severity};
use mend_home::Snapshot;
use mend_home::release::RELEASES;

use super::{Doc, Names, Outcome, Tone, folded, json, shown};
use crate::app::App;
use crate::failure::Failure;
use crate::text::{failures, findings, ui};

const MOST_OF_A_KIND: usize = 3;

fn kind(finding: &Finding) -> (Severity, Problem) {
    (finding.severity, finding.problem)
}

/// The findings that will be worded, so that only their titles need reading.
pub fn visible<'f>(
    app: &App,
    findings: &'f [Finding],
) -> impl Iterator<Item = &'f Finding> + use<'f> {
    folded(
        findings,
        kind,
        app.printer
            .most(MOST_OF_A_KIND)
            .filter(|_| !app.printer.json),
    )
    .flat_map(|(shown, _)| shown)
}

/// Findings are sorted, so those that are no mere notes come first.
fn problems(findings: &[Finding]) -> &[Finding] {
    &findings[..findings.partition_point(|finding| finding.severity < Severity::Note)]
}

pub fn diagnosis(app: &App, snapshot: &Snapshot, diagnosis: &Diagnosis, names: &Names) -> Doc {
    let mut doc = Doc::default();
    let (home, problems) = (shown(&snapshot.layout.home), problems(&diagnosis.findings));
    if app.printer.quiet && problems.is_empty() {
        return doc;
    }
    if !snapshot.layout.home.exists() {
        doc.line(0, ui::no_home_yet(&home));
        return doc;
    }
    verdict(
        &mut doc,
        diagnosis,
        ui::verdict(diagnosis, &home, problems.len()),
    );
    if !app.printer.quiet {
        doc.quote(0, ui::basis(diagnosis, app.flags.dsh.is_none()));
    }
    list(
        app,
        &mut doc,
        if app.printer.quiet {
            problems
        } else {
            &diagnosis.findings
        },
        names,
    );
    if problems.is_empty() {
        doc.blank().line(
            0,
            ui::sound(snapshot.registry.bytes.is_none() && diagnosis.sessions == 0),
        );
    }
    next(app, &mut doc, problems);
    doc
}

/// What the user should know once a plan is applied, or was empty.
pub fn aftermath(app: &App, plan: &Plan, names: &Names, doc: &mut Doc) {
    let (diagnosis, problems) = (&plan.diagnosis, problems(&plan.diagnosis.findings));
    let is_repair = app.command == "repair";
    if app.printer.quiet && diagnosis.starts != Some(false) {
        return;
    }
    if is_repair || !plan.change.is_empty() {
        verdict(
            doc,
            diagnosis,
            ui::verdict_after(
                diagnosis,
                app.flags.dry_run && !plan.change.is_empty(),
                problems.len(),
            ),
        );
    }
    if is_repair {
        list(app, doc, problems, names);
        if problems.is_empty() && plan.change.is_empty() {
            doc.line(
                0,
                ui::sound(plan.after.registry.bytes.is_none() && diagnosis.sessions == 0),
            );
        }
        return next(app, doc, problems);
    }
    let ungrouped: Vec<_> = diagnosis
        .findings
        .iter()
        .filter(|finding| finding.problem == Problem::UngroupedSession)
        .cloned()
        .collect();
    if !problems.is_empty() && !plan.change.is_empty() {
        doc.command(2, app.shell.command(&["validate"]));
    } else if !ungrouped.is_empty()
        && matches!(
            app.command.as_str(),
            "relocate" | "merge" | "migrate" | "seed"
        )
    {
        list(app, doc, &ungrouped, names);
    }
}

fn verdict(doc: &mut Doc, diagnosis: &Diagnosis, text: String) {
    let tone = match diagnosis.starts {
        Some(false) => Tone::Bad,
        Some(true) if problems(&diagnosis.findings).is_empty() => Tone::Good,
        _ => Tone::Warning,
    };
    doc.heading(tone, text);
}

fn list(app: &App, doc: &mut Doc, all: &[Finding], names: &Names) {
    for run in all.chunk_by(|left, right| kind(left) == kind(right)) {
        let (severity, problem) = kind(&run[0]);
        let tone = [Tone::Bad, Tone::Warning, Tone::Strong][severity as usize];
        doc.blank()
            .labelled(tone, ui::severity(severity) + "  ", problem.name());
        if let Some(summary) = findings::summary(run, names).filter(|_| !app.printer.verbose) {
            doc.line(2, summary);
            if let Some(best) = run
                .iter()
                .min_by_key(|finding| finding.cure)
                .filter(|_| problem == Problem::UngroupedSession)
            {
                doc.command(2, ui::see(&app.shell.command(&["list", "--ungrouped"])))
                    .command(2, ui::run(&app.shell.cure(best)));
            }
            continue;
        }
        let Some((shown, more)) = folded(run, kind, app.printer.most(MOST_OF_A_KIND)).next() else {
            continue;
        };
        for (index, finding) in shown.iter().enumerate() {
            doc.line(2, findings::message(finding, names));
            // One quotation is enough to search for.
            if let Some(error) = finding
                .dsh_error
                .as_ref()
                .filter(|_| index == 0 || app.printer.verbose)
            {
                let is_spared =
                    severity != Severity::Fatal && RELEASES.iter().any(problem.row().stops);
                doc.quote(
                    2,
                    if is_spared {
                        ui::dsh_would_report(error)
                    } else {
                        ui::dsh_reports(error)
                    },
                );
            }
            let cure = app.shell.cure(finding);
            let next = shown.get(index + 1);
            if next.is_none() && more > 0 {
                doc.line(2, ui::and_more(more));
            }
            if next.is_none_or(|next| app.shell.cure(next) != cure) {
                doc.command(
                    2,
                    if finding.cure == Cure::Manual {
                        ui::see(&cure)
                    } else {
                        ui::run(&cure)
                    },
                );
            }
        }
    }
}

/// The first cure among the worst findings.
fn next(app: &App, doc: &mut Doc, problems: &[Finding]) {
    let worst = problems
        .iter()
        .take_while(|finding| finding.severity == problems[0].severity);
    if let Some(first) = worst.min_by_key(|finding| finding.cure) {
        doc.blank()
            .command(0, ui::next_label() + &app.shell.cure(first));
    }
}

/// Words a refusal while the titles of the home are at hand.
pub fn refusal(app: &App, snapshot: &Snapshot, refusal: Refusal) -> Failure {
    let findings = match &refusal {
        Refusal::Blocked(findings)
        | Refusal::WouldBreak(findings)
        | Refusal::OtherBlocked(findings) => &findings[..],
        _ => &[],
    };
    let names = Names::for_findings(app, snapshot, findings);
    let mut details = Outcome::default();
    if !findings.is_empty() {
        details.json =
            serde_json::json!({ "findings": json::findings(findings, &names, &app.shell) });
        if let Refusal::OtherBlocked(_) = refusal {
            findings
                .iter()
                .take(1)
                .for_each(|finding| _ = details.text.line(2, findings::message(finding, &names)));
        } else {
            list(app, &mut details.text, findings, &names);
            next(app, &mut details.text, findings);
        }
    }
    Failure::Refused {
        words: failures::of_refusal(&refusal, &names, &app.shell),
        refusal: refusal.into(),
        details: details.into(),
    }
}
