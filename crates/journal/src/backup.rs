//! Keeps a copy of the registry. One rename makes it, so it needs no journal and has no history entry.

use mend_home::change::NewBackup;
use mend_home::layout::Layout;
use mend_home::store;

use crate::disk::Disk;
use crate::error::{Error, Result};
use crate::{history, lock};

/// Touches nothing of dsh's, so dsh may be running.
pub fn keep_backup(layout: &Layout, backup: &NewBackup) -> Result<()> {
    let disk = &Disk::new(layout);
    let _home_lock = lock::lock_home(disk)?;
    let newest = store::saved_copies(layout).into_iter().next();
    if newest.map(|copy| copy.file) != backup.follows {
        return Err(Error::Busy);
    }
    let backups = disk.path_in_mend(store::BACKUPS)?;
    let folder = backup.file.parent().unwrap_or(&backups);
    if folder.is_symlink() {
        return Err(mend_home::Error::LeadsOutside(folder.to_owned()).into());
    }

    let draft = history::cleared_scratch(disk)?;
    disk.create_folder(folder)?;
    disk.write_new(&draft, &backup.content)?;
    disk.sync()?;
    disk.rename(&draft, &backup.file)?;
    disk.sync()?;

    // The new copy is safe by now, so an old one that will not go is left for the next time.
    for file in &backup.expired {
        _ = disk.remove(file);
    }
    _ = disk.sync();
    Ok(())
}
