//! Session logs: their names, their headers, their bodies, and what each release makes of them.

mod body;
mod head;
mod header;
pub mod names;
mod reading;
pub mod rewrite;

pub use body::Body;
pub use head::{Head, HeadReader, LARGEST_FIRST_FRAME, LONGEST_HEADER};
pub use header::{Cwd, Header, Origin};
pub use names::{Compression, LogName};
pub use reading::{Defect, Reading};

#[derive(Clone, Debug)]
pub struct Log {
    pub name: LogName,
    pub head: Head,
    /// It is not where its header says, but that place leads to it, as on a disk that ignores case.
    pub is_aliased: bool,
    pub is_link: bool,
}

impl Log {
    /// The header, if it tells which session this is.
    pub fn header(&self) -> Option<&Header> {
        match &self.head {
            Head::Line(header) | Head::Joined(header) => Some(header).filter(|header| header.names_a_session),
            _ => None,
        }
    }

    /// The log format by its header, else by its name.
    pub fn format(&self) -> u64 {
        self.header().and_then(Header::format).unwrap_or(self.name.generation)
    }
}
