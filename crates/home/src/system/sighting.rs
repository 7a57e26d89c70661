//! What the running-dsh guard reports.

use std::path::PathBuf;

/// A reason to think that dsh is running, or that we cannot know.
#[derive(Debug)]
pub enum Sighting {
    Serves { pid: u32, command: String },
    HomeUnknown { pid: u32, command: String },
    HoldsLock(PathBuf),
    NoProcessList,
}

#[derive(Clone, Debug)]
pub struct NamedProcess {
    pub pid: u32,
    pub command: String,
}

#[derive(Debug, Default)]
pub struct Survey {
    /// Why nothing may be written.
    pub sighting: Option<Sighting>,
    /// Node processes that may be dsh. Any Node service of another user is one, so they are only named.
    pub uninspected: Vec<NamedProcess>,
}
