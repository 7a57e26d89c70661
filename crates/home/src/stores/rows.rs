//! The rows of the stores, as far as a planner or a report has asked for them.

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};

use super::document::Document;
use super::splice::ValueEdit;
use super::store::{LARGEST_FILE, RawRow, Store};
use crate::layout::Layout;
use crate::{IoFault, SessionId, json};

/// The keys of the cached working directory, which starts as the header's cwd.
pub const WORKING_DIRECTORY: [&str; 3] = ["rows", "workingDirectory", "val"];

#[derive(Clone, Debug, Default)]
pub struct Rows {
    /// By store, then by session.
    pub all: Vec<Row>,
    pub stores_in_use: Vec<Store>,
}

/// A session's row in one store.
#[derive(Clone, Debug)]
pub struct Row {
    pub store: Store,
    pub session: SessionId,
    pub version: String,
    /// JSON as spelled, to the [`Extent`] that was asked for.
    pub text: String,
}

/// A cache row can be large, so it is only read whole to be copied.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    /// Of a cache row, only its identity and its working directory.
    Paths,
    Whole,
}

impl Rows {
    pub fn read(layout: &Layout, sessions: &[SessionId], extent: Extent) -> Result<Self, IoFault> {
        let sessions = sessions.iter().map(SessionId::as_str).collect();
        let mut rows = Self::default();
        for store in Store::ALL {
            let mut found = store.read_rows(layout, &sessions, LARGEST_FILE, |raw| {
                Row::of(store, raw, extent)
            })?;
            found.sort_by(|left, right| left.session.cmp(&right.session));
            rows.all.append(&mut found);
            if store.is_in_use(layout) {
                rows.stores_in_use.push(store);
            }
        }
        Ok(rows)
    }
}

impl Row {
    fn of(store: Store, raw: RawRow, extent: Extent) -> Option<Self> {
        let identity =
            json::at(raw.text, &[store.identity()]).filter(|identity| identity.starts_with('{'))?;
        let text = if extent == Extent::Whole || store == Store::Feedback {
            raw.text.into()
        } else {
            let directory = json::at(raw.text, &WORKING_DIRECTORY).unwrap_or("null");
            format!(
                r#"{{"identity":{identity},"rows":{{"workingDirectory":{{"val":{directory}}}}}}}"#
            )
        };
        Some(Self {
            store,
            session: raw.session.into(),
            version: raw.version.into(),
            text,
        })
    }

    /// The rows in the text of a store's file. `own_id` is the session that a record is named after.
    pub fn all_in(store: Store, own_id: &str, file_text: &str) -> Vec<Self> {
        let document = Document::parse(file_text);
        let version = document.version();
        let row = |(session, text): (Cow<str>, &str)| {
            Self::of(
                store,
                RawRow {
                    session: &session,
                    text,
                    version,
                },
                Extent::Whole,
            )
        };
        document.rows(own_id).filter_map(row).collect()
    }

    pub fn created_at(&self) -> Option<i64> {
        let millis = json::number(json::at(&self.text, &[self.store.identity(), "createdAt"])?)?;
        Some(millis as i64)
    }

    pub fn cwd(&self) -> Option<Cow<'_, str>> {
        json::string(json::at(&self.text, &[self.store.identity(), "cwd"])?)
    }

    pub fn working_directory(&self) -> Option<Cow<'_, str>> {
        json::string(json::at(&self.text, &WORKING_DIRECTORY)?)
    }

    /// Replaces one value. False, with nothing done, where the row does not have the edit's `before`.
    pub fn apply(&mut self, edit: &ValueEdit) -> bool {
        let current = json::at(&self.text, &edit.keys);
        let (Some(value), Some(after)) = (current, &edit.after) else {
            return false;
        };
        if current != edit.before.as_deref() {
            return false;
        }
        self.text
            .replace_range(json::span(&self.text, value), after);
        true
    }
}

/// Titles are a courtesy, so a cache that is unreadable or larger than `limit` just gives none.
pub fn titles(layout: &Layout, sessions: &HashSet<&str>, limit: u64) -> HashMap<SessionId, String> {
    let title_in = |raw: RawRow| {
        let title = json::string(json::at(raw.text, &["rows", "title", "val"])?)?;
        Some((SessionId::from(raw.session), title.into_owned()))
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
                .read_rows(layout, &missing, limit, title_in)
                .unwrap_or_default(),
        );
    }
    titles
}
