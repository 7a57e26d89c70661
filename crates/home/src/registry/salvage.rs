//! Puts what the lenient reader found back where a registry has it.
//!
//! After a lost bracket or a hole the nesting cannot be trusted, but the keys can: each is used at
//! one level only, and a record is known by its fields.

use super::lenient::NO_KEY;
use super::{Field, Registry, Unit};
use crate::json::{self, Json, Object};

/// Whatever was not found is among the result's flaws.
pub fn salvage(members: Object) -> Registry {
    let mut found = Found::default();
    let unknown = found.sort_out(members);
    // The tail of a record that lost its head is no key of the document.
    let is_record_field = |key: &str| {
        Field::OF_RECORD
            .iter()
            .any(|field| json::quote(field.key()) == key)
    };
    let mut root = Object(
        unknown
            .0
            .into_iter()
            .filter(|(key, _)| !is_record_field(key))
            .collect(),
    );
    let Found {
        unit,
        global,
        mut tables,
        records,
    } = found;
    tables
        .0
        .insert(0, ("\"workspaces\"".into(), Json::Object(records)));
    let parts = [
        ("tables", Some(Json::Object(tables))),
        ("global", Some(Json::Object(global))),
        ("unit", unit),
    ];
    parts
        .into_iter()
        .for_each(|(key, part)| root.set(key, part, &[]));
    let mut registry =
        Registry::parse(&Json::Object(root).pretty("\n")).expect("whole tokens make valid JSON");
    if let Unit::Invalid(_) = registry.unit {
        registry.unit = Unit::Current;
    }
    registry
}

#[derive(Default)]
struct Found<'a> {
    unit: Option<Json<'a>>,
    global: Object<'a>,
    tables: Object<'a>,
    records: Object<'a>,
}

impl<'a> Found<'a> {
    /// Takes the parts of a registry out of `object`, and returns the rest.
    fn sort_out(&mut self, object: Object<'a>) -> Object<'a> {
        let mut rest = Object::default();
        for (key, value) in object.0 {
            let name = json::string(&key).unwrap_or_default().into_owned();
            match (name.as_str(), value) {
                (_, Json::Object(stray)) if key == NO_KEY => _ = self.sort_out(stray),
                ("unit", unit) => self.unit = Some(unit),
                ("global", Json::Object(global)) => {
                    let unknown = self.sort_out(global);
                    self.global.0.extend(unknown.0);
                }
                ("global", Json::Raw(null)) if null == "null" => {
                    self.global = Object::open(Some(r#"{"initialized":false,"workspaceIds":[]}"#));
                }
                ("tables", Json::Object(tables)) => {
                    let is_ours = |(key, _): &(std::borrow::Cow<str>, _)| {
                        key == "\"workspaces\"" || key == NO_KEY
                    };
                    let (ours, unknown) = tables.0.into_iter().partition(is_ours);
                    self.sort_out(Object(ours));
                    self.tables.0.extend::<Vec<_>>(unknown);
                }
                ("workspaces", Json::Object(table)) => {
                    for (id, record) in table.0 {
                        match record {
                            Json::Object(record) if id != NO_KEY => self.add_record(id, record),
                            other => _ = self.sort_out(Object(vec![(id, other)])),
                        }
                    }
                }
                (name, value) if Field::OF_GLOBAL.iter().any(|field| field.key() == name) => {
                    self.global.0.push((key, value))
                }
                (_, Json::Object(record)) if is_record(&record) => self.add_record(key, record),
                (_, value) => rest.0.push((key, value)),
            }
        }
        rest
    }

    fn add_record(&mut self, id: std::borrow::Cow<'a, str>, record: Object<'a>) {
        let (swallowed, own): (Vec<_>, _) = record.0.into_iter().partition(
            |(key, value)| matches!(value, Json::Object(inner) if key == NO_KEY || is_record(inner)),
        );
        self.records.0.push((id, Json::Object(Object(own))));
        self.sort_out(Object(swallowed));
    }
}

fn is_record(object: &Object) -> bool {
    [Field::Path, Field::Title]
        .iter()
        .all(|field| object.get(field.key()).is_some())
}
