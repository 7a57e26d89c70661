//! What the operating system can tell: who we are, and whether a dsh is running.
//!
//! `ports`, `sighting` and `user` stand alone. `locks` and `processes` build on them, and `guard` on all.

pub mod guard;
pub mod locks;
mod ports;
mod processes;
mod sighting;
pub mod user;
