use mend_engine::commands::prune;

use crate::app::App;
use crate::failure::Failure;
use crate::output::Outcome;
use crate::write;

/// Drop the session ids that dsh filters from its workspaces
///
/// Only what is proved is dropped: an id with no log anywhere, no cwd, a cwd that is a file, or a
/// cwd that is another folder. No log is touched.
#[derive(clap::Args)]
pub struct Args {
    /// Also drop members whose cwd does not exist; an unplugged drive looks the same
    #[arg(long)]
    unresolved: bool,
    /// Also drop archived and pinned ids that have no log
    #[arg(long)]
    archived: bool,
}

impl Args {
    pub fn run(&self, app: &App) -> Result<Outcome, Failure> {
        let options = prune::Options {
            unresolved: self.unresolved,
            archived: self.archived,
        };
        write::run(app, |snapshot, context| {
            Ok(prune::plan(snapshot, context, options)?)
        })
    }
}
