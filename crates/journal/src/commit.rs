//! Starts a change, or takes up one that was interrupted.

use std::fs::File;

use mend_home::Progress;
use mend_home::change::{Change, Rewrite};
use mend_home::layout::Layout;
use mend_home::store::{self, Entry};

use crate::disk::{At, Disk, look};
use crate::lower::{Lowered, lower};
use crate::run::{COMMITTED, Replan, Run, Settled, Swaps};
use crate::space::{self, Size};
use crate::waves::Waves;
use crate::{Error, Result, checks, history};

pub struct Request<'a> {
    pub change: &'a Change,
    /// `mend/` as it was when the home was read.
    pub state: &'a store::State,
    pub command: String,
    pub time: String,
    pub token: String,
    /// Go on although dsh has one of the sessions open.
    pub force: bool,
}

/// Returns the id of the new history entry. On any error but [`Error::Interrupted`], the home is as it was.
pub fn commit(
    layout: &Layout,
    request: Request,
    replan: Replan,
    progress: &Progress,
) -> Result<u64> {
    let Request {
        change,
        state,
        command,
        time,
        token,
        force,
    } = request;
    let disk = &Disk::new(layout);
    let _lock = lock(disk)?;
    if state.is_interrupted || store::State::read(layout) != *state {
        return Err(Error::ChangedMeanwhile(layout.mend()));
    }
    checks::registry_is_as_read(disk, change)?;
    checks::places_are_as_planned(disk, change)?;
    let _sessions = if force {
        Vec::new()
    } else {
        checks::hold_sessions(disk, change)?
    };
    let id = state.next_id;
    let lowered = lower(disk, &change.moves, id, &token)?;
    space::check(layout, change, &lowered)?;

    let (moves, edits, replaces_registry) = (
        lowered.moves.clone(),
        change.edits.clone(),
        change.replaces_registry(),
    );
    let entry = Entry {
        id,
        command,
        time,
        token,
        roots: history::roots(layout),
        moves,
        edits,
        replaces_registry,
    };
    let is_registry_only = change.moves.is_empty() && change.edits.is_empty();
    let run = Run {
        disk,
        waves: Waves::of(&entry.moves, &entry.token),
        entry,
        pending: disk.own(store::PENDING)?,
        registry_before: change.registry_before.clone(),
        registry_after: change.registry_after.clone(),
        replan: Some(replan).filter(|_| !is_registry_only),
    };
    checks::no_link_is_in_the_way(&run)?;

    let roll_back = || look(&run.pending)?.map_or(Ok(()), |_| run.roll_back());
    let back_out = |cause: Error| {
        if roll_back().is_ok() {
            cause
        } else {
            Error::Interrupted(cause.into())
        }
    };
    let swaps = write_journal(&run)
        .and_then(|()| prepare(&run, change, &lowered, progress))
        .map_err(back_out)?;
    run.finish(Some(swaps)).map(|()| id).map_err(|cause| {
        let is_untouched = is_registry_only
            && disk
                .read_registry()
                .is_ok_and(|found| found != change.registry_after);
        if is_untouched {
            back_out(cause)
        } else {
            Error::Interrupted(cause.into())
        }
    })
}

/// Finishes or rolls back the interrupted change, if there still is one.
pub fn resume(layout: &Layout, replan: Replan) -> Result<Option<Settled>> {
    let disk = &Disk::new(layout);
    let _lock = lock(disk)?;
    let pending = disk.own(store::PENDING)?;
    if look(&pending)?.is_none() {
        return Ok(None);
    }
    let (entry, registry_before, registry_after) = history::read(layout, &pending)?;
    let run = Run {
        disk,
        waves: Waves::of(&entry.moves, &entry.token),
        entry,
        pending,
        registry_before,
        registry_after,
        replan: Some(replan),
    };
    let is_finished = run.has_mark(COMMITTED)?;
    let outcome = run.sync_leftovers().and_then(|()| {
        if is_finished {
            run.finish(None)
        } else {
            run.roll_back()
        }
    });
    outcome.map_err(|cause| Error::Interrupted(cause.into()))?;
    Ok(Some(Settled {
        id: run.entry.id,
        command: run.entry.command,
        is_finished,
    }))
}

/// The lock ends with the process, so a run that was killed leaves none behind.
fn lock(disk: &Disk) -> Result<File> {
    let path = disk.own("lock")?;
    store::check_format(disk.layout)?;
    disk.create_dir(&disk.layout.mend())?;
    let file = File::options()
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(&path)
        .at(&path)?;
    fs4::FileExt::try_lock(&file).map_err(|error| match error {
        fs4::TryLockError::WouldBlock => Error::Busy,
        fs4::TryLockError::Error(error) => mend_home::IoFault::new(&path, &error).into(),
    })?;
    let format = disk.own(store::FORMAT_FILE)?;
    if look(&format)?.is_none() {
        let swap = disk.prepare(format, [format!("{}\n", store::FORMAT).as_bytes()])?;
        disk.sync()?;
        disk.swap(&swap)?;
    }
    Ok(file)
}

/// Built under another name, so that `pending/` is either complete or not there.
fn write_journal(run: &Run) -> Result<()> {
    let disk = run.disk;
    let draft = history::scratch(disk)?;
    let entry = serde_json::to_vec_pretty(&run.entry).expect("lowered moves are plain data");
    let after = run
        .registry_after
        .as_deref()
        .filter(|_| run.entry.replaces_registry);
    for (name, content) in [
        (store::REGISTRY_BEFORE, run.registry_before.as_deref()),
        (store::REGISTRY_AFTER, after),
        (store::ENTRY_FILE, Some(&entry)),
    ] {
        content.map_or(Ok(()), |content| disk.write(&draft.join(name), content))?;
    }
    disk.sync()?;
    disk.rename(&draft, &run.pending)?;
    disk.sync()
}

/// Everything that needs space, and everything that can still be taken back. Ends with the commit.
fn prepare(run: &Run, change: &Change, lowered: &Lowered, progress: &Progress) -> Result<Swaps> {
    let disk = run.disk;
    if let Some(original) = change
        .registry_before
        .as_deref()
        .filter(|_| change.keeps_old_registry)
    {
        disk.write(&disk.path(&store::kept_registry(run.entry.id))?, original)?;
    }
    lowered.make(disk, progress)?;
    let swaps = run.prepare_swaps()?;
    disk.sync()?;
    // A line appended since a log was copied would be lost with the old file.
    for (make, size) in lowered
        .makes
        .iter()
        .filter(|(make, _)| matches!(make.rewrite, Some(Rewrite::Head(_))))
    {
        let log = disk.layout.path(&make.from);
        (Size::of(&log) == *size)
            .then_some(())
            .ok_or(Error::ChangedMeanwhile(log))?;
    }
    run.carry_out(&run.waves.take_out, |_| Ok(false))?;
    checks::registry_is_as_read(disk, change)?;
    run.mark(COMMITTED, b"").map(|()| swaps)
}
