use mend_engine::commands::list::{Filter, overview};

use crate::app::{App, workspace_name};
use crate::failure::Failure;
use crate::output::{Outcome, listing, report};

/// Show workspaces and sessions, and why any is not in the sidebar
#[derive(clap::Args)]
pub struct Args {
    /// Only this workspace: an id, the start of one, or a path
    #[arg(conflicts_with = "ungrouped")]
    workspace: Option<String>,
    /// Only this session, with the reason if it is hidden; may be repeated
    #[arg(long)]
    session: Vec<String>,
    /// Only sessions that are in no workspace
    #[arg(long)]
    ungrouped: bool,
    /// Only archived sessions
    #[arg(long)]
    archived: bool,
}

impl Args {
    pub fn run(&self, app: &App) -> Result<Outcome, Failure> {
        let mut snapshot = app.read(app.layout()?, None);
        let workspace = self
            .workspace
            .as_ref()
            .map(|name| workspace_name(&mut snapshot, name));
        let filter = Filter {
            workspace,
            sessions: self.session.clone(),
            ungrouped: self.ungrouped,
            archived: self.archived,
        };
        let context = app.context(&snapshot);
        let overview = overview(&snapshot, context, &filter)
            .map_err(|refusal| report::refusal(app, &snapshot, refusal))?;
        Ok(listing::sidebar(app, &snapshot, &overview))
    }
}
