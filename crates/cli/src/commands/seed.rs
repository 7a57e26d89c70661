use mend_engine::commands::seed;

use crate::app::App;
use crate::failure::Failure;
use crate::output::Outcome;
use crate::write;

/// Group existing history into workspaces, once
///
/// Does what dsh does at its first start, and writes the same file. It leaves a registry that is
/// initialised alone, and writes nothing while no session can be grouped.
#[derive(clap::Args)]
pub struct Args;

impl Args {
    pub fn run(&self, app: &App) -> Result<Outcome, Failure> {
        write::run(app, |snapshot, context| Ok(seed::plan(snapshot, context)?))
    }
}
