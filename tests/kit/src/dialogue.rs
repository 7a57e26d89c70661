//! Logs with prompts, replies and tool calls, in the shapes of formats 0, 3 and 4.

use serde_json::{Value, json};

use crate::log;

/// One writer of a log. A clone is a second one, which goes on from the same event.
#[derive(Clone)]
pub struct Dialogue {
    format: u64,
    seq: u64,
    turn: u64,
    step: u64,
    lines: String,
}

fn text(words: &str) -> Value {
    json!([{ "type": "text", "text": words }])
}

impl Dialogue {
    pub fn new(format: u64) -> Self {
        Self {
            format,
            seq: 0,
            turn: 0,
            step: 0,
            lines: String::new(),
        }
    }

    /// The lines since the last call.
    pub fn lines(&mut self) -> String {
        std::mem::take(&mut self.lines)
    }

    pub fn frame(&mut self) -> Vec<u8> {
        log::frame(self.lines().as_bytes())
    }

    pub fn event(&mut self, kind: &str, data: Value) -> &mut Self {
        self.event_with(kind, data, json!({}))
    }

    fn event_with(&mut self, kind: &str, data: Value, mut more: Value) -> &mut Self {
        let mut event = json!({ "type": kind, "seq": self.seq, "time": 1_786_000_000_000 + self.seq, "data": data });
        event
            .as_object_mut()
            .unwrap()
            .append(more.as_object_mut().unwrap());
        self.lines += &format!("{event}\n");
        self.seq += 1;
        self
    }

    fn in_step(&self, mut data: Value) -> Value {
        data["turn"] = self.turn.into();
        data["step"] = self.step.into();
        data
    }

    fn message(&self, role: &str, content: Value, source: Value) -> Value {
        json!({ "id": format!("m{}", self.seq), "role": role, "content": content, "source": source })
    }

    /// Gives the message, which is now in the inbox.
    pub fn queue(&mut self, words: &str) -> Value {
        let message = self.message("user", text(words), json!({ "kind": "user" }));
        self.event(
            "agent/inbox/spliced",
            json!({ "target": "next-turn", "start": 0, "inserted": [message] }),
        );
        message
    }

    pub fn take_up(&mut self, message: Value) -> &mut Self {
        self.turn += 1;
        self.step = 1;
        self.event("turn/start", json!({ "turn": self.turn }))
            .event(
                "agent/inbox/spliced",
                json!({ "target": "next-turn", "start": 0, "removedCount": 1, "inserted": [] }),
            );
        self.event("step/start", self.in_step(json!({})))
            .event_with("user/message", message, json!({ "surfaceOp": "append" }))
    }

    pub fn ask(&mut self, words: &str) -> &mut Self {
        let message = self.queue(words);
        self.take_up(message)
    }

    pub fn inject(&mut self, words: &str, source: Value) -> &mut Self {
        self.event_with(
            "user/message",
            self.message("user", text(words), source),
            json!({ "surfaceOp": "append" }),
        )
    }

    /// A packed row of format 0, with a chunk for each character.
    pub fn stream(&mut self, words: &str) -> &mut Self {
        let texts: Vec<_> = words.chars().collect();
        let data =
            self.in_step(json!({ "index": 0, "dt": vec![0; texts.len() - 1], "texts": texts }));
        let row = json!({ "type": "text-chunks", "seq0": self.seq, "time0": 1_786_000_000_000_u64, "data": data });
        self.lines += &format!("{row}\n");
        self.seq += texts.len() as u64;
        self
    }

    fn reply(&mut self, content: Value) -> &mut Self {
        let message = self.message(
            "assistant",
            content,
            json!({ "kind": "model", "provider": "p", "model": "m" }),
        );
        let mut data = self.in_step(json!({ "message": message }));
        if self.format > 0 {
            data["stream"] = json!([]);
        }
        self.event_with("assistant/message", data, json!({ "surfaceOp": "append" }))
    }

    pub fn tool(&mut self, name: &str, arguments: Value, result: Result<&str, &str>) -> &mut Self {
        let (id, arguments) = (format!("call{}", self.seq), arguments.to_string());
        self.reply(
            json!([{ "type": "tool-call", "id": id, "name": name, "arguments": arguments }]),
        );
        self.event(
            "tool/call",
            self.in_step(json!({ "callId": id, "name": name, "arguments": arguments })),
        );

        let (Ok(words) | Err(words)) = result;
        let source = json!({ "kind": "tool", "callId": id });
        let mut message = self.message("tool", text(words), source.clone());
        message["toolCallId"] = id.clone().into();
        message["isError"] = result.is_err().into();
        if self.format < 4 {
            let block = json!({ "type": "tool-result", "toolCallId": id, "content": text(words), "isError": result.is_err() });
            message = self.message("user", json!([block]), source);
        }
        self.event_with(
            "tool/result",
            self.in_step(json!({ "message": message })),
            json!({ "surfaceOp": "append" }),
        );
        self.event("step/end", self.in_step(json!({})));
        self.step += 1;
        self.event("step/start", self.in_step(json!({})))
    }

    pub fn answer(&mut self, words: &str) -> &mut Self {
        if self.format == 0 {
            self.stream(words);
        }
        self.reply(text(words)).end(json!({ "kind": "completed" }))
    }

    pub fn end(&mut self, reason: Value) -> &mut Self {
        self.event("step/end", self.in_step(json!({})));
        self.event("turn/end", json!({ "turn": self.turn, "reason": reason }))
    }

    pub fn chat(&mut self, number: u64) -> &mut Self {
        self.ask(&format!("question {number}"))
            .answer(&format!("answer {number}"))
    }

    /// Replaces all so far with a summary.
    pub fn compact(&mut self, summary: &str) -> &mut Self {
        let mut source = json!({ "kind": "plugin", "plugin": "compact" });
        let mut span = json!({ "op": "replace", "startSeq": 0, "endSeq": self.seq - 1 });
        if self.format == 0 {
            span = json!({ "op": "replace", "start": 0, "end": self.seq - 1 });
        } else if self.format == 4 {
            source = json!({ "kind": "compact-checkpoint" });
        }
        self.event_with(
            "user/message",
            self.message("user", text(summary), source),
            json!({ "surfaceOp": span }),
        )
    }
}
