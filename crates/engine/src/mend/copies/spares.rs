//! Which of the files beside a session's logs take part in the choice.

use mend_home::layout::Root;
use mend_home::release::Release;
use mend_home::tree::{Folder, Spare, Tree};
use mend_home::{SessionId, Snapshot};

use super::{Choice, Preference};
use crate::status::{LogStatus, spares};

/// Every conflict copy in `folders`, and the best backup of a log that is destroyed. Any other
/// backup stays out, since someone may have meant the log to be as it is.
pub fn competing_spares<'a>(
    folders: &[&Folder],
    id: &SessionId,
    snapshot: &'a Snapshot,
    release: &Release,
) -> Vec<&'a Folder> {
    let in_root = folders
        .iter()
        .filter(|folder| folder.root == Root::Sessions);
    let all = in_root.flat_map(|folder| snapshot.tree.spares_in(folder));
    let (mut competing, mut backups): (Vec<_>, Vec<_>) = all
        .filter(|file| spares::is_copy_of_its_session(file))
        .partition(|file| file.spare == Some(Spare::Conflict));

    backups.retain(|backup| makes_up_for_a_loss(backup, folders));
    if let Some(best) = Choice::among(&backups, id, snapshot, release, Preference::default(), None)
    {
        competing.push(best.winner.folder);
    }
    competing
}

/// Those whose bodies are worth reading. A backup beside a sound log may lie there for years.
pub(super) fn possibly_competing(tree: &Tree) -> impl Iterator<Item = &Folder> {
    tree.spares.iter().filter(|spare| {
        let replaces_a_log = |folder| makes_up_for_a_loss(spare, &[folder]);
        spare.spare == Some(Spare::Conflict)
            || tree.folder_at(&spare.parent()).is_some_and(replaces_a_log)
    })
}

/// A log of its format or a later one is destroyed, and none is left.
fn makes_up_for_a_loss(backup: &Folder, folders: &[&Folder]) -> bool {
    let logs = folders.iter().flat_map(|folder| &*folder.logs);
    let mut as_new = logs
        .filter(|log| log.format() >= backup.logs[0].format())
        .peekable();
    as_new.peek().is_some() && as_new.all(|log| LogStatus::of(log) == LogStatus::Damaged)
}
