//! Reads valid JSON into a [`Registry`], noting what fails dsh's schema instead of stopping at it.

use std::sync::Arc;

use rayon::prelude::*;
use serde::Deserialize;

use super::{
    Field, Global, Operation, Pending, Registry, Shadowed, Table, TableFlaw, Unit, VERSION,
    Workspace,
};
use crate::json::{self, Members};
use crate::time;

impl Registry {
    /// `None` unless the text is a JSON object.
    pub fn parse(text: &str) -> Option<Self> {
        let (frame, records) =
            take_out_records(text).unwrap_or_else(|| (text.into(), Members::default()));
        let root = Members::of(&frame)?;
        let mut unknown = String::new();
        note_unknown(&root, &["unit", "global", "tables"], &mut unknown);
        let global = Global::parse(root.get("global"), &mut unknown);
        let mut shadowed = Shadowed::default();
        let (table_flaw, workspaces) =
            table(root.get("tables"), records, &mut unknown, &mut shadowed);
        let table_flaw = table_flaw
            .filter(|flaw| *flaw != TableFlaw::WorkspacesLost || !global.order.is_empty());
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
            _ => Self::Invalid(version.filter(|_| is_ours)),
        }
    }
}

fn table(
    tables: Option<&str>,
    taken_out: Members,
    unknown: &mut String,
    shadowed: &mut Shadowed,
) -> (Option<TableFlaw>, Table) {
    let (flaw, raw) = match tables.map(|raw| (raw, Members::of(raw))) {
        Some((_, Some(members))) => {
            note_unknown(&members, &["workspaces"], unknown);
            let Some(raw) = members.get("workspaces") else {
                return (Some(TableFlaw::WorkspacesLost), Table::default());
            };
            (
                (!raw.starts_with('{')).then_some(TableFlaw::WorkspacesNotAnObject),
                raw,
            )
        }
        Some((raw, None)) if raw.starts_with('[') => {
            return (Some(TableFlaw::TablesIsAnArray), Table::default());
        }
        _ => return (Some(TableFlaw::TablesNotAnObject), Table::default()),
    };
    let parse = |(id, record): (&str, &str)| {
        let mut unknown = String::new();
        (
            json::string(id).unwrap_or_default().into_owned(),
            Workspace::parse(record, &mut unknown),
            unknown,
        )
    };
    let records = taken_out
        .0
        .into_par_iter()
        .chain(Members::of(raw).unwrap_or_default().0);
    let records: Vec<_> = records.map(parse).collect();
    let mut table = Table::with_capacity_and_hasher(records.len(), Default::default());
    for (id, record, its_unknown) in records {
        if let (index, Some(earlier)) = table.insert_full(id, record) {
            shadowed
                .entry(table.keys()[index].clone())
                .or_default()
                .extend(earlier.source);
        }
        *unknown += &its_unknown;
    }
    // A table that a script turned into a list still has its records.
    for (index, record) in json::elements(raw).into_iter().flatten().enumerate() {
        let id = json::at(record, &["id"])
            .and_then(json::string)
            .map(String::from);
        table.insert(
            id.unwrap_or(format!("workspace-{}", index + 1)),
            Workspace::parse(record, unknown),
        );
    }
    // JavaScript walks keys that look like array indices first.
    let index_of = |id: &String| {
        id.parse::<u32>()
            .ok()
            .filter(|index| index.to_string() == *id)
    };
    if table.keys().any(|id| index_of(id).is_some()) {
        table.sort_by_cached_key(|id, _| index_of(id).unwrap_or(u32::MAX));
    }
    (flaw, table)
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

fn text(raw: &str) -> Decoded<String> {
    json::string(raw).map(String::from).ok_or_else(String::new)
}

fn list(raw: &str) -> Decoded<Vec<String>> {
    // PowerShell writes a list of one as its element.
    let Some(elements) = json::elements(raw) else {
        return Err(text(raw)
            .into_iter()
            .filter(|one| !one.is_empty())
            .collect());
    };
    let texts: Vec<_> = elements.iter().filter_map(|raw| text(raw).ok()).collect();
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
        workspace: text_at("workspaceId")?.into_owned(),
    })
}

fn note_unknown(members: &Members, known: &[&str], unknown: &mut String) {
    for (key, value) in members.named().filter(|(key, _)| !known.contains(&&**key)) {
        unknown.extend([&key, " ", value, "\n"]);
    }
}
