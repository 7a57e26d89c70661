//! Lines, escapes and quotes. Whatever users have written stays text here.

mod doc;
mod escape;
mod format;
mod quote;
mod shell;
mod wrap;

pub use doc::{Doc, Tone};
pub use escape::{escaped_json, escaped_lines};
pub use format::{clipped, iso_time, local_time, shown, size};
pub use shell::Shell;
