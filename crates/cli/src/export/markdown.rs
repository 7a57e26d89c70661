//! Writes Markdown in which nothing from a log can steer a terminal. A file is written the same
//! way, since it may be printed later.

use std::io::{self, Write};

use crate::redact::Text;
use crate::terminal::escaped_lines;

/// No fence is longer, so no more of a line is kept to recognise one.
const LONGEST_FENCE_LINE: usize = 200;

pub struct Markdown<W> {
    out: W,
    is_in_list: bool,
}

impl<W: Write> Markdown<W> {
    pub fn new(out: W) -> Self {
        Self {
            out,
            is_in_list: false,
        }
    }

    pub fn heading(&mut self, level: usize, text: &Text) -> io::Result<()> {
        self.paragraph(&(Text::public("#".repeat(level)) + " " + text))
    }

    pub fn note(&mut self, text: &Text) -> io::Result<()> {
        self.paragraph(&text!("> {text}"))
    }

    pub fn bullet(&mut self, text: &Text) -> io::Result<()> {
        self.is_in_list = true;
        writeln!(self.out, "- {}", on_one_line(text))
    }

    /// A message, which is Markdown already. A code block that it leaves open would swallow the rest.
    pub fn passage(&mut self, pieces: impl Iterator<Item = String>) -> io::Result<()> {
        self.end_list()?;
        let mut fences = Fences::default();
        for piece in pieces {
            let piece = piece.replace("\r\n", "\n");
            fences.follow(&piece);
            self.out.write_all(escaped_lines(&piece).as_bytes())?;
        }
        if !fences.line.is_empty() {
            fences.follow("\n");
            writeln!(self.out)?;
        }
        if let Some(fence) = fences.open {
            writeln!(self.out, "{fence}")?;
        }
        writeln!(self.out)
    }

    pub fn finish(&mut self) -> io::Result<()> {
        self.end_list()?;
        self.out.flush()
    }

    fn paragraph(&mut self, text: &Text) -> io::Result<()> {
        self.end_list()?;
        writeln!(self.out, "{}\n", on_one_line(text))
    }

    fn end_list(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.is_in_list) {
            writeln!(self.out)?;
        }
        Ok(())
    }
}

fn on_one_line(text: &Text) -> String {
    escaped_lines(text.as_str()).replace('\n', r"\n")
}

/// Text that is not to be read as Markdown.
pub fn plain(text: &str) -> Text {
    let mut out = String::new();
    for character in text.chars() {
        if matches!(character, '\\' | '`' | '*' | '[' | '<') {
            out.push('\\');
        }
        out.push(character);
    }
    out.into()
}

pub fn code(text: &str) -> Text {
    let longest_run = text
        .split(|character| character != '`')
        .map(str::len)
        .max()
        .unwrap_or_default();
    let ticks = "`".repeat(longest_run + 1);
    let padding = if longest_run > 0 || text.is_empty() {
        " "
    } else {
        ""
    };
    format!("{ticks}{padding}{text}{padding}{ticks}").into()
}

#[derive(Default)]
struct Fences {
    /// The start of the current line.
    line: String,
    /// What closes the current code block.
    open: Option<String>,
}

impl Fences {
    fn follow(&mut self, text: &str) {
        for part in text.split_inclusive('\n') {
            let room = LONGEST_FENCE_LINE.saturating_sub(self.line.len());
            self.line += &part[..part.floor_char_boundary(room)];
            if part.ends_with('\n') {
                self.end_line();
                self.line.clear();
            }
        }
    }

    fn end_line(&mut self) {
        let text = self.line.trim_start_matches(' ');
        let indent = self.line.len() - text.len();
        if indent > 3 || !(text.starts_with("```") || text.starts_with("~~~")) {
            return;
        }
        let rest = text.trim_start_matches(&text[..1]);
        let fence = &text[..text.len() - rest.len()];
        if let Some(open) = &self.open {
            if fence.starts_with(open.trim_start()) && rest.trim().is_empty() {
                self.open = None;
            }
        } else if !(fence.starts_with('`') && rest.contains('`')) {
            self.open = Some(" ".repeat(indent) + fence);
        }
    }
}
