use clap::builder::NonEmptyStringValueParser;
use mend_engine::commands::workspace::{self, Edit};

use crate::app::{App, workspace_name};
use crate::failure::Failure;
use crate::output::Outcome;
use crate::write;

/// Add, remove, rename or reorder workspaces
///
/// A workspace is named by its id, the start of its id, or its path.
#[derive(clap::Subcommand)]
pub enum Args {
    /// Add a folder as a workspace, at the top; one that is there already stays as it is
    Add {
        /// The folder
        #[arg(value_parser = NonEmptyStringValueParser::new())]
        path: String,
        /// Its title; else the folder's name
        #[arg(long)]
        title: Option<String>,
    },
    /// Remove workspaces from the sidebar; no folder and no session is touched
    Remove {
        /// Ids, starts of ids, or paths
        #[arg(required = true, value_name = "WORKSPACE")]
        workspaces: Vec<String>,
    },
    /// Give a workspace another title
    Rename {
        /// An id, the start of one, or a path
        workspace: String,
        /// The new title
        title: String,
    },
    /// Change a workspace's place in the sidebar
    Move {
        /// An id, the start of one, or a path
        workspace: String,
        /// Put it in front of this one; else at the end
        #[arg(long, value_name = "WORKSPACE")]
        before: Option<String>,
    },
}

impl Args {
    pub fn run(&self, app: &App) -> Result<Outcome, Failure> {
        write::run(app, |snapshot, context| {
            let mut name = |text: &String| workspace_name(snapshot, text);
            let edit = match self {
                Self::Add { path, title } => Edit::Add {
                    path: name(path).path,
                    title: title.clone(),
                },
                Self::Remove { workspaces } => Edit::Remove(workspaces.iter().map(name).collect()),
                Self::Rename { workspace, title } => Edit::Rename {
                    workspace: name(workspace),
                    title: title.clone(),
                },
                Self::Move { workspace, before } => Edit::Move {
                    workspace: name(workspace),
                    before: before.as_ref().map(name),
                },
            };
            Ok(workspace::plan(snapshot, context, &edit)?)
        })
    }
}
