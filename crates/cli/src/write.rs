//! The one path by which a home is changed: plan, preview, guard, confirm, commit.

use mend_engine::commands::resume;
use mend_engine::plan::{Context, Plan, Refusal};
use mend_home::change::Change;
use mend_home::layout::Layout;
use mend_home::registry::{Bytes, Encoding};
use mend_home::system::{locks, processes};
use mend_home::{Progress, Snapshot, time};
use mend_journal::{Request, Settled};
use serde_json::{Value, json};

use crate::app::{App, new_id};
use crate::failure::{DONE, Failure, PROBLEMS};
use crate::output::{Doc, Names, Outcome, Unit, json as to_json, preview, report};
use crate::text::ui;

/// A planner fails for the home's sake, or for the command line's.
pub enum Stop {
    Refusal(Refusal),
    Failure(Failure),
}

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Self {
        Self::Refusal(refusal)
    }
}

impl<E: Into<Failure>> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Failure(error.into())
    }
}

pub fn run(
    app: &App,
    planner: impl FnOnce(&mut Snapshot, Context) -> Result<Plan, Stop>,
) -> Result<Outcome, Failure> {
    run_with(app, None, planner)
}

pub fn run_with(
    app: &App,
    encoding: Option<&'static Encoding>,
    planner: impl FnOnce(&mut Snapshot, Context) -> Result<Plan, Stop>,
) -> Result<Outcome, Failure> {
    let (mut snapshot, settled) = match read_settled(app, encoding)? {
        Settling::Done(snapshot, settled) => (*snapshot, settled),
        Settling::Previewed(outcome) => return Ok(outcome),
    };
    let context = app.context(&snapshot);
    let plan = match planner(&mut snapshot, context) {
        Ok(plan) => plan,
        Err(Stop::Refusal(refusal)) => return Err(report::refusal(app, &snapshot, refusal)),
        Err(Stop::Failure(failure)) => return Err(failure),
    };
    let names = Names::for_plan(app, &snapshot, &plan);
    let described = if app.printer.json {
        to_json::plan(&plan, &names, &app.shell)
    } else {
        Value::Null
    };
    let mut outcome = apply(
        app,
        &snapshot,
        &plan.change,
        &preview::plan(app, &plan, &names),
        settled,
        described,
    );
    if outcome.status == DONE {
        report::aftermath(app, &plan, &names, &mut outcome.text);
        outcome.status = if plan.diagnosis.starts == Some(false) {
            PROBLEMS
        } else {
            DONE
        };
    }
    // Freeing a large home piece by piece would only delay the exit.
    std::mem::forget(names);
    std::mem::forget((snapshot, plan));
    Ok(outcome)
}

pub enum Settling {
    Done(Box<Snapshot>, Option<Settled>),
    /// A dry run cannot plan on a home that is half-way through another change.
    Previewed(Outcome),
}

/// Reads the home, after finishing or rolling back a change that was interrupted.
pub fn read_settled(app: &App, encoding: Option<&'static Encoding>) -> Result<Settling, Failure> {
    let snapshot = app.read(app.layout()?, encoding);
    if !snapshot.store.is_interrupted {
        return Ok(Settling::Done(snapshot.into(), None));
    }
    let mut notice = Doc::default();
    notice.line(0, ui::interrupted_first());
    if app.flags.dry_run {
        let json = json!({ "changed": false, "dryRun": true, "interrupted": true, "historyId": null, "steps": [] });
        return Ok(Settling::Previewed(Outcome {
            text: notice,
            json,
            ..Outcome::default()
        }));
    }
    permit(app, &snapshot, &notice)?;
    let settled = mend_journal::resume(&snapshot.layout, &replan(app, &snapshot.layout))?;
    let mut told = Doc::default();
    settled
        .iter()
        .for_each(|settled| _ = told.line(0, ui::settled(settled)).blank());
    app.printer.report(&told);
    Ok(Settling::Done(
        app.read(snapshot.layout, encoding).into(),
        settled,
    ))
}

/// Shows the preview and, unless there is reason not to, commits. `described` goes into the JSON either way.
pub fn apply(
    app: &App,
    snapshot: &Snapshot,
    change: &Change,
    preview: &Doc,
    settled: Option<Settled>,
    described: Value,
) -> Outcome {
    let committed = if change.is_empty() || app.flags.dry_run {
        app.printer.report(preview);
        Ok(None)
    } else {
        permit(app, snapshot, preview)
            .and_then(|()| commit(app, snapshot, change))
            .map(Some)
    };
    let id = committed.as_ref().ok().copied().flatten();
    let resumed = settled.map(
        |settled| json!({ "id": settled.id, "command": settled.command, "finished": settled.is_finished }),
    );
    let fields = json!({
        "changed": id.is_some() || resumed.is_some(),
        "dryRun": app.flags.dry_run,
        "historyId": id,
        "resumed": resumed,
        "writes": if app.printer.json { to_json::writes(&snapshot.layout, change) } else { Value::Null },
    });
    let mut outcome = committed.map_or_else(
        |failure| failure.outcome(&app.shell),
        |_| Outcome::default(),
    );
    if outcome.status == DONE && !app.printer.quiet {
        match id {
            Some(id) => outcome
                .text
                .blank()
                .line(0, ui::done())
                .command(2, app.shell.command(&["undo", &id.to_string()])),
            None if change.is_empty() => outcome.text.line(0, ui::nothing_to_do()),
            None => outcome.text.blank().line(0, ui::dry_run()),
        };
    }
    outcome.json = to_json::joined(to_json::joined(outcome.json, fields), described);
    outcome
}

/// Shows the preview, and goes on only with the user's consent and no dsh in the way.
fn permit(app: &App, snapshot: &Snapshot, preview: &Doc) -> Result<(), Failure> {
    let guard = || {
        let sighting = || {
            processes::find_dsh(&snapshot.layout)
                .or_else(|| locks::find_held(&snapshot.layout, &snapshot.tree))
        };
        (!app.flags.force)
            .then(sighting)
            .flatten()
            .map_or(Ok(()), |sighting| Err(Failure::DshRunning(sighting)))
    };
    if app.flags.yes || !app.printer.can_ask() {
        app.printer.report(preview);
        return guard().and(if app.flags.yes {
            Ok(())
        } else {
            Err(Failure::NeedsYes)
        });
    }
    app.printer.show_for_question(preview);
    guard()?;
    // dsh may have been started while the question stood.
    if app.printer.confirm(&ui::question()) {
        guard()
    } else {
        Err(Failure::Declined)
    }
}

fn commit(app: &App, snapshot: &Snapshot, change: &Change) -> Result<u64, Failure> {
    let (command, time, token) = (
        app.command.clone(),
        time::to_iso(time::now()),
        new_id()[..8].into(),
    );
    let request = Request {
        change,
        state: &snapshot.store,
        command,
        time,
        token,
        force: app.flags.force,
    };
    let replan = replan(app, &snapshot.layout);
    Ok(app
        .printer
        .with_progress(ui::copying(), Unit::Bytes, |progress| {
            mend_journal::commit(&snapshot.layout, request, &replan, progress)
        })?)
}

fn replan(
    app: &App,
    layout: &Layout,
) -> impl Fn(Option<Bytes>, Option<Bytes>, &foldhash::HashSet<String>) -> Option<Vec<u8>> {
    |before, intended, moved| {
        let snapshot = Snapshot::read(layout.clone(), None, &Progress::default());
        resume::registry(&snapshot, app.context(&snapshot), before, intended, moved)
    }
}
