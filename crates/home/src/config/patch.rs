//! Reads a `cordis.patch.yml`, and mends one that can have only one meaning.

use std::path::{Path, PathBuf};

use super::yaml::{self, Dialect, Node};
use super::{Correction, Damage, Fault, FileKind, Flaw, Mend, Position, text};

pub const PATCH_FILE: &str = "cordis.patch.yml";

#[derive(Clone)]
pub struct Patch {
    pub file: PathBuf,
    pub kind: FileKind,
    /// Those of the mended text, where the fault has a mend.
    pub items: Vec<Node>,
    pub fault: Option<Fault>,
}

impl Patch {
    /// A missing file has no items.
    pub fn read(file: &Path, kind: FileKind) -> Self {
        match text::read(file) {
            Ok(bytes) => Self::of(file, kind, bytes.as_deref().unwrap_or(b"[]")),
            Err(damage) => Self::refused(file, kind, damage.into()),
        }
    }

    pub fn of(file: &Path, kind: FileKind, bytes: &[u8]) -> Self {
        let (items, fault) = match items(bytes) {
            Ok(items) => (items, None),
            Err(_) => match mend(bytes) {
                Ok((flaw, mend, items)) => {
                    let fault = Fault::new(file, kind.clone(), flaw);
                    (items, Some(fault.mended_by(mend)))
                }
                Err(flaw) => return Self::refused(file, kind, flaw),
            },
        };
        Self {
            file: file.to_owned(),
            kind,
            items,
            fault,
        }
    }

    fn refused(file: &Path, kind: FileKind, flaw: Flaw) -> Self {
        Self {
            file: file.to_owned(),
            items: Vec::new(),
            fault: Some(Fault::new(file, kind.clone(), flaw)),
            kind,
        }
    }
}

/// The items, if dsh accepts the text.
fn items(bytes: &[u8]) -> Result<Vec<Node>, Flaw> {
    if text::is_zeroed(bytes) {
        return Err(Damage::Zeros.into());
    }
    let document = yaml::parse(bytes, Dialect::Patch)?;
    let Some(document) = document.filter(|document| !document.is_null()) else {
        return Err(Damage::Empty.into());
    };
    let Some(items) = document.list() else {
        return Err(Damage::NotAList.at(document.at));
    };
    for item in items {
        if !is_row(item) {
            return Err(Damage::RowNotAMapping.at(item.at));
        }
        let Some(insert) = item.get_set("insert") else {
            continue;
        };
        let Some(rows) = insert.list() else {
            return Err(Damage::InsertNotAList.at(insert.at));
        };
        if let Some(row) = rows.iter().find(|row| !is_row(row)) {
            return Err(Damage::InsertedRowNotAMapping.at(row.at));
        }
    }
    Ok(items.to_vec())
}

/// To dsh a script is an object too.
fn is_row(node: &Node) -> bool {
    node.is_mapping() || node.is_script()
}

/// Mends a text that dsh refuses, and gives its first flaw and its items. The error is the flaw
/// that is left for the user.
fn mend(before: &[u8]) -> Result<(Flaw, Mend, Vec<Node>), Flaw> {
    let mut after = before.to_owned();
    let mut corrected: Vec<(Flaw, Correction)> = Vec::new();
    if let Some((Damage::Utf16, plain)) = text::without_mark(before) {
        after = plain;
        corrected.push((Damage::Utf16.into(), Correction::SaveAsUtf8));
    }
    let stray = EmptyLists::find(&after);
    if let Some(&line) = stray.lines.first()
        && items(&after).is_err()
    {
        let flaw = Damage::StrayEmptyList.at(Position { line, column: 1 });
        corrected.push((flaw, Correction::DropEmptyList));
        after = stray.text_without.clone();
    }
    if let Err(flaw) = items(&after)
        && matches!(flaw.damage, Damage::Empty | Damage::Zeros)
    {
        after = with_empty_list(&after);
        corrected.push((flaw, Correction::AddEmptyList));
    }
    let items = items(&after).map_err(|flaw| stray.in_original(flaw))?;
    let corrections = corrected.iter().map(|(_, done)| *done).collect();
    let (first_flaw, _) = corrected.swap_remove(0);
    let mend = Mend::Rewrite {
        before: before.to_owned(),
        after,
        corrections,
        rows: row_ids(&items),
    };
    Ok((first_flaw, mend, items))
}

/// Each `[]` that starts a line. Bytes and not text, since a comment may be in any encoding.
#[derive(Default)]
struct EmptyLists {
    lines: Vec<usize>,
    /// Those of `lines` that held nothing else, and go whole.
    dropped_lines: Vec<usize>,
    text_without: Vec<u8>,
}

impl EmptyLists {
    fn find(bytes: &[u8]) -> Self {
        let mut found = Self::default();
        let body = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
        found.text_without = bytes[..bytes.len() - body.len()].to_owned();
        for (index, line) in body.split_inclusive(|byte| *byte == b'\n').enumerate() {
            let Some(rest) = line.strip_prefix(b"[]") else {
                found.text_without.extend(line);
                continue;
            };
            found.lines.push(index + 1);
            if rest.trim_ascii().is_empty() {
                found.dropped_lines.push(index + 1);
            } else {
                found.text_without.extend(rest.trim_ascii_start());
            }
        }
        found
    }

    fn in_original(&self, mut flaw: Flaw) -> Flaw {
        if let Some(at) = &mut flaw.at {
            for dropped in &self.dropped_lines {
                if *dropped <= at.line {
                    at.line += 1;
                }
            }
        }
        flaw
    }
}

fn with_empty_list(bytes: &[u8]) -> Vec<u8> {
    let mut text = Vec::new();
    if !text::is_zeroed(bytes) {
        text.extend(bytes);
    }
    let newline = if text.contains(&b'\r') { "\r\n" } else { "\n" };
    if !text.is_empty() && !text.ends_with(b"\n") {
        text.extend(newline.bytes());
    }
    text.extend(format!("[]{newline}").bytes());
    text
}

fn row_ids(items: &[Node]) -> Vec<String> {
    let mut ids = Vec::new();
    for item in items {
        let inserted = item.get("insert").and_then(Node::list);
        for row in inserted.unwrap_or(std::slice::from_ref(item)) {
            let id = row.get("id").or(row.get("name")).and_then(Node::text);
            ids.extend(id.map(String::from));
        }
    }
    ids
}

#[cfg(test)]
mod tests;
