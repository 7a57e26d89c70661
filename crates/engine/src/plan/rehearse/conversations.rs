//! What is known of each conversation follows its log, and a mend puts its own check in its place.

use foldhash::HashMap;
use mend_home::change::{Move, Rewrite};
use mend_home::conversation::{Conversations, Prospect};
use mend_home::layout::Place;

pub fn after_moves(before: &Conversations, by_source: &HashMap<&Place, &Move>) -> Conversations {
    let mut after = Conversations {
        by_log: HashMap::default(),
        ..*before
    };
    for (place, examined) in &before.by_log {
        let mut examined = examined.clone();
        let mut target = place.clone();
        if let Some(own) = by_source.get(place) {
            target = own.to.clone();
            if let (Some(Rewrite::Mend { mend, .. }), Ok(examined)) = (&own.rewrite, &mut examined)
            {
                examined.check = mend.after.clone().into();
                examined.prospect = Prospect::NothingToMend;
            }
        } else if let Some(whole) = place.parent().and_then(|folder| by_source.get(&folder)) {
            target = whole.to.join(place.name());
        }
        after.by_log.insert(target, examined);
    }
    after
}
