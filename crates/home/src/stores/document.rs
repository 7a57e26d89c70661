//! A store's file of either kind, opened in one pass, since one can have hundreds of megabytes.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::json::Members;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Document<'a> {
    #[serde(borrow)]
    unit: Members<'a>,
    pub tables: Tables<'a>,
    version: Option<&'a RawValue>,
    record: Option<&'a RawValue>,
}

#[derive(Default, Deserialize)]
pub struct Tables<'a> {
    #[serde(borrow, default)]
    pub sessions: Members<'a>,
}

impl<'a> Document<'a> {
    /// As in dsh, a file that does not parse holds no rows.
    pub fn parse(text: &'a str) -> Self {
        serde_json::from_str(text).unwrap_or_default()
    }

    pub fn version(&self) -> &'a str {
        self.version
            .map(RawValue::get)
            .or(self.unit.get("version"))
            .unwrap_or("0")
    }

    /// A record's file does not hold its session's id, so the caller names it.
    pub fn rows(&self, own_id: &'a str) -> impl Iterator<Item = (Cow<'a, str>, &'a str)> {
        let record = self.record.map(|raw| (own_id.into(), raw.get()));
        self.tables.sessions.named().chain(record)
    }
}
