//! dsh reads patches with js-yaml and its settings with yaml. Both forgive some of what the YAML
//! standard, and so our parser, refuses. A file that dsh accepts must not be called broken, so we
//! parse a copy in which that is put right. The copy is never written.

use std::ops::Range;

use saphyr_parser::{Parser, ScanError};

use super::Position;

/// More than any block around a line is indented.
const INDENTATION: usize = 120;
/// Each probe parses the text so far, so their total is bounded.
const MOST_BYTES_PROBED: usize = 16 << 20;
/// Stands for a byte order mark inside the text, which to dsh is a character like any other.
pub const INNER_MARK: &str = "\u{fdd0}";

#[derive(Default)]
pub struct Forgiven {
    pub text: String,
    /// The numbers of the lines that were indented, each with its original indentation.
    indented: Vec<(usize, usize)>,
    /// The numbers of the lines that were broken in two.
    broken: Vec<usize>,
    probed: usize,
}

impl Forgiven {
    /// Inside brackets and quotes, js-yaml takes any indentation. A line begins inside them when
    /// the text before it does not parse.
    pub fn patch(original: &str) -> Self {
        let original = original.replace("\r\n", "\n").replace('\r', "\n");
        let original = original.replace('\u{feff}', INNER_MARK);
        let mut copy = Self::default();
        let mut is_open = false;
        for (number, line) in (1..).zip(original.split_inclusive('\n')) {
            if is_open {
                let content = line.trim_start_matches([' ', '\t']);
                copy.indented.push((number, line.len() - content.len()));
                copy.text.push_str(&" ".repeat(INDENTATION));
                copy.text.push_str(content);
            } else {
                copy.text.push_str(line);
            }
            if !line.contains(['[', ']', '{', '}', '"', '\'', '!']) {
                continue;
            }
            is_open = false;
            while let Some(slip) = copy.first_slip() {
                if !copy.forgive_in_both(&slip) && !copy.forgive_in_patch(&slip, number) {
                    is_open = true;
                    break;
                }
            }
        }
        copy
    }

    pub fn settings(original: &str) -> Self {
        let mut copy = Self {
            text: original.replace(['\u{feff}', '\0'], INNER_MARK),
            ..Self::default()
        };
        while let Some(slip) = copy.first_slip() {
            if !copy.forgive_in_both(&slip) && !copy.forgive_in_settings(&slip) {
                break;
            }
        }
        copy
    }

    pub fn original_position(&self, mut at: Position) -> Position {
        for broken in &self.broken {
            if *broken < at.line {
                at.line -= 1;
            }
        }
        if let Some((_, original)) = self.indented.iter().find(|(line, _)| *line == at.line) {
            at.column = at.column.saturating_sub(INDENTATION).max(1) + original;
        }
        at
    }

    fn first_slip(&mut self) -> Option<Slip> {
        if self.probed >= MOST_BYTES_PROBED {
            return None;
        }
        self.probed += self.text.len();
        let error = Parser::new_from_str(&self.text).find_map(Result::err)?;
        Some(Slip::of(&error, &self.text))
    }

    /// This and the next two return whether the slip was one that dsh lets pass.
    fn forgive_in_both(&mut self, slip: &Slip) -> bool {
        let rest = &self.text[slip.offset..];
        if slip.cause.starts_with("':' may not precede")
            && let Some(colon) = rest.find(':')
        {
            self.text.insert(slip.offset + colon + 1, ' ');
        } else if slip.cause.contains("invalid Unicode character escape")
            && let Some((range, character)) = first_surrogate_escape(rest)
        {
            let range = slip.offset + range.start..slip.offset + range.end;
            let escape = format!("\\U{:08X}", u32::from(character));
            self.text.replace_range(range, &escape);
        } else {
            return false;
        }
        true
    }

    fn forgive_in_patch(&mut self, slip: &Slip, line_number: usize) -> bool {
        let before = &self.text[slip.line_start..slip.offset];
        let rest = &self.text[slip.offset..];
        if slip.cause.starts_with("comments must be separated") && rest.starts_with('#') {
            self.text.insert(slip.offset, ' ');
        } else if slip.is_second_colon(&self.text) && before.contains(" !!js") {
            // As in `key: !!js a ? b : c`. We would not evaluate the script anyway.
            self.text.replace_range(slip.offset..=slip.offset, "_");
        } else if slip.cause.ends_with("did not find expected key")
            && before.trim_end().ends_with([']', '}'])
            && let Some(&(line, indentation)) = self.indented.last()
            && line == line_number
            && self.broken.last() != Some(&line)
        {
            // The next key may follow a bracket that was opened on an earlier line.
            let line_break = format!("\n{}", " ".repeat(indentation));
            self.text.insert_str(slip.offset, &line_break);
            self.broken.push(line);
        } else {
            return false;
        }
        true
    }

    /// yaml passes over a colon behind a closing bracket, or alone at the start of a line.
    fn forgive_in_settings(&mut self, slip: &Slip) -> bool {
        let before = self.text[slip.line_start..slip.offset].trim();
        let mut rest = self.text[slip.offset..].lines();
        let rest_of_line = rest.next().unwrap_or_default().trim_end();
        let follows_bracket = before.ends_with([']', '}']) && rest_of_line == ":";
        let starts_line = before.is_empty()
            && rest_of_line.starts_with(": ")
            && slip.cause.ends_with("did not find expected key");
        if !follows_bracket && !starts_line {
            return false;
        }
        self.text.insert_str(slip.offset, " #");
        true
    }
}

/// What our parser refuses, and where, in bytes.
struct Slip {
    cause: String,
    line_start: usize,
    offset: usize,
}

impl Slip {
    fn of(error: &ScanError, text: &str) -> Self {
        let marker = error.marker();
        let lines = text.split_inclusive('\n').take(marker.line() - 1);
        let line_start: usize = lines.map(str::len).sum();
        let before = text[line_start..].chars().take(marker.col());
        Self {
            cause: error.info().to_owned(),
            line_start,
            offset: line_start + before.map(char::len_utf8).sum::<usize>(),
        }
    }

    fn is_second_colon(&self, text: &str) -> bool {
        self.cause.starts_with("mapping values are not allowed")
            && text[self.offset..].starts_with(':')
    }
}

/// JavaScript writes an emoji as two escapes, such as `\ud83d\ude00`, and takes a lone one too.
fn first_surrogate_escape(text: &str) -> Option<(Range<usize>, char)> {
    const LENGTH: usize = r"\u0000".len();
    let unit_at = |start: usize| {
        let digits = text.get(start..start + LENGTH)?.strip_prefix(r"\u")?;
        u16::from_str_radix(digits, 16).ok()
    };
    for (start, _) in text.match_indices(r"\u") {
        let Some(first @ 0xD800..=0xDFFF) = unit_at(start) else {
            continue;
        };
        let second = unit_at(start + LENGTH).unwrap_or_default();
        return match char::decode_utf16([first, second]).next()? {
            Ok(character) => Some((start..start + 2 * LENGTH, character)),
            Err(_) => Some((start..start + LENGTH, char::REPLACEMENT_CHARACTER)),
        };
    }
    None
}
