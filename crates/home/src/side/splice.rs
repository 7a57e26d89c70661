//! Turns edits of values into edits of bytes, so that the rest of a file stays as it is and the
//! reverse edit gives back exactly what was there.

use std::ops::Range;

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use super::Document;
use crate::json;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ValueEdit {
    pub session: String,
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

/// The splices in order of position, and how many edits were left out because the text no longer
/// has their `before`.
pub fn splices(text: &str, edits: &[ValueEdit]) -> (Vec<Splice>, usize) {
    const SEPARATOR: &str = ",\n      ";
    let document = Document::parse(text);
    let rows: HashMap<_, _> = document
        .rows(edits.first().map_or("", |edit| &edit.session))
        .collect();
    let (mut splices, mut added, mut removed, mut left_out) =
        (Vec::new(), Vec::new(), HashSet::default(), 0);
    for edit in edits {
        let current = rows
            .get(edit.session.as_str())
            .and_then(|row| json::at(row, &edit.keys));
        match (current, &edit.after) {
            _ if current != edit.before.as_deref() => left_out += 1,
            (Some(current), Some(after)) => {
                splices.push((json::span(text, current), after.clone()))
            }
            (Some(current), None) => _ = removed.insert(json::span(text, current).end),
            (None, after) => added.extend(
                after
                    .iter()
                    .map(|row| format!("{}: {row}", json::quote(&edit.session))),
            ),
        }
    }
    let members: Vec<_> = document
        .tables
        .sessions
        .0
        .iter()
        .map(|(key, row)| json::span(text, key).start..json::span(text, row).end)
        .collect();
    if !added.is_empty() {
        let inside_empty_table =
            || json::at(text, &["tables", "sessions"]).filter(|raw| raw.starts_with('{'));
        match (
            members.first(),
            members.is_empty().then(inside_empty_table).flatten(),
        ) {
            (Some(first), _) => {
                splices.push((first.start..first.start, added.join(SEPARATOR) + SEPARATOR))
            }
            (None, Some(table)) => {
                let inside = json::span(text, table).start + 1;
                splices.push((inside..inside, added.join(SEPARATOR)));
            }
            (None, None) => left_out += added.len(),
        }
    }
    // A row takes the comma behind it along; the last ones take the comma before them.
    let staying = members
        .iter()
        .rposition(|member| !removed.contains(&member.end))
        .map_or(0, |last| last + 1);
    let gone = members[..staying]
        .windows(2)
        .filter(|pair| removed.contains(&pair[0].end));
    splices.extend(gone.map(|pair| (pair[0].start..pair[1].start, String::new())));
    if let Some(last) = members[staying..].last() {
        let start = members[..staying]
            .last()
            .map_or(members[0].start, |kept| kept.end);
        splices.push((start..last.end, String::new()));
    }
    splices.sort_by_key(|(range, _)| (range.start, range.end));
    (splices, left_out)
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
