//! The commands that act on single sessions.

mod edit;
mod restore;

pub use edit::{Edit, SessionEdit};
pub use restore::{SessionRestore, set_aside};
