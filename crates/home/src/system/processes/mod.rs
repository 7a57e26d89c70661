//! Finds a dsh that serves a home. dsh leaves no pid file, so this goes by the process list.

mod homes;
mod process;
mod program;
mod rights;
mod script;

use std::time::Duration;

use homes::Home;
use process::Process;
use program::Program;

use super::sighting::{NamedProcess, Sighting, Survey};
use super::user;
use crate::layout::Layout;

pub fn survey(layout: &Layout, ignored_pids: &[u32]) -> Survey {
    repeat_while_unsure(|| user::with_original_rights(|| survey_once(layout, ignored_pids)))
}

/// A process that is just starting or ending shows nothing of itself, so it is given a moment to do
/// either: a second if it would stop the change, and less if it would only be named.
fn repeat_while_unsure(mut survey_once: impl FnMut() -> Survey) -> Survey {
    const LONGEST_PAUSE_FOR_A_NAME: u64 = 90;
    for pause in [10, 30, 90, 270, 600] {
        let survey = survey_once();
        let is_unsure = match survey.sighting {
            Some(Sighting::HomeUnknown { .. }) => true,
            Some(_) => false,
            None => !survey.uninspected.is_empty() && pause <= LONGEST_PAUSE_FOR_A_NAME,
        };
        if !is_unsure {
            return survey;
        }
        std::thread::sleep(Duration::from_millis(pause));
    }
    survey_once()
}

fn survey_once(layout: &Layout, ignored_pids: &[u32]) -> Survey {
    let mut survey = Survey::default();
    let Some(processes) = Process::list(program::may_be_dsh) else {
        survey.sighting = Some(Sighting::NoProcessList);
        return survey;
    };
    let existing = layout.storages.ancestors().find(|folder| folder.exists());
    let storages = existing.unwrap_or(&layout.home);
    for process in processes {
        let (pid, command) = (process.pid, process.short_command());
        if pid == std::process::id()
            || ignored_pids.contains(&pid)
            || !rights::may_write(&process, storages)
        {
            continue;
        }
        match program::identify(&process) {
            Program::Other => {}
            Program::UninspectableNode => survey.uninspected.push(NamedProcess { pid, command }),
            Program::Dsh => match homes::served_by(&process, layout) {
                Home::Another => {}
                Home::AnotherWithUnknownRoot => {
                    survey.uninspected.push(NamedProcess { pid, command })
                }
                // The search goes on, since a dsh that surely serves this home is the one to name.
                Home::Unknown => survey.sighting = Some(Sighting::HomeUnknown { pid, command }),
                Home::Ours => {
                    survey.sighting = Some(Sighting::Serves { pid, command });
                    break;
                }
            },
        }
    }
    survey
}

#[cfg(test)]
mod tests {
    use super::{Sighting, Survey, repeat_while_unsure};

    fn settled(mut sightings: impl Iterator<Item = Sighting>) -> Option<Sighting> {
        let survey_once = || Survey {
            sighting: sightings.next(),
            uninspected: Vec::new(),
        };
        repeat_while_unsure(survey_once).sighting
    }

    #[test]
    fn a_dsh_with_an_unknown_home_blocks_only_if_it_stays() {
        let unknown = || Sighting::HomeUnknown {
            pid: 7,
            command: "dsh".into(),
        };
        let serving = Sighting::Serves {
            pid: 7,
            command: "dsh".into(),
        };
        let ending = settled([unknown(), unknown()].into_iter());
        assert!(ending.is_none());
        let starting = settled([unknown(), serving].into_iter());
        assert!(matches!(starting, Some(Sighting::Serves { .. })));
        let staying = settled(std::iter::repeat_with(unknown));
        assert!(matches!(staying, Some(Sighting::HomeUnknown { .. })));
    }
}
