//! Findings and plans, as pure functions of a [`mend_home::Snapshot`]. Nothing here does I/O, and
//! `clippy.toml` holds the crate to that.
//!
//! Each module uses only those before it:
//!
//! 1. `status`: what each log and each session is to dsh, and what would cure it.
//! 2. `finding`: the problems, as types and as a table.
//! 3. [`diagnose`]: the checks that find them.
//! 4. [`plan`]: a draft of a change, and its rehearsal.
//! 5. `mend`: the changes that several commands make.
//! 6. [`commands`]: a planner for each command.

#![deny(clippy::disallowed_types)]

mod collections;
pub mod commands;
mod cure;
pub mod diagnose;
pub mod finding;
mod mend;
pub mod plan;
mod status;
mod subject;
#[cfg(test)]
mod testing;

pub use cure::Cure;
pub use finding::{Fault, Finding, Problem, Severity};
pub use status::{Reason, dependence};
pub use subject::Subject;
