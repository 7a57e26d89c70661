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

/// Its members are JSON as spelled. They are taken in one pass, since a message can be very long.
pub(super) struct Message<'a> {
    pub id: Option<&'a str>,
    /// Of a result, the call that it answers.
    pub call_id: Option<&'a str>,
    pub is_error: bool,
    /// A reply that broke off.
    pub is_interrupted: bool,
    source: &'a str,
    content: &'a str,
    blocks: Vec<Block<'a>>,
}

struct Block<'a> {
    json: &'a str,
    kind: Text<'a>,
    text: Text<'a>,
    attachment: Option<&'a str>,
}

impl<'a> Message<'a> {
    /// Some events are their message, and others hold it.
    pub fn of(data: &'a str) -> Self {
        let [message, interrupted] = json::pick(data, ["message", "interrupted"]);
        Self {
            is_interrupted: interrupted == Some("true"),
            ..Self::itself(message.unwrap_or(data))
        }
    }

    pub fn itself(json: &'a str) -> Self {
        let names = ["id", "toolCallId", "callId", "isError", "source", "content"];
        let [id, tool_call_id, call_id, is_error, source, content] = json::pick(json, names);
        let content = content.unwrap_or_default();
        let blocks = json::elements(content).unwrap_or_default();
        Self {
            id,
            call_id: tool_call_id.or(call_id),
            is_error: is_error == Some("true"),
            is_interrupted: false,
            source: source.unwrap_or_default(),
            content,
            blocks: blocks.into_iter().filter_map(Block::of).collect(),
        }
    }

    /// The same for a prompt in the inbox and in its turn.
    pub fn fingerprint(&self) -> u64 {
        xxh3_64(self.id.unwrap_or(self.content).as_bytes())
    }

    /// Of a message in the user's role. None for the context that dsh sends along.
    pub fn speaker(&self) -> Option<Speaker> {
        let member = |key| Text::at(self.source, &[key]).unwrap_or_default();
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

    pub fn blocks(&self, kind: &str) -> impl Iterator<Item = &'a str> {
        let blocks = self.blocks.iter().filter(move |block| block.kind.is(kind));
        blocks.map(|block| block.json)
    }

    pub fn parts(&self) -> Vec<Part<'a>> {
        if let Some(text) = Text::of(self.content) {
            return vec![Part::Text(text)];
        }
        self.blocks.iter().filter_map(Block::part).collect()
    }
}

impl<'a> Block<'a> {
    fn of(json: &'a str) -> Option<Self> {
        let [kind, text, attachment] = json::pick(json, ["type", "text", "attachment"]);
        if kind.is_none() && attachment.is_none() {
            return None;
        }
        Some(Self {
            json,
            kind: kind.and_then(Text::of).unwrap_or_default(),
            text: text.and_then(Text::of).unwrap_or_default(),
            attachment,
        })
    }

    fn part(&self) -> Option<Part<'a>> {
        if let Some(attachment) = self.attachment {
            let name = Text::at(attachment, &["name"]).filter(|name| !name.is_empty());
            let name = name.or(Text::at(attachment, &["attachmentId"]))?;
            return Some(Part::Attachment(name.excerpt(LONGEST_NAME)));
        }
        let is_shown = self.kind.is("text") && !self.text.is_empty();
        is_shown.then_some(Part::Text(self.text))
    }
}
