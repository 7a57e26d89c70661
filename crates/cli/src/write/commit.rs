//! From a previewed change to the home on disk, and what is said of that.

use mend_home::change::Change;
use mend_home::system::guard::{NamedProcess, Survey};
use mend_home::{Snapshot, time};
use mend_journal::{Request, Settled};

use super::{consent, settle};
use crate::app::{App, random_id};
use crate::failure::Error;
use crate::output::progress::{Unit, with_bar};
use crate::output::{Outcome, json};
use crate::terminal::Doc;
use crate::text;

pub struct Applied<'a> {
    app: &'a App,
    snapshot: &'a Snapshot,
    change: &'a Change,
    settled: Option<Settled>,
    uninspected: Vec<NamedProcess>,
    /// The id in the history, if anything but a backup was written.
    pub result: Result<Option<u64>, Error>,
}

/// Shows the preview and, unless there is reason not to, commits.
pub fn apply<'a>(
    app: &'a App,
    snapshot: &'a Snapshot,
    change: &'a Change,
    preview: &Doc,
    settled: Option<Settled>,
) -> Applied<'a> {
    // A backup changes nothing of dsh's, so it needs neither the guard nor consent.
    let survey = if change.is_empty() || change.backup.is_some() {
        Survey::default()
    } else {
        consent::survey(app, snapshot)
    };
    let uninspected = survey.uninspected.clone();
    let result = if change.is_empty() || app.flags.dry_run {
        consent::show(app, preview, &survey);
        Ok(None)
    } else if let Some(backup) = &change.backup {
        mend_journal::keep_backup(&snapshot.layout, backup)
            .map(|()| None)
            .map_err(Error::from)
    } else {
        consent::obtain(app, snapshot, preview, survey)
            .and_then(|()| commit(app, snapshot, change))
            .map(Some)
    };
    Applied {
        app,
        snapshot,
        change,
        settled,
        uninspected,
        result,
    }
}

fn commit(app: &App, snapshot: &Snapshot, change: &Change) -> Result<u64, Error> {
    let request = Request {
        change,
        state: &snapshot.store,
        command: app.command.clone(),
        time: time::to_iso(time::now()),
        token: random_id()[..8].into(),
        force: app.flags.force,
    };
    let replan = settle::replan(app, &snapshot.layout);
    let label = text::progress::copying();
    let id = with_bar(&app.view, label, Unit::Bytes, |progress| {
        mend_journal::commit(&snapshot.layout, request, &replan, progress)
    })?;
    Ok(id)
}

impl Applied<'_> {
    /// JSON describes the plan whether or not it was applied.
    pub fn outcome(self, describe: impl FnOnce() -> json::Plan) -> Outcome {
        let mut outcome = Outcome::default();
        let mut history_id = None;
        let is_backed_up =
            self.change.backup.is_some() && self.result.is_ok() && !self.app.flags.dry_run;
        match self.result {
            Ok(id) => {
                history_id = id;
                outcome.text = closing(self.app, self.change, id);
            }
            Err(error) => outcome.failure = Some(error.into()),
        }
        if self.app.view.is_json {
            outcome.json = Some(json::Body::Written(json::Written {
                changed: history_id.is_some() || is_backed_up || self.settled.is_some(),
                dry_run: self.app.flags.dry_run,
                history_id,
                resumed: self.settled.map(json::Resumed::from),
                uninspected: self.uninspected.into_iter().map(Into::into).collect(),
                writes: json::writes(&self.snapshot.layout, self.change),
                planned: describe(),
            }));
        }
        outcome
    }
}

fn closing(app: &App, change: &Change, id: Option<u64>) -> Doc {
    let mut doc = Doc::default();
    if app.view.is_quiet {
        return doc;
    }
    if let Some(id) = id {
        doc.blank().line(0, text::change::done());
        doc.command(2, app.view.shell.command_on(&["undo"], &[id.into()]));
    } else if let Some(backup) = &change.backup
        && !app.flags.dry_run
    {
        doc.line(0, text::backups::backed_up(backup.number));
    } else if change.is_empty() {
        doc.line(0, text::change::nothing_to_do());
    } else {
        doc.blank().line(0, text::change::dry_run());
    }
    doc
}
