//! The event types of each release, and what each type means to the rules.

use std::collections::BTreeSet;
use std::sync::{LazyLock, OnceLock};

use foldhash::HashMap;

use super::members::{self, Record};
use super::releases::{Format, Releases};
use crate::release::{NEWEST, Release};

/// Each list by its name, as the difference from the one before it.
static LISTS: LazyLock<Vec<(&str, BTreeSet<&str>)>> = LazyLock::new(|| {
    let mut lists: Vec<(&str, BTreeSet<&str>)> = Vec::new();
    let rows = include_str!("types.txt").lines();
    for row in rows.filter(|row| !row.starts_with('#')) {
        if let Some(name) = row.strip_prefix("= ") {
            let types = lists.last().map(|(_, types)| types.clone());
            lists.push((name, types.unwrap_or_default()));
        } else if let Some((_, types)) = lists.last_mut() {
            for word in row.split_whitespace() {
                match word.strip_prefix('-') {
                    Some(removed) => types.remove(removed),
                    None => types.insert(word),
                };
            }
        }
    }
    lists
});

/// The types of a list of `types.txt`, such as `0.1.5` or `format 3`.
pub fn list(name: &str) -> Option<&'static BTreeSet<&'static str>> {
    let (_, types) = LISTS.iter().find(|(other, _)| *other == name)?;
    Some(types)
}

/// Rows that pack several chunks of a reply. They are no events, so no list has them.
const PACKED: [&str; 3] = ["text-chunks", "reasoning-chunks", "tool-call-chunks"];
/// What dsh wrote before its first release. Every reader of format 0 converts the first, and a
/// migration converts the others too.
const EARLY_PROMPT: &str = "steering/message";
const EARLY_COMPACTION: [&str; 4] = [
    "compact/start",
    "compact/summary",
    "compact/end",
    "compact/prune",
];
/// Every release refuses these, though dsh itself wrote them.
const RETIRED: [&str; 2] = ["mode/set", "request/header-delta"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    TurnStart,
    TurnEnd,
    StepStart,
    StepEnd,
    Prompt,
    EarlyPrompt,
    /// A system or a developer message.
    Instruction,
    Reply,
    FailedAttempt,
    Chunk,
    PackedChunks,
    ToolCall,
    ToolResult,
    RequestHeader,
    /// Something else that needs an open turn.
    InTurn,
    Retry,
    RetryStarted,
    InboxSplice,
    Title,
    TitleRequest,
    CommandRun,
    CommandDone,
    CompactionStart,
    CompactionSummary,
    CompactionEnd,
    Prune,
    EndOfSeed,
    Delivery,
    ImageOffload,
    DirectoryChange,
    Descriptor,
    Preset,
    /// Another choice that holds from there on, whatever the turn.
    Setting,
    Retired,
    Other,
    /// No release has it.
    Unknown,
}

impl Kind {
    fn of(name: &str) -> Self {
        match name {
            "turn/start" => Self::TurnStart,
            "turn/end" => Self::TurnEnd,
            "step/start" => Self::StepStart,
            "step/end" => Self::StepEnd,
            "user/message" => Self::Prompt,
            EARLY_PROMPT => Self::EarlyPrompt,
            "system/message" | "developer/message" => Self::Instruction,
            "assistant/message" => Self::Reply,
            "assistant/attempt" => Self::FailedAttempt,
            "assistant/chunk" => Self::Chunk,
            "tool/call" => Self::ToolCall,
            "tool/result" => Self::ToolResult,
            "request/header" => Self::RequestHeader,
            "request/context" | "tool/code-dispatch" | "tool/code-dispatch-start" => Self::InTurn,
            "tool/ptc-dispatch" | "tool/ptc-dispatch-start" => Self::InTurn,
            "llm/retry" => Self::Retry,
            "llm/retry-started" => Self::RetryStarted,
            "agent/inbox/spliced" => Self::InboxSplice,
            "session/title" => Self::Title,
            "session/title-llm-request" => Self::TitleRequest,
            "command/run" => Self::CommandRun,
            "command/done" => Self::CommandDone,
            "compaction/start" | "compact/start" => Self::CompactionStart,
            "compaction/summary" | "compact/summary" => Self::CompactionSummary,
            "compaction/end" | "compact/end" => Self::CompactionEnd,
            "compaction/prune" | "compact/prune" => Self::Prune,
            "session/end-seed" => Self::EndOfSeed,
            "session-log-deepseek/delivery-accepted" => Self::Delivery,
            "image/offload" => Self::ImageOffload,
            "working-directory/change" => Self::DirectoryChange,
            "subagent/descriptor" => Self::Descriptor,
            "permission/preset" => Self::Preset,
            "sandbox/mode" | "approval/policy" | "plan/mode" | "model/selection" => Self::Setting,
            "agent-preset/selected" | "subagent/catalog" => Self::Setting,
            _ if PACKED.contains(&name) => Self::PackedChunks,
            _ if RETIRED.contains(&name) => Self::Retired,
            _ => Self::Other,
        }
    }

    /// The model sees it.
    pub fn is_on_surface(self) -> bool {
        matches!(
            self,
            Self::Prompt | Self::EarlyPrompt | Self::Instruction | Self::Reply | Self::ToolResult
        )
    }

    pub fn is_chunk(self) -> bool {
        matches!(self, Self::Chunk | Self::PackedChunks)
    }
}

/// A type of dsh's own, in one log format.
pub struct EventType {
    pub kind: Kind,
    /// The readers of the format that do not know it.
    pub unknown_to: Releases,
    pub members: Option<&'static Record>,
}

pub struct Types(HashMap<&'static [u8], EventType>);

impl Types {
    /// For a format that some release reads.
    pub fn of(format: &Format) -> &'static Self {
        const FORMATS: usize = NEWEST.log_format as usize + 1;
        static TABLES: [OnceLock<Types>; FORMATS] = [const { OnceLock::new() }; FORMATS];
        TABLES[format.number as usize].get_or_init(|| Self::new(format))
    }

    fn new(format: &Format) -> Self {
        let mut names: BTreeSet<&str> = BTreeSet::from([EARLY_PROMPT]);
        names.extend(LISTS.iter().flat_map(|(_, types)| types));
        names.extend(PACKED.into_iter().chain(EARLY_COMPACTION).chain(RETIRED));
        let mut types = HashMap::default();
        for name in names {
            let knowing = Releases::matching(|release| knows(release, format, name));
            // Where no reader knows a type, it is either ignorable or reported for that alone.
            let is_known = !(format.all & knowing).is_empty() || RETIRED.contains(&name);
            let event_type = EventType {
                kind: if is_known {
                    Kind::of(name)
                } else {
                    Kind::Other
                },
                unknown_to: format.all - knowing,
                members: members::record(name),
            };
            types.insert(name.as_bytes(), event_type);
        }
        Self(types)
    }

    pub fn get(&self, name: &[u8]) -> Option<&EventType> {
        self.0.get(name)
    }
}

fn knows(release: &Release, format: &Format, name: &str) -> bool {
    let migrates = release.log_format > format.number;
    if PACKED.contains(&name) {
        return format.has_chunk_rows();
    }
    if name == EARLY_PROMPT || EARLY_COMPACTION.contains(&name) {
        return format.number == 0 && (migrates || name == EARLY_PROMPT);
    }
    // A release whose list we lack gets that of its format, which has all that it could know.
    let of_format = list(&format!("format {}", format.number));
    let own = if migrates { None } else { list(release.name) };
    own.or(of_format).is_some_and(|types| types.contains(name))
}
