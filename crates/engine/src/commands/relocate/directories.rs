//! A conversation can record a change of directory, and one from another system stops dsh.

use mend_home::conversation::{Cause, Wanted};
use mend_home::{Snapshot, paths};

use super::folders::FolderMoves;
use crate::mend::conversations::{Rewriter, rewritable};
use crate::mend::directories;
use crate::plan::{Context, Draft};

/// From a folder of this system dsh falls back on the header's cwd, so then no log is read.
pub fn wanted(moves: &FolderMoves, snapshot: &Snapshot, context: Context) -> Option<Wanted> {
    if !moves
        .mappings
        .iter()
        .any(|mapping| paths::is_foreign(&mapping.old[0]))
    {
        return None;
    }
    Some(directories::wanted(&snapshot.tree.folders, context))
}

/// Appends a change of directory to each conversation that moves, or that works in the old folder.
pub fn follow(draft: &mut Draft, moves: &FolderMoves) {
    let moved = draft.after_moves();
    let mut rewriter = Rewriter::new(draft);
    for (folder, log, examined) in rewritable(&moved) {
        let mut faults = examined.check.faults.iter();
        let Some(recorded) = faults.find(|fault| fault.cause == Cause::ForeignDirectory) else {
            continue;
        };
        let mut cwd = moves.follow(&recorded.name);
        if cwd.is_none() && examined.origin != folder.place_of(log) {
            cwd = folder.cwd().map(String::from);
        }
        if let Some(cwd) = cwd {
            directories::change(draft, &mut rewriter, (folder, log, examined), cwd);
        }
    }
}
