//! Turns edits of values into edits of bytes, so that the rest of a file stays as it is and the
//! reverse edit gives back exactly what was there.

use std::ops::Range;

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use super::document::Document;
use crate::{SessionId, json};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ValueEdit {
    /// The key of the row, which in the schedule is the id of a task.
    pub session: SessionId,
    /// From the session's row to the value. Only a whole row can come or go.
    pub keys: Vec<String>,
    pub before: Option<String>,
    pub after: Option<String>,
    /// Where in its table a row that comes or goes stands.
    #[serde(default)]
    pub index: usize,
}

impl ValueEdit {
    pub fn adding(session: SessionId, row: String, index: usize) -> Self {
        Self {
            session,
            keys: Vec::new(),
            before: None,
            after: Some(row),
            index,
        }
    }

    pub fn reversed(&self) -> Self {
        Self {
            before: self.after.clone(),
            after: self.before.clone(),
            ..self.clone()
        }
    }
}

pub type Splice = (Range<usize>, String);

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
            (None, Some(row)) => added.push((edit, row.as_str())),
            (None, None) => {}
        }
    }

    let span_of =
        |(key, row): &(&str, &str)| json::span(text, key).start..json::span(text, row).end;
    let members: Vec<_> = document.table().iter().map(span_of).collect();
    if !added.is_empty() {
        added.sort_by_key(|(edit, _)| edit.index);
        match insertions(text, &members, &added) {
            Some(insertions) => splices.extend(insertions),
            None => left_out += added.len(),
        }
    }
    splices.extend(removals(&members, &removed_ends));
    splices.sort_by_key(|(range, _)| (range.start, range.end));
    (splices, left_out)
}

/// `rows` are sorted by the index that each is to have. `None` where the file has no table.
fn insertions(
    text: &str,
    members: &[Range<usize>],
    rows: &[(&ValueEdit, &str)],
) -> Option<Vec<Splice>> {
    let spacing = Spacing::of(text, members)?;
    let (separator, colon) = (&spacing.separator, spacing.colon);
    let mut splices = Vec::new();
    for (earlier, (edit, row)) in rows.iter().enumerate() {
        let row = format!("{}{colon}{row}", json::quote(&edit.session));
        let next = members.get(edit.index.saturating_sub(earlier));
        let (position, new) = match (next, members.last()) {
            (Some(next), _) => (next.start, row + separator),
            (None, Some(last)) => (last.end, format!("{separator}{row}")),
            (None, None) if earlier == 0 => (spacing.first_row, row),
            (None, None) => (spacing.first_row, format!("{separator}{row}")),
        };
        splices.push((position..position, new));
    }
    Some(splices)
}

/// How a file lays out its table, so that a row returns to it as it stood.
struct Spacing {
    first_row: usize,
    separator: String,
    colon: &'static str,
}

impl Spacing {
    fn of(text: &str, members: &[Range<usize>]) -> Option<Self> {
        let (start, indent) = match members.first() {
            Some(first) => {
                let start = text[..first.start].trim_end().len();
                (start, &text[start..first.start])
            }
            None => {
                let table = json::at(text, &["tables", "sessions"])
                    .or_else(|| json::at(text, &["tables", "tasks"]))?;
                let inside = table.strip_prefix('{')?.strip_suffix('}')?;
                // The last line is that of the closing brace.
                let indent = inside.rsplit_once('\n').map_or("", |(indent, _)| indent);
                (
                    json::span(text, inside).start,
                    indent.trim_end_matches('\r'),
                )
            }
        };
        let is_compact = text[..start].ends_with(":{");
        let gap = if indent.is_empty() && !is_compact {
            " "
        } else {
            indent
        };
        Some(Self {
            first_row: start + indent.len(),
            separator: format!(",{gap}"),
            colon: if is_compact { ":" } else { ": " },
        })
    }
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
    fn any_rows_return_to_their_places_however_the_file_is_laid_out() {
        let ids = ["a", "b", "c", "d"];
        let table =
            serde_json::json!({ "tables": { "sessions": { "a": 1, "b": 1, "c": 1, "d": 1 } } });
        let (pretty, compact) = (format!("{table:#}"), table.to_string());
        let spaced = compact.replace(':', ": ").replace(',', ", ");
        let layouts = [pretty.replace('\n', "\r\n"), pretty, compact, spaced];
        for subset in 1..16 {
            let indexes = (0..4).rev().filter(|index| subset >> index & 1 == 1);
            let additions: Vec<_> = indexes
                .map(|index| ValueEdit::adding(ids[index].into(), "1".into(), index))
                .collect();
            let removals: Vec<_> = additions.iter().map(ValueEdit::reversed).collect();
            for text in &layouts {
                let without = apply(text, &removals);
                assert_eq!(Document::parse(&without).table().len(), 4 - removals.len());
                assert_eq!(apply(&without, &additions), *text);
            }
        }
    }

    #[test]
    fn rows_come_and_go_without_a_trace() {
        let add = |id: &str| ValueEdit::adding(id.into(), "[1]".into(), 0);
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
