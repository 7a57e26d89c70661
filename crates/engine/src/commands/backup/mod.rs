//! Keeps a copy of a sound registry.

mod thinning;

use mend_home::change::NewBackup;
use mend_home::layout::Part;
use mend_home::release::RELEASES;
use mend_home::store::SavedCopy;
use mend_home::{Needs, Snapshot};
pub use thinning::MOST_BACKUPS;

use crate::diagnose::diagnose;
use crate::plan::{Action, Context, Plan, Planner, Refusal, Remark, obstacles, require_visible};

pub struct Backup;

impl Planner for Backup {
    fn named(&self) -> Needs {
        Needs {
            saved_copies: true,
            ..Needs::default()
        }
    }

    /// A fault in the session tree is no obstacle: that is just when people delete the registry.
    fn plan(&self, snapshot: &Snapshot, context: Context) -> Result<Plan, Refusal> {
        require_visible(snapshot, Part::Registry)?;
        let Some(registry) = snapshot.registry.sound() else {
            return Err(not_sound(snapshot));
        };
        let is_seeded = registry.global.initialized;
        if !registry.fits_the_schema() || (is_seeded && !registry.is_consistent()) {
            return Err(not_sound(snapshot));
        }

        let mut plan = Plan::empty(snapshot, diagnose(snapshot, context.release));
        let saved = snapshot.details.saved_copies.declared();
        let newest = saved.all.first().map(|(copy, _)| copy);
        if let Some(newest) = newest
            && saved.is_up_to_date
        {
            plan.remarks.push(Remark::AlreadyBackedUp(newest.clone()));
        } else if let Some(content) = snapshot.registry.bytes()
            && is_seeded
            && !registry.global.order.is_empty()
        {
            let number = newest.map_or(1, |newest| newest.number + 1);
            let next_change = snapshot.store.next_id;
            let copy = SavedCopy::new(&snapshot.layout, number, context.now, next_change);
            plan.change.backup = Some(NewBackup {
                number,
                file: copy.file.clone(),
                content: content.clone(),
                follows: newest.map(|newest| newest.file.clone()),
                expired: thinning::expired(&saved.all),
            });
            plan.steps.push(Action::BackUp(copy));
        } else {
            plan.remarks.push(Remark::NothingToBackUp);
        }
        Ok(plan)
    }
}

/// A copy is to serve after an upgrade too, and the newest release minds every field.
fn not_sound(snapshot: &Snapshot) -> Refusal {
    let [.., newest] = &RELEASES;
    Refusal::NotBackedUp(obstacles(snapshot, newest))
}
