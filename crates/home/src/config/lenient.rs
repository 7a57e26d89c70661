//! dsh reads patches with js-yaml, which forgives some spacing that the YAML standard, and so our
//! parser, refuses. A file that dsh accepts must not be called broken, so we parse a copy in which
//! that spacing is put right. The copy is never written, and its lines are those of the original.

use saphyr_parser::{Parser, ScanError};

use super::Position;

/// More than any block around a line is indented.
const INDENTATION: usize = 120;
/// Each probe parses the text so far, so their total is bounded.
const MOST_BYTES_PROBED: usize = 16 << 20;

pub struct Respaced {
    pub text: String,
    /// The numbers of the lines that were indented, each with its original indentation.
    indented: Vec<(usize, usize)>,
}

impl Respaced {
    pub fn original_position(&self, at: Position) -> Position {
        let Some((_, original)) = self.indented.iter().find(|(line, _)| *line == at.line) else {
            return at;
        };
        Position {
            column: at.column.saturating_sub(INDENTATION).max(1) + original,
            ..at
        }
    }
}

/// Inside brackets and quotes, js-yaml takes any indentation. A line begins inside them when the
/// text before it does not parse.
pub fn respace(original: &str) -> Respaced {
    let mut text = String::new();
    let mut indented = Vec::new();
    let mut is_open = false;
    let mut probed = 0;
    for (index, line) in original.split_inclusive('\n').enumerate() {
        if is_open {
            let content = line.trim_start_matches([' ', '\t']);
            indented.push((index + 1, line.len() - content.len()));
            text.push_str(&" ".repeat(INDENTATION));
            text.push_str(content);
        } else {
            text.push_str(line);
        }
        if !line.contains(['[', ']', '{', '}', '"', '\'', '!']) {
            continue;
        }
        is_open = false;
        while probed < MOST_BYTES_PROBED {
            probed += text.len();
            let error = Parser::new_from_str(&text).find_map(Result::err);
            is_open = error.is_some();
            if !error.is_some_and(|error| forgive(&mut text, &error)) {
                break;
            }
        }
    }
    Respaced { text, indented }
}

/// Puts right a slip within a line that js-yaml lets pass. Returns whether the error was one.
fn forgive(text: &mut String, error: &ScanError) -> bool {
    let marker = error.marker();
    let lines = text.split_inclusive('\n').take(marker.line() - 1);
    let line_start: usize = lines.map(str::len).sum();
    let Some((column, character)) = text[line_start..].char_indices().nth(marker.col()) else {
        return false;
    };
    let offset = line_start + column;
    let info = error.info();
    if info.starts_with("comments must be separated") && character == '#' {
        text.insert(offset, ' ');
    } else if info.starts_with("':' may not precede")
        && let Some(colon) = text[offset..].find(':')
    {
        text.insert(offset + colon + 1, ' ');
    } else if info.starts_with("mapping values are not allowed")
        && character == ':'
        && text[line_start..offset].contains(": !!js ")
    {
        // As in `key: !!js a ? b : c`. We would not evaluate the script anyway.
        text.replace_range(offset..=offset, "_");
    } else {
        return false;
    }
    true
}
