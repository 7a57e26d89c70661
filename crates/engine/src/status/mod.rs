//! What each log and each session is to one release, and what would cure it. Every command and the
//! rehearsal ask here, so that none can contradict another.

pub mod conversation;
mod cures;
pub mod grouping;
mod id_search;
mod log;
mod mistyped;
mod reason;
mod sessions;
mod sidebar;
pub mod spares;
mod whereabouts;

pub use log::{LogStatus, is_left_alone};
pub use reason::Reason;
pub use sessions::{Session, Sessions, count_too_new, dependence};
pub use sidebar::{Membership, Sidebar, Status, owners};
