//! JSON as JavaScript reads and writes it, without touching what we do not change.
//!
//! Values stay as the text that spells them and are opened one level at a time.

mod read;
mod strings;
mod write;

pub use read::{EachMember, Members, at, boolean, elements, is_valid, number, pick, span};
pub use strings::{as_decoded, quote, string, utf16, well_formed};
pub use write::{Json, Object};
