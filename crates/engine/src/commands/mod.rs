//! A planner for each command.

pub mod adopt;
pub mod backup;
pub mod export;
pub mod list;
pub mod merge;
pub mod migrate;
mod names;
pub mod prune;
pub mod recover;
pub mod relocate;
pub mod repair;
pub mod restore;
pub mod resume;
pub mod seed;
pub mod session;
pub mod undo;
pub mod workspace;

pub use names::WorkspaceName;

pub use crate::mend::mapping::NamedMapping;
