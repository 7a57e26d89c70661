//! dsh's other stores that speak of sessions: the projection cache, which holds their titles, and
//! message feedback. dsh ignores a row whose cwd is not the header's, so rows follow a move.

mod document;
mod rows;
mod splice;
mod store;

pub use rows::{Extent, Row, Rows, WORKING_DIRECTORY, titles};
pub use splice::{Splice, ValueEdit, splices};
pub use store::{Store, read_file};
