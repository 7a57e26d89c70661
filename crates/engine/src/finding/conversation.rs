//! A fault in the events of a log, as a finding.

use std::sync::Arc;

use mend_home::conversation::{Cause, Effect, Mend, Position, Refusal};
use mend_home::release::Release;

use super::{Fault, LogPlace};

/// Everything of one cause in one log.
#[derive(Clone, Debug, PartialEq)]
pub struct ConversationFault {
    pub log: LogPlace,
    pub cwd: Option<String>,
    pub is_subagent: bool,
    pub cause: Cause,
    pub effect: Effect,
    pub concern: Concern,
    /// The event types, plugins, members, files or folders concerned.
    pub names: Vec<String>,
    /// Of the first of `count`.
    pub position: Position,
    pub count: u64,
    /// What came of trying to mend the log, if that was tried.
    pub trial: Option<Result<Arc<Mend>, Refusal>>,
}

/// Whom a fault concerns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Concern {
    JudgedRelease,
    /// The judged release by our lists, but the user's dsh may be a later one that knows better.
    Doubtful,
    AfterUpgrade(&'static Release),
}

impl From<ConversationFault> for Fault {
    fn from(found: ConversationFault) -> Self {
        use Cause::*;
        let kind = match found.cause {
            DamagedBytes | BrokenLine => Self::ConversationBytesDamaged,
            TwoWriters => Self::ConversationTwoWriters,
            EventsMissing | BeginningMissing => Self::ConversationEventsMissing,
            TooLarge | Large => Self::ConversationTooLarge,
            UnknownEvent => Self::ConversationUnknownEvent,
            NewerWriter => Self::ConversationFromNewerDsh,
            ForeignSource | RetiredSource | NoSource => Self::ConversationMessageSource,
            NoMessageId | NoStream => Self::ConversationMessageIncomplete,
            OldDescriptor | PresetOrigin => Self::ConversationOldField,
            EmptyCallId | RepeatedCallId => Self::ConversationCallId,
            UnansweredCall => Self::ConversationCallUnanswered,
            PromptBeforeStep | CitesFailedAttempt | PruneBetweenTurns => {
                Self::ConversationEventOrder
            }
            InboxSplice => Self::ConversationInbox,
            LoneSurrogate => Self::ConversationHalfCharacter,
            OutOfTurn => Self::ConversationOutOfTurn,
            Malformed => Self::ConversationMalformed,
            MissingAttachment => Self::ConversationAttachmentMissing,
            ForeignDirectory => Self::ConversationDirectoryForeign,
            RepeatedMessageId => Self::ConversationMessageRepeated,
        };
        kind(found.into())
    }
}

impl Fault {
    pub fn in_conversation(&self) -> Option<&ConversationFault> {
        match self {
            Self::ConversationBytesDamaged(found)
            | Self::ConversationTwoWriters(found)
            | Self::ConversationEventsMissing(found)
            | Self::ConversationTooLarge(found)
            | Self::ConversationUnknownEvent(found)
            | Self::ConversationFromNewerDsh(found)
            | Self::ConversationMessageSource(found)
            | Self::ConversationMessageIncomplete(found)
            | Self::ConversationOldField(found)
            | Self::ConversationCallId(found)
            | Self::ConversationCallUnanswered(found)
            | Self::ConversationEventOrder(found)
            | Self::ConversationInbox(found)
            | Self::ConversationHalfCharacter(found)
            | Self::ConversationOutOfTurn(found)
            | Self::ConversationMalformed(found)
            | Self::ConversationAttachmentMissing(found)
            | Self::ConversationDirectoryForeign(found)
            | Self::ConversationMessageRepeated(found) => Some(found),
            _ => None,
        }
    }
}
