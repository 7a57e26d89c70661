//! Files a session: one folder, in the place that its header names, with every log as dsh wants it.
//!
//! `repair`, `relocate`, `merge`, `session move` and `session restore` all end here. They differ in
//! which folders they hand in, and in what they prefer.

mod filer;
mod session_move;

pub use filer::{Filed, Filer};
