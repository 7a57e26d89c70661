//! dsh's other stores that speak of sessions: the projection cache, which holds their titles, and
//! message feedback. dsh ignores a row whose cwd is not the header's, so rows follow a move.
//! Scheduled tasks name a session too, but no cwd.

mod document;
mod rows;
mod schedule;
mod splice;
mod store;

pub(crate) use rows::title_of;
pub use rows::{Extent, Row, Rows, Source, WORKING_DIRECTORY, titles};
pub use schedule::{Schedule, Task};
pub use splice::{Splice, ValueEdit, splices};
pub use store::{Store, read_file};
