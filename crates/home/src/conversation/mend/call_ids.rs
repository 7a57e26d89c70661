//! New ids for tool calls whose id is empty or taken, in every place that names the call.
//!
//! The chunks of a reply come before the reply, so both must reach the same id by themselves: it
//! follows from the turn, the step, and which call of the step it is.

use foldhash::HashMap;

use crate::conversation::row::Row;
use crate::conversation::tables::types::Kind;
use crate::conversation::value::Value;
use crate::json;
use crate::log::patch::Splice;

struct Call {
    old_id: String,
    new_id: Option<String>,
    /// The old seq of its `tool/call`.
    started_at: Option<u64>,
    is_answered: bool,
}

#[derive(Default)]
pub struct CallIds {
    renames_repeats: bool,
    /// What the replies of this step have asked for.
    calls: Vec<Call>,
    /// The calls of the attempt that is streaming: the index of each one's block, and its first id.
    streamed: Vec<(Option<u64>, String)>,
    /// By the old seq of a result, for the shortened one that may cite it much later.
    renamed_results: HashMap<u64, String>,
    fixes: Vec<Splice>,
}

impl CallIds {
    pub fn new(renames_repeats: bool) -> Self {
        Self {
            renames_repeats,
            ..Self::default()
        }
    }

    /// `row` has its old numbers, and is indexed whole.
    pub fn fixes(&mut self, row: Row) -> Vec<Splice> {
        let data = row.data();
        match row.kind() {
            Kind::StepStart => {
                self.calls.clear();
                self.streamed.clear();
            }
            Kind::Retry | Kind::RetryStarted => self.streamed.clear(),
            Kind::Chunk => self.fix_chunk(row, data.get("chunk")),
            Kind::PackedChunks if data.get("args").exists() => self.fix_streamed(row, data, data),
            Kind::Reply => self.fix_reply(row),
            Kind::ToolCall => self.fix_call(row),
            Kind::ToolResult => self.fix_result(row),
            Kind::Other | Kind::InTurn => self.fix_mentions(data),
            _ => {}
        }
        std::mem::take(&mut self.fixes)
    }

    fn is_open(&self, id: &str) -> bool {
        self.calls
            .iter()
            .any(|call| !call.is_answered && call.old_id == id)
    }

    fn fix_chunk(&mut self, row: Row, chunk: Value) {
        if chunk.get("type").is("tool-call-delta") {
            self.fix_streamed(row, chunk, chunk);
        } else if chunk.get("block").get("type").is("tool-call") {
            self.fix_streamed(row, chunk, chunk.get("block"));
        } else if chunk.get("type").is("finish") {
            self.streamed.clear();
        }
    }

    /// `call` has the id and the name, and `chunk` the index of the block.
    fn fix_streamed(&mut self, row: Row, chunk: Value, call: Value) {
        let (index, id) = (chunk.get("index").count(), call.get("id").text());
        let known = self.streamed.iter().position(|(other, _)| *other == index);
        let position = known.unwrap_or_else(|| {
            self.streamed.push((index, id.clone()));
            self.streamed.len() - 1
        });
        let is_taken = self.is_open(&id)
            || self.streamed[..position]
                .iter()
                .any(|(_, other)| *other == id);
        if id.is_empty() || (is_taken && self.renames_repeats) {
            self.set(call.get("id"), &new_id(row, self.calls.len() + position));
        }
        // A delta with an empty name says only that the name came earlier.
        if call.get("type").is("tool-call") || id.is_empty() {
            self.fill_in_name(call);
        }
    }

    fn fix_reply(&mut self, row: Row) {
        for record in row.data().get("stream").children() {
            if record.get("type").is("tool-call-chunks") {
                self.fix_streamed(row, record, record);
            } else {
                self.fix_chunk(row, record.get("chunk"));
            }
        }
        self.streamed.clear();
        for block in row.call_blocks() {
            let old_id = block.get("id").text();
            let needs_id = old_id.is_empty() || (self.renames_repeats && self.is_open(&old_id));
            let new_id = needs_id.then(|| new_id(row, self.calls.len()));
            if let Some(id) = &new_id {
                self.set(block.get("id"), id);
            }
            self.fill_in_name(block);
            self.calls.push(Call {
                old_id,
                new_id,
                started_at: None,
                is_answered: false,
            });
        }
    }

    fn fix_call(&mut self, row: Row) {
        let id = row.data().get("callId");
        let is_next = |call: &&mut Call| call.started_at.is_none() && call.old_id == id.text();
        if let Some(call) = self.calls.iter_mut().find(is_next) {
            call.started_at = Some(row.seq());
            if let Some(new_id) = call.new_id.clone() {
                self.set(id, &new_id);
            }
        }
        self.fill_in_name(row.data());
    }

    fn fix_result(&mut self, row: Row) {
        let old_id = row.answered_call().text();
        let cited = row.citations().and_then(|cited| cited.seqs().next());
        let new_id = if row.replaces() {
            cited.and_then(|seq| self.renamed_results.get(&seq).cloned())
        } else {
            self.answer(&old_id, cited)
        };
        let Some(new_id) = new_id else {
            return;
        };
        let message = row.message();
        self.set(row.answered_call(), &new_id);
        self.set(message.get("toolCallId"), &new_id);
        for block in message.get("content").children() {
            self.set(block.get("toolCallId"), &new_id);
        }
        // dsh demands that the id of a result which it made up holds the id of the call.
        for stem in ["interrupted-tool-result-", "forked-tool-result-"] {
            if let Some(seq) = message
                .get("id")
                .text()
                .strip_prefix(&format!("{stem}{old_id}-"))
            {
                self.set(message.get("id"), &format!("{stem}{new_id}-{seq}"));
            }
        }
        self.renamed_results.insert(row.seq(), new_id);
    }

    /// Pairs a result with the call that it cites, else with the first that waits. Gives its new id.
    fn answer(&mut self, old_id: &str, cited: Option<u64>) -> Option<String> {
        let waits = |call: &Call| !call.is_answered && call.old_id == old_id;
        let is_cited = |call: &Call| waits(call) && call.started_at == cited;
        let position = self.calls.iter().position(is_cited);
        let position = position.or_else(|| self.calls.iter().position(waits))?;
        self.calls[position].is_answered = true;
        self.calls[position].new_id.clone()
    }

    /// An approval or a nested call names the call that is running.
    fn fix_mentions(&mut self, data: Value) {
        let is_running =
            |call: &&Call| call.started_at.is_some() && !call.is_answered && call.old_id.is_empty();
        let running = self.calls.iter().rfind(is_running);
        let Some(new_id) = running.and_then(|call| call.new_id.clone()) else {
            return;
        };
        for key in ["callId", "rootCallId", "parentCallId"] {
            if data.get(key).is("") {
                self.set(data.get(key), &new_id);
            }
        }
    }

    fn fill_in_name(&mut self, call: Value) {
        if call.get("name").is("") {
            self.set(call.get("name"), "unknown");
        }
    }

    fn set(&mut self, value: Value, text: &str) {
        if value.exists() {
            self.fixes.push(value.replace(json::quote(text)));
        }
    }
}

fn new_id(row: Row, position: usize) -> String {
    let (turn, step) = (row.facts.turn.unwrap_or(0), row.facts.step.unwrap_or(0));
    format!("mended_{turn}_{step}_{position}")
}
