//! What the operating system can tell: who we are, and whether a dsh is running.
//!
//! `accounts` and `sighting` stand alone. `user` builds on them, and `locks` and `processes` on all three.

pub mod accounts;
pub mod locks;
pub mod processes;
mod sighting;
pub mod user;
