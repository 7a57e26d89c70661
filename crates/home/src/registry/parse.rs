//! Reads valid JSON into a [`Registry`], noting what fails dsh's schema instead of stopping at it.

use std::sync::Arc;

use rayon::prelude::*;
use serde::Deserialize;

use super::{
    Field, Global, Operation, Pending, Registry, Shadowed, Table, TableFlaw, Unit, VERSION,
    Workspace,
};
use crate::json::{self, Members};
use crate::{WorkspaceId, time};

impl Registry {
    /// `None` unless the text is a JSON object.
    pub fn parse(text: &str) -> Option<Self> {
        let (frame, records) =
            take_out_records(text).unwrap_or_else(|| (text.into(), Members::default()));
        let root = Members::of(&frame)?;
        let mut unknown = String::new();
        note_unknown(&root, &["unit", "global", "tables"], &mut unknown);
        let global = Global::parse(root.get("global"), &mut unknown);
        let (mut table_flaw, raw_table) = find_table(root.get("tables"), &mut unknown);
        if table_flaw == Some(TableFlaw::WorkspacesLost) && global.order.is_empty() {
            table_flaw = None;
        }
        let (workspaces, shadowed) = parse_table(raw_table, records, &mut unknown);
        let unit = Unit::parse(root.get("unit"), &mut unknown);
        Some(Self {
            unit,
            table_flaw,
            global,
            workspaces,
            unknown,
            shadowed,
            source: Some(frame.into()),
        })
    }
}

/// The text without its records, and the records. They are nearly all of a registry, and opening it
/// level by level would read them three times. `None` for an unusual shape, which is opened that way.
fn take_out_records(text: &str) -> Option<(String, Members<'_>)> {
    #[derive(Deserialize)]
    struct Root<'a> {
        #[serde(borrow)]
        tables: Tables<'a>,
    }
    #[derive(Deserialize)]
    struct Tables<'a> {
        #[serde(borrow)]
        workspaces: Members<'a>,
    }
    let records = serde_json::from_str::<Root>(text).ok()?.tables.workspaces;
    let (first, last) = (
        json::span(text, records.0.first()?.0),
        json::span(text, records.0.last()?.1),
    );
    Some(([&text[..first.start], &text[last.end..]].concat(), records))
}

impl Unit {
    pub(super) fn parse(raw: Option<&str>, unknown: &mut String) -> Self {
        let unit = raw.and_then(Members::of).unwrap_or_default();
        note_unknown(&unit, &["name", "version"], unknown);
        let name = unit.get("name").and_then(json::string);
        let is_ours = name.as_deref() == Some("workspace");
        let version = unit.get("version").and_then(json::number);
        let claimed = unit
            .get("version")
            .and_then(|raw| json::number(raw.trim_matches('"')));
        match (version, claimed) {
            (Some(VERSION), _) if is_ours => Self::Current,
            (Some(1.0), _) if is_ours => Self::Version1,
            (_, Some(newer)) if newer > VERSION && (is_ours || name.is_none()) => Self::TooNew {
                version: newer,
                is_well_formed: is_ours && version.is_some(),
            },
            _ if is_ours => Self::Invalid(version),
            _ => Self::Invalid(None),
        }
    }
}

/// The text of the table of workspaces, which is empty where there is none.
fn find_table<'a>(tables: Option<&'a str>, unknown: &mut String) -> (Option<TableFlaw>, &'a str) {
    let tables = tables.unwrap_or_default();
    let Some(members) = Members::of(tables) else {
        let flaw = if tables.starts_with('[') {
            TableFlaw::TablesIsAnArray
        } else {
            TableFlaw::TablesNotAnObject
        };
        return (Some(flaw), "");
    };
    note_unknown(&members, &["workspaces"], unknown);
    match members.get("workspaces") {
        None => (Some(TableFlaw::WorkspacesLost), ""),
        Some(raw) if raw.starts_with('{') => (None, raw),
        Some(raw) => (Some(TableFlaw::WorkspacesNotAnObject), raw),
    }
}

fn parse_table(raw: &str, taken_out: Members, unknown: &mut String) -> (Table, Shadowed) {
    let parse = |(id, record): (&str, &str)| {
        let mut unknown = String::new();
        let id = WorkspaceId::from(&*json::string(id).unwrap_or_default());
        (id, Workspace::parse(record, &mut unknown), unknown)
    };
    let records = taken_out
        .0
        .into_par_iter()
        .chain(Members::of(raw).unwrap_or_default().0);
    let records: Vec<_> = records.map(parse).collect();

    let mut table = Table::with_capacity_and_hasher(records.len(), Default::default());
    let mut shadowed = Shadowed::default();
    for (id, record, its_unknown) in records {
        if let Some(earlier) = table.insert(id.clone(), record) {
            shadowed.entry(id).or_default().extend(earlier.source);
        }
        *unknown += &its_unknown;
    }
    // A table that a script turned into a list still has its records.
    for (index, record) in json::elements(raw).into_iter().flatten().enumerate() {
        let id = json::at(record, &["id"]).and_then(json::string);
        let id = id.unwrap_or_else(|| format!("workspace-{}", index + 1).into());
        table.insert(WorkspaceId::from(&*id), Workspace::parse(record, unknown));
    }
    // JavaScript walks keys that look like array indices first.
    let index_of = |id: &str| {
        id.parse::<u32>()
            .ok()
            .filter(|index| index.to_string() == id)
    };
    if table.keys().any(|id| index_of(id).is_some()) {
        table.sort_by_cached_key(|id, _| index_of(id).unwrap_or(u32::MAX));
    }
    (table, shadowed)
}

impl Workspace {
    pub(super) fn parse(raw: &str, unknown: &mut String) -> Self {
        let mut fields = Fields::open(raw, &Field::OF_RECORD, unknown);
        Self {
            path: fields.required(Field::Path, text),
            title: fields.required(Field::Title, text),
            sessions: fields.required(Field::Sessions, list),
            created_at: fields.required(Field::CreatedAt, instant),
            updated_at: fields.required(Field::UpdatedAt, instant),
            flaws: fields.flaws,
            source: Some(Arc::from(raw)),
            absorbed: Vec::new(),
        }
    }
}

impl Global {
    pub(super) fn parse(raw: Option<&str>, unknown: &mut String) -> Self {
        let Some(raw) = raw.filter(|raw| *raw != "null") else {
            return Self::default();
        };
        let mut fields = Fields::open(raw, &Field::OF_GLOBAL, unknown);
        Self {
            initialized: fields.required(Field::Initialized, |raw| json::boolean(raw).ok_or(false)),
            default_workspace: fields
                .optional(Field::DefaultWorkspace, |raw| {
                    text(raw).map(Some).map_err(|_| None)
                })
                .flatten(),
            order: fields.required(Field::Order, list),
            archived: fields.optional(Field::Archived, list),
            pinned: fields.optional(Field::Pinned, list),
            pending: fields
                .optional(Field::Pending, |raw| pending(raw).map(Some).ok_or(None))
                .flatten(),
            flaws: fields.flaws,
        }
    }
}

/// A valid value, or what could be made of an invalid one.
type Decoded<T> = Result<T, T>;

struct Fields<'a> {
    members: Members<'a>,
    flaws: Vec<Field>,
}

impl<'a> Fields<'a> {
    fn open<const N: usize>(raw: &'a str, known: &[Field; N], unknown: &mut String) -> Self {
        let members = Members::of(raw).unwrap_or_default();
        note_unknown(&members, &known.map(Field::key), unknown);
        Self {
            members,
            flaws: Vec::new(),
        }
    }

    fn optional<T>(&mut self, field: Field, decode: impl Fn(&str) -> Decoded<T>) -> Option<T> {
        let decoded = decode(self.members.get(field.key())?);
        Some(decoded.unwrap_or_else(|remains| {
            self.flaws.push(field);
            remains
        }))
    }

    fn required<T: Default>(&mut self, field: Field, decode: impl Fn(&str) -> Decoded<T>) -> T {
        self.optional(field, decode).unwrap_or_else(|| {
            self.flaws.push(field);
            T::default()
        })
    }
}

fn text<T: for<'t> From<&'t str>>(raw: &str) -> Decoded<T> {
    match json::string(raw) {
        Some(text) => Ok(T::from(&text)),
        None => Err(T::from("")),
    }
}

fn list<T: for<'t> From<&'t str>>(raw: &str) -> Decoded<Vec<T>> {
    let Some(elements) = json::elements(raw) else {
        // PowerShell writes a list of one as its element.
        return Err(match json::string(raw) {
            Some(only) if !only.is_empty() => vec![T::from(&only)],
            _ => Vec::new(),
        });
    };
    let texts: Vec<T> = elements.iter().filter_map(|raw| text(raw).ok()).collect();
    if texts.len() == elements.len() {
        Ok(texts)
    } else {
        Err(texts)
    }
}

fn instant(raw: &str) -> Decoded<String> {
    text(raw).map_err(|nothing| match json::number(raw) {
        // As milliseconds these would lie between 1970 and 1973; they are a script's seconds.
        Some(seconds @ 1e9..1e11) => time::to_iso((seconds * 1000.0) as i64),
        Some(millis) if millis.abs() <= time::LAST_DATE as f64 => time::to_iso(millis as i64),
        _ => nothing,
    })
}

fn pending(raw: &str) -> Option<Pending> {
    let text_at = |key| json::at(raw, &[key]).and_then(json::string);
    let name = text_at("operation")?;
    let operation = [Operation::Create, Operation::Delete]
        .into_iter()
        .find(|operation| operation.name() == name)?;
    Some(Pending {
        operation,
        workspace: WorkspaceId::from(&*text_at("workspaceId")?),
    })
}

fn note_unknown(members: &Members, known: &[&str], unknown: &mut String) {
    for (key, value) in members.named().filter(|(key, _)| !known.contains(&&**key)) {
        unknown.extend([&key, " ", value, "\n"]);
    }
}
