//! Carries a journalled change to its end, or back to its start. A commit and a resumption both run
//! this, and every step can be repeated.

use std::collections::BTreeMap;
use std::path::PathBuf;

use foldhash::HashSet;
use mend_home::layout::{Place, Root};
use mend_home::log::names;
use mend_home::registry::Bytes;
use mend_home::store::{self, Entry};

use crate::copy::is_copy_of;
use crate::disk::{Disk, beside, for_each, look};
use crate::files::{Swap, temporary};
use crate::space::Size;
use crate::waves::{Wave, Waves};
use crate::{Error, Result, history, lower};

/// Marks in `pending/`, in the order in which they are made.
pub const COMMITTED: &str = "committed";
const DETACHED: &str = "detached";
pub const SIZES: &str = "sizes.json";

/// Given the registry as it was, as it was meant to be, and the sessions that were in transit, plans
/// a registry on the home as it is now. `None` leaves the file alone.
pub type Replan<'a> = &'a dyn Fn(Option<Bytes>, Option<Bytes>, &HashSet<String>) -> Option<Vec<u8>>;

#[derive(Debug)]
pub struct Settled {
    pub id: u64,
    pub command: String,
    pub is_finished: bool,
}

pub struct Run<'a> {
    pub disk: &'a Disk<'a>,
    pub entry: Entry,
    pub waves: Waves,
    pub pending: PathBuf,
    pub registry_before: Option<Bytes>,
    pub registry_after: Option<Bytes>,
    /// `None` where a registry that has changed is reason to give up: no folder depends on this one.
    pub replan: Option<Replan<'a>>,
}

/// The files that wait to replace others.
pub struct Swaps {
    edits: Vec<Swap>,
    registry: Option<Swap>,
}

impl Run<'_> {
    pub fn has_mark(&self, name: &str) -> Result<bool> {
        Ok(look(&self.pending.join(name))?.is_some())
    }

    /// A mark vouches for everything before it, so that is made durable first.
    pub fn mark(&self, name: &str, content: &[u8]) -> Result<()> {
        let swap = self.disk.prepare(self.pending.join(name), [content])?;
        self.disk.sync()?;
        self.disk.swap(&swap)?;
        self.disk.sync()
    }

    /// The run that was killed may not have synced its last renames, and we are about to build on them.
    pub fn sync_leftovers(&self) -> Result<()> {
        let Waves {
            take_out,
            detach,
            rewrite,
            attach,
            ..
        } = &self.waves;
        let renames = take_out
            .iter()
            .chain(detach)
            .chain(rewrite)
            .chain(attach)
            .chain(self.waves.arrivals());
        let places = renames
            .flat_map(|(from, to)| [from, to])
            .chain(self.entry.edits.iter().map(|edit| &edit.file));
        for place in
            places.flat_map(|place| std::iter::successors(Some(place.clone()), Place::parent))
        {
            self.disk.changed(&self.disk.path(&place)?);
        }
        [
            self.pending.join(COMMITTED),
            self.pending.clone(),
            self.disk.registry_target()?,
        ]
        .iter()
        .for_each(|path| self.disk.changed(path));
        self.disk.sync()
    }

    pub fn prepare_swaps(&self) -> Result<Swaps> {
        let edits = for_each(&self.entry.edits, |edit| self.disk.prepare_edit(edit))?
            .into_iter()
            .flatten()
            .collect();
        let registry = self
            .entry
            .replaces_registry
            .then(|| self.disk.prepare_registry(self.registry_after.as_deref()));
        Ok(Swaps {
            edits,
            registry: registry.transpose()?,
        })
    }

    /// Makes the renames of a wave that are not made yet.
    pub fn carry_out(&self, wave: &Wave, is_taken: impl Fn(&Place) -> Result<bool>) -> Result<()> {
        let disk = self.disk;
        let mut open = Vec::new();
        for (from_place, to_place) in wave {
            let (from, to) = (disk.path(from_place)?, disk.path(to_place)?);
            match look(&from)? {
                Some(_) => open.push((from_place, to_place, to)),
                None => disk.remove(&beside(&from, "leaving"))?,
            }
        }
        disk.make_room(open.iter().map(|(.., to)| to.as_path()))?;
        for (from_place, to_place, _) in open {
            // Checked again, since an earlier rename could have put a link in the way.
            let (from, mut to) = (disk.path(from_place)?, disk.path(to_place)?);
            let is_there = look(&to)?
                .is_some_and(|found| !(found.is_dir() && std::fs::remove_dir(&to).is_ok()));
            if is_there && is_copy_of(&from, &to)? {
                // A move between file systems got as far as the copy.
                disk.remove_copied(&from)?;
                continue;
            }
            if is_there || is_taken(from_place)? {
                // dsh has made a new session of this name meanwhile. Neither may be lost.
                let slot = format!(
                    "{}-displaced-{}/{}",
                    self.entry.id,
                    from_place.name(),
                    to_place.path
                );
                to = disk.path(&Place::new(Root::SetAside, slot))?;
            }
            disk.transfer(&from, &to)?;
        }
        disk.sync()
    }

    pub fn finish(&self, swaps: Option<Swaps>) -> Result<()> {
        let (disk, waves) = (self.disk, &self.waves);
        let run = |wave| self.carry_out(wave, |_| Ok(false));
        if !waves.detach.is_empty() && !self.has_mark(DETACHED)? {
            run(&waves.detach)?;
            self.mark(DETACHED, b"")?;
        }
        // Each rename frees the blocks of the old log, which takes a while.
        for_each(&waves.rewrite, |(new, old)| {
            let new = disk.path(new)?;
            look(&new)?.map_or(Ok(()), |_| disk.rename(&new, &disk.path(old)?))
        })?;
        disk.sync()?;
        run(&waves.attach)?;
        if !self.entry.moves.is_empty() && !self.has_mark(SIZES)? {
            let sizes: Vec<_> = waves
                .arrivals()
                .map(|(from, to)| (to, Size::of(&disk.layout.path(from))))
                .collect();
            self.mark(
                SIZES,
                &serde_json::to_vec(&sizes).expect("sizes are plain data"),
            )?;
        }
        run(&waves.direct)?;
        self.put_in()?;
        run(&waves.stow)?;

        let swaps = swaps.map_or_else(|| self.prepare_swaps(), Ok)?;
        swaps.edits.iter().try_for_each(|swap| disk.swap(swap))?;
        disk.sync()?;
        self.settle_registry(&self.registry_after, swaps.registry)?;
        self.tidy()?;
        disk.rename(
            &self.pending,
            &disk.own(store::HISTORY)?.join(self.entry.id.to_string()),
        )?;
        disk.sync()?;
        history::expire(disk);
        Ok(())
    }

    /// If a session has reappeared where this one was taken from, two would stop dsh.
    fn put_in(&self) -> Result<()> {
        let targets: HashSet<_> = self
            .waves
            .put_in
            .iter()
            .map(|(_, to)| to.path.to_lowercase())
            .collect();
        let is_left_for_good = |from: &Place| {
            from.root == Root::Sessions && !targets.contains(&from.path.to_lowercase())
        };
        let origins: BTreeMap<_, _> = self
            .waves
            .take_out
            .iter()
            .filter(|(from, _)| is_left_for_good(from))
            .map(|(from, slot)| (slot, from))
            .collect();
        let has_reappeared = |origin: &&Place| Ok(Size::of(&self.disk.path(origin)?).files > 0);
        self.carry_out(&self.waves.put_in, |slot| {
            origins.get(slot).map_or(Ok(false), has_reappeared)
        })
    }

    pub fn roll_back(&self) -> Result<()> {
        let disk = self.disk;
        disk.remove(&self.pending.join(COMMITTED))?;
        disk.sync()?;
        self.carry_out(
            &self
                .waves
                .take_out
                .iter()
                .map(|(from, slot)| (slot.clone(), from.clone()))
                .collect(),
            |_| Ok(false),
        )?;
        let rewritten = self.waves.rewrite.iter().map(|(new, _)| new.clone());
        for made in rewritten.chain([
            lower::birthplace(self.entry.id),
            store::kept_registry(self.entry.id),
        ]) {
            disk.remove(&disk.path(&made)?)?;
        }
        for (from, slot) in &self.waves.take_out {
            disk.remove(&beside(&disk.path(from)?, "leaving"))?;
            disk.remove(&beside(&disk.path(slot)?, "arriving"))?;
        }
        self.entry
            .edits
            .iter()
            .try_for_each(|edit| disk.remove(&temporary(&disk.path(&edit.file)?)))?;
        if !self.entry.moves.is_empty() {
            self.settle_registry(&self.registry_before, None)?;
        }
        self.tidy()?;
        history::discard(disk, &self.pending)
    }

    /// The file is compared once more here, at the last moment, and is never written over unseen.
    fn settle_registry(&self, intended: &Option<Bytes>, ready: Option<Swap>) -> Result<()> {
        let disk = self.disk;
        let found = disk.read_registry()?;
        if found == *intended {
            return Ok(());
        }
        let swap = match ready {
            Some(ready) if found == self.registry_before => ready,
            _ => {
                let places = self
                    .entry
                    .moves
                    .iter()
                    .flat_map(|step| [&step.from, &step.to])
                    .filter(|place| place.root == Root::Sessions);
                let moved = places
                    .filter_map(|place| place.components().nth(1))
                    .map(|name| names::id_of_folder(name).into())
                    .collect();
                let replan = self
                    .replan
                    .ok_or_else(|| Error::ChangedMeanwhile(disk.layout.registry()))?;
                let Some(replanned) =
                    replan(self.registry_before.clone(), intended.clone(), &moved)
                else {
                    return Ok(());
                };
                let swap = disk.prepare_registry(Some(&replanned))?;
                disk.sync()?;
                swap
            }
        };
        disk.swap(&swap)?;
        disk.sync()
    }

    fn tidy(&self) -> Result<()> {
        self.disk
            .remove(&temporary(&self.disk.registry_target()?))?;
        let moved = self
            .waves
            .take_out
            .iter()
            .chain(&self.waves.direct)
            .flat_map(|(from, to)| [from, to]);
        let kept = store::kept_registry(self.entry.id);
        self.disk.remove_empty_parents(
            moved
                .chain(self.entry.edits.iter().map(|edit| &edit.file))
                .chain([&kept]),
        );
        self.disk.sync()
    }
}
