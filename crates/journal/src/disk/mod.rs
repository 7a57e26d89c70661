//! File operations that stay inside the home's roots, and that remember which folders to sync.

mod calls;
mod compare;
mod copy;
mod create;
mod edit;
mod handle;
mod parallel;
mod replace;
mod transfer;

pub use calls::{is_present, metadata_if_present};
pub use compare::is_copy_of;
pub use copy::Source;

pub use handle::Disk;
pub use parallel::in_parallel;
pub use replace::{Replacement, temporary_of};
pub use transfer::{arriving_name, leaving_name};
