//! Turns edits of values into edits of bytes, so that the rest of a file stays as it is and the
//! reverse edit gives back exactly what was there.

use std::ops::Range;

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use super::document::Document;
use crate::{SessionId, json};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ValueEdit {
    pub session: SessionId,
    /// From the session's row to the value. Only a whole row can come or go.
    pub keys: Vec<String>,
    pub before: Option<String>,
    pub after: Option<String>,
}

impl ValueEdit {
    pub fn reversed(&self) -> Self {
        Self {
            before: self.after.clone(),
            after: self.before.clone(),
            ..self.clone()
        }
    }
}

pub type Splice = (Range<usize>, String);

const SEPARATOR: &str = ",\n      ";

/// The splices in order of position, and how many edits were left out because the text no longer
/// has their `before`.
pub fn splices(text: &str, edits: &[ValueEdit]) -> (Vec<Splice>, usize) {
    let document = Document::parse(text);
    if document.has_too_many_rows() {
        return (Vec::new(), edits.len());
    }
    let own_id = edits.first().map_or("", |edit| &edit.session);
    let rows: HashMap<_, _> = document.rows(own_id).collect();
    let mut splices = Vec::new();
    let mut added = Vec::new();
    let mut removed_ends = HashSet::default();
    let mut left_out = 0;
    for edit in edits {
        let current = rows
            .get(edit.session.as_str())
            .and_then(|row| json::at(row, &edit.keys));
        if current != edit.before.as_deref() {
            left_out += 1;
            continue;
        }
        match (current, &edit.after) {
            (Some(current), Some(after)) => {
                splices.push((json::span(text, current), after.clone()))
            }
            (Some(current), None) => {
                removed_ends.insert(json::span(text, current).end);
            }
            (None, Some(row)) => added.push(format!("{}: {row}", json::quote(&edit.session))),
            (None, None) => {}
        }
    }

    let span_of =
        |(key, row): &(&str, &str)| json::span(text, key).start..json::span(text, row).end;
    let members: Vec<_> = document.table().iter().map(span_of).collect();
    if !added.is_empty() {
        match insertion(text, &members, &added) {
            Some(splice) => splices.push(splice),
            None => left_out += added.len(),
        }
    }
    splices.extend(removals(&members, &removed_ends));
    splices.sort_by_key(|(range, _)| (range.start, range.end));
    (splices, left_out)
}

/// Puts `rows` at the start of the table. `None` where the file has no table.
fn insertion(text: &str, members: &[Range<usize>], rows: &[String]) -> Option<Splice> {
    if let Some(first) = members.first() {
        return Some((first.start..first.start, rows.join(SEPARATOR) + SEPARATOR));
    }
    let table = json::at(text, &["tables", "sessions"]).filter(|raw| raw.starts_with('{'))?;
    let inside = json::span(text, table).start + 1;
    Some((inside..inside, rows.join(SEPARATOR)))
}

/// A row takes the comma behind it along; the last ones take the comma before them.
fn removals(members: &[Range<usize>], removed_ends: &HashSet<usize>) -> Vec<Splice> {
    let last_staying = members
        .iter()
        .rposition(|member| !removed_ends.contains(&member.end));
    let (front, tail) = members.split_at(last_staying.map_or(0, |last| last + 1));
    let mut splices = Vec::new();
    for [member, next] in front.array_windows() {
        if removed_ends.contains(&member.end) {
            splices.push((member.start..next.start, String::new()));
        }
    }
    if let Some(last) = tail.last() {
        let start = front.last().map_or(members[0].start, |kept| kept.end);
        splices.push((start..last.end, String::new()));
    }
    splices
}

#[cfg(test)]
mod tests {
    use super::*;

    fn apply(text: &str, edits: &[ValueEdit]) -> String {
        let (splices, left_out) = splices(text, edits);
        assert_eq!(left_out, 0);
        splices
            .into_iter()
            .rev()
            .fold(text.into(), |mut text: String, (range, new)| {
                text.replace_range(range, &new);
                text
            })
    }

    #[test]
    fn rows_come_and_go_without_a_trace() {
        let add = |id: &str| ValueEdit {
            session: id.into(),
            keys: vec![],
            before: None,
            after: Some("[1]".into()),
        };
        let edits = [add("x"), add("y")];
        for rows in ["{}", r#"{ "a": 1 }"#, r#"{"a":1,"b":2}"#] {
            let text = format!(r#"{{"tables":{{"sessions":{rows}}}}}"#);
            let added = apply(&text, &edits);
            assert_eq!(json::at(&added, &["tables", "sessions", "y"]), Some("[1]"));
            assert_eq!(
                apply(&added, &edits.each_ref().map(ValueEdit::reversed)),
                text
            );
        }
    }
}
