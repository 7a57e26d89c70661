//! Merges the feedback on one session, message by message.

use mend_home::store::Agreed;
use mend_home::{SessionId, json};
use serde_json::Value;

use super::base::Base;
use super::three_way::{self, Changed};
use crate::collections::OrderedMap;
use crate::plan::{Draft, Remark};

/// The sessions of which a rating does not come.
#[derive(Default)]
pub struct Ratings {
    removed_here: Vec<SessionId>,
    conflicts: Vec<SessionId>,
}

impl Ratings {
    /// The items that we are to have. None goes because they lack it.
    pub fn merge(
        &mut self,
        base: &mut Base,
        session: &SessionId,
        ours: &[&str],
        theirs: &[&str],
    ) -> Vec<String> {
        let mut items: Vec<_> = ours.iter().map(|item| item.to_string()).collect();
        let mut places: OrderedMap<_, _> =
            ours.iter().map(|item| message_of(item)).zip(0..).collect();
        let mut agreed = base
            .agreed
            .sessions
            .get_mut(session)
            .map(|session| &mut session.ratings);
        for item in theirs {
            let message = message_of(item);
            let place = places.get(&message).copied();
            let own = place.map(|place: usize| value_of(&items[place]));
            let mut unremembered = Agreed::default();
            let agreed = match &mut agreed {
                Some(ratings) => ratings.entry(message.clone()).or_default(),
                None => &mut unremembered,
            };
            match (
                three_way::compare(agreed, &own, &Some(value_of(item)), base.trust),
                place,
            ) {
                (Changed::There, Some(place)) => items[place] = item.to_string(),
                (Changed::There, None) => {
                    places.insert(message, items.len());
                    items.push(item.to_string());
                }
                (Changed::Here | Changed::Both, None) => note(&mut self.removed_here, session),
                (Changed::Both, Some(_)) => note(&mut self.conflicts, session),
                (Changed::Here | Changed::Nowhere, _) => {}
            }
        }
        items
    }

    pub fn tell(self, draft: &mut Draft) {
        if !self.removed_here.is_empty() {
            draft.remark(Remark::FeedbackRemovedHere(self.removed_here));
        }
        if !self.conflicts.is_empty() {
            draft.remark(Remark::FeedbackConflict(self.conflicts));
        }
    }
}

fn message_of(item: &str) -> String {
    json::at(item, &["messageId"])
        .and_then(json::string)
        .unwrap_or_default()
        .into()
}

/// dsh respells the file whenever it writes, so items are compared by value.
fn value_of(item: &str) -> Value {
    serde_json::from_str(item).unwrap_or_else(|_| item.into())
}

fn note(sessions: &mut Vec<SessionId>, session: &SessionId) {
    if sessions.last() != Some(session) {
        sessions.push(session.clone());
    }
}
