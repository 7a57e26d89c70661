//! The events of a log: whether each release opens the conversation and goes on with it, and how to
//! mend it where one does not.
//!
//! `tape` and `value` index a line, `rules` look at one row and `flow` at the rows in order, both
//! guided by `tables`. `checker` joins them, `scan` runs it over a file, and `mend` makes a patch.
//! dsh has more rules than these, so no fault found is no promise that a conversation opens.

mod checker;
mod citations;
mod examine;
mod fault;
mod flow;
mod judge;
mod mend;
mod row;
mod rules;
mod scan;
mod tables;
mod tape;
#[cfg(test)]
mod tests;
mod value;

pub use checker::Check;
pub use examine::{Conversations, Effort, Examined, Prospect, Wanted, WantedLog};
pub use fault::{Cause, Effect, Fault, Position, Work};
pub use judge::{Certainty, Judge};
pub use mend::{Mend, Outcome, Refusal, change_directory, mend};
pub use scan::{Cores, Source, check};
pub use tables::members::names as event_members;
pub use tables::types::list as event_types;
