//! The commands that act on single sessions.

mod copies;
mod edit;
mod family;
mod positions;
mod restore;
mod set_aside;
mod tasks;
mod transfer;

pub use copies::set_aside_copies;
pub use edit::{Edit, SessionEdit};
pub use restore::SessionRestore;
pub use set_aside::SessionSetAside;
pub use transfer::SessionTransfer;
