//! Prompts on their way to the model. dsh logs each when it is typed, and again in its turn, so the
//! inbox has those that no turn took up and those whose turn is lost.

use super::Text;
use super::message::{Message, Speaker};
use crate::json;
use crate::log::Event;

const MOST_HELD: usize = 1000;
const MOST_BYTES: usize = 16 << 20;

pub(super) struct Held {
    pub json: String,
    pub time: Option<i64>,
    pub fingerprint: u64,
}

#[derive(Default)]
pub(super) struct Inbox {
    /// For the next step and for the next turn. What is not held still keeps its place.
    lists: [Vec<Option<Held>>; 2],
    /// Taken up by a turn, and not yet seen there.
    claimed: Vec<Held>,
}

impl Inbox {
    /// An `agent/inbox/spliced` event.
    pub fn splice(&mut self, event: &Event) {
        let names = ["target", "start", "removedCount", "inserted", "outcome"];
        let [target, start, removed_count, messages, outcome] =
            json::pick(event.data, names).map(Option::unwrap_or_default);
        let count = |member| json::number(member).unwrap_or_default() as usize;
        let mut room = MOST_BYTES.saturating_sub(self.bytes());
        let mut inserted = Vec::new();
        for json in json::elements(messages).unwrap_or_default() {
            let message = Message::of(json);
            let mut held = None;
            if json.len() <= room && message.speaker() == Some(Speaker::User) {
                room -= json.len();
                held = Some(Held {
                    json: json.into(),
                    time: event.time,
                    fingerprint: message.fingerprint(),
                });
            }
            inserted.push(held);
        }

        let is_for_turn = Text::of(target).is_some_and(|target| target.is("next-turn"));
        let list = &mut self.lists[usize::from(is_for_turn)];
        let start = count(start).min(list.len());
        let end = start.saturating_add(count(removed_count)).min(list.len());
        let removed: Vec<_> = list.splice(start..end, inserted).flatten().collect();
        list.truncate(MOST_HELD);
        let is_withdrawn = !outcome.is_empty();
        if !is_withdrawn {
            self.claimed.extend(removed);
            self.claimed.truncate(MOST_HELD);
        }
    }

    fn bytes(&self) -> usize {
        let all = self.lists.iter().flatten().flatten().chain(&self.claimed);
        all.map(|held| held.json.len()).sum()
    }

    /// The prompt has come in its turn.
    pub fn forget(&mut self, fingerprint: u64) {
        self.claimed.retain(|held| held.fingerprint != fingerprint);
        for place in self.lists.iter_mut().flatten() {
            place.take_if(|held| held.fingerprint == fingerprint);
        }
    }

    /// For when events are lost, which may have taken up any of them.
    pub fn claim_all(&mut self) {
        let waiting = self.take_waiting();
        self.claimed.extend(waiting);
    }

    pub fn take_claimed(&mut self) -> Vec<Held> {
        std::mem::take(&mut self.claimed)
    }

    pub fn take_waiting(&mut self) -> Vec<Held> {
        std::mem::take(&mut self.lists)
            .into_iter()
            .flatten()
            .flatten()
            .collect()
    }
}
