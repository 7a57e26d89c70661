//! How much of a registry or a store is read. They are chosen so that any file within them can be
//! checked and repaired in 2 GiB of memory. `docs/safety.md` states them.

use std::io;

pub const LARGEST_REGISTRY: u64 = 64 << 20;
/// Of JSON values in a registry. A session in it is one value, and a workspace six.
pub const MOST_VALUES: usize = 600_000;
pub const MOST_WORKSPACES: usize = 100_000;
/// The bytes of a workspace's id, path and title, times the number of workspaces and members: a
/// report may repeat those names for each.
pub const LARGEST_NAMES: usize = 128 << 20;

/// Of a cache or feedback file. Real caches reach 500 MB.
pub const LARGEST_STORE: u64 = 600 << 20;
pub const MOST_ROWS: usize = 1_000_000;
/// Of lists and objects in a store. The JSON parser needs a byte for each that is open.
pub const MOST_BRACKETS: usize = 100_000_000;
/// The bytes of a key or a title in a store. Longer ones are passed over.
pub const LONGEST_NAME: usize = 128 << 10;
/// The bytes of a feedback row, and of a cache row that is copied whole.
pub const LARGEST_ROW: usize = 8 << 20;
/// The bytes of all rows that one command works on.
pub const LARGEST_ROWS: usize = 128 << 20;

/// The limit that a file is past.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    Bytes(u64),
    Values(usize),
    Workspaces(usize),
    BytesOfNames(usize),
    Rows(usize),
    BytesOfRow(usize),
    BytesOfRows(usize),
}

impl std::fmt::Display for Limit {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "past the limit {self:?}")
    }
}

impl std::error::Error for Limit {}

impl From<Limit> for io::Error {
    fn from(limit: Limit) -> Self {
        Self::new(io::ErrorKind::FileTooLarge, limit)
    }
}

/// Whether the bytes of `marks` occur more than `most` times in all, within strings or not.
pub(crate) fn has_more_than(most: usize, marks: &[u8], bytes: &[u8]) -> bool {
    let count = |mark: &u8| memchr::memchr_iter(*mark, bytes).count();
    bytes.len() > most && marks.iter().map(count).sum::<usize>() > most
}
