//! Where the project of a session that is out of the root has gone in the meantime.

use mend_home::Snapshot;
use mend_home::tree::Folder;

use crate::status::LogStatus;

/// The cwd that a copy in `set-aside/` would have, had it stayed in the root.
pub fn cwd_by_now<'a>(snapshot: &'a Snapshot, folder: &'a Folder) -> Option<&'a str> {
    let mut cwd = folder.cwd()?;
    if folder
        .logs
        .iter()
        .any(|log| LogStatus::obstacle_to_rewriting(log).is_some())
    {
        return Some(cwd);
    }
    let set_aside_in = folder
        .project
        .split(['/', '-'])
        .next()
        .and_then(|digits| digits.parse::<u64>().ok());
    for relocation in snapshot.details.relocations.if_read().into_iter().flatten() {
        // An earlier relocation has passed over a folder that was hidden by hand.
        let has_missed_it =
            set_aside_in <= Some(relocation.change) || snapshot.paths.directory(cwd).is_none();
        if has_missed_it
            && let Some(moved) = relocation.folders.iter().find(|moved| moved.from == cwd)
        {
            cwd = &moved.to;
        }
    }
    Some(cwd)
}
