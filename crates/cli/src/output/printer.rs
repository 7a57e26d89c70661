//! Standard output, standard error and the question at the terminal.

use std::io::{self, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};

use super::View;
use crate::redact::Text;
use crate::terminal::Doc;
use crate::text;

/// Of standard output, if that is a terminal.
pub fn width() -> Option<usize> {
    terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into())
}

pub fn to_stdout(doc: &Doc) -> io::Result<()> {
    let mut stream = AutoStream::new(io::stdout().lock(), colours(io::stdout()));
    stream.write_all(doc.render(width()).as_bytes())
}

pub fn to_stderr(doc: &Doc) {
    let width = terminal_size::terminal_size_of(io::stderr()).map(|(width, _)| width.0.into());
    let mut stream = AutoStream::new(io::stderr().lock(), colours(io::stderr()));
    _ = stream.write_all(doc.render(width).as_bytes());
}

fn colours(stream: impl IsTerminal) -> ColorChoice {
    if stream.is_terminal() {
        ColorChoice::Auto
    } else {
        ColorChoice::Never
    }
}

/// Part of the report, printed ahead of the outcome. A reader that has gone away stops nothing.
pub fn report(view: &View, doc: &Doc) {
    if !view.is_json && !view.is_quiet {
        _ = to_stdout(doc);
    }
}

/// What is no part of the report.
pub fn notice(view: &View, doc: &Doc) {
    if !view.is_json && !view.is_quiet && !doc.is_empty() {
        to_stderr(doc);
    }
}

pub fn can_ask() -> bool {
    io::stdin().is_terminal() && io::stderr().is_terminal()
}

/// Nobody is asked to agree to a plan that they cannot see.
pub fn show_for_question(view: &View, doc: &Doc) {
    if view.is_json || !io::stdout().is_terminal() {
        to_stderr(doc);
    } else {
        _ = to_stdout(doc);
    }
}

pub fn confirm(question: &Text) -> bool {
    text::change::is_yes(&ask(question))
}

/// The answer is empty if none can be read.
pub fn ask(question: &Text) -> String {
    _ = write!(io::stderr(), "\n{question} ");
    let mut answer = String::new();
    _ = io::stdin().read_line(&mut answer);
    answer.trim().into()
}
