//! The tool calls of a step, held until their results are in.

use super::message::{Message, Part};
use super::text::{Text, shortened};
use crate::json::{self, Members};

const LONGEST_EXCERPT: usize = 120;
/// Arguments are decoded to find the one that tells most. A file that is written can be longer.
const LONGEST_DECODED: usize = 4 << 20;
const MOST_HELD: usize = 1000;
/// The arguments that say best what a call is about, in that order.
const TELLING: [&str; 7] = [
    "command",
    "file_path",
    "pattern",
    "query",
    "url",
    "description",
    "path",
];

pub struct Call {
    pub tool: String,
    /// Its main argument, in short.
    pub subject: String,
    pub outcome: Outcome,
    id: String,
    is_started: bool,
}

/// With the start of the result.
#[derive(PartialEq)]
pub enum Outcome {
    Unknown,
    Done(String),
    Failed(String),
}

#[derive(Default)]
pub(super) struct Calls(Vec<Call>);

impl Calls {
    /// A block of a reply, which asks for a call.
    pub fn ask(&mut self, block: &str) {
        self.0.push(Call::of(block, "id"));
    }

    /// A `tool/call` event. The reply that asked for it may be lost.
    pub fn start(&mut self, data: &str) {
        let call = Call {
            is_started: true,
            ..Call::of(data, "callId")
        };
        match self
            .0
            .iter_mut()
            .find(|asked| asked.id == call.id && !asked.is_started)
        {
            Some(asked) => asked.is_started = true,
            None => self.0.push(call),
        }
    }

    /// A `tool/result` event.
    pub fn answer(&mut self, data: &str) {
        let message = Message::of(data);
        // dsh makes these up for a call that seems to have died, and the true result may follow.
        if excerpt(message.id).starts_with("interrupted-tool-result-") {
            return;
        }
        // Before format 4, a block wraps the result.
        let wrapped = message.blocks("tool-result").next();
        let result = wrapped.map_or(message, Message::itself);
        let id = excerpt(result.call_id);
        let is_waiting = |call: &&mut Call| call.id == id && call.outcome == Outcome::Unknown;
        let Some(call) = self.0.iter_mut().find(is_waiting) else {
            return;
        };
        let start = match result.parts().into_iter().next() {
            Some(Part::Text(text)) => text.excerpt(LONGEST_EXCERPT),
            Some(Part::Attachment(name)) => name,
            None => String::new(),
        };
        call.outcome = if result.is_error {
            Outcome::Failed(start)
        } else {
            Outcome::Done(start)
        };
    }

    pub fn is_full(&self) -> bool {
        self.0.len() >= MOST_HELD
    }

    pub fn take(&mut self) -> Vec<Call> {
        std::mem::take(&mut self.0)
    }
}

impl Call {
    fn of(object: &str, id_key: &str) -> Self {
        let [id, name, arguments] = json::pick(object, [id_key, "name", "arguments"]);
        Self {
            tool: excerpt(name),
            subject: subject(arguments.and_then(Text::of).unwrap_or_default()),
            outcome: Outcome::Unknown,
            id: excerpt(id),
            is_started: false,
        }
    }
}

fn excerpt(member: Option<&str>) -> String {
    let text = member.and_then(Text::of).unwrap_or_default();
    text.excerpt(LONGEST_EXCERPT)
}

/// `arguments` is JSON text, as far as the model got it right.
fn subject(arguments: Text) -> String {
    if arguments.0.len() > LONGEST_DECODED {
        return arguments.excerpt(LONGEST_EXCERPT);
    }
    let arguments: String = arguments.pieces().collect();
    if let Some(members) = Members::of(&arguments) {
        if members.0.is_empty() {
            return String::new();
        }
        if let Some(text) = TELLING.iter().find_map(|key| Text::of(members.get(key)?)) {
            return text.excerpt(LONGEST_EXCERPT);
        }
    }
    shortened(&arguments, LONGEST_EXCERPT)
}
