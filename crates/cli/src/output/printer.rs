//! Standard output, standard error and the question at the terminal.

use std::fmt::Write as _;
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use mend_home::Progress;

use super::doc::{Doc, is_unsafe, substitute};
use super::{Outcome, json};
use crate::failure::COULD_NOT_RUN;
use crate::text::ui;

#[derive(Default)]
pub struct Printer {
    pub json: bool,
    pub quiet: bool,
    pub verbose: bool,
}

pub enum Unit {
    Items,
    Bytes,
}

fn to_stdout(doc: &Doc) -> io::Result<()> {
    let width = terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into());
    anstream::AutoStream::new(io::stdout().lock(), colours(io::stdout().is_terminal()))
        .write_all(doc.render(width).as_bytes())
}

fn to_stderr(doc: &Doc) {
    let width = terminal_size::terminal_size_of(io::stderr()).map(|(width, _)| width.0.into());
    _ = anstream::AutoStream::new(io::stderr().lock(), colours(io::stderr().is_terminal()))
        .write_all(doc.render(width).as_bytes());
}

fn colours(is_terminal: bool) -> anstream::ColorChoice {
    if is_terminal {
        anstream::ColorChoice::Auto
    } else {
        anstream::ColorChoice::Never
    }
}

impl Printer {
    /// How many items of one kind to show. `None` is all.
    pub fn most(&self, usual: usize) -> Option<usize> {
        (!self.verbose).then_some(usual)
    }

    /// Part of the report, printed ahead of the outcome. A reader that has gone away stops nothing.
    pub fn report(&self, doc: &Doc) {
        if !self.json && !self.quiet {
            _ = to_stdout(doc);
        }
    }

    pub fn aside(&self, doc: &Doc) {
        if !self.json && !self.quiet && !doc.is_empty() {
            to_stderr(doc);
        }
    }

    pub fn can_ask(&self) -> bool {
        io::stdin().is_terminal() && io::stderr().is_terminal()
    }

    /// Nobody is asked to agree to a plan that they cannot see.
    pub fn show_for_question(&self, doc: &Doc) {
        if self.json || !io::stdout().is_terminal() {
            to_stderr(doc);
        } else {
            _ = to_stdout(doc);
        }
    }

    pub fn confirm(&self, question: &str) -> bool {
        _ = write!(io::stderr(), "\n{question} ");
        let mut answer = String::new();
        io::stdin().read_line(&mut answer).is_ok() && ui::is_yes(answer.trim())
    }

    /// Returns the exit status.
    pub fn finish(&self, outcome: Outcome) -> u8 {
        let written = if self.json {
            let document = format!(
                "{:#}\n",
                json::joined(serde_json::json!({ "format": json::FORMAT }), outcome.json)
            );
            let safe = substitute(
                &document,
                |character| character != '\n' && is_unsafe(character),
                |out, character| {
                    _ = write!(out, "\\u{:04x}", character as u32);
                },
            );
            io::stdout().write_all(safe.as_bytes())
        } else {
            let written = to_stdout(&outcome.text);
            to_stderr(&outcome.errors);
            written
        };
        match written {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                to_stderr(Doc::default().labelled(
                    super::Tone::Bad,
                    ui::error_label(),
                    ui::output_failed(&error.to_string()),
                ));
                COULD_NOT_RUN
            }
            _ => outcome.status,
        }
    }

    /// Runs `work`, with a bar on standard error once it has taken long enough to be noticed.
    pub fn with_progress<T>(
        &self,
        label: String,
        unit: Unit,
        work: impl FnOnce(&Progress) -> T,
    ) -> T {
        let progress = &Progress::default();
        if self.quiet || !io::stderr().is_terminal() {
            return work(progress);
        }
        let (running, stopped) = mpsc::channel::<()>();
        std::thread::scope(move |scope| {
            let _stops_the_bar = running;
            scope.spawn(move || {
                let is_running = |millis| {
                    stopped.recv_timeout(Duration::from_millis(millis))
                        == Err(mpsc::RecvTimeoutError::Timeout)
                };
                if !is_running(500) {
                    return;
                }
                let amount = match unit {
                    Unit::Items => "{percent}%",
                    Unit::Bytes => "{bytes}/{total_bytes}",
                };
                let style =
                    ProgressStyle::with_template(&format!("{{msg}} [{{wide_bar}}] {amount}"))
                        .expect("a valid template");
                let bar = ProgressBar::no_length()
                    .with_style(style.progress_chars("=> "))
                    .with_message(label);
                while let (done, total) = progress.done_of_total()
                    && is_running(80)
                {
                    if total > 0 {
                        bar.set_length(total);
                        bar.set_position(done);
                    }
                }
                bar.finish_and_clear();
            });
            work(progress)
        })
    }
}
