//! What the operating system can tell: who we are, and whether a dsh is running.
//!
//! `ports` and `sighting` stand alone. `user` builds on them, and `locks` and `processes` on it.

pub mod locks;
pub mod ports;
pub mod processes;
mod sighting;
pub mod user;
