use mend_engine::commands::migrate;

use crate::app::App;
use crate::failure::Failure;
use crate::output::Outcome;
use crate::write;

/// Bring the registry from schema version 1 to 2
///
/// Ids, titles, timestamps and the order of sessions stay as they are, also after dsh's next start.
#[derive(clap::Args)]
pub struct Args;

impl Args {
    pub fn run(&self, app: &App) -> Result<Outcome, Failure> {
        write::run(app, |snapshot, context| {
            Ok(migrate::plan(snapshot, context)?)
        })
    }
}
