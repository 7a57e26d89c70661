//! Lays out what the engine found or planned, for a terminal or as JSON.

pub mod aftermath;
pub mod candidates;
mod fold;
pub mod json;
pub mod listing;
mod namesakes;
mod outcome;
pub mod preview;
pub mod printer;
pub mod progress;
pub mod report;
pub mod set_aside;
pub mod titles;
mod undo;
mod view;

pub use outcome::Outcome;
pub use view::{Purpose, View};
