//! Whether a registry has gone on from the one that a base knows. Only then is a difference an edit.

use mend_home::registry::Registry;
use mend_home::store::{self, MergeBase, Side};
use mend_home::time;

use super::home::Home;
use super::recognise::Found;

#[derive(Clone, Copy, PartialEq)]
pub enum Lineage {
    Continues,
    /// It is lost or damaged, or has no record left to show that it is the same.
    InDoubt,
    /// It was seeded anew, rebuilt or put back.
    Broken,
}

pub fn of(side: &Side, home: Home) -> Lineage {
    if was_rebuilt(side, home) || has_less_history(side, home) {
        return Lineage::Broken;
    }
    let file = &home.snapshot.registry;
    let Some(registry) = file.content() else {
        return Lineage::InDoubt;
    };
    if file.salvage().is_some() || !registry.fits_the_schema() || !registry.global.initialized {
        return Lineage::InDoubt;
    }
    if has_older_record(side, registry) {
        Lineage::Broken
    } else if side
        .records
        .keys()
        .any(|id| registry.workspaces.contains_key(id))
    {
        Lineage::Continues
    } else if was_seeded_anew(side, registry, home) {
        Lineage::Broken
    } else {
        Lineage::InDoubt
    }
}

/// Our own registry is about to be written, so one that is lost is as good as seeded anew.
pub fn of_ours(side: &Side, home: Home) -> Lineage {
    let is_seeded = home
        .snapshot
        .registry
        .content()
        .is_some_and(|registry| registry.global.initialized);
    if !is_seeded && !side.records.is_empty() {
        Lineage::Broken
    } else {
        of(side, home)
    }
}

fn was_rebuilt(side: &Side, home: Home) -> bool {
    home.merges.last_rebuild >= Some(side.next_change)
}

fn has_less_history(side: &Side, home: Home) -> bool {
    has_history(home) && home.snapshot.store.next_id < side.next_change
}

/// A home may have been copied without its `mend/`, which proves nothing.
fn has_history(home: Home) -> bool {
    home.snapshot.store.next_id > 1
}

fn has_older_record(side: &Side, registry: &Registry) -> bool {
    side.records.iter().any(|(id, stamp)| {
        let date = registry
            .workspaces
            .get(id)
            .and_then(|record| time::from_iso(&record.updated_at));
        date.is_some() && date < stamp.updated_at
    })
}

fn was_seeded_anew(side: &Side, registry: &Registry, home: Home) -> bool {
    let old_paths = side.records.values().map(|stamp| stamp.path.as_str());
    store::was_seeded_anew(registry, &home.snapshot.tree, old_paths, Some(side.seen_at))
}

/// `base` succeeds one that `home` has since taken back, and with it what that merge had brought.
pub fn rests_on_undone_merge(base: &MergeBase, home: Home, its_base: Option<Found>) -> bool {
    let Some(number) = base.succeeds else {
        return false;
    };
    let is_there = home.merges.bases.iter().any(|file| file.number == number);
    let has_successor = its_base.is_some_and(|found| found.file.number > number);
    has_history(home) && !is_there && !has_successor
}
