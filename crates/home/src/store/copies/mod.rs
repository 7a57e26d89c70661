//! Older copies of the registry: those that `backup` keeps, those in the history, and files beside it.
//!
//! Each module uses only those before it: `beside`, `sound`, `saved`, `timeline`, `lost`, `refill`,
//! `restorable`.

mod beside;
mod lost;
mod refill;
mod restorable;
mod saved;
mod sound;
mod timeline;

pub use lost::copy_of_lost_registry;
pub use refill::{Backup, find_backups};
pub use restorable::{Restorable, WhichCopy};
pub use saved::{BACKUPS, SavedCopies, SavedCopy, Succession, saved_copies};
pub use timeline::{CopyId, ReadCopy, RegistryCopy};
