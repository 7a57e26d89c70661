//! What the running-dsh guard reports.

use std::path::PathBuf;

/// A reason to think that dsh is running, or that we cannot know.
#[derive(Debug)]
pub enum Sighting {
    Serves {
        pid: u32,
        command: String,
    },
    HomeUnknown {
        pid: u32,
        command: String,
    },
    HoldsLock(PathBuf),
    /// A process cannot be inspected, and something listens where dsh would.
    PortInUse {
        process: NamedProcess,
        port: u16,
    },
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
    /// Processes that may be a dsh on this home. Any Node service of root's may be one, so they are only named.
    pub uninspected: Vec<NamedProcess>,
}
