//! Conversations with prompts and replies, and with the faults that `fault=` names in their second turn.

use serde_json::{Value, json};

pub const FAULTS: &[&str] = &[
    "none",
    "plugin-event",
    "newer-event",
    "own-source",
    "no-id",
    "repeated-id",
    "old-descriptor",
    "empty-call-id",
    "unanswered-call",
    "pruned-between-turns",
    "inbox",
    "half-character",
    "out-of-turn",
    "malformed",
    "two-writers",
    "both-chatted",
    "hole",
    "missing-attachment",
    "foreign-directory",
];

/// JSON has no room for half a character, so this stands for one until the line is written.
const HALF: &str = "HALF-A-CHARACTER";

/// The text of each turn. From the third on, a `variant` gives another conversation.
pub fn turns(format: u64, count: u64, variant: u64, faults: &[&str]) -> Vec<String> {
    for fault in faults {
        assert!(
            FAULTS.contains(fault),
            "no conversation has the fault {fault}"
        );
    }
    let mut writer = Writer {
        format,
        seq: 0,
        turn: 0,
        text: String::new(),
        faults: &[],
        topic: 0,
    };
    let mut turns = Vec::new();
    for turn in 1..=count {
        writer.faults = if turn == 2 { faults } else { &[] };
        writer.topic = if turn > 2 { variant } else { 0 };
        let start = (writer.seq, writer.turn);
        writer.add_turn();
        if writer.has("both-chatted") {
            (writer.seq, writer.turn, writer.topic) = (start.0, start.1, 99);
            writer.add_turn();
        }
        let text = std::mem::take(&mut writer.text);
        if !writer.has("hole") {
            turns.push(text.replace(HALF, r"\ud83d"));
        }
    }
    turns
}

struct Writer<'a> {
    format: u64,
    seq: u64,
    turn: u64,
    text: String,
    faults: &'a [&'a str],
    topic: u64,
}

fn text(words: &str) -> Value {
    json!([{ "type": "text", "text": words }])
}

impl Writer<'_> {
    fn has(&self, fault: &str) -> bool {
        self.faults.contains(&fault)
    }

    fn add(&mut self, kind: &str, data: Value) {
        self.add_with(kind, data, json!({}));
    }

    fn add_with(&mut self, kind: &str, data: Value, more: Value) {
        let time = 1000 * self.seq + self.topic;
        let mut row = json!({ "type": kind, "seq": self.seq, "time": time, "data": data });
        for (key, value) in more.as_object().unwrap() {
            row[key] = value.clone();
        }
        self.text += &format!("{row}\n");
        self.seq += 1;
    }

    fn add_message(&mut self, kind: &str, data: Value) {
        self.add_with(kind, data, json!({ "surfaceOp": "append" }));
    }

    fn id(&self) -> String {
        format!("message-{}-{}", self.seq, self.topic)
    }

    fn add_turn(&mut self) {
        self.add_before_turn();
        self.turn += 1;
        let step = json!({ "turn": self.turn, "step": 1 });
        self.add("turn/start", json!({ "turn": self.turn }));
        self.add("step/start", step.clone());
        self.add_prompt();
        let uses_a_tool = ["empty-call-id", "unanswered-call", "pruned-between-turns"];
        let mut result = None;
        if uses_a_tool.iter().any(|fault| self.has(fault)) {
            result = self.add_tool_use();
        } else {
            self.add_reply(text(&format!("answer {}", self.turn)));
        }
        self.add("step/end", step);
        self.add(
            "turn/end",
            json!({ "turn": self.turn, "reason": { "kind": "completed" } }),
        );

        if self.has("pruned-between-turns") {
            self.add_shortened(result.unwrap());
        }
        if self.has("out-of-turn") {
            self.add_reply(text("an answer after its turn"));
        }
    }

    fn add_before_turn(&mut self) {
        let events = [
            ("plugin-event", "acme/status", json!({ "phase": "idle" })),
            ("newer-event", "job/registered", json!({})),
            (
                "old-descriptor",
                "subagent/descriptor",
                json!({ "version": 2, "mode": "one-shot", "provider": "spawn" }),
            ),
            (
                "inbox",
                "agent/inbox/spliced",
                json!({ "target": "next-turn", "start": 0, "removedCount": 1, "inserted": [] }),
            ),
            (
                "foreign-directory",
                "working-directory/change",
                json!({ "cwd": if cfg!(windows) { "work" } else { r"C:\work" } }),
            ),
            ("two-writers", "session/end-seed", json!({})),
        ];
        for (fault, kind, data) in events {
            if self.has(fault) {
                self.add(kind, data);
            }
        }
        // The first writer does not know that the second has used a seq.
        self.seq -= u64::from(self.has("two-writers"));
    }

    fn add_prompt(&mut self) {
        let half = if self.has("half-character") { HALF } else { "" };
        let content = text(&format!("question {}{half}", self.turn));
        let mut prompt = json!({ "id": self.id(), "role": "user", "content": content, "source": { "kind": "user" } });
        if self.has("own-source") {
            let kind = if self.format < 4 {
                "acme-hint"
            } else {
                "plugin"
            };
            prompt["source"] = json!({ "kind": kind, "plugin": "acme" });
        }
        if self.has("no-id") {
            prompt.as_object_mut().unwrap().shift_remove("id");
        }
        if self.has("repeated-id") {
            prompt["id"] = "message-2-0".into();
        }
        if self.has("malformed") {
            prompt["role"] = "visitor".into();
        }
        if self.has("missing-attachment") {
            let id = format!("sha256:{}", "ab".repeat(32));
            let image = json!({ "attachmentId": id, "mediaType": "image/png", "bytes": 70, "width": 1, "height": 1 });
            prompt["content"] = json!([{ "type": "image", "attachment": image }]);
        }
        self.add_message("user/message", prompt);
    }

    fn add_reply(&mut self, content: Value) {
        let source = json!({ "kind": "model", "provider": "deepseek-official", "model": "deepseek-v4-flash" });
        let message =
            json!({ "id": self.id(), "role": "assistant", "content": content, "source": source });
        let mut data = json!({ "turn": self.turn, "step": 1, "message": message });
        if self.format >= 2 {
            data["stream"] = json!([]);
        }
        self.add_message("assistant/message", data);
    }

    /// Gives the seq and the data of the result, if there is one.
    fn add_tool_use(&mut self) -> Option<(u64, Value)> {
        let call = if self.has("empty-call-id") {
            ""
        } else {
            "call-1"
        };
        self.add_reply(
            json!([{ "type": "tool-call", "id": call, "name": "glob", "arguments": "{}" }]),
        );
        self.add("tool/call", json!({ "turn": self.turn, "step": 1, "callId": call, "name": "glob", "arguments": "{}" }));
        if self.has("unanswered-call") {
            return None;
        }
        let mut message = if self.format >= 4 {
            json!({ "role": "tool", "toolCallId": call, "content": text("output") })
        } else {
            json!({ "role": "user", "content": [{ "type": "tool-result", "toolCallId": call, "content": text("output") }] })
        };
        message["id"] = self.id().into();
        message["source"] = json!({ "kind": "tool", "callId": call });
        let data = json!({ "turn": self.turn, "step": 1, "message": message });
        self.add_message("tool/result", data.clone());
        Some((self.seq - 1, data))
    }

    fn add_shortened(&mut self, (seq, result): (u64, Value)) {
        let span = json!({ "start": seq, "end": seq });
        self.add(
            "compaction/prune",
            json!({ "shadowedRange": span, "shadowedSeqs": [seq], "shadowedTokenCount": 1 }),
        );
        let op = if self.format < 3 {
            json!({ "op": "replace", "start": seq, "end": seq })
        } else {
            json!({ "op": "replace", "startSeq": seq, "endSeq": seq })
        };
        self.add_with(
            "tool/result",
            result,
            json!({ "sourceEventSeqs": [seq], "surfaceOp": op }),
        );
    }
}
