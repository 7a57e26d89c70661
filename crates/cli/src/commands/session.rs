use mend_engine::commands::restore;
use mend_engine::commands::session::{self, Edit};

use crate::app::{App, workspace_name};
use crate::failure::Failure;
use crate::output::{Outcome, listing};
use crate::write;

/// Attach, detach, reorder, archive or restore sessions
///
/// A session is named by its id or the start of its id, with or without "session-".
#[derive(clap::Subcommand)]
pub enum Args {
    /// List sessions at the top of a workspace; their cwd must be its folder
    Attach {
        /// An id, the start of one, or a path
        workspace: String,
        #[command(flatten)]
        named: Named,
    },
    /// Take sessions out of their workspace; they become ungrouped
    Detach(Named),
    /// Change the place of sessions within their workspace
    Move {
        #[command(flatten)]
        named: Named,
        /// Put them in front of this one; else at the end
        #[arg(long, value_name = "SESSION")]
        before: Option<String>,
    },
    /// Archive sessions; each keeps its place
    Archive(Named),
    /// Bring sessions back from the archive
    Unarchive(Named),
    /// List the sessions that were set aside, or bring them back
    ///
    /// Each returns to its proper folder and to its old place in its workspace. Naming a session
    /// whose copies diverge swaps them; --all leaves such a copy where it is.
    Restore {
        /// Ids or starts of ids; without any, lists what was set aside
        #[arg(value_name = "SESSION")]
        ids: Vec<String>,
        /// Restore every session that can come back
        #[arg(long, conflicts_with = "ids")]
        all: bool,
    },
}

#[derive(clap::Args)]
pub struct Named {
    /// Ids, or starts of ids
    #[arg(required = true, value_name = "SESSION")]
    ids: Vec<String>,
}

impl Args {
    pub fn run(&self, app: &App) -> Result<Outcome, Failure> {
        let edit = |named: &Named, edit: &dyn Fn(&mut mend_home::Snapshot) -> Edit| {
            write::run(app, |snapshot, context| {
                let edit = edit(snapshot);
                Ok(session::plan(snapshot, context, &edit, &named.ids)?)
            })
        };
        match self {
            Self::Attach { workspace, named } => edit(named, &|snapshot| {
                Edit::Attach(workspace_name(snapshot, workspace))
            }),
            Self::Detach(named) => edit(named, &|_| Edit::Detach),
            Self::Move { named, before } => edit(named, &|_| Edit::Move {
                before: before.clone(),
            }),
            Self::Archive(named) => edit(named, &|_| Edit::Archive),
            Self::Unarchive(named) => edit(named, &|_| Edit::Unarchive),
            Self::Restore { ids, all: false } if ids.is_empty() => {
                let mut snapshot = app.read(app.layout()?, None);
                snapshot.read_notes();
                Ok(listing::set_aside(app, &snapshot))
            }
            Self::Restore { ids, .. } => write::run(app, |snapshot, context| {
                let aside = snapshot.set_aside.clone();
                let suspects = app.read_bodies(snapshot, &aside.folders);
                snapshot.read_rows(&suspects, false)?;
                snapshot.read_notes();
                Ok(restore::plan(snapshot, context, ids)?)
            }),
        }
    }
}
