//! Turns events into items. Calls, prompts in the inbox, a streaming reply and a gap are held back
//! until later events can add nothing to them.

use foldhash::HashSet;
use xxhash_rust::xxh3::xxh3_64;

use super::calls::Calls;
use super::inbox::{Held, Inbox};
use super::message::{Message, Part, Speaker};
use super::stream::Stream;
use super::{Item, Loss, Text};

use crate::log::{DamageKind, Entry, Event, Gap};

const LONGEST_NOTE: usize = 500;
/// A repeated row lies near its twin, so forgetting them all now and then costs next to nothing.
const MOST_REMEMBERED: usize = 500_000;

pub(super) struct Transcriber<F> {
    show: F,
    calls: Calls,
    inbox: Inbox,
    stream: Stream,
    gap: Option<Loss>,
    is_in_gap: bool,
    /// The hashes of the rows that were taken, since two writers can both write one.
    seen_rows: HashSet<u64>,
    /// The prompts that were shown from the inbox, and may yet come in their turn.
    shown_early: HashSet<u64>,
    last_message_seq: Option<u64>,
}

impl<E, F: FnMut(Item) -> Result<(), E>> Transcriber<F> {
    pub fn new(show: F) -> Self {
        Self {
            show,
            calls: Calls::default(),
            inbox: Inbox::default(),
            stream: Stream::default(),
            gap: None,
            is_in_gap: false,
            seen_rows: HashSet::default(),
            shown_early: HashSet::default(),
            last_message_seq: None,
        }
    }

    pub fn take(&mut self, entry: Entry) -> Result<(), E> {
        self.is_in_gap = matches!(entry, Entry::Gap(_));
        match entry {
            Entry::Event(event) => self.event(&event),
            Entry::Gap(gap) => {
                self.widen_gap(loss_of(gap));
                Ok(())
            }
        }
    }

    pub fn finish(mut self) -> Result<(), E> {
        // No later event vouches for it.
        if self.is_in_gap && self.gap == Some(Loss::Nothing) {
            self.widen_gap(Loss::Events);
        }
        self.show_held()?;
        for held in self.inbox.take_waiting() {
            self.show_from_inbox(&held, Speaker::Waiting)?;
        }
        Ok(())
    }

    fn event(&mut self, event: &Event) -> Result<(), E> {
        match event.kind {
            "text-chunks" | "assistant/chunk" => {
                self.show_gap()?;
                self.stream.add(event);
            }
            "llm/retry" => self.stream.discard(),
            "agent/inbox/spliced" if self.is_new(event) => self.inbox.splice(event),
            "turn/start" if self.is_new(event) => self.show_held()?,
            "user/message" | "steering/message" if self.is_new(event) => self.prompt(event)?,
            "assistant/message" => self.reply(event)?,
            "tool/call" if self.is_new(event) => {
                self.show_gap()?;
                self.calls.start(event.data);
                self.limit_calls()?;
            }
            "tool/result" if !event.replaces && self.is_new(event) => self.calls.answer(event.data),
            "command/run" if self.is_new(event) => {
                let command = format!("/{} {}", note(event, &["name"]), note(event, &["args"]));
                self.show_held()?;
                (self.show)(Item::Command(command.trim_end().into()))?;
            }
            "turn/end" if note(event, &["reason", "kind"]) == "error" && self.is_new(event) => {
                self.show_held()?;
                (self.show)(Item::TurnFailed(note(
                    event,
                    &["reason", "error", "message"],
                )))?;
            }
            _ => {}
        }
        Ok(())
    }

    fn is_new(&mut self, event: &Event) -> bool {
        remember(&mut self.seen_rows, xxh3_64(event.json.as_bytes()))
    }

    fn prompt(&mut self, event: &Event) -> Result<(), E> {
        let message = Message::of(event.data);
        let Some(speaker) = message.speaker() else {
            return Ok(());
        };
        self.inbox.forget(message.fingerprint());
        if self.shown_early.remove(&message.fingerprint()) {
            return Ok(());
        }
        // The other prompts that this turn has claimed are yet to come.
        self.show_gap()?;
        self.show_calls()?;
        self.show_stream()?;
        self.show_message(event, speaker, &message)
    }

    fn reply(&mut self, event: &Event) -> Result<(), E> {
        if self.gap.as_ref().is_none_or(|loss| *loss == Loss::Nothing) {
            self.stream.discard();
        }
        if !self.is_new(event) {
            return Ok(());
        }
        let message = Message::of(event.data);
        let speaker = if message.is_interrupted {
            Speaker::Unfinished
        } else {
            Speaker::Assistant
        };
        self.show_held()?;
        self.show_message(event, speaker, &message)?;
        for block in message.blocks("tool-call") {
            self.calls.ask(block);
            self.limit_calls()?;
        }
        Ok(())
    }

    fn show_message(
        &mut self,
        event: &Event,
        speaker: Speaker,
        message: &Message,
    ) -> Result<(), E> {
        if self.last_message_seq.replace(event.seq) >= Some(event.seq) {
            self.stream.restart();
            (self.show)(Item::OtherWriter)?;
        }
        (self.show)(Item::Message {
            speaker,
            time: event.time,
            parts: message.parts(),
        })
    }

    /// Gaps with nothing to show between them count as one.
    fn widen_gap(&mut self, loss: Loss) {
        if loss.rank() >= Loss::Events.rank() {
            self.inbox.claim_all();
            // The last number may have been garbled too.
            self.last_message_seq = None;
            self.stream.restart();
        }
        if self
            .gap
            .as_ref()
            .is_none_or(|known| known.rank() < loss.rank())
        {
            self.gap = Some(loss);
        }
    }

    fn show_gap(&mut self) -> Result<(), E> {
        if self.gap.is_some() {
            self.show_held()?;
        }
        Ok(())
    }

    fn show_held(&mut self) -> Result<(), E> {
        self.show_calls()?;
        for held in self.inbox.take_claimed() {
            remember(&mut self.shown_early, held.fingerprint);
            self.show_from_inbox(&held, Speaker::User)?;
        }
        self.show_stream()?;
        if let Some(loss) = self.gap.take() {
            (self.show)(Item::Gap(loss))?;
        }
        Ok(())
    }

    fn limit_calls(&mut self) -> Result<(), E> {
        if self.calls.is_full() {
            self.show_calls()?;
        }
        Ok(())
    }

    fn show_calls(&mut self) -> Result<(), E> {
        for call in self.calls.take() {
            (self.show)(Item::Call(call))?;
        }
        Ok(())
    }

    fn show_stream(&mut self) -> Result<(), E> {
        let (spelled, time) = self.stream.take();
        if spelled.is_empty() {
            return Ok(());
        }
        let parts = vec![Part::Text(Text(&spelled))];
        (self.show)(Item::Message {
            speaker: Speaker::Unfinished,
            time,
            parts,
        })
    }

    fn show_from_inbox(&mut self, held: &Held, speaker: Speaker) -> Result<(), E> {
        let parts = Message::of(&held.json).parts();
        (self.show)(Item::Message {
            speaker,
            time: held.time,
            parts,
        })
    }
}

/// Whether it is new.
fn remember(hashes: &mut HashSet<u64>, hash: u64) -> bool {
    if hashes.len() == MOST_REMEMBERED {
        hashes.clear();
    }
    hashes.insert(hash)
}

fn note(event: &Event, keys: &[&str]) -> String {
    Text::at(event.data, keys)
        .unwrap_or_default()
        .excerpt(LONGEST_NOTE)
}

fn loss_of(gap: Gap) -> Loss {
    match gap {
        Gap::Line(_) => Loss::Nothing,
        Gap::Seqs(_) => Loss::Events,
        Gap::Unreadable(fault) => Loss::Unreadable(fault),
        Gap::Bytes(damage) => match damage.kind {
            DamageKind::CutEnd | DamageKind::NoFinalNewline => Loss::LastWrite,
            DamageKind::CutInside | DamageKind::BadMagic(_) => Loss::Nothing,
            DamageKind::BadFrame => Loss::Garbled,
            DamageKind::LineTooLong | DamageKind::TooMuchText => Loss::PastLimit,
        },
    }
}
