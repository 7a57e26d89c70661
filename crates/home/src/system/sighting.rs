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
