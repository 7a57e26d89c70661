//! Finds a dsh that serves a home. dsh leaves no pid file, so this goes by the process list.

use std::path::{Path, PathBuf};
use std::time::Duration;

use sysinfo::{Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System, UpdateKind};

use super::user;
use crate::layout::{Layout, locate};

/// A reason to think that dsh is running, or that we cannot know.
#[derive(Debug)]
pub enum Sighting {
    Serves { pid: u32, command: String },
    HomeUnknown { pid: u32, command: String },
    HoldsLock(PathBuf),
    NoProcessList,
}

pub fn find_dsh(layout: &Layout) -> Option<Sighting> {
    once_settled(|| look_for_dsh(layout))
}

/// A process that is just starting or ending shows no environment, so it is given a moment to do either.
fn once_settled(mut look: impl FnMut() -> Option<Sighting>) -> Option<Sighting> {
    for pause in [10, 30, 90, 270, 600] {
        match look() {
            Some(Sighting::HomeUnknown { .. }) => std::thread::sleep(Duration::from_millis(pause)),
            settled => return settled,
        }
    }
    look()
}

fn look_for_dsh(layout: &Layout) -> Option<Sighting> {
    let Ok(mut system) = System::new() else {
        return Some(Sighting::NoProcessList);
    };
    let basics = ProcessRefreshKind::nothing()
        .without_tasks()
        .with_cmd(UpdateKind::Always);
    let suspects = user::as_started(|| {
        system.refresh_processes_specifics(ProcessesToUpdate::All, false, basics);
        let mut suspects: Vec<_> = system
            .processes()
            .values()
            .filter(|process| is_dsh(process))
            .map(Process::pid)
            .collect();
        suspects.sort();
        let details = basics
            .with_environ(UpdateKind::Always)
            .with_cwd(UpdateKind::Always)
            .with_user(UpdateKind::Always);
        if !suspects.is_empty() {
            system.refresh_processes_specifics(ProcessesToUpdate::Some(&suspects), true, details);
        }
        suspects
    });
    // A probe that fails must not pass for one that found nothing.
    if system
        .process(sysinfo::Pid::from_u32(std::process::id()))
        .is_none()
    {
        return Some(Sighting::NoProcessList);
    }
    let guarded = layout
        .storages
        .ancestors()
        .find(|folder| folder.exists())
        .unwrap_or(&layout.home);
    let living = suspects
        .iter()
        .filter_map(|pid| system.process(*pid))
        .filter(|process| process.status() != ProcessStatus::Zombie && is_dsh(process));
    living
        .filter(|process| !user::is_locked_out(process, guarded))
        .find_map(|process| {
            let (pid, command) = (
                process.pid().as_u32(),
                words(process)
                    .into_iter()
                    .take(3)
                    .collect::<Vec<_>>()
                    .join(" "),
            );
            match homes_of(process) {
                Some(homes) => homes
                    .iter()
                    .any(|home| serves(home, layout))
                    .then_some(Sighting::Serves { pid, command }),
                None => Some(Sighting::HomeUnknown { pid, command }),
            }
        })
}

fn serves(home: &Path, layout: &Layout) -> bool {
    let is_same = |left: &Path, right: &Path| {
        user::as_started(|| left.is_dir() && same_file::is_same_file(left, right).unwrap_or(false))
    };
    is_same(home, &layout.home) || is_same(&Layout::stock(home).storages, &layout.storages)
}

fn words(process: &Process) -> Vec<String> {
    let words: Vec<_> = process
        .cmd()
        .iter()
        .map(|word| word.to_string_lossy().into_owned())
        .collect();
    if words.is_empty() {
        vec![process.name().to_string_lossy().into_owned()]
    } else {
        words
    }
}

fn is_dsh(process: &Process) -> bool {
    looks_like_dsh(&words(process))
}

fn program_name(word: &str) -> String {
    word.rsplit(['/', '\\'])
        .next()
        .unwrap_or_default()
        .to_lowercase()
        .trim_end_matches(".exe")
        .replace(' ', "-")
}

fn is_desktop(program: &str) -> bool {
    program.starts_with("dsh-desktop") || program.starts_with("deepseek-harness-desktop")
}

/// Goes by what is run, never by what is mentioned: `sh -c "dsh-mend repair && dsh web"` is no dsh.
fn looks_like_dsh(words: &[String]) -> bool {
    let program = program_name(&words[0]);
    let is_runtime = ["node", "bun", "deno", "electron", "python"]
        .iter()
        .any(|runtime| program.starts_with(runtime));
    let script = words[1..].iter().find(|word| !word.starts_with('-'));
    let is_entry_point = |word: &String| {
        let word = word.replace('\\', "/");
        word.ends_with("@deepseek-ai/dsh/lib/bin.js")
            || word.ends_with("/.bin/dsh")
            || word.contains("@deepseek-ai/dsh-desktop")
    };
    program == "dsh"
        || program.starts_with("deepseek-harness")
        || is_desktop(&program)
        || (is_runtime
            && (script.is_some_and(|script| program_name(script) == "dsh")
                || words.iter().any(is_entry_point)))
}

/// `None` where its environment is not ours to read.
fn homes_of(process: &Process) -> Option<Vec<PathBuf>> {
    let variables: Vec<_> = process
        .environ()
        .iter()
        .map(|pair| pair.to_string_lossy())
        .collect();
    let variable = |name: &str| {
        let is_named = |key: &str| key == name || (cfg!(windows) && key.eq_ignore_ascii_case(name));
        variables
            .iter()
            .find_map(|pair| pair.split_once('=').filter(|(key, _)| is_named(key)))
            .map(|(_, value)| Path::new(value))
    };
    let user_home = variable(if cfg!(windows) { "USERPROFILE" } else { "HOME" });
    let home = locate::home_of(variable("DSH_HOME"), user_home, process.cwd())?;
    // In a container the same path is another folder, and the same folder may have another path.
    let own_root = Path::new("/proc")
        .join(process.pid().to_string())
        .join("root");
    let is_contained = user::as_started(|| own_root.is_dir());
    let mut homes = vec![
        home.strip_prefix("/")
            .ok()
            .filter(|_| is_contained)
            .map_or(home.clone(), |inside| own_root.join(inside)),
    ];
    if is_desktop(&program_name(&words(process)[0])) {
        homes.extend(locate::desktop_homes());
    }
    Some(homes)
}

#[cfg(test)]
mod tests {
    use super::{Sighting, once_settled};

    #[test]
    fn a_dsh_with_an_unknown_home_blocks_only_if_it_stays() {
        let unknown = || Sighting::HomeUnknown {
            pid: 7,
            command: "dsh".into(),
        };
        let mut ending = [unknown(), unknown()].into_iter();
        assert!(once_settled(|| ending.next()).is_none());
        let mut starting = [
            unknown(),
            Sighting::Serves {
                pid: 7,
                command: "dsh".into(),
            },
        ]
        .into_iter();
        assert!(matches!(
            once_settled(|| starting.next()),
            Some(Sighting::Serves { .. })
        ));
        assert!(matches!(
            once_settled(|| Some(unknown())),
            Some(Sighting::HomeUnknown { .. })
        ));
    }

    #[test]
    fn dsh_is_known_by_what_runs_it() {
        let looks_like_dsh = |line: &str| {
            super::looks_like_dsh(&line.split('|').map(String::from).collect::<Vec<_>>())
        };
        for line in [
            "node|/usr/local/bin/dsh|web",
            r"C:\nodejs\node.exe|--require|x|C:\npm\node_modules\@deepseek-ai\dsh\lib\bin.js",
            "/opt/deepseek-harness-sdk-runtime-linux-x64|web",
            "/Applications/DeepSeek Harness.app/Contents/MacOS/DeepSeek Harness",
            "python3|/venv/bin/dsh",
        ] {
            assert!(looks_like_dsh(line), "{line}");
        }
        for line in [
            "sh|-c|dsh-mend repair --yes && dsh web",
            "vim|/x/@deepseek-ai/dsh/lib/bin.js",
            "node|/bin/dsh-mend",
            "man|dsh",
        ] {
            assert!(!looks_like_dsh(line), "{line}");
        }
    }
}
