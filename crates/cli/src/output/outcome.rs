//! How a command ends. Every result and every error is printed here.

use std::io::{self, Write};

use mend_engine::plan::Refusal;
use mend_home::Snapshot;

use super::{View, json, namesakes, preview, printer, report, titles};
use crate::failure::{COULD_NOT_RUN, DONE, Failure};
use crate::redact::{self, Text};
use crate::terminal::{Doc, Tone, escaped_json};
use crate::text::failures::{self, Words};
use crate::text::{common, findings};

#[derive(Default)]
pub struct Outcome {
    pub text: Doc,
    pub json: Option<json::Body>,
    /// It decides the exit status, if there is one.
    pub failure: Option<Failure>,
    pub status: u8,
}

/// A failure in words, with the findings behind it.
struct Worded {
    words: Words,
    details: Doc,
    findings: Vec<json::Finding>,
}

impl Outcome {
    pub fn done(text: Doc, json: json::Body) -> Self {
        Self {
            text,
            json: Some(json),
            failure: None,
            status: DONE,
        }
    }

    pub fn failed(failure: Failure) -> Self {
        Self {
            failure: Some(failure),
            ..Self::default()
        }
    }

    /// Returns the exit status.
    pub fn print(self, view: &View, run: Option<json::Run>) -> u8 {
        let status = self
            .failure
            .as_ref()
            .map_or(self.status, |failure| failure.kind().status());
        let written = if view.is_json {
            self.print_json(view, run)
        } else {
            self.print_text(view)
        };
        if let Err(error) = written
            && error.kind() != io::ErrorKind::BrokenPipe
        {
            printer::to_stderr(&error_line(failures::output_failed(&error)));
            return COULD_NOT_RUN;
        }
        status
    }

    fn print_json(self, view: &View, run: Option<json::Run>) -> io::Result<()> {
        let mut document = json::Document {
            format: json::FORMAT,
            redacted: redact::is_on(),
            run,
            error: None,
            findings: Vec::new(),
            body: self.json,
        };
        if let Some(failure) = &self.failure {
            let Worded {
                mut words,
                details,
                findings,
            } = word(view, failure);
            // Findings have a field of their own. Any other details finish the sentence.
            if findings.is_empty() {
                words.message += &details.as_continuation();
            }

            document.error = Some(json::Error {
                name: failure.kind(),
                message: words.message,
                hint: words.hint,
            });
            document.findings = findings;
        }
        let mut out = EscapedJson(io::BufWriter::new(io::stdout().lock()));
        serde_json::to_writer_pretty(&mut out, &document)?;
        writeln!(out)?;
        out.flush()
    }

    fn print_text(self, view: &View) -> io::Result<()> {
        let written = printer::to_stdout(&self.text);
        if let Some(failure) = &self.failure {
            let Worded { words, details, .. } = word(view, failure);
            let mut doc = error_line(words.message);
            doc.append(details);
            if let Some(hint) = words.hint {
                doc.line(0, hint);
            }
            printer::to_stderr(&doc);
        } else if redact::is_on() {
            printer::notice(view, Doc::default().blank().quote(0, common::stand_ins()));
        }
        written
    }
}

fn error_line(message: Text) -> Doc {
    let mut doc = Doc::default();
    doc.labelled(Tone::Bad, common::error_label(), message);
    doc
}

fn word(view: &View, failure: &Failure) -> Worded {
    match failure {
        Failure::Refused(refusal, snapshot) => word_refusal(view, refusal, snapshot),
        Failure::Error(error) => Worded {
            words: failures::of_error(error, &view.shell),
            details: Doc::default(),
            findings: Vec::new(),
        },
    }
}

fn word_refusal(view: &View, refusal: &Refusal, snapshot: &Snapshot) -> Worded {
    let obstacles = match refusal {
        Refusal::Blocked(findings)
        | Refusal::NotBackedUp(findings)
        | Refusal::WouldBreak(findings)
        | Refusal::OtherBlocked(findings) => &findings[..],
        _ => &[],
    };
    let mut names = titles::for_findings(view, snapshot, obstacles);
    let named = refusal.sessions().into_iter().map(|id| id.as_str());
    names
        .titles
        .extend(titles::for_sessions(view, snapshot, &named.collect()).titles);
    let mut details = Doc::default();
    if let Refusal::OtherBlocked(_) = refusal {
        // Their cures would act on this home, so only the cause is told.
        names.registry_file = &snapshot.details.other_home.declared().registry_file;
        if let Some(first) = obstacles.first() {
            details.line(2, findings::message(&names, &first.fault));
        }
    } else {
        report::list(view, &names, obstacles, &mut details);
        report::next_command(view, obstacles, &mut details);
    }
    match refusal {
        Refusal::AmbiguousTitle {
            sessions,
            workspaces,
            ..
        } => {
            namesakes::sessions(view, &names, snapshot, sessions, &mut details);
            namesakes::workspaces(&names, snapshot, workspaces, &mut details);
        }
        Refusal::WouldLose(losses) => preview::losses(view, snapshot, losses, &mut details),
        Refusal::ChangedSince { discarded, .. } => {
            preview::discarded(view, snapshot, discarded, &mut details)
        }
        _ => {}
    }
    Worded {
        words: failures::of_refusal(refusal, &names, &view.shell),
        details,
        findings: json::findings(view, &names, obstacles),
    }
}

/// Escapes a document piece by piece, since a long one would not fit into memory twice.
struct EscapedJson<W>(W);

impl<W: Write> Write for EscapedJson<W> {
    /// The serializer never splits a character.
    fn write(&mut self, piece: &[u8]) -> io::Result<usize> {
        let text = str::from_utf8(piece).map_err(io::Error::other)?;
        self.0.write_all(escaped_json(text).as_bytes())?;
        Ok(piece.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

#[cfg(test)]
mod tests;
