//! A conversation as a person would read it, from a log of any format and in any state.
//!
//! Messages come in the order written, so those that a summary replaced are there too. The system
//! prompt, the context that dsh adds to it and the model's reasoning are left out.

mod calls;
mod inbox;
mod message;
mod stream;
mod text;
mod title;
mod transcriber;

pub use calls::{Call, Outcome};
pub use message::{Part, Speaker};
pub use text::Text;
pub use title::title;
use transcriber::Transcriber;

use crate::log::Events;
use crate::{IoFault, Progress};

pub enum Item<'a> {
    Message {
        speaker: Speaker,
        time: Option<i64>,
        parts: Vec<Part<'a>>,
    },
    Call(Call),
    /// A slash command, with its arguments.
    Command(String),
    /// With dsh's words.
    TurnFailed(String),
    /// What follows was written by another dsh, which went on from an earlier point.
    OtherWriter,
    Gap(Loss),
}

/// What a gap has cost, the least first.
#[derive(Clone, Debug, PartialEq)]
pub enum Loss {
    /// Junk lies between events whose numbers join up.
    Nothing,
    /// The log ends in half a write, as when dsh is killed or still at work.
    LastWrite,
    Events,
    /// Events, and the text before the gap failed its checksum.
    Garbled,
    /// The log goes past a limit of the reader.
    PastLimit,
    Unreadable(IoFault),
}

impl Loss {
    /// Whether the rest of the log went unread.
    pub fn ends_reading(&self) -> bool {
        matches!(self, Self::PastLimit | Self::Unreadable(_))
    }

    fn rank(&self) -> u8 {
        match self {
            Self::Nothing => 0,
            Self::LastWrite => 1,
            Self::Events => 2,
            Self::Garbled => 3,
            Self::PastLimit | Self::Unreadable(_) => 4,
        }
    }
}

/// Hands each item to `show`, whose errors are the only ones.
pub fn read<E>(
    events: Events,
    progress: &Progress,
    show: impl FnMut(Item) -> Result<(), E>,
) -> Result<(), E> {
    let mut transcriber = Transcriber::new(show);
    events.visit(progress, |entry| transcriber.take(entry))?;
    transcriber.finish()
}
