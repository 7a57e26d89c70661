//! Events that need an earlier one: the end of a compaction or a command, a retry, a title.

use foldhash::HashSet;

use crate::conversation::citations::Citations;
use crate::conversation::fault::{Cause, Faults, Position, Violation};
use crate::conversation::row::Row;
use crate::conversation::rules::malformed;
use crate::conversation::tables::releases::Format;
use crate::conversation::tables::types::Kind;
use crate::conversation::value::is_same;

/// Its members are JSON, and empty where the event lacks them.
pub struct Compaction {
    pub id: Vec<u8>,
    pub command: Vec<u8>,
    pub turn: Option<u64>,
    has_summary: bool,
    /// Where a turn began or ended inside it. That is legal only if dsh was killed meanwhile.
    crossed_at: Option<Position>,
}

#[derive(Default)]
pub struct Pairs {
    pub compaction: Option<Compaction>,
    commands: HashSet<String>,
    /// The seqs of what the user typed, rising.
    typed_prompts: Vec<u64>,
    provider: Vec<u8>,
    retries: HashSet<(String, Option<u64>)>,
}

impl Pairs {
    pub fn take(
        &mut self,
        row: Row,
        open_turn: Option<u64>,
        format: &Format,
        position: Position,
        found: &mut Vec<Violation>,
    ) {
        let data = row.data();
        let retry = || (data.get("retryId").text(), data.get("retry").count());
        let fits = match row.kind() {
            Kind::Prompt | Kind::EarlyPrompt => {
                if row.message().get("source").get("kind").is("user") {
                    self.typed_prompts.push(row.seq());
                }
                true
            }
            Kind::Title | Kind::TitleRequest => self.cites_typed_prompts(row),
            Kind::CommandRun => self.commands.insert(data.get("commandId").text()),
            Kind::CommandDone => self.commands.contains(&data.get("commandId").text()),
            Kind::RequestHeader => {
                let provider = data.get("header").get("config").get("provider");
                provider.raw().clone_into(&mut self.provider);
                true
            }
            Kind::Retry => {
                self.retries.insert(retry());
                is_same(data.get("provider").raw(), &self.provider)
            }
            Kind::RetryStarted => self.retries.remove(&retry()),
            _ => self.follow_compaction(row, open_turn, position),
        };
        if !fits {
            found.push(malformed(row, format.checking_order, ""));
        }
    }

    fn cites_typed_prompts(&self, row: Row) -> bool {
        let Some(cited) = Citations::parse(row.data().get("messageSeqs").raw()) else {
            return false;
        };
        let is_the_users_own =
            row.kind() == Kind::Title && row.data().get("source").get("kind").is("user");
        cited.runs.is_empty() == is_the_users_own
            && cited
                .seqs()
                .all(|seq| self.typed_prompts.binary_search(&seq).is_ok())
    }

    fn follow_compaction(&mut self, row: Row, open_turn: Option<u64>, position: Position) -> bool {
        let data = row.data();
        let id = data.get("compactionId");
        // The earliest logs name no id.
        let is_of = |open: &Compaction| {
            open.turn == open_turn
                && (!id.exists() || open.id.is_empty() || is_same(&open.id, id.raw()))
        };
        match (row.kind(), &mut self.compaction) {
            (Kind::CompactionStart, open) => {
                let earlier = open.replace(Compaction {
                    id: id.raw().to_vec(),
                    command: data.get("sourceCommandId").raw().to_vec(),
                    turn: row.facts.turn,
                    has_summary: false,
                    crossed_at: None,
                });
                earlier.is_none() && row.facts.turn == open_turn
            }
            (Kind::CompactionSummary, Some(open)) => {
                is_of(open) && !std::mem::replace(&mut open.has_summary, true)
            }
            (Kind::CompactionEnd, Some(open)) => {
                let fits = is_of(open)
                    && open.crossed_at.is_none()
                    && (open.has_summary || data.get("error").exists());
                self.compaction = None;
                fits
            }
            (Kind::CompactionSummary | Kind::CompactionEnd, None) => false,
            (Kind::TurnStart | Kind::TurnEnd, Some(open)) => {
                open.crossed_at.get_or_insert(position);
                true
            }
            (Kind::EndOfSeed, open) => {
                *open = None;
                true
            }
            _ => true,
        }
    }

    pub fn finish(&self, format: &Format, faults: &mut Faults) {
        if let Some(position) = self.compaction.as_ref().and_then(|open| open.crossed_at) {
            let error = "crosses an open compaction";
            faults.add(
                &Violation::new(Cause::OutOfTurn, format.checking_order, error),
                position,
            );
        }
    }
}
