//! What must still hold when a plan is committed, since time has passed after it was made.

use foldhash::HashSet;
use mend_home::change::Change;
use mend_home::layout::{Place, Root};
use mend_home::store;
use mend_home::system::locks::{self, SessionLock};

use crate::disk::{Disk, look};
use crate::run::Run;
use crate::{Error, Result};

pub fn registry_is_as_read(disk: &Disk, change: &Change) -> Result<()> {
    if disk.read_registry()? == change.registry_before {
        Ok(())
    } else {
        Err(Error::ChangedMeanwhile(disk.layout.registry()))
    }
}

/// Every source is still there, and every target is free or about to be.
pub fn places_are_as_planned(disk: &Disk, change: &Change) -> Result<()> {
    // On some disks a target that differs only in case is the source itself.
    let key = |place: &Place| (place.root, place.path.to_lowercase());
    let sources: HashSet<_> = change.moves.iter().map(|step| key(&step.from)).collect();
    let emptied: HashSet<_> = change
        .moves
        .iter()
        .filter_map(|step| step.from.parent())
        .map(|folder| key(&folder))
        .collect();
    let is_vacated = |to: &Place| {
        sources.contains(&key(to))
            || emptied.contains(&key(to))
            || to
                .parent()
                .is_some_and(|folder| sources.contains(&key(&folder)))
    };
    for step in &change.moves {
        let (from, to) = (disk.path(&step.from)?, disk.path(&step.to)?);
        let is_empty_folder =
            || std::fs::read_dir(&to).is_ok_and(|mut entries| entries.next().is_none());
        if look(&from)?.is_none() {
            return Err(Error::ChangedMeanwhile(from));
        }
        if look(&to)?.is_some() && !is_vacated(&step.to) && !is_empty_folder() {
            return Err(Error::ChangedMeanwhile(to));
        }
    }
    Ok(())
}

/// Each step checks its own path too, but a link must show now and not half-way through.
pub fn no_link_is_in_the_way(run: &Run) -> Result<()> {
    let kept = store::kept_registry(run.entry.id);
    let slots = run.waves.take_out.iter().map(|(_, slot)| slot);
    let mut places = slots
        .chain(run.entry.edits.iter().map(|edit| &edit.file))
        .chain([&kept]);
    run.disk.own(store::HISTORY)?;
    places.try_for_each(|place| run.disk.path(place).map(drop))
}

/// Keeps dsh out of the sessions that move.
pub fn hold_sessions(disk: &Disk, change: &Change) -> Result<Vec<SessionLock>> {
    let folders = change
        .moves
        .iter()
        .map(|step| &step.from)
        .filter(|from| from.root == Root::Sessions && from.components().count() == 2);
    let take = |folder: std::path::PathBuf| {
        SessionLock::take(&folder)
            .map_err(|_| Error::SessionInUse(folder))
            .transpose()
    };
    folders
        .map(|folder| disk.layout.path(folder))
        .filter_map(take)
        .take(locks::most_held())
        .collect()
}
