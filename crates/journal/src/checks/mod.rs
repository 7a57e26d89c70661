//! What must hold before a change may start. None of these writes anything.

mod places;
mod space;
mod unchanged;

pub use places::no_link_is_in_the_way;
pub use space::space_is_enough;
pub use unchanged::{places_are_as_planned, registry_is_as_read, store_is_as_read};
