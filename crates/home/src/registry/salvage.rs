//! Puts what the lenient reader found back where a registry has it.
//!
//! After a lost bracket or a hole the nesting cannot be trusted, but the keys can: each is used at
//! one level only, and a record is known by its fields.

use std::borrow::Cow;

use super::lenient::NO_KEY;
use super::{Field, Registry, Unit};
use crate::json::{self, Json, Object};

const WORKSPACES: &str = "\"workspaces\"";
/// What dsh makes of `"global": null`.
const FIRST_GLOBAL: &str = r#"{"initialized":false,"workspaceIds":[]}"#;

/// Whatever was not found is among the result's flaws.
pub fn salvage(members: Object) -> Registry {
    let mut found = Found::default();
    let mut root = found.sort_out(members);
    // The tail of a record that lost its head is no key of the document.
    root.0.retain(|(key, _)| !is_among(key, &Field::OF_RECORD));

    let mut tables = found.other_tables;
    tables.set("workspaces", Some(Json::Object(found.records)), &[]);
    root.set("tables", Some(Json::Object(tables)), &[]);
    root.set("global", Some(Json::Object(found.global)), &[]);
    root.set("unit", found.unit, &[]);
    let text = Json::Object(root).pretty("\n");
    let mut registry = Registry::parse(&text).expect("whole tokens make valid JSON");
    if let Unit::Invalid(_) = registry.unit {
        registry.unit = Unit::Current;
    }
    registry
}

#[derive(Default)]
struct Found<'a> {
    unit: Option<Json<'a>>,
    global: Object<'a>,
    other_tables: Object<'a>,
    records: Object<'a>,
}

impl<'a> Found<'a> {
    /// Takes the parts of a registry out of `object`, and returns the rest.
    fn sort_out(&mut self, object: Object<'a>) -> Object<'a> {
        let mut rest = Object::default();
        for (key, value) in object.0 {
            let name = json::string(&key).unwrap_or_default().into_owned();
            match (name.as_str(), value) {
                (_, Json::Object(stray)) if key == NO_KEY => {
                    self.sort_out(stray);
                }
                ("unit", Json::Object(unit)) => self.unit = Some(Json::Object(self.sort_out(unit))),
                ("unit", unit) => self.unit = Some(unit),
                ("global", Json::Object(global)) => {
                    let unknown = self.sort_out(global);
                    self.global.0.extend(unknown.0);
                }
                ("global", Json::Raw(raw)) if raw == "null" => {
                    self.global = Object::open(Some(FIRST_GLOBAL));
                }
                ("tables", Json::Object(tables)) => self.add_tables(tables),
                ("workspaces", Json::Object(table)) => self.add_records(table),
                (_, value) if is_among(&key, &Field::OF_GLOBAL) => self.global.0.push((key, value)),
                (_, Json::Object(record)) if is_record(&record) => self.add_record(key, record),
                (_, value) => rest.0.push((key, value)),
            }
        }
        rest
    }

    fn add_tables(&mut self, tables: Object<'a>) {
        for (name, table) in tables.0 {
            // After a brace too many, the records that follow seem to be tables.
            let has_strayed = matches!(&table, Json::Object(object) if is_record(object));
            if name == WORKSPACES || name == NO_KEY || has_strayed {
                self.sort_out(Object(vec![(name, table)]));
            } else {
                self.other_tables.0.push((name, table));
            }
        }
    }

    fn add_records(&mut self, table: Object<'a>) {
        for (id, value) in table.0 {
            match value {
                Json::Object(record) if id != NO_KEY => self.add_record(id, record),
                other => {
                    self.sort_out(Object(vec![(id, other)]));
                }
            }
        }
    }

    /// A record that lost its closing brace has swallowed those behind it.
    fn add_record(&mut self, id: Cow<'a, str>, record: Object<'a>) {
        let mut own = Object::default();
        let mut swallowed = Object::default();
        for (key, value) in record.0 {
            match &value {
                Json::Object(inner) if key == NO_KEY || is_record(inner) => {
                    swallowed.0.push((key, value));
                }
                _ => own.0.push((key, value)),
            }
        }
        self.records.0.push((id, Json::Object(own)));
        self.sort_out(swallowed);
    }
}

fn is_among(key: &str, fields: &[Field]) -> bool {
    let name = json::string(key).unwrap_or_default();
    fields.iter().any(|field| field.key() == name)
}

fn is_record(object: &Object) -> bool {
    object.get(Field::Path.key()).is_some() && object.get(Field::Title.key()).is_some()
}
