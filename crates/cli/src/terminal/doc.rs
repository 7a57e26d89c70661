//! Lines of output. Control characters are escaped here, once, so no title or path can reach the
//! terminal as anything but text.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::escape::escaped;
use super::wrap::wrap;
use crate::redact::Text;

/// Wrapped text lines up behind a label up to this width.
const WIDEST_MARGIN: usize = 8;
const NARROWEST_TEXT: usize = 20;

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
    label: Text,
    text: Text,
    /// A command to copy is left for the terminal to wrap.
    is_rigid: bool,
}

impl Doc {
    fn push(&mut self, line: Line) -> &mut Self {
        self.0.push(line);
        self
    }

    pub fn line(&mut self, indent: usize, text: impl Into<Text>) -> &mut Self {
        self.push(Line {
            indent,
            text: text.into(),
            ..Line::default()
        })
    }

    pub fn quote(&mut self, indent: usize, text: Text) -> &mut Self {
        self.push(Line {
            indent,
            text,
            tone: Tone::Faint,
            ..Line::default()
        })
    }

    pub fn command(&mut self, indent: usize, text: Text) -> &mut Self {
        self.push(Line {
            indent,
            text,
            tone: Tone::Strong,
            is_rigid: true,
            ..Line::default()
        })
    }

    pub fn heading(&mut self, tone: Tone, text: impl Into<Text>) -> &mut Self {
        self.push(Line {
            tone,
            text: text.into(),
            ..Line::default()
        })
    }

    pub fn labelled(
        &mut self,
        tone: Tone,
        label: impl Into<Text>,
        text: impl Into<Text>,
    ) -> &mut Self {
        self.push(Line {
            tone,
            label: label.into(),
            text: text.into(),
            ..Line::default()
        })
    }

    pub fn bullet(&mut self, text: Text) -> &mut Self {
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
    pub fn table(&mut self, indent: usize, rows: &[Vec<Text>]) -> &mut Self {
        let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or_default()];
        for row in rows {
            for (cell, width) in row.iter().zip(&mut widths) {
                *width = escaped(cell.as_str()).width().max(*width);
            }
        }
        for row in rows {
            let mut text = String::new();
            for (cell, &width) in row.iter().zip(&widths) {
                if width > 0 {
                    let cell = escaped(cell.as_str());
                    let padding = width + 2 - cell.width();
                    _ = write!(text, "{cell}{:padding$}", "");
                }
            }
            text.truncate(text.trim_end().len());
            self.line(indent, Text::public(text));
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

    /// Its lines without any styling, each behind a line break.
    pub fn as_continuation(&self) -> Text {
        let mut out = Text::default();
        for line in &self.0 {
            out += Text::from("\n") + &line.label + &line.text;
        }
        out
    }

    /// Wraps to `width`, if there is one. The stream that it goes to strips the colours where they do not belong.
    pub fn render(&self, width: Option<usize>) -> String {
        let mut out = String::new();
        for line in &self.0 {
            line.render(width, &mut out);
        }
        out
    }
}

impl Line {
    fn render(&self, width: Option<usize>, out: &mut String) {
        let (indent, label) = (self.indent, escaped(self.label.as_str()));
        let mut text = escaped(self.text.as_str());
        let (label_style, text_style) = if label.is_empty() {
            (Style::new(), self.tone.style())
        } else {
            (self.tone.style(), Style::new())
        };
        if let Some(width) = width
            && !self.is_rigid
            && indent + label.width() + text.width() > width
        {
            let margin = indent + label.width().min(WIDEST_MARGIN);
            let room = width.saturating_sub(margin).max(NARROWEST_TEXT);
            let pieces = wrap(&text, room, label.width().saturating_sub(WIDEST_MARGIN));
            let line_break = format!("{text_style:#}\n{:margin$}{text_style}", "");
            text = pieces.join(&line_break).into();
        }
        _ = write!(out, "{:indent$}{label_style}{label}{label_style:#}", "");
        _ = writeln!(out, "{text_style}{text}{text_style:#}");
    }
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
