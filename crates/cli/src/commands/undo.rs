use mend_engine::diagnose::diagnose;
use serde_json::json;

use crate::app::App;
use crate::failure::{DONE, Failure};
use crate::output::{Doc, Outcome, preview};
use crate::text::ui;
use crate::write::{self, Settling};

/// Take a change back, byte for byte
///
/// Refuses where the files have changed since. An undo is itself a change, so a second undo takes
/// the first one back. It may bring a broken home back, and never shortens or deletes a log.
#[derive(clap::Args)]
pub struct Args {
    /// The change, as `history` lists it; else the latest
    id: Option<u64>,
}

impl Args {
    pub fn run(&self, app: &App) -> Result<Outcome, Failure> {
        let (snapshot, settled) = match write::read_settled(app, None)? {
            Settling::Done(snapshot, settled) => (snapshot, settled),
            Settling::Previewed(outcome) => return Ok(outcome),
        };
        // The change that the user means is gone, and the one before it is not what they asked for.
        let is_rolled_back = settled.as_ref().is_some_and(|settled| {
            !settled.is_finished && self.id.is_none_or(|id| id == settled.id)
        });
        if is_rolled_back
            || (self.id.is_none() && mend_home::store::history(&snapshot.layout).is_empty())
        {
            return Ok(write::apply(
                app,
                &snapshot,
                &Default::default(),
                &Doc::default(),
                settled,
                json!({ "steps": [] }),
            ));
        }
        let (entry, change) = mend_journal::undo::plan(&snapshot.layout, self.id, app.flags.force)?;
        let steps = json!({ "steps": [{ "action": "undo", "message": ui::undo_heading(&entry), "undoes": entry.id }] });
        let mut outcome = write::apply(
            app,
            &snapshot,
            &change,
            &preview::undo(app, &snapshot.layout, &entry, &change),
            settled,
            steps,
        );
        if outcome.status == DONE && !app.flags.dry_run {
            let after = app.scanning(|progress| snapshot.reread(&change.moves, progress));
            let diagnosis = diagnose(&after, app.context(&after).release);
            outcome.json["starts"] = diagnosis.starts.into();
            if diagnosis.starts == Some(false) {
                outcome
                    .text
                    .line(0, ui::broken_again(diagnosis.release))
                    .command(2, app.shell.command(&["validate"]));
            }
            // Freeing a large home piece by piece would only delay the exit.
            std::mem::forget((snapshot, after, diagnosis));
        }
        Ok(outcome)
    }
}
