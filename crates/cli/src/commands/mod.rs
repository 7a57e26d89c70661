//! A file for each command: its arguments with their help, and its call of the engine.

mod adopt;
mod backup;
mod explain;
mod export;
mod history;
mod list;
mod merge;
mod migrate;
mod prune;
mod recover;
mod relocate;
mod repair;
mod restore;
mod seed;
mod session;
mod undo;
pub mod validate;
mod workspace;

use crate::app::App;
use crate::failure::Failure;
use crate::output::Outcome;

#[derive(clap::Subcommand)]
pub enum Command {
    Validate(validate::Args),
    Repair(repair::Args),
    List(list::Args),
    Adopt(adopt::Args),
    Relocate(relocate::Args),
    Merge(merge::Args),
    Seed(seed::Args),
    Recover(recover::Args),
    Prune(prune::Args),
    Migrate(migrate::Args),
    #[command(subcommand)]
    Workspace(workspace::Args),
    #[command(subcommand)]
    Session(session::Args),
    Backup(backup::Args),
    Restore(restore::Args),
    History(history::Args),
    Undo(undo::Args),
    Explain(explain::Args),
}

impl Command {
    pub fn run(&self, app: &App) -> Result<Outcome, Failure> {
        match self {
            Self::Validate(args) => args.run(app),
            Self::Repair(args) => args.run(app),
            Self::List(args) => args.run(app),
            Self::Adopt(args) => args.run(app),
            Self::Relocate(args) => args.run(app),
            Self::Merge(args) => args.run(app),
            Self::Seed(args) => args.run(app),
            Self::Recover(args) => args.run(app),
            Self::Prune(args) => args.run(app),
            Self::Migrate(args) => args.run(app),
            Self::Workspace(args) => args.run(app),
            Self::Session(args) => args.run(app),
            Self::Backup(args) => args.run(app),
            Self::Restore(args) => args.run(app),
            Self::History(args) => args.run(app),
            Self::Undo(args) => args.run(app),
            Self::Explain(args) => args.run(app),
        }
    }
}
