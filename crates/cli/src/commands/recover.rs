use mend_engine::commands::recover;

use crate::app::App;
use crate::failure::Failure;
use crate::output::Outcome;
use crate::write;

/// Settle a workspace create or delete that dsh did not finish
///
/// Rolls back the create, or finishes the delete, that the registry's marker names. Without a
/// marker it changes nothing.
#[derive(clap::Args)]
pub struct Args;

impl Args {
    pub fn run(&self, app: &App) -> Result<Outcome, Failure> {
        write::run(app, |snapshot, context| {
            Ok(recover::plan(snapshot, context)?)
        })
    }
}
