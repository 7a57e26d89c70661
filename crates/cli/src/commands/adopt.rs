use mend_engine::commands::adopt;
use mend_home::resolve::realpath;

use crate::app::{App, workspace_name};
use crate::failure::Failure;
use crate::output::Outcome;
use crate::write;

/// Put ungrouped sessions into the workspaces of their folders
///
/// Each is placed by its creation time, and the existing order stays. It also takes sessions that
/// are listed under the wrong workspace. Subagent and side sessions are left out.
#[derive(clap::Args)]
pub struct Args {
    /// Keep to these folders, with all below them, or these sessions
    #[arg(value_name = "FOLDER_OR_SESSION")]
    only: Vec<String>,
    /// Also make the missing workspaces; in the temporary folder, only those named
    #[arg(long)]
    create: bool,
}

impl Args {
    pub fn run(&self, app: &App) -> Result<Outcome, Failure> {
        write::run(app, |snapshot, context| {
            let only = self
                .only
                .iter()
                .map(|name| workspace_name(snapshot, name))
                .collect();
            let options = adopt::Options {
                create: self.create,
                only,
                temporary: realpath(&std::env::temp_dir()).ok(),
            };
            Ok(adopt::plan(snapshot, context, &options)?)
        })
    }
}
