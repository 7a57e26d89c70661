//! The one path by which a home is changed: settle, plan, preview, guard, confirm, commit.

mod commit;
mod consent;
mod settle;

use commit::apply;
use mend_engine::diagnose::diagnose;
use mend_engine::plan::{Plan, Planner};
use mend_home::Snapshot;
use mend_home::registry::Encoding;
pub use settle::{Ready, read_settled, would_settle};

use crate::app::App;
use crate::failure::{Failure, Kind, PROBLEMS};
use crate::output::{Outcome, Purpose, aftermath, json, preview, titles};

pub fn run(app: &App, planner: &dyn Planner, purpose: Purpose) -> Result<Outcome, Failure> {
    run_with_encoding(app, planner, purpose, None)
}

/// `encoding` is that of the registry, where the user has named one.
pub fn run_with_encoding(
    app: &App,
    planner: &dyn Planner,
    purpose: Purpose,
    encoding: Option<&'static Encoding>,
) -> Result<Outcome, Failure> {
    match read_settled(app, encoding)? {
        Some(ready) => run_on(app, ready, planner, purpose),
        None => Ok(would_settle()),
    }
}

/// For a command that has to see the home before it can choose its planner.
pub fn run_on(
    app: &App,
    ready: Ready,
    planner: &dyn Planner,
    purpose: Purpose,
) -> Result<Outcome, Failure> {
    let view = &app.view;
    let Ready {
        mut snapshot,
        settled,
    } = ready;
    let plan = plan(app, planner, &mut snapshot)?;
    let names = titles::for_plan(view, &snapshot, &plan);
    let preview = preview::of_plan(view, &names, &plan, purpose);
    let applied = apply(app, &snapshot, &plan.change, &preview, settled);

    let has_failed = applied.result.is_err();
    let mut outcome = applied.outcome(|| {
        let home = if has_failed {
            as_it_is(app, &snapshot)
        } else {
            json::Diagnosis::of(view, &names, &plan.diagnosis)
        };
        json::Plan::of(view, &names, &plan, home)
    });
    if outcome.failure.is_none() {
        let aftermath = aftermath::of_plan(view, &names, &plan, purpose, app.flags.dry_run);
        outcome.text.append(aftermath);
        // These two may be asked for a broken home.
        let may_be_broken = matches!(purpose, Purpose::Undo | Purpose::Backup);
        if plan.diagnosis.starts == Some(false) && !may_be_broken {
            outcome.status = PROBLEMS;
        }
    }
    // Freeing a large home piece by piece would only delay the exit.
    std::mem::forget(names);
    std::mem::forget((snapshot, plan));
    Ok(outcome)
}

/// Reads the home again, since a change to it may be why the plan was refused.
fn as_it_is(app: &App, planned_on: &Snapshot) -> json::Diagnosis {
    let snapshot = app.read(planned_on.layout.clone(), None);
    let diagnosis = diagnose(&snapshot, app.context(&snapshot).release);
    let names = titles::for_findings(&app.view, &snapshot, &diagnosis.findings);
    json::Diagnosis::of(&app.view, &names, &diagnosis)
}

/// Loads what the planner asks for, and has it plan.
fn plan(app: &App, planner: &dyn Planner, snapshot: &mut Snapshot) -> Result<Plan, Failure> {
    app.load(snapshot, planner.named())?;
    let context = app.context(snapshot);
    let needs = planner.needs(snapshot, context);
    app.load(snapshot, needs)?;
    let failure = match planner.plan(snapshot, context) {
        Ok(plan) => return Ok(plan),
        Err(refusal) => Failure::refused(refusal, snapshot),
    };
    // The advice would be --force, which also goes past a running dsh. And dsh is the likely cause.
    if matches!(failure.kind(), Kind::Changed) {
        consent::require_no_dsh(consent::survey(app, snapshot))?;
    }
    Err(failure)
}
