//! The count of the conversations that will not open, and the particulars of a fault in one.

use mend_engine::diagnose::{Summary, Tally};
use mend_engine::finding::{Concern, ConversationFault};
use mend_home::conversation::{Cause, Effect, Position};
use serde::Serialize;

use crate::redact::Text;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Conversations {
    #[serde(flatten)]
    tally: Tally,
    dsh_is_guess: bool,
    after_upgrade: Vec<AfterUpgrade>,
}

#[derive(Serialize)]
struct AfterUpgrade {
    dsh: &'static str,
    #[serde(flatten)]
    tally: Tally,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Particulars {
    effect: &'static str,
    after_upgrade_to: Option<&'static str>,
    subagent: bool,
    names: Vec<Text>,
    count: u64,
    byte: Option<u64>,
    line: Option<u64>,
    seq: Option<u64>,
}

impl From<&Summary> for Conversations {
    fn from(summary: &Summary) -> Self {
        let later = summary.after_upgrade.iter();
        Self {
            tally: summary.tally,
            dsh_is_guess: summary.is_guess,
            after_upgrade: later
                .map(|(release, tally)| AfterUpgrade {
                    dsh: release.name,
                    tally: *tally,
                })
                .collect(),
        }
    }
}

impl From<&ConversationFault> for Particulars {
    fn from(found: &ConversationFault) -> Self {
        let (byte, line, seq) = match found.position {
            Position::Byte(offset) => (Some(offset), None, None),
            Position::Line { number, seq } => (None, Some(number), seq),
        };
        let names = found.names.iter().map(|name| match found.cause {
            Cause::ForeignDirectory => Text::private(name),
            _ => Text::identifier(name),
        });
        Self {
            effect: match found.effect {
                Effect::Refused => "refused",
                Effect::Short => "short",
                Effect::Stuck => "stuck",
                Effect::Risk => "risk",
            },
            after_upgrade_to: match found.concern {
                Concern::AfterUpgrade(release) => Some(release.name),
                Concern::JudgedRelease | Concern::Doubtful => None,
            },
            subagent: found.is_subagent,
            names: names.collect(),
            count: found.count,
            byte,
            line,
            seq,
        }
    }
}
