//! The stores beside the registry: both projection caches, and the feedback.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::{Options, pretty, write};

pub struct Stores {
    storages: PathBuf,
    /// The stores that hold all sessions in one file, by the name of their unit.
    single_files: BTreeMap<&'static str, Value>,
}

impl Stores {
    pub fn new(storages: PathBuf) -> Self {
        Self {
            storages,
            single_files: BTreeMap::new(),
        }
    }

    /// The rows that a session's options ask for.
    pub fn add_rows(&mut self, id: &str, identity: &Value, options: &Options) {
        if let Some(title) = options.get("title") {
            let file = format!("session_projcache/sessions/{id}.json");
            let content = json!({ "version": 7, "record": cache_row(identity, title) });
            write(&self.storages.join(file), pretty(&content));
        }
        if let Some(title) = options.get("old-title") {
            self.add_row("session_projcache", 3, id, cache_row(identity, title));
        }
        if let Some(message) = options.get("feedback") {
            let item = json!({ "messageId": message, "rating": "positive" });
            let row = json!({ "session": identity, "items": [item] });
            self.add_row("message_feedback", 0, id, row);
        }
    }

    fn add_row(&mut self, unit: &'static str, version: u64, id: &str, row: Value) {
        let empty = json!({
            "unit": { "name": unit, "version": version },
            "global": null,
            "tables": { "sessions": {} },
        });
        self.single_files.entry(unit).or_insert(empty)["tables"]["sessions"][id] = row;
    }

    pub fn finish(&self) {
        for (unit, content) in &self.single_files {
            write(&self.storages.join(format!("{unit}.json")), pretty(content));
        }
    }
}

fn cache_row(identity: &Value, title: &str) -> Value {
    json!({
        "identity": identity,
        "rows": {
            "title": { "ver": 1, "seq": 1, "val": title },
            "workingDirectory": { "ver": 1, "seq": 1, "val": identity["cwd"] },
        },
    })
}
