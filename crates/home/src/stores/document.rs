//! A store's file of either kind, opened in one pass, since one can have hundreds of megabytes.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::json::{self, EachMember, Members};
use crate::limits::{LONGEST_NAME, MOST_ROWS};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Document<'a> {
    #[serde(borrow)]
    unit: Option<&'a RawValue>,
    tables: Tables<'a>,
    version: Option<&'a RawValue>,
    record: Option<&'a RawValue>,
}

#[derive(Default, Deserialize)]
struct Tables<'a> {
    /// The schedule has its one table under another name.
    #[serde(borrow, default, alias = "tasks")]
    sessions: Table<'a>,
}

/// Its rows, of which one past the limit is enough to tell that there are too many.
#[derive(Default)]
struct Table<'a>(Members<'a>);

impl<'a, 'de: 'a> Deserialize<'de> for Table<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut rows = Vec::new();
        deserializer.deserialize_map(EachMember(|key, row| {
            if rows.len() <= MOST_ROWS {
                rows.push((key, row));
            }
        }))?;
        Ok(Self(Members(rows)))
    }
}

impl<'a> Document<'a> {
    /// As in dsh, a file that does not parse holds no rows.
    pub fn parse(text: &'a str) -> Self {
        serde_json::from_str(text).unwrap_or_default()
    }

    pub fn has_unit(&self) -> bool {
        self.unit.is_some()
    }

    /// What the file is stamped with. Anything longer than a number is no version.
    pub fn version(&self) -> &'a str {
        let in_unit = || json::at(self.unit?.get(), &["version"]);
        let version = self.version.map(RawValue::get).or_else(in_unit);
        version.filter(|version| version.len() <= 32).unwrap_or("0")
    }

    /// Each key and row of the table, as spelled.
    pub fn table(&self) -> &[(&'a str, &'a str)] {
        &self.tables.sessions.0.0
    }

    pub fn has_too_many_rows(&self) -> bool {
        self.table().len() > MOST_ROWS
    }

    /// A record's file does not hold its session's id, so the caller names it.
    pub fn rows(&self, own_id: &'a str) -> impl Iterator<Item = (Cow<'a, str>, &'a str)> {
        let record = self.record.map(|raw| (own_id.into(), raw.get()));
        let of_sessions = self
            .table()
            .iter()
            .filter(|(key, _)| key.len() <= LONGEST_NAME);
        of_sessions
            .map(|(key, row)| (json::string(key).unwrap_or_default(), *row))
            .chain(record)
    }
}
