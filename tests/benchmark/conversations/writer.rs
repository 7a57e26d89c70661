//! Conversations in log format 0, in the proportions of a real home: 2.7 bytes of text for a byte of
//! file, 900 bytes in a line, and three lines in two frames.

use std::io::Write;

use fastrand::Rng;
use serde_json::{Value, json};

use super::home::Body;
use super::words::Words;

/// What stops dsh 0.2.1.
#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    None,
    /// Its mend changes one line.
    OldDescriptor,
    /// Its mend changes every line.
    PluginEvent,
}

pub struct Writer {
    compressor: zstd::bulk::Compressor<'static>,
    rng: Rng,
    words: Words,
    text: Vec<u8>,
    pub bytes: Vec<u8>,
    text_length: usize,
    pub seq: u64,
    turn: u64,
    step: u64,
    unpacked: bool,
}

impl Writer {
    pub fn new(seed: u64, fault: Fault) -> Self {
        let mut compressor = zstd::bulk::Compressor::new(3).unwrap();
        compressor.include_checksum(true).unwrap();
        compressor.include_contentsize(false).unwrap();
        let mut rng = Rng::with_seed(seed);
        let words = Words::new(&mut rng);
        let mut writer = Self {
            compressor,
            rng,
            words,
            text: Vec::new(),
            bytes: Vec::new(),
            text_length: 0,
            seq: 0,
            turn: 0,
            step: 0,
            unpacked: false,
        };
        match fault {
            Fault::None => {}
            Fault::OldDescriptor => {
                let data = json!({ "version": 2, "mode": "one-shot", "provider": "spawn" });
                writer.add("subagent/descriptor", data, json!({}));
            }
            Fault::PluginEvent => writer.add("acme/status", json!({}), json!({})),
        }
        writer
    }

    pub fn with_a_row_for_each_chunk(self) -> Self {
        Self {
            unpacked: true,
            ..self
        }
    }

    /// Adds turns until it `is_done`.
    pub fn until(mut self, is_done: impl Fn(&Self) -> bool) -> Body {
        while !is_done(&self) {
            self.add_turn();
        }
        Body {
            bytes: self.bytes,
            text_length: self.text_length,
            events: self.seq,
        }
    }

    fn tokens(&mut self, count: usize) -> Vec<String> {
        self.words.tokens(&mut self.rng, count)
    }

    fn time(&self) -> u64 {
        1_786_000_000_000 + 23 * self.seq
    }

    fn add(&mut self, kind: &str, data: Value, more: Value) {
        let mut row = json!({ "type": kind, "seq": self.seq, "time": self.time(), "data": data });
        for (key, value) in more.as_object().unwrap() {
            row[key] = value.clone();
        }
        writeln!(self.text, "{row}").unwrap();
        self.seq += 1;
    }

    fn add_in_step(&mut self, kind: &str, key: &str, value: Value, more: Value) {
        self.add(
            kind,
            json!({ "turn": self.turn, "step": self.step, key: value }),
            more,
        );
    }

    fn add_chunk(&mut self, chunk: Value) {
        self.add_in_step("assistant/chunk", "chunk", chunk, json!({}));
    }

    fn end_frame(&mut self) {
        self.bytes
            .extend(self.compressor.compress(&self.text).unwrap());
        self.text_length += self.text.len();
        self.text.clear();
    }

    fn id(&mut self) -> String {
        uuid::Uuid::from_u128(self.rng.u128(..)).to_string()
    }

    fn add_turn(&mut self) {
        self.turn += 1;
        self.step = 0;
        self.add("turn/start", json!({ "turn": self.turn }), json!({}));
        for _ in 0..self.rng.usize(1..8) {
            self.add_step();
        }
        let end = json!({ "turn": self.turn, "reason": { "kind": "completed" } });
        self.add("turn/end", end, json!({}));
        self.end_frame();
    }

    fn add_step(&mut self) {
        self.step += 1;
        let at = json!({ "turn": self.turn, "step": self.step });
        let append = json!({ "surfaceOp": "append" });
        self.add("step/start", at.clone(), json!({}));
        if self.step == 1 {
            let content = json!([{ "type": "text", "text": self.tokens(40).concat() }]);
            let prompt = json!({ "id": self.id(), "role": "user", "content": content, "source": { "kind": "user" } });
            self.add("user/message", prompt, append);
        }
        self.end_frame();

        let (id, arguments) = (
            self.id(),
            json!({ "command": self.tokens(12).concat() }).to_string(),
        );
        self.add_reply(
            json!({ "type": "tool-call", "id": id, "name": "bash", "arguments": arguments }),
        );
        let call = json!({ "turn": self.turn, "step": self.step, "callId": id, "name": "bash", "arguments": arguments });
        self.add("tool/call", call, json!({}));
        self.end_frame();

        let length = if self.unpacked {
            10
        } else {
            self.rng.usize(..3600)
        };
        let content = json!([{ "type": "text", "text": self.tokens(length).concat() }]);
        let block = json!({ "type": "tool-result", "toolCallId": id, "content": content });
        let source = json!({ "kind": "tool", "callId": id });
        let result =
            json!({ "id": self.id(), "role": "user", "content": [block], "source": source });
        let cites = json!({ "sourceEventSeqs": [self.seq - 1], "surfaceOp": "append" });
        self.add_in_step("tool/result", "message", result, cites);
        self.add("step/end", at, json!({}));
        self.end_frame();
    }

    fn add_reply(&mut self, call: Value) {
        let first_chunk = self.seq;
        let mut thought = String::new();
        self.add_chunk(json!({ "type": "block-start", "index": 0, "blockType": "reasoning" }));
        for _ in 0..self.rng.usize(4..20) {
            let count = self.rng.usize(3..36);
            let texts = self.tokens(count);
            thought += &texts.concat();
            self.add_deltas(&texts);
            self.end_frame();
        }
        let reasoning = json!({ "type": "reasoning", "text": thought });
        self.add_chunk(json!({ "type": "block-end", "index": 0, "block": reasoning }));
        self.add_chunk(json!({ "type": "block-start", "index": 1, "blockType": "tool-call" }));
        self.end_frame();
        self.add_chunk(json!({ "type": "block-end", "index": 1, "block": call }));
        self.add_chunk(json!({ "type": "finish", "reason": { "kind": "tool-calls" } }));
        let source = json!({ "kind": "model", "provider": "deepseek-official", "model": "deepseek-v4-flash" });
        let reply = json!({ "id": self.id(), "role": "assistant", "content": [reasoning, call], "source": source });
        let cites = json!({ "sourceEventSeqs": Vec::from_iter(first_chunk..self.seq), "surfaceOp": "append" });
        self.add_in_step("assistant/message", "message", reply, cites);
    }

    fn add_deltas(&mut self, texts: &[String]) {
        if self.unpacked {
            for text in texts {
                self.add_chunk(json!({ "type": "reasoning-delta", "index": 0, "text": text }));
            }
            return;
        }
        let gaps = Vec::from_iter(texts[1..].iter().map(|_| self.rng.u8(..40)));
        let data =
            json!({ "turn": self.turn, "step": self.step, "index": 0, "dt": gaps, "texts": texts });
        let row = json!({ "type": "reasoning-chunks", "seq0": self.seq, "time0": self.time(), "data": data });
        writeln!(self.text, "{row}").unwrap();
        self.seq += texts.len() as u64;
    }
}
