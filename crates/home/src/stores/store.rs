//! Which stores there are, and where each keeps a session's row.

use std::path::Path;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::document::Document;
use crate::layout::{Layout, Place, Root};
use crate::limits::{self, LARGEST_STORE, Limit, MOST_BRACKETS, MOST_ROWS};
use crate::{IoFault, json, read_if_present};

/// Larger records are read one at a time, so that memory does not grow with the number of cores.
const LARGEST_RECORD_IN_PARALLEL: u64 = 4 << 20;
const RECORDS: &str = "session_projcache/sessions";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Store {
    /// The cache with a file for each session.
    CacheRecords,
    /// The cache in one file, which dsh imports while there are no records.
    CacheFile,
    Feedback,
}

/// A row as it stands in its file.
pub struct RawRow<'a> {
    pub session: &'a str,
    pub text: &'a str,
    /// What the file is stamped with.
    pub version: &'a str,
    /// Among the rows of the file.
    pub index: usize,
    pub file_text: &'a str,
}

impl Store {
    pub const ALL: [Self; 3] = [Self::CacheRecords, Self::CacheFile, Self::Feedback];

    pub fn unit(self) -> &'static str {
        match self {
            Self::CacheRecords | Self::CacheFile => "session_projcache",
            Self::Feedback => "message_feedback",
        }
    }

    /// The key of a row's copy of the header, which holds `cwd` and `createdAt`.
    pub fn identity(self) -> &'static str {
        match self {
            Self::CacheRecords | Self::CacheFile => "identity",
            Self::Feedback => "session",
        }
    }

    /// `None` for an id that cannot name a record's file.
    pub fn file(self, session: &str) -> Option<Place> {
        let is_key = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-');
        let path = match self {
            Self::CacheRecords if session.bytes().all(is_key) => {
                format!("{RECORDS}/{session}.json")
            }
            Self::CacheRecords => return None,
            Self::CacheFile | Self::Feedback => format!("{}.json", self.unit()),
        };
        Some(Place::new(Root::Storages, path))
    }

    /// The store that a file belongs to, and for a record the session that it is named after.
    pub fn of_file(file: &Place) -> Option<(Self, &str)> {
        let session = file.name().strip_suffix(".json")?;
        let store = Self::ALL
            .into_iter()
            .find(|store| store.file(session).as_ref() == Some(file))?;
        Some((store, session))
    }

    /// Whether the home keeps anything in this store.
    pub(super) fn is_in_use(self, layout: &Layout) -> bool {
        match self {
            Self::CacheRecords => std::fs::read_dir(layout.storages.join(RECORDS))
                .is_ok_and(|mut files| files.next().is_some()),
            _ => self
                .file("")
                .is_some_and(|file| layout.path(&file).exists()),
        }
    }

    /// Whether dsh takes the file for this store, and so keeps a row that is added to it.
    fn is_format_of(self, document: &Document, text: &str) -> bool {
        let has_table = || {
            !document.table().is_empty()
                || json::at(text, &["tables", "sessions"])
                    .is_some_and(|table| table.starts_with('{'))
        };
        match self {
            Self::CacheRecords => document.rows("").next().is_some(),
            Self::CacheFile => document.has_unit() && has_table(),
            Self::Feedback => document.has_unit() && has_table() && document.version() == "0",
        }
    }

    /// What `read` makes of the row of each of `sessions`. `unusable` is told of each file that is
    /// not of this store's format, or has a row of which `read` makes nothing.
    pub(super) fn read_rows<T: Send>(
        self,
        layout: &Layout,
        sessions: &HashSet<&str>,
        limit: u64,
        read: impl Fn(RawRow) -> Result<Option<T>, Limit> + Sync,
        unusable: impl Fn(Place) + Sync,
    ) -> Result<Vec<T>, IoFault> {
        if sessions.is_empty() || !self.is_in_use(layout) {
            return Ok(Vec::new());
        }
        let read_file = |own_id: &str, limit: u64| -> Result<Vec<T>, IoFault> {
            let Some(place) = self.file(own_id) else {
                return Ok(Vec::new());
            };
            let file = layout.path(&place);
            let Some(bytes) = read_within(&file, limit)? else {
                return Ok(Vec::new());
            };
            let text = str::from_utf8(&bytes).unwrap_or_default();
            let document = Document::parse(text);
            if document.has_too_many_rows() {
                return Err(IoFault::past(&file, Limit::Rows(MOST_ROWS)));
            }
            // As in JavaScript, the last of a repeated key wins.
            let wanted: HashMap<_, _> = document
                .rows(own_id)
                .enumerate()
                .filter(|(_, (session, _))| sessions.contains(&**session))
                .map(|(index, (session, row))| (session, (index, row)))
                .collect();
            let version = document.version();
            let mut found = Vec::new();
            for (session, &(index, row)) in &wanted {
                let raw = RawRow {
                    session,
                    text: row,
                    version,
                    index,
                    file_text: text,
                };
                found.extend(read(raw).map_err(|limit| IoFault::past(&file, limit))?);
            }
            if found.len() < wanted.len() || !self.is_format_of(&document, text) {
                unusable(place);
            }
            Ok(found)
        };
        if self != Self::CacheRecords {
            return read_file("", limit);
        }
        let small = limit.min(LARGEST_RECORD_IN_PARALLEL);
        let attempts: Vec<_> = sessions
            .par_iter()
            .map(|id| (id, read_file(id, small)))
            .collect();
        let mut found = Vec::new();
        for (id, attempt) in attempts {
            match attempt {
                Err(fault) if fault.limit == Some(Limit::Bytes(small)) => {
                    found.extend(read_file(id, limit)?)
                }
                rows => found.extend(rows?),
            }
        }
        Ok(found)
    }
}

/// The bytes of a store's file, unless it is past the limits.
pub fn read_file(file: &Path) -> Result<Option<Vec<u8>>, IoFault> {
    read_within(file, LARGEST_STORE)
}

fn read_within(file: &Path, limit: u64) -> Result<Option<Vec<u8>>, IoFault> {
    let bytes = read_if_present(file, limit)?;
    if let Some(bytes) = &bytes
        && limits::has_more_than(MOST_BRACKETS, b"[{", bytes)
    {
        return Err(IoFault::past(file, Limit::Values(MOST_BRACKETS)));
    }
    Ok(bytes)
}
