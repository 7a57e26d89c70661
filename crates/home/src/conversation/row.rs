//! A line of a log as an event.

use super::citations::Citations;
use super::tables::releases::Format;
use super::tables::types::{EventType, Kind, Types};
use super::value::Value;

/// What nearly every rule asks of an event, worked out once.
#[derive(Clone, Copy)]
pub struct Facts {
    pub kind: Kind,
    pub event_type: Option<&'static EventType>,
    pub seq: u64,
    /// How many seqs it uses. Only packed chunks use more than one.
    pub width: u64,
    pub turn: Option<u64>,
    pub step: Option<u64>,
    /// It is the last chunk of an attempt at a reply.
    pub finishes_attempt: bool,
    pub has_lone_surrogate: bool,
}

impl Facts {
    /// `None` for a value that takes no place in the numbering.
    pub fn of(root: Value, types: &'static Types, has_lone_surrogate: bool) -> Option<Self> {
        let name = root.get("type");
        let event_type = match name.raw() {
            [b'"', inner @ .., b'"'] => types
                .get(inner)
                .or_else(|| types.get(name.text().as_bytes())),
            _ => None,
        };
        let kind = event_type.map_or(Kind::Unknown, |event_type| event_type.kind);
        let data = root.get("data");
        let (seq, width) = if kind == Kind::PackedChunks {
            (root.get("seq0"), packed_payload(data).length().max(1))
        } else {
            (root.get("seq"), 1)
        };
        Some(Self {
            kind,
            event_type,
            seq: seq.count()?,
            width: width as u64,
            turn: data.get("turn").count(),
            step: data.get("step").count(),
            finishes_attempt: kind == Kind::Chunk && data.get("chunk").get("type").is("finish"),
            has_lone_surrogate,
        })
    }

    pub fn next_seq(&self) -> u64 {
        self.seq + self.width
    }
}

pub fn packed_payload(data: Value) -> Value {
    let texts = data.get("texts");
    if texts.exists() {
        texts
    } else {
        data.get("args")
    }
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub facts: &'a Facts,
    pub root: Value<'a>,
}

impl<'a> Row<'a> {
    pub fn kind(self) -> Kind {
        self.facts.kind
    }

    pub fn seq(self) -> u64 {
        self.facts.seq
    }

    pub fn data(self) -> Value<'a> {
        self.root.get("data")
    }

    pub fn type_name(self) -> String {
        self.root.get("type").text()
    }

    /// The message of an event that the model sees. The earliest logs have it flat in `data`.
    pub fn message(self) -> Value<'a> {
        let data = self.data();
        if self.kind() != Kind::Prompt && data.get("message").exists() {
            return data.get("message");
        }
        data
    }

    /// A reply or a result as dsh wrote them before messages had ids. Readers of format 0 convert it.
    pub fn is_early_message(self, format: &Format) -> bool {
        let data = self.data();
        let has = |key| data.get(key).exists();
        format.number == 0
            && match self.kind() {
                Kind::EarlyPrompt => true,
                Kind::Reply => !has("message") && has("content") && has("provenance"),
                Kind::ToolResult => !has("message") && has("content") && has("callId"),
                _ => false,
            }
    }

    /// The call that a result answers.
    pub fn answered_call(self) -> Value<'a> {
        let message = self.message();
        if message.get("source").exists() {
            return message.get("source").get("callId");
        }
        message.get("callId")
    }

    /// The blocks of a reply that ask for a tool.
    pub fn call_blocks(self) -> impl Iterator<Item = Value<'a>> {
        let blocks = self.message().get("content").children();
        blocks.filter(|block| block.get("type").is("tool-call"))
    }

    /// It takes the place of earlier messages.
    pub fn replaces(self) -> bool {
        self.root.get("surfaceOp").is_object()
    }

    pub fn citations(self) -> Option<Citations> {
        Citations::parse(self.root.get("sourceEventSeqs").raw())
    }

    /// What a second dsh adds when it opens a session that it takes for crashed.
    pub fn is_closer(self) -> bool {
        match self.kind() {
            Kind::EndOfSeed | Kind::StepEnd => true,
            Kind::TurnEnd => self.data().get("reason").get("kind").is("interrupted"),
            Kind::ToolResult => {
                let id = self.message().get("id").raw();
                id.starts_with(b"\"interrupted-tool-result-")
            }
            _ => false,
        }
    }
}
