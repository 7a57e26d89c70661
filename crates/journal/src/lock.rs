//! Keeps other runs out of the home, and dsh out of the sessions that move.

use std::fs::File;

use mend_home::change::Move;
use mend_home::layout::Root;
use mend_home::store;
use mend_home::system::locks::{self, Held, SessionLock};

use crate::disk::{Disk, is_present};
use crate::error::{Error, OnFile, Result};

/// Makes `mend/` if it is new. The lock ends with the process, so a run that was killed leaves none behind.
pub fn lock_home(disk: &Disk) -> Result<File> {
    let path = disk.path_in_mend("lock")?;
    store::check_format(disk.layout)?;
    disk.create_folder(&disk.layout.mend())?;
    let file = File::options()
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(&path)
        .on_file(&path)?;
    match fs4::FileExt::try_lock(&file) {
        Ok(()) => {}
        Err(fs4::TryLockError::WouldBlock) => return Err(Error::Busy),
        Err(fs4::TryLockError::Error(error)) => return Err(error).on_file(&path),
    }
    let format = disk.path_in_mend(store::FORMAT_FILE)?;
    if !is_present(&format)? {
        disk.write_after_sync(format, format!("{}\n", store::FORMAT).as_bytes())?;
    }
    Ok(file)
}

/// Takes the locks of the sessions that move, as many as the system lets us hold.
pub fn lock_sessions(disk: &Disk, moves: &[Move]) -> Result<Vec<SessionLock>> {
    let most = locks::most_held();
    let mut held = Vec::new();
    for step in moves {
        if held.len() == most {
            break;
        }
        let is_session = step.from.root == Root::Sessions && step.from.components().count() == 2;
        if !is_session {
            continue;
        }
        let folder = disk.layout.path(&step.from);
        match SessionLock::take(&folder) {
            Ok(lock) => held.extend(lock),
            Err(Held) => return Err(Error::SessionInUse(folder)),
        }
    }
    Ok(held)
}
