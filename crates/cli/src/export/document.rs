//! Lays out one conversation.

use std::io::{self, Write};

use mend_home::Progress;
use mend_home::log::Events;
use mend_home::transcript::{self, Call, Item, Outcome, Part, Speaker};

use super::markdown::{Markdown, code, plain};
use super::{Conversation, Tally};
use crate::redact::Text;
use crate::terminal::local_time;
use crate::text::export as words;

struct Document<W> {
    markdown: Markdown<W>,
    /// Of the last heading. The steps of a reply share one.
    speaker: Option<Speaker>,
    tally: Tally,
}

pub fn write(
    conversation: &Conversation,
    events: Events,
    out: impl Write,
    progress: &Progress,
) -> io::Result<Tally> {
    let mut document = Document {
        markdown: Markdown::new(out),
        speaker: None,
        tally: Tally::default(),
    };
    document.head(conversation)?;
    transcript::read(events, progress, |item| document.item(item))?;
    document.markdown.finish()?;
    Ok(document.tally)
}

impl<W: Write> Document<W> {
    fn head(&mut self, conversation: &Conversation) -> io::Result<()> {
        let source = conversation.source;
        let title = conversation.title.as_deref().unwrap_or(&source.id);
        self.markdown.heading(1, &plain(title))?;
        if let Some(created_at) = conversation.created_at() {
            self.markdown
                .bullet(&words::date(&local_time(created_at)))?;
        }
        if let Some(cwd) = source.folder.cwd() {
            self.markdown.bullet(&words::folder(&code(cwd)))?;
        }
        self.markdown.bullet(&words::session(&code(&source.id)))?;
        if source.is_set_aside() {
            self.markdown.note(&words::set_aside())?;
        }
        if source.is_too_new() {
            self.markdown.note(&words::too_new())?;
        }
        Ok(())
    }

    fn item(&mut self, item: Item) -> io::Result<()> {
        match item {
            Item::Message {
                speaker,
                time,
                parts,
            } => self.message(speaker, time, &parts),
            Item::Call(call) => self.call(&call),
            Item::Command(command) => self.note(&words::command(&code(&command))),
            Item::TurnFailed(cause) => self.note(&words::turn_failed(&plain(&cause))),
            Item::OtherWriter => self.note(&words::other_writer()),
            Item::Gap(loss) => {
                self.tally.gaps += 1;
                self.note(&words::gap(&loss))?;
                if loss.ends_reading() {
                    self.tally.stop = Some(loss);
                }
                Ok(())
            }
        }
    }

    fn message(&mut self, speaker: Speaker, time: Option<i64>, parts: &[Part]) -> io::Result<()> {
        if parts.is_empty() {
            return Ok(());
        }
        self.tally.messages += 1;
        self.turn_to(speaker, time)?;
        for part in parts {
            match part {
                Part::Text(text) => self.markdown.passage(text.pieces())?,
                Part::Attachment(name) => self.markdown.bullet(&words::attachment(&code(name)))?,
            }
        }
        Ok(())
    }

    fn call(&mut self, call: &Call) -> io::Result<()> {
        self.turn_to(Speaker::Assistant, None)?;
        let mut line = words::call(&plain(&call.tool));
        if !call.subject.is_empty() {
            line += Text::from(" ") + code(&call.subject);
        }
        match &call.outcome {
            Outcome::Unknown => line += words::no_result(),
            Outcome::Done(result) if result.is_empty() => {}
            Outcome::Done(result) => line += Text::from(" → ") + code(result),
            Outcome::Failed(error) => line += words::failed(&code(error)),
        }
        self.markdown.bullet(&line)
    }

    fn turn_to(&mut self, speaker: Speaker, time: Option<i64>) -> io::Result<()> {
        if speaker == Speaker::Assistant && self.speaker == Some(Speaker::Assistant) {
            return Ok(());
        }
        let mut heading = plain(words::speaker(&speaker).as_str());
        if speaker != Speaker::Assistant
            && let Some(time) = time
        {
            heading += Text::from(" · ") + local_time(time);
        }
        self.speaker = Some(speaker);
        self.markdown.heading(2, &heading)
    }

    fn note(&mut self, text: &Text) -> io::Result<()> {
        self.speaker = None;
        self.markdown.note(text)
    }
}
