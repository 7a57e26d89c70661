//! The other storage files that speak of sessions: the projection cache, which holds their titles,
//! and message feedback. dsh ignores a row whose cwd is not the header's, so rows follow a move.

mod splice;

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use serde::Deserialize;
pub use splice::{Splice, ValueEdit, splices};

use crate::json::{self, Members};
use crate::layout::{Layout, Place, Root};
use crate::{IoFault, read_if_present};

pub const LARGEST_FILE: u64 = 4 << 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Store {
    /// The cache with a file for each session.
    CacheRecords,
    /// The cache in one file, which dsh imports while there are no records.
    CacheFile,
    Feedback,
}

impl Store {
    pub const ALL: [Self; 3] = [Self::CacheRecords, Self::CacheFile, Self::Feedback];
    const RECORDS: &str = "session_projcache/sessions";

    pub fn unit(self) -> &'static str {
        if self == Self::Feedback {
            "message_feedback"
        } else {
            "session_projcache"
        }
    }

    /// `None` for an id that cannot name a record's file.
    pub fn file(self, session: &str) -> Option<Place> {
        let is_key = || {
            session
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-'))
        };
        let path = match self {
            Self::CacheRecords => is_key().then(|| format!("{}/{session}.json", Self::RECORDS))?,
            Self::CacheFile | Self::Feedback => format!("{}.json", self.unit()),
        };
        Some(Place::new(Root::Storages, path))
    }

    /// The keys that lead to a row's copy of the header, and then to `cwd` and `createdAt`.
    pub fn identity(self) -> &'static str {
        if self == Self::Feedback {
            "session"
        } else {
            "identity"
        }
    }

    /// Whether the home keeps anything in this store.
    pub fn is_in_use(self, layout: &Layout) -> bool {
        match self {
            Self::CacheRecords => std::fs::read_dir(layout.storages.join(Self::RECORDS))
                .is_ok_and(|mut files| files.next().is_some()),
            _ => self
                .file("")
                .is_some_and(|file| layout.path(&file).exists()),
        }
    }

    /// Calls `read` on the row of each of `sessions`, with the version that the file is stamped with.
    fn each_row<T: Send>(
        self,
        layout: &Layout,
        sessions: &HashSet<&str>,
        limit: u64,
        read: impl Fn(&str, &str, &str) -> Option<T> + Sync,
    ) -> Result<Vec<T>, IoFault> {
        let in_file = |session: &str| {
            let Some(file) = self.file(session) else {
                return Ok(Vec::new());
            };
            let bytes = read_if_present(&layout.path(&file), limit)?.unwrap_or_default();
            let document = Document::parse(str::from_utf8(&bytes).unwrap_or_default());
            let rows = document
                .rows(session)
                .filter(|(id, _)| sessions.contains(&**id));
            Ok(rows
                .filter_map(|(id, row)| read(&id, row, document.version()))
                .collect())
        };
        match self {
            _ if sessions.is_empty() || !self.is_in_use(layout) => Ok(Vec::new()),
            Self::CacheRecords => {
                let files: Result<Vec<Vec<T>>, _> = Vec::from_iter(sessions)
                    .into_par_iter()
                    .map(|id| in_file(id))
                    .collect();
                Ok(files?.into_iter().flatten().collect())
            }
            _ => in_file(""),
        }
    }
}

/// Either kind of file, opened in one pass, since the single one can have hundreds of megabytes.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Document<'a> {
    #[serde(borrow)]
    unit: Members<'a>,
    tables: Tables<'a>,
    version: Option<&'a serde_json::value::RawValue>,
    record: Option<&'a serde_json::value::RawValue>,
}

#[derive(Default, Deserialize)]
struct Tables<'a> {
    #[serde(borrow, default)]
    sessions: Members<'a>,
}

impl<'a> Document<'a> {
    /// As in dsh, a file that does not parse holds no rows.
    fn parse(text: &'a str) -> Self {
        serde_json::from_str(text).unwrap_or_default()
    }

    fn version(&self) -> &'a str {
        self.version
            .map(|raw| raw.get())
            .or(self.unit.get("version"))
            .unwrap_or("0")
    }

    /// A record's file does not hold its session's id, so the caller names it.
    fn rows(&self, own_id: &'a str) -> impl Iterator<Item = (Cow<'a, str>, &'a str)> {
        self.tables
            .sessions
            .named()
            .chain(self.record.map(|raw| (own_id.into(), raw.get())))
    }
}

/// Titles are a courtesy, so a cache that is unreadable or larger than `limit` just gives none.
pub fn titles(layout: &Layout, sessions: &HashSet<&str>, limit: u64) -> HashMap<String, String> {
    let title = |id: &str, row: &str, _: &str| {
        Some((
            id.to_owned(),
            json::string(json::at(row, &["rows", "title", "val"])?)?.into_owned(),
        ))
    };
    let mut titles = HashMap::default();
    for store in [Store::CacheRecords, Store::CacheFile] {
        let missing = sessions
            .iter()
            .copied()
            .filter(|id| !titles.contains_key(*id))
            .collect();
        titles.extend(
            store
                .each_row(layout, &missing, limit, title)
                .unwrap_or_default(),
        );
    }
    titles
}

/// The keys of the cached working directory, which starts as the header's cwd.
pub const WORKING_DIRECTORY: [&str; 3] = ["rows", "workingDirectory", "val"];

/// A session's row in one store. Values are JSON as spelled.
#[derive(Clone, Debug)]
pub struct Row {
    pub store: Store,
    pub session: String,
    pub created_at: Option<i64>,
    pub cwd: Option<String>,
    pub working_directory: Option<String>,
    pub version: String,
    /// All of it. A cache row can be large, so it is only read in full to be copied.
    pub text: String,
}

pub fn rows(layout: &Layout, sessions: &HashSet<&str>, in_full: bool) -> Result<Vec<Row>, IoFault> {
    let mut rows = Vec::new();
    for store in Store::ALL {
        let mut found = store.each_row(layout, sessions, LARGEST_FILE, |id, row, version| {
            let identity = Members::of(json::at(row, &[store.identity()])?)?;
            Some(Row {
                store,
                session: id.into(),
                created_at: identity
                    .get("createdAt")
                    .and_then(json::number)
                    .map(|millis| millis as i64),
                cwd: identity.get("cwd").map(String::from),
                working_directory: json::at(row, &WORKING_DIRECTORY).map(String::from),
                version: version.into(),
                text: if in_full || store == Store::Feedback {
                    row.into()
                } else {
                    String::new()
                },
            })
        })?;
        found.sort_by(|left, right| left.session.cmp(&right.session));
        rows.append(&mut found);
    }
    Ok(rows)
}
