//! What dsh keeps on disk: where it lies, how it is encoded, and how each release reads it.
//!
//! Nothing here changes a home. [`Snapshot::read`] gives everything that the engine needs, and a
//! [`change::Change`] is what the engine hands to the journal.
//!
//! Each module uses only those before it: `progress`, `release`, `limits`, `accounts`, `time`,
//! `ids`, `json`, `paths`, `error`, `log`, `registry`, `transcript`, `config`, `layout`, `stores`,
//! `startup`, `resolve`, `tree`, `conversation`, `system`, `change`, `store`, `snapshot`.

pub mod accounts;
pub mod change;
pub mod config;
pub mod conversation;
mod error;
mod ids;
pub mod json;
pub mod layout;
pub mod limits;
pub mod log;
pub mod paths;
mod progress;
pub mod registry;
pub mod release;
pub mod resolve;
pub mod search;
mod snapshot;
pub mod startup;
pub mod store;
pub mod stores;
pub mod system;
pub mod time;
pub mod transcript;
pub mod tree;

pub use error::{CopyFlaw, Error, IoFault, RootKind, read_if_present};
pub use ids::{SessionId, WorkspaceId};
pub use progress::Progress;
pub use snapshot::{
    AttachmentSearch, Detail, Details, Needs, OtherHome, RowsWanted, Snapshot, TitlesWanted,
};
