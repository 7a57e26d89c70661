//! What the operating system can tell: who we are, and whether a dsh is running.

pub mod locks;
pub mod processes;
#[cfg_attr(windows, path = "user_windows.rs")]
pub mod user;
