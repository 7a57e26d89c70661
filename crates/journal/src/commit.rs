//! Starts a change, or takes up one that was interrupted.

use mend_home::Progress;
use mend_home::change::Change;
use mend_home::layout::Layout;
use mend_home::store::{self, Entry};

use crate::disk::{Disk, is_present};
use crate::error::{Error, Result};
use crate::reversible::ReversibleMoves;
use crate::transaction::{Replan, Transaction};
use crate::{checks, lock};
use mend_home::store::Recorded;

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

/// An interrupted change that is now finished or rolled back.
#[derive(Debug)]
pub struct Settled {
    pub id: u64,
    pub command: String,
    pub is_finished: bool,
}

/// Returns the id of the new history entry. On any error but [`Error::Interrupted`], the home is as it was.
pub fn commit(
    layout: &Layout,
    request: Request,
    replan: Replan,
    progress: &Progress,
) -> Result<u64> {
    let (change, id) = (request.change, request.state.next_id);
    let disk = &Disk::new(layout);
    let _home_lock = lock::lock_home(disk)?;
    checks::store_is_as_read(disk, request.state)?;
    checks::registry_is_as_read(disk, change)?;
    checks::places_are_as_planned(disk, change)?;
    checks::files_are_as_read(disk, change)?;
    let _session_locks = if request.force {
        Vec::new()
    } else {
        lock::lock_sessions(disk, &change.moves)?
    };
    let reversible = ReversibleMoves::of(disk, &change.moves, id, &request.token)?;
    checks::spellings_will_hold(disk, &reversible.moves)?;
    checks::space_is_enough(layout, change, &reversible.copies)?;

    // With no folder depending on the registry, one that dsh has changed is reason to give up.
    let is_registry_only = change.moves.is_empty() && change.edits.is_empty();
    let replan = if is_registry_only { None } else { Some(replan) };
    let transaction = Transaction::new(disk, record_of(layout, request, &reversible), replan)?;
    let entry = &transaction.record.entry;
    checks::no_link_is_in_the_way(disk, entry, &transaction.waves)?;
    checks::folders_are_writable(disk, entry)?;

    let prepared = match transaction.prepare_and_commit(change, &reversible, progress) {
        Ok(prepared) => prepared,
        Err(cause) => return Err(back_out(&transaction, cause)),
    };
    let Err(cause) = transaction.finish(Some(prepared)) else {
        return Ok(id);
    };
    let is_untouched = is_registry_only
        && disk
            .read_registry()
            .is_ok_and(|found| found != change.registry_after);
    if is_untouched {
        return Err(back_out(&transaction, cause));
    }
    Err(Error::Interrupted(cause.into()))
}

fn record_of(layout: &Layout, request: Request, reversible: &ReversibleMoves) -> Recorded {
    let change = request.change;
    Recorded {
        entry: Entry {
            id: request.state.next_id,
            command: request.command,
            time: request.time,
            token: request.token,
            roots: store::recorded_roots(layout),
            moves: reversible.moves.clone(),
            edits: change.edits.clone(),
            replaces_registry: change.replaces_registry(),
        },
        registry_before: change.registry_before.clone(),
        registry_after: change.registry_after.clone(),
    }
}

/// Rolls back because of `cause`, and returns the error to report.
fn back_out(transaction: &Transaction, cause: Error) -> Error {
    match transaction.roll_back() {
        Ok(()) => cause,
        Err(_) => Error::Interrupted(cause.into()),
    }
}

/// Finishes or rolls back the interrupted change, if there still is one.
pub fn resume(layout: &Layout, replan: Replan) -> Result<Option<Settled>> {
    let disk = &Disk::new(layout);
    let _home_lock = lock::lock_home(disk)?;
    let pending = disk.path_in_mend(store::PENDING)?;
    if !is_present(&pending)? {
        return Ok(None);
    }
    let transaction = Transaction::new(disk, Recorded::read(layout, &pending)?, Some(replan))?;
    let is_committed = transaction.is_committed()?;
    if let Err(cause) = settle(&transaction, is_committed) {
        return Err(Error::Interrupted(cause.into()));
    }
    let entry = transaction.record.entry;
    Ok(Some(Settled {
        id: entry.id,
        command: entry.command,
        is_finished: is_committed,
    }))
}

fn settle(transaction: &Transaction, is_committed: bool) -> Result<()> {
    transaction.sync_leftovers()?;
    if is_committed {
        transaction.finish(None)
    } else {
        transaction.roll_back()
    }
}
