//! The only code that changes a home.
//!
//! A change is first written down and prepared where dsh cannot see it. The folders concerned are
//! then taken out of the session root, and one mark commits the change: before it an interruption is
//! rolled back, after it the change is finished. `docs/safety.md` gives the promises and the order.
//!
//! Each module uses only those before it: `error`, `access`, `disk`, `waves`, `reversible`, `history`,
//! `checks`, `transaction`, `lock`, `commit`, `backup`.

mod access;
mod backup;
mod checks;
mod commit;
mod disk;
mod error;
pub mod history;
mod lock;
mod reversible;

mod transaction;

mod waves;

pub use backup::keep_backup;
pub use commit::{Request, Settled, commit, resume};
pub use error::Error;
pub use transaction::Replan;
