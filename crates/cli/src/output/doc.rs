//! Lines of output. Control characters are escaped here, once, so no title or path can reach the
//! terminal as anything but text.

use std::borrow::Cow;
use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

#[derive(Clone, Copy, Debug, Default)]
pub enum Tone {
    #[default]
    Plain,
    Strong,
    Good,
    Warning,
    Bad,
    Faint,
}

#[derive(Debug, Default)]
pub struct Doc(Vec<Line>);

#[derive(Debug, Default)]
struct Line {
    indent: usize,
    /// The tone colours the label, or the text where there is no label.
    tone: Tone,
    label: String,
    text: String,
    /// A command to copy, or a row of a table, is left for the terminal to wrap.
    is_rigid: bool,
}

impl Doc {
    fn push(&mut self, line: Line) -> &mut Self {
        self.0.push(line);
        self
    }

    pub fn line(&mut self, indent: usize, text: impl Into<String>) -> &mut Self {
        self.push(Line {
            indent,
            text: text.into(),
            ..Line::default()
        })
    }

    pub fn quote(&mut self, indent: usize, text: String) -> &mut Self {
        self.push(Line {
            indent,
            text,
            tone: Tone::Faint,
            ..Line::default()
        })
    }

    pub fn command(&mut self, indent: usize, text: String) -> &mut Self {
        self.push(Line {
            indent,
            text,
            tone: Tone::Strong,
            is_rigid: true,
            ..Line::default()
        })
    }

    pub fn heading(&mut self, tone: Tone, text: impl Into<String>) -> &mut Self {
        self.push(Line {
            tone,
            text: text.into(),
            ..Line::default()
        })
    }

    pub fn labelled(
        &mut self,
        tone: Tone,
        label: impl Into<String>,
        text: impl Into<String>,
    ) -> &mut Self {
        self.push(Line {
            tone,
            label: label.into(),
            text: text.into(),
            ..Line::default()
        })
    }

    pub fn bullet(&mut self, text: String) -> &mut Self {
        self.push(Line {
            indent: 2,
            label: "- ".into(),
            text,
            ..Line::default()
        })
    }

    /// Never two in a row.
    pub fn blank(&mut self) -> &mut Self {
        if self
            .0
            .last()
            .is_some_and(|last| last.text.is_empty() && last.label.is_empty())
        {
            self
        } else {
            self.line(0, "")
        }
    }

    /// Columns line up by the width that a terminal gives their characters.
    pub fn table(&mut self, indent: usize, rows: &[Vec<String>]) -> &mut Self {
        let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or_default()];
        for (column, cell) in rows.iter().flat_map(|row| row.iter().enumerate()) {
            widths[column] = widths[column].max(escaped(cell).width());
        }
        for row in rows {
            let mut text = String::new();
            for (cell, width) in row
                .iter()
                .map(|cell| escaped(cell))
                .zip(&widths)
                .filter(|(_, width)| **width > 0)
            {
                _ = write!(text, "{cell}{:1$}", "", width + 2 - cell.width());
            }
            text.truncate(text.trim_end().len());
            self.push(Line {
                indent,
                text,
                is_rigid: true,
                ..Line::default()
            });
        }
        self
    }

    pub fn append(&mut self, mut other: Self) -> &mut Self {
        self.0.append(&mut other.0);
        self
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Wraps to `width`, if there is one. The stream that it goes to strips the colours where they do not belong.
    pub fn render(&self, width: Option<usize>) -> String {
        let mut out = String::new();
        for Line {
            indent,
            tone,
            label,
            text,
            is_rigid,
        } in &self.0
        {
            let (label, text) = (escaped(label), escaped(text));
            let (label_style, text_style) = if label.is_empty() {
                (Style::new(), tone.style())
            } else {
                (tone.style(), Style::new())
            };
            let margin = indent + label.width().min(8);
            let pieces = match width
                .filter(|width| !is_rigid && indent + label.width() + text.width() > *width)
            {
                Some(width) => wrap(
                    &text,
                    width.saturating_sub(margin).max(20),
                    label.width().saturating_sub(8),
                ),
                None => vec![text.to_string()],
            };
            _ = write!(out, "{:indent$}{label_style}{label}{label_style:#}", "");
            for (index, piece) in pieces.iter().enumerate() {
                _ = writeln!(
                    out,
                    "{:1$}{text_style}{piece}{text_style:#}",
                    "",
                    if index == 0 { 0 } else { margin }
                );
            }
        }
        out
    }
}

/// Breaks at spaces and between Chinese characters, but not inside a path, a flag or an id.
fn wrap(text: &str, width: usize, used: usize) -> Vec<String> {
    fn words(line: &str) -> Box<dyn Iterator<Item = textwrap::core::Word<'_>> + '_> {
        let (mut start, mut end) = (0, 0);
        let breaks = textwrap::WordSeparator::UnicodeBreakProperties.find_words(line);
        Box::new(breaks.filter_map(move |word| {
            end += word.word.len() + word.whitespace.len();
            let is_inside_word = word.whitespace.is_empty()
                && word.ends_with(|c: char| c.is_ascii() || c == '…')
                && end < line.len();
            (!is_inside_word)
                .then(|| textwrap::core::Word::from(&line[std::mem::replace(&mut start, end)..end]))
        }))
    }
    let head = " ".repeat(used);
    let options = textwrap::Options::new(width)
        .initial_indent(&head)
        .word_separator(textwrap::WordSeparator::Custom(words));
    let lines = textwrap::wrap(
        text,
        options
            .word_splitter(textwrap::WordSplitter::NoHyphenation)
            .break_words(false),
    );
    lines
        .iter()
        .map(|line| line.trim_start().to_owned())
        .collect()
}

impl Tone {
    fn style(self) -> Style {
        match self {
            Self::Plain => Style::new(),
            Self::Strong => Style::new().bold(),
            Self::Good => AnsiColor::Green.on_default().bold(),
            Self::Warning => AnsiColor::Yellow.on_default().bold(),
            Self::Bad => AnsiColor::Red.on_default().bold(),
            Self::Faint => Style::new().dimmed(),
        }
    }
}

/// Control characters, and those that turn the direction of text around.
pub fn is_unsafe(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

pub fn escaped(text: &str) -> Cow<'_, str> {
    substitute(text, is_unsafe, |out, character| {
        out.extend(character.escape_default())
    })
}

/// Rewrites the characters that `is_special` picks. Half an emoji becomes the replacement character.
pub fn substitute(
    text: &str,
    is_special: impl Fn(char) -> bool,
    write: impl Fn(&mut String, char),
) -> Cow<'_, str> {
    let is_half = |character| mend_home::json::parked_surrogate(character).is_some();
    if !text
        .chars()
        .any(|character| is_special(character) || is_half(character))
    {
        return text.into();
    }
    let mut out = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            _ if is_half(character) => out.push(char::REPLACEMENT_CHARACTER),
            _ if is_special(character) => write(&mut out, character),
            _ => out.push(character),
        }
    }
    out.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_keeps_paths_whole_and_breaks_chinese() {
        assert_eq!(
            wrap("see sessions/--a-b--/c now", 12, 0),
            ["see", "sessions/--a-b--/c", "now"]
        );
        assert_eq!(
            wrap("这个会话不属于任何工作区。", 20, 0),
            ["这个会话不属于任何工", "作区。"]
        );
    }
}
