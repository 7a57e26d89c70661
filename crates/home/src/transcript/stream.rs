//! A reply as it streamed in. Format 0 logs every chunk, so it has the start of a reply that never
//! got its message.

use super::Text;
use crate::log::Event;

const MOST_BYTES: usize = 16 << 20;

#[derive(Default)]
pub(super) struct Stream {
    /// Still escaped, since a surrogate pair can span two chunks.
    spelled: String,
    time: Option<i64>,
    last_seq: Option<u64>,
}

impl Stream {
    /// A `text-chunks` or an `assistant/chunk` event.
    pub fn add(&mut self, event: &Event) {
        // A frame that was written twice.
        if self.last_seq >= Some(event.seq) {
            return;
        }
        self.last_seq = Some(event.seq);
        self.time = event.time;
        for text in texts(event) {
            if self.spelled.len() + text.0.len() <= MOST_BYTES {
                self.spelled += text.0;
            }
        }
    }

    /// The whole reply has come, or the model tries again.
    pub fn discard(&mut self) {
        self.spelled.clear();
    }

    /// Another writer numbers its chunks on its own.
    pub fn restart(&mut self) {
        self.last_seq = None;
    }

    /// The text as spelled, and the time of its last chunk.
    pub fn take(&mut self) -> (String, Option<i64>) {
        (std::mem::take(&mut self.spelled), self.time)
    }
}

fn texts<'a>(event: &Event<'a>) -> Vec<Text<'a>> {
    if let Some(packed) = &event.packed {
        return packed.iter().copied().filter_map(Text::of).collect();
    }
    let data = event.data;
    if Text::at(data, &["chunk", "type"]).is_some_and(|kind| kind.is("text-delta")) {
        return Vec::from_iter(Text::at(data, &["chunk", "text"]));
    }
    Vec::new()
}
