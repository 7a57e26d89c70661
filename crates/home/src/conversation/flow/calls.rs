//! Each tool call that a reply asks for is started, then answered, within its step.

use std::collections::VecDeque;

use crate::conversation::fault::{Cause, Effect, Faults, Position, Violation};
use crate::conversation::flow::surface::Surface;
use crate::conversation::row::Row;
use crate::conversation::tables::releases::Format;
use crate::conversation::tables::types::Kind;
use crate::conversation::value::is_same;

/// No model asks for as many at once. It keeps the searches short on a log that never ends a step.
const MOST_CALLS: usize = 1000;

/// Its id, name and arguments are JSON.
pub struct Call {
    pub id: Vec<u8>,
    pub name: Vec<u8>,
    pub arguments: Vec<u8>,
    /// The seq of its `tool/call`.
    pub started_at: Option<u64>,
    reply: u64,
}

#[derive(Default)]
pub struct Calls {
    /// Those of this step that have no result yet.
    pub open: Vec<Call>,
    /// Those that a step left behind, and where it ended.
    abandoned: VecDeque<(Call, Position)>,
    has_lost_count: bool,
}

impl Calls {
    pub fn take(
        &mut self,
        row: Row,
        format: &Format,
        position: Position,
        found: &mut Vec<Violation>,
    ) {
        if self.has_lost_count {
            return;
        }
        let refusal = match row.kind() {
            Kind::Reply => self.ask(row),
            Kind::ToolCall => self.start(row),
            Kind::ToolResult if !row.replaces() => self.answer(row),
            Kind::StepEnd => self.end_step(position),
            _ => None,
        };
        if let Some((cause, error)) = refusal {
            found.push(Violation::new(cause, format.checking_order, error));
        }
    }

    fn ask(&mut self, row: Row) -> Option<(Cause, &'static str)> {
        let mut refusal = None;
        for block in row.call_blocks() {
            let id = block.get("id");
            if id.is_name() && self.open.iter().any(|call| is_same(&call.id, id.raw())) {
                refusal = Some((Cause::RepeatedCallId, "repeats advertised tool call"));
            }
            if self.open.len() == MOST_CALLS {
                self.has_lost_count = true;
                break;
            }
            self.open.push(Call {
                id: id.raw().to_vec(),
                name: block.get("name").raw().to_vec(),
                arguments: block.get("arguments").raw().to_vec(),
                started_at: None,
                reply: row.seq(),
            });
        }
        refusal
    }

    fn start(&mut self, row: Row) -> Option<(Cause, &'static str)> {
        let data = row.data();
        let is_next = |call: &&mut Call| {
            call.started_at.is_none() && is_same(&call.id, data.get("callId").raw())
        };
        if let Some(call) = self.open.iter_mut().find(is_next) {
            call.started_at = Some(row.seq());
            if is_same(&call.name, data.get("name").raw())
                && is_same(&call.arguments, data.get("arguments").raw())
            {
                return None;
            }
            return Some((Cause::Malformed, "does not match one advertised tool call"));
        }
        Some((Cause::Malformed, ""))
    }

    fn answer(&mut self, row: Row) -> Option<(Cause, &'static str)> {
        let id = row.answered_call().raw();
        let Some(position) = self.open.iter().position(|call| is_same(&call.id, id)) else {
            // A provider takes a late result, though a strict reader does not.
            self.abandoned.retain(|(call, _)| !is_same(&call.id, id));
            return Some((Cause::Malformed, "has no advertised tool lifecycle"));
        };
        let call = self.open.remove(position);
        let says_not_started = row.data().get("error").get("code").is("TOOL_NOT_STARTED");
        if call.started_at.is_none() && !says_not_started {
            return Some((Cause::Malformed, ""));
        }
        None
    }

    fn end_step(&mut self, position: Position) -> Option<(Cause, &'static str)> {
        if self.open.is_empty() {
            return None;
        }
        for mut call in self.open.drain(..) {
            call.arguments = Vec::new();
            self.abandoned.push_back((call, position));
            if self.abandoned.len() > MOST_CALLS {
                self.abandoned.pop_front();
            }
        }
        Some((Cause::UnansweredCall, "leaves unresolved tool call"))
    }

    /// A lenient reader opens the log, but the provider refuses an unanswered call that it is sent.
    pub fn finish(&self, format: &Format, surface: &Surface, faults: &mut Faults) {
        let lenient = format.all - format.checking_order;
        let violation =
            Violation::new(Cause::UnansweredCall, lenient, "").with_effect(Effect::Stuck);
        for (call, position) in &self.abandoned {
            if surface.holds(call.reply) {
                faults.add(&violation, *position);
            }
        }
    }
}
