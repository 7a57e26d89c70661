//! A message: who it is from, and what it holds.

use xxhash_rust::xxh3::xxh3_64;

use super::Text;
use crate::json;

const LONGEST_NAME: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub enum Speaker {
    User,
    /// The user, in a prompt that dsh had not yet taken up.
    Waiting,
    Assistant,
    /// The assistant, in a reply that broke off.
    Unfinished,
    /// What the model saw from here on, in place of earlier messages.
    Summary,
    /// A plugin or another agent, by name. Empty if the message does not say.
    Other(String),
}

pub enum Part<'a> {
    Text(Text<'a>),
    /// An image or a file, by its name or else its id.
    Attachment(String),
}

#[derive(Clone, Copy)]
pub(super) struct Message<'a> {
    pub json: &'a str,
    content: &'a str,
}

impl<'a> Message<'a> {
    /// Some events are their message, and others hold it.
    pub fn of(data: &'a str) -> Self {
        let json = json::at(data, &["message"]).unwrap_or(data);
        let content = json::at(json, &["content"]).unwrap_or_default();
        Self { json, content }
    }

    /// The same for a prompt in the inbox and in its turn.
    pub fn fingerprint(self) -> u64 {
        let id = json::at(self.json, &["id"]).unwrap_or(self.content);
        xxh3_64(id.as_bytes())
    }

    /// Of a message in the user's role. None for the context that dsh sends along.
    pub fn speaker(self) -> Option<Speaker> {
        let source = json::at(self.json, &["source"]).unwrap_or_default();
        let member = |key| Text::at(source, &[key]).unwrap_or_default();
        let (kind, plugin) = (member("kind"), member("plugin"));
        if kind.is("user") {
            return Some(Speaker::User);
        }
        if kind.is("compact-checkpoint") || plugin.is("compact") {
            return Some(Speaker::Summary);
        }
        if matches!(member("form").0, "instructions" | "catalog" | "snapshot") {
            return None;
        }
        let name = if plugin.is_empty() { kind } else { plugin }.excerpt(LONGEST_NAME);
        Some(Speaker::Other(name.trim_start_matches("plugin:").into()))
    }

    pub fn blocks(self, kind: &str) -> impl Iterator<Item = &'a str> {
        let blocks = json::elements(self.content).unwrap_or_default().into_iter();
        blocks.filter(move |block| Text::at(block, &["type"]).is_some_and(|found| found.is(kind)))
    }

    pub fn parts(self) -> Vec<Part<'a>> {
        if let Some(text) = Text::of(self.content) {
            return vec![Part::Text(text)];
        }
        let blocks = json::elements(self.content).unwrap_or_default();
        blocks.into_iter().filter_map(part).collect()
    }
}

fn part(block: &str) -> Option<Part<'_>> {
    if let Some(attachment) = json::at(block, &["attachment"]) {
        let name = Text::at(attachment, &["name"]).filter(|name| !name.is_empty());
        let name = name.or(Text::at(attachment, &["attachmentId"]))?;
        return Some(Part::Attachment(name.excerpt(LONGEST_NAME)));
    }
    let text = Text::at(block, &["text"])?;
    let is_shown = Text::at(block, &["type"])?.is("text") && !text.is_empty();
    is_shown.then_some(Part::Text(text))
}
