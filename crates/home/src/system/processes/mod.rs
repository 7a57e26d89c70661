//! Finds a dsh that serves a home. dsh leaves no pid file, so this goes by the process list.

mod homes;
mod process;
mod program;
mod rights;

use std::time::Duration;

use homes::Home;
use process::Process;

pub use super::sighting::Sighting;
use super::user;
use crate::layout::Layout;

pub fn find_dsh(layout: &Layout) -> Option<Sighting> {
    retry_while_unknown(|| user::with_original_rights(|| search(layout)))
}

/// A process that is just starting or ending shows no environment, so it is given a moment to do either.
fn retry_while_unknown(mut search: impl FnMut() -> Option<Sighting>) -> Option<Sighting> {
    for pause in [10, 30, 90, 270, 600] {
        match search() {
            Some(Sighting::HomeUnknown { .. }) => std::thread::sleep(Duration::from_millis(pause)),
            settled => return settled,
        }
    }
    search()
}

fn search(layout: &Layout) -> Option<Sighting> {
    let Some(processes) = Process::list(program::is_dsh) else {
        return Some(Sighting::NoProcessList);
    };
    let existing = layout.storages.ancestors().find(|folder| folder.exists());
    let storages = existing.unwrap_or(&layout.home);
    for process in processes {
        if !rights::may_write(&process, storages) {
            continue;
        }
        let (pid, command) = (process.pid, process.short_command());
        match homes::served_by(&process, layout) {
            Home::Ours => return Some(Sighting::Serves { pid, command }),
            Home::Unknown => return Some(Sighting::HomeUnknown { pid, command }),
            Home::Another => {}
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::{Sighting, retry_while_unknown};

    #[test]
    fn a_dsh_with_an_unknown_home_blocks_only_if_it_stays() {
        let unknown = || Sighting::HomeUnknown {
            pid: 7,
            command: "dsh".into(),
        };
        let mut ending = [unknown(), unknown()].into_iter();
        assert!(retry_while_unknown(|| ending.next()).is_none());
        let mut starting = [
            unknown(),
            Sighting::Serves {
                pid: 7,
                command: "dsh".into(),
            },
        ]
        .into_iter();
        assert!(matches!(
            retry_while_unknown(|| starting.next()),
            Some(Sighting::Serves { .. })
        ));
        assert!(matches!(
            retry_while_unknown(|| Some(unknown())),
            Some(Sighting::HomeUnknown { .. })
        ));
    }
}
