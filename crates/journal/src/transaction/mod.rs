//! Carries a journalled change to its end, or back to its start. A commit and a resumption both run
//! this, and every step can be repeated.
//!
//! `prepare`, `finish` and `roll_back` are the three phases. They share `state`, `renames` and `registry`.

mod finish;
mod prepare;
mod registry;
mod renames;
mod roll_back;
mod state;

pub use state::{Replan, Transaction};
