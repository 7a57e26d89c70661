//! The messages that the model sees. A new one is appended, or takes the place of a span.

use std::ops::RangeInclusive;

use foldhash::HashSet;
use xxhash_rust::xxh3::xxh3_64;

use crate::conversation::citations::Citations;
use crate::conversation::fault::{Cause, Effect, Faults, Position, Violation};
use crate::conversation::row::Row;
use crate::conversation::rules::malformed;
use crate::conversation::tables::releases::Format;
use crate::conversation::tables::types::Kind;
use crate::conversation::tape;
use crate::conversation::value::Value;
use crate::log::patch::Splice;

/// An image that the next request sends.
#[derive(Clone, Debug, PartialEq)]
pub struct Attachment {
    /// The hex digits of its SHA-256.
    pub hash: String,
    pub position: Position,
    seq: u64,
}

#[derive(Default)]
pub struct Surface {
    seqs: Vec<u64>,
    starts_with_system_prompt: bool,
    /// Messages that were replaced are no longer sent, so what is wrong in them does no harm.
    replaced: HashSet<u64>,
    with_lone_surrogate: Vec<(u64, Position)>,
    attachments: Vec<Attachment>,
    prompt_ids: HashSet<u64>,
}

impl Surface {
    pub fn holds(&self, seq: u64) -> bool {
        !self.replaced.contains(&seq)
    }

    pub fn take(
        &mut self,
        row: Row,
        format: &Format,
        position: Position,
        found: &mut Vec<Violation>,
    ) {
        match row.kind() {
            kind if kind.is_on_surface() => {
                self.place(row, format, found);
                self.look_into(row, format, position, found);
            }
            Kind::CompactionSummary | Kind::Prune if !self.is_shadowed_exactly(row.data()) => {
                found.push(malformed(row, format.checking_order, "shadowedSeqs"));
            }
            Kind::ImageOffload => {
                for target in row.data().get("targets").children() {
                    let seq = target.get("seq").count();
                    self.attachments.retain(|image| Some(image.seq) != seq);
                }
            }
            _ => {}
        }
    }

    fn place(&mut self, row: Row, format: &Format, found: &mut Vec<Violation>) {
        let is_system =
            row.kind() == Kind::Instruction && row.root.get("type").is("system/message");
        if self.seqs.is_empty() {
            self.starts_with_system_prompt = is_system;
        } else if is_system && !self.starts_with_system_prompt {
            found.push(malformed(row, format.checking_order, ""));
        }
        if !row.replaces() {
            return self.seqs.push(row.seq());
        }
        let Some(span) = self.span(row.root.get("surfaceOp"), format.span_keys()) else {
            self.seqs.push(row.seq());
            return found.push(malformed(row, format.all, "surfaceOp"));
        };
        let cited = row.citations().unwrap_or_default().sorted();
        if !self.seqs[span.clone()]
            .iter()
            .all(|seq| cited.contains(*seq))
        {
            found.push(malformed(row, format.all, "sourceEventSeqs"));
        }
        self.replaced.extend(self.seqs.splice(span, [row.seq()]));
    }

    fn span(&self, ends: Value, [start, end]: [&str; 2]) -> Option<RangeInclusive<usize>> {
        let (start, end) = (ends.get(start).count()?, ends.get(end).count()?);
        // Without replacements the seqs rise, and with a few they nearly do.
        let first = match self.seqs.binary_search(&start) {
            Ok(first) => first,
            Err(_) => self.seqs.iter().rposition(|seq| *seq == start)?,
        };
        let length = self.seqs[first..].iter().position(|seq| *seq == end)?;
        Some(first..=first + length)
    }

    fn is_shadowed_exactly(&self, data: Value) -> bool {
        let span = self.span(data.get("shadowedRange"), ["start", "end"]);
        let (Some(span), Some(shadowed)) = (span, Citations::parse(data.get("shadowedSeqs").raw()))
        else {
            return false;
        };
        shadowed.seqs().eq(self.seqs[span].iter().copied())
    }

    fn look_into(
        &mut self,
        row: Row,
        format: &Format,
        position: Position,
        found: &mut Vec<Violation>,
    ) {
        if !matches!(row.kind(), Kind::Prompt | Kind::ToolResult) {
            return;
        }
        if !lone_surrogate_fixes(row).is_empty() {
            self.with_lone_surrogate.push((row.seq(), position));
        }
        self.note_images(row.message().get("content"), row.seq(), position);
        let id = row.message().get("id");
        if row.kind() == Kind::Prompt
            && !row.replaces()
            && id.is_name()
            && !self.prompt_ids.insert(xxh3_64(id.raw()))
        {
            let violation = Violation::new(
                Cause::RepeatedMessageId,
                format.all,
                "more than one start Match",
            );
            found.push(violation.with_effect(Effect::Risk));
        }
    }

    fn note_images(&mut self, blocks: Value, seq: u64, position: Position) {
        for block in blocks.children() {
            if block.get("type").is("tool-result") {
                self.note_images(block.get("content"), seq, position);
            } else if block.get("type").is("image") {
                let id = block.get("attachment").get("attachmentId").text();
                if let Some(hash) = id.strip_prefix("sha256:")
                    && hash.len() == 64
                    && hash.bytes().all(|digit| digit.is_ascii_hexdigit())
                {
                    let hash = hash.into();
                    self.attachments.push(Attachment {
                        hash,
                        position,
                        seq,
                    });
                }
            }
        }
    }

    pub fn finish(mut self, format: &Format, faults: &mut Faults) -> Vec<Attachment> {
        let violation =
            Violation::new(Cause::LoneSurrogate, format.all, "").with_effect(Effect::Stuck);
        for (seq, position) in &self.with_lone_surrogate {
            if self.holds(*seq) {
                faults.add(&violation, *position);
            }
        }
        self.attachments
            .retain(|image| !self.replaced.contains(&image.seq));
        self.attachments
    }
}

/// dsh sends half a character on, and the provider refuses the whole request.
pub fn lone_surrogate_fixes(row: Row) -> Vec<Splice> {
    if !row.facts.has_lone_surrogate || !matches!(row.kind(), Kind::Prompt | Kind::ToolResult) {
        return Vec::new();
    }
    let content = row.message().get("content");
    tape::without_lone_surrogates(content.line(), content.range())
}
