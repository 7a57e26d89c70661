//! A JSON reader that does not stop: for text that was edited by hand, cut short or overwritten.
//!
//! The libraries that read such text reject lone surrogates, which dsh writes, and none goes on
//! after an error. A value that is not whole is left out. A list that lost anything ends in `null`,
//! so that it fails the schema and is known to be incomplete.

mod reader;
mod tokens;

pub use reader::{NO_KEY, read};
