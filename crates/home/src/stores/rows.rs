//! The rows of the stores, as far as a planner or a report has asked for them.

use std::borrow::Cow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use foldhash::{HashMap, HashSet};

use super::document::Document;
use super::splice::ValueEdit;
use super::store::{RawRow, Store};
use crate::layout::{Layout, Place};
use crate::limits::{LARGEST_ROW, LARGEST_ROWS, LARGEST_STORE, LONGEST_NAME, Limit};
use crate::{IoFault, SessionId, json};

/// The keys of the cached working directory, which starts as the header's cwd.
pub const WORKING_DIRECTORY: [&str; 3] = ["rows", "workingDirectory", "val"];

#[derive(Clone, Debug, Default)]
pub struct Rows {
    /// By store, then by session.
    pub all: Vec<Row>,
    pub stores_in_use: Vec<Store>,
    /// Those that are there, but damaged or of another version.
    pub unusable_files: Vec<Place>,
}

/// A session's row in one store.
#[derive(Clone, Debug)]
pub struct Row {
    pub store: Store,
    pub session: SessionId,
    pub version: String,
    /// JSON as spelled, to the [`Extent`] that was asked for.
    pub text: String,
    /// Only of a row that was read to be removed, and is not too large for that.
    pub source: Option<Source>,
}

/// Where a row stands, so that it can be taken out and put back without a trace.
#[derive(Clone, Debug)]
pub enum Source {
    /// It has a file of its own, with this content.
    File(String),
    Table {
        index: usize,
    },
}

/// A cache row can be large, so it is only read whole to be copied.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    /// Of a cache row, only its identity, its title, its working directory, and how far each view has got.
    Paths,
    /// All of it, as far as the limits allow. dsh computes anew what a cache row lacks.
    Whole,
    /// The same, with its [`Source`].
    Removable,
}

impl Rows {
    pub fn read(layout: &Layout, sessions: &[SessionId], extent: Extent) -> Result<Self, IoFault> {
        let longest_whole = match extent {
            Extent::Paths => 0,
            Extent::Whole | Extent::Removable => {
                LARGEST_ROW.min(LARGEST_ROWS / 2 / sessions.len().max(1))
            }
        };
        let sessions = sessions.iter().map(SessionId::as_str).collect();
        let total = AtomicUsize::new(0);
        let mut rows = Self::default();
        let unusable = Mutex::new(Vec::new());
        let note_unusable = |file| unusable.lock().expect("no worker panicked").push(file);
        for store in Store::ALL {
            let mut found = store.read_rows(
                layout,
                &sessions,
                LARGEST_STORE,
                |raw| {
                    let mut row = Row::of(store, &raw, longest_whole)?;
                    if extent == Extent::Removable
                        && let Some(row) = &mut row
                        && row.text == raw.text
                    {
                        row.source = Some(Source::of(store, &raw));
                    }
                    let length = row.as_ref().map_or(0, |row| row.text.len());
                    if total.fetch_add(length, Relaxed) + length > LARGEST_ROWS {
                        return Err(Limit::BytesOfRows(LARGEST_ROWS));
                    }
                    Ok(row)
                },
                note_unusable,
            )?;
            found.sort_by(|left, right| left.session.cmp(&right.session));
            rows.all.append(&mut found);
            if store.is_in_use(layout) {
                rows.stores_in_use.push(store);
            }
        }
        rows.unusable_files = unusable.into_inner().expect("no worker panicked");
        rows.unusable_files.sort();
        Ok(rows)
    }
}

impl Source {
    fn of(store: Store, raw: &RawRow) -> Self {
        match store {
            Store::CacheRecords => Self::File(raw.file_text.into()),
            Store::CacheFile | Store::Feedback => Self::Table { index: raw.index },
        }
    }
}

impl Row {
    /// `None` for a row without an identity. A cache row over `longest_whole` bytes is abridged.
    fn of(store: Store, raw: &RawRow, longest_whole: usize) -> Result<Option<Self>, Limit> {
        let Some(identity) = json::at(raw.text, &[store.identity()]) else {
            return Ok(None);
        };
        if !identity.starts_with('{') {
            return Ok(None);
        }
        let is_whole = store == Store::Feedback || raw.text.len() <= longest_whole;
        let kept = if is_whole { raw.text } else { identity };
        if kept.len() > LARGEST_ROW {
            return Err(Limit::BytesOfRow(LARGEST_ROW));
        }
        Ok(Some(Self {
            store,
            session: raw.session.into(),
            version: raw.version.into(),
            source: None,
            text: if is_whole {
                raw.text.into()
            } else {
                abridged(identity, raw.text, longest_whole == 0)
            },
        }))
    }

    /// The rows in the text of a store's file. `own_id` is the session that a record is named after.
    pub fn all_in(store: Store, own_id: &str, file_text: &str) -> Vec<Self> {
        let document = Document::parse(file_text);
        let version = document.version();
        let mut rows = Vec::new();
        for (index, (session, text)) in document.rows(own_id).enumerate() {
            let raw = RawRow {
                session: &session,
                text,
                version,
                index,
                file_text,
            };
            if let Ok(Some(row)) = Self::of(store, &raw, LARGEST_ROW) {
                rows.push(row);
            }
        }
        rows
    }

    /// Its place in its table. One that has none goes to the front.
    pub fn index(&self) -> usize {
        match self.source {
            Some(Source::Table { index }) => index,
            _ => 0,
        }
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

/// The version and the seq of every other view, which a mend may have to change.
fn other_positions(views: &str) -> Vec<String> {
    /// dsh has some twenty.
    const MOST_VIEWS: usize = 1000;
    let mut positions = Vec::new();
    for (name, view) in json::Members::of(views)
        .unwrap_or_default()
        .named()
        .take(MOST_VIEWS)
    {
        let number = |key| json::number(json::at(view, &[key])?);
        if !matches!(&*name, "title" | "workingDirectory")
            && name.len() <= LONGEST_NAME
            && let (Some(version), Some(seq)) = (number("ver"), number("seq"))
        {
            positions.push(format!(
                r#"{}: {{"ver": {version}, "seq": {seq}}}"#,
                json::quote(&name)
            ));
        }
    }
    positions
}

/// A cache row with only what is shown of a session that is not open.
fn abridged(identity: &str, row: &str, with_positions: bool) -> String {
    let all = json::at(row, &["rows"]).unwrap_or_default();
    let mut projections = Vec::new();
    for name in ["title", "workingDirectory"] {
        if let Some(value) = json::at(all, &[name])
            && value.len() <= LONGEST_NAME
        {
            projections.push(format!(r#""{name}": {value}"#));
        }
    }
    if with_positions {
        projections.extend(other_positions(all));
    }
    let projections = projections.join(", ");
    format!(r#"{{"identity": {identity}, "rows": {{{projections}}}}}"#)
}

/// The title in the text of a cache row.
pub(crate) fn title_of(row: &str) -> Option<String> {
    let title =
        json::at(row, &["rows", "title", "val"]).filter(|title| title.len() <= LONGEST_NAME)?;
    Some(json::string(title)?.into_owned())
}

/// Titles are a courtesy, so a cache that is unreadable or larger than `limit` just gives none.
pub fn titles(layout: &Layout, sessions: &HashSet<&str>, limit: u64) -> HashMap<SessionId, String> {
    let title_in =
        |raw: RawRow| Ok(title_of(raw.text).map(|title| (SessionId::from(raw.session), title)));
    let mut titles = HashMap::default();
    for store in [Store::CacheRecords, Store::CacheFile] {
        let missing = sessions
            .iter()
            .copied()
            .filter(|id| !titles.contains_key(*id))
            .collect();
        titles.extend(
            store
                .read_rows(layout, &missing, limit, title_in, drop)
                .unwrap_or_default(),
        );
    }
    titles
}
