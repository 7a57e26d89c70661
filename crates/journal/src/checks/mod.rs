//! What must hold before a change may start. None of these writes anything.

mod places;
mod space;
mod spelling;
mod unchanged;

pub use places::{folders_are_writable, no_link_is_in_the_way};
pub use space::space_is_enough;
pub use spelling::spellings_will_hold;
pub use unchanged::{
    files_are_as_read, places_are_as_planned, registry_is_as_read, store_is_as_read,
};
