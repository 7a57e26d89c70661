//! dsh's configuration: profiles, their bundles and the patch files, composed into rows as dsh does it.
//!
//! A file that dsh refuses becomes a [`Fault`]. Where it can be mended, the mended text is what gets
//! composed, so that the roots are those that dsh will use afterwards. Configuration can hold keys,
//! so a fault holds positions and never a value.

mod bundle;
mod fault;
mod lenient;
pub(crate) mod manifest;
pub(crate) mod patch;
pub(crate) mod profile;
pub(crate) mod rows;
pub(crate) mod stock;
pub(crate) mod text;
pub(crate) mod yaml;

pub use fault::{Correction, Damage, Fault, FileKind, Flaw, Mend, Position};
pub use manifest::MANIFEST_FILE;
pub use patch::PATCH_FILE;
pub use stock::Plugin;

pub const SETTINGS_FILE: &str = "settings.yaml";
