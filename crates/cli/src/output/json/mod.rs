//! The contract with scripts, as types. `docs/json.md` describes every field.

// A string has to be a `Text` here, or `--redact` would miss it. `clippy.toml` lists the others.
#![deny(clippy::disallowed_types)]

mod change;
mod conversations;
mod copies;
mod diagnosis;
mod export;
mod found;
mod lists;

pub use change::{Interrupted, Plan, Resumed, Written, writes};
pub use copies::Backup;
pub use diagnosis::{Diagnosis, Finding, findings};
pub use export::{Export, ExportedSession};
pub use lists::{
    Explained, Explanations, History, HistoryEntry, SetAside, SetAsideCopy, Sidebar, StoreBytes,
};
use serde::Serialize;

use crate::failure::Kind;
use crate::redact::Text;

/// Goes up only when a field is removed or changes its meaning.
pub const FORMAT: u32 = 1;

#[derive(Serialize)]
pub struct Document {
    pub format: u32,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub redacted: bool,
    /// There is none after a usage error.
    #[serde(flatten)]
    pub run: Option<Run>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Error>,
    /// Those that block the command.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<Finding>,
    #[serde(flatten)]
    pub body: Option<Body>,
}

#[derive(Serialize)]
pub struct Run {
    pub command: Text,
    /// There are none where no home was looked for.
    #[serde(flatten)]
    pub homes: Option<Homes>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Homes {
    pub home: Text,
    /// Those that the user may have meant.
    pub other_homes: Vec<Text>,
}

#[derive(Serialize)]
pub struct Error {
    pub name: Kind,
    pub message: Text,
    pub hint: Option<Text>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Body {
    Diagnosis(Diagnosis),
    Written(Written),
    Interrupted(Interrupted),
    Sidebar(Sidebar),
    SetAside(SetAside),
    Export(Export),
    History(History),
    Explanations(Explanations),
}
