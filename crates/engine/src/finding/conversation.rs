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

/// The pattern for every fault inside a log, so that a `match` can take them as one and stay exhaustive.
#[macro_export]
macro_rules! conversation_fault {
    ($found:ident) => {
        $crate::Fault::ConversationBytesDamaged($found)
            | $crate::Fault::ConversationTwoWriters($found)
            | $crate::Fault::ConversationEventsMissing($found)
            | $crate::Fault::ConversationTooLarge($found)
            | $crate::Fault::ConversationUnknownEvent($found)
            | $crate::Fault::ConversationFromNewerDsh($found)
            | $crate::Fault::ConversationMessageSource($found)
            | $crate::Fault::ConversationMessageIncomplete($found)
            | $crate::Fault::ConversationOldField($found)
            | $crate::Fault::ConversationCallId($found)
            | $crate::Fault::ConversationCallUnanswered($found)
            | $crate::Fault::ConversationEventOrder($found)
            | $crate::Fault::ConversationInbox($found)
            | $crate::Fault::ConversationHalfCharacter($found)
            | $crate::Fault::ConversationOutOfTurn($found)
            | $crate::Fault::ConversationMalformed($found)
            | $crate::Fault::ConversationAttachmentMissing($found)
            | $crate::Fault::ConversationDirectoryForeign($found)
            | $crate::Fault::ConversationMessageRepeated($found)
    };
}

impl Fault {
    pub fn in_conversation(&self) -> Option<&ConversationFault> {
        match self {
            conversation_fault!(found) => Some(found),
            _ => None,
        }
    }
}
