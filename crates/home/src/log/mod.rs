//! Session logs: their names, their headers, their bodies, and what each release makes of them.

mod body;
mod events;
mod frames;
mod head;
mod header;
mod input;
pub(crate) mod lines;
pub mod names;
pub(crate) mod patch;
pub mod reader;
mod reading;
pub mod rewrite;
#[cfg(test)]
mod tests;
pub(crate) mod writer;

pub use body::{Body, Digest, Original};
pub use events::{Entry, Event, Events, Gap};
pub use head::{Head, HeadReader, LARGEST_FIRST_FRAME, LONGEST_HEADER};
pub use header::{Cwd, Header, Origin};
pub use names::{Compression, LogName};
pub use patch::Patch;
pub use reader::{Batch, Damage, DamageKind, Reader, Trust};
pub use reading::{Defect, Reading};

#[derive(Clone, Debug)]
pub struct Log {
    pub name: LogName,
    pub head: Head,
    pub placement: Placement,
    pub is_link: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Placement {
    /// Where its header says.
    Home,
    /// Not there, but that place leads to it, as on a disk that ignores case.
    Aliased,
    Elsewhere,
}

impl Log {
    pub fn is_at_home(&self) -> bool {
        self.placement != Placement::Elsewhere
    }

    /// The first line, whatever it is worth.
    pub fn first_line(&self) -> Option<&Header> {
        if let Head::Line(header) | Head::Joined(header) = &self.head {
            Some(header)
        } else {
            None
        }
    }

    /// The header, if it tells which session this is.
    pub fn header(&self) -> Option<&Header> {
        self.first_line().filter(|header| header.names_a_session)
    }

    /// The log format by its header, else by its name.
    pub fn format(&self) -> u64 {
        self.header()
            .and_then(Header::format)
            .unwrap_or(self.name.generation)
    }
}
