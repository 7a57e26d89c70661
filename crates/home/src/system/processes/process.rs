//! The system's process list, as plain data.

use std::path::{Path, PathBuf};

use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System, UpdateKind};

#[derive(Clone, Debug, Default)]
pub struct Process {
    pub pid: u32,
    /// The short name, which the system shows even where it hides all else.
    pub name: String,
    /// The command line, program first. Empty where it is hidden.
    pub words: Vec<String>,
    pub executable: Option<PathBuf>,
    pub cwd: Option<PathBuf>,
    /// `NAME=value` pairs. Empty where they are hidden.
    pub environment: Vec<String>,
    #[cfg(unix)]
    pub uid: Option<u32>,
}

impl Process {
    /// The living processes that `is_wanted` picks by their command line, lowest pid first.
    /// `None` where the list cannot be read.
    pub fn list(is_wanted: impl Fn(&Self) -> bool) -> Option<Vec<Self>> {
        let mut system = System::new().ok()?;
        let basics = ProcessRefreshKind::nothing()
            .without_tasks()
            .with_cmd(UpdateKind::Always)
            .with_exe(UpdateKind::Always);
        system.refresh_processes_specifics(ProcessesToUpdate::All, false, basics);
        // A probe that fails must not pass for one that found nothing.
        system.process(Pid::from_u32(std::process::id()))?;

        let mut pids = Vec::new();
        for (pid, process) in system.processes() {
            if is_wanted(&Self::from(process)) {
                pids.push(*pid);
            }
        }
        pids.sort();
        if !pids.is_empty() {
            let details = basics
                .with_environ(UpdateKind::Always)
                .with_cwd(UpdateKind::Always)
                .with_user(UpdateKind::Always);
            system.refresh_processes_specifics(ProcessesToUpdate::Some(&pids), true, details);
        }
        let living = pids
            .iter()
            .filter_map(|pid| system.process(*pid))
            .filter(|process| process.status() != ProcessStatus::Zombie);
        // A process may have become another program between the two readings.
        Some(living.map(Self::from).filter(is_wanted).collect())
    }

    /// The program as it was called.
    pub fn program(&self) -> &str {
        self.words.first().unwrap_or(&self.name)
    }

    pub fn arguments(&self) -> &[String] {
        self.words.get(1..).unwrap_or_default()
    }

    /// Enough of the command line to know the process by. The rest may hold a prompt or a key.
    pub fn short_command(&self) -> String {
        let mut words = vec![self.program()];
        words.extend(self.arguments().iter().take(2).map(String::as_str));
        words.join(" ")
    }

    /// The values of `--name value` and `--name=value`.
    pub fn option_values(&self, name: &str) -> Vec<&str> {
        let mut values = Vec::new();
        let mut previous = "";
        for word in self.arguments() {
            if previous == name {
                values.push(word.as_str());
            } else if let Some((key, value)) = word.split_once('=')
                && key == name
            {
                values.push(value);
            }
            previous = word;
        }
        values
    }

    pub fn variable(&self, name: &str) -> Option<&Path> {
        for pair in &self.environment {
            if let Some((key, value)) = pair.split_once('=')
                && (key == name || (cfg!(windows) && key.eq_ignore_ascii_case(name)))
            {
                return Some(Path::new(value));
            }
        }
        None
    }

    /// How we reach what this process calls `path`. In a container the same path is another
    /// folder, and the same folder may have another path.
    pub fn reach(&self, path: &Path) -> PathBuf {
        let own_root = PathBuf::from(format!("/proc/{}/root", self.pid));
        match path.strip_prefix("/") {
            Ok(inside) if own_root.is_dir() => own_root.join(inside),
            _ => path.to_owned(),
        }
    }
}

impl From<&sysinfo::Process> for Process {
    fn from(process: &sysinfo::Process) -> Self {
        let text = |word: &std::ffi::OsString| word.to_string_lossy().into_owned();
        Self {
            pid: process.pid().as_u32(),
            name: process.name().to_string_lossy().into_owned(),
            words: split_title(process.cmd().iter().map(text).collect(), process.exe()),
            executable: process.exe().map(Path::to_owned),
            cwd: process.cwd().map(Path::to_owned),
            environment: process.environ().iter().map(text).collect(),
            #[cfg(unix)]
            uid: process.effective_user_id().map(|uid| **uid),
        }
    }
}

/// npm, pm2 and Electron overwrite their command line with a title: one word, with spaces in it.
fn split_title(mut words: Vec<String>, executable: Option<&Path>) -> Vec<String> {
    // What the title leaves of the old line is filled with zeros.
    words.retain(|word| !word.is_empty());
    let [title] = words.as_slice() else {
        return words;
    };
    let executable = executable.and_then(Path::to_str).unwrap_or_default();
    let (program, rest) = match (title.strip_prefix(executable), title.split_once(' ')) {
        (Some(rest), _) if rest.starts_with(' ') => (executable, rest),
        // A program's own path may have spaces too, but not before its first separator.
        (_, Some((program, rest))) if !program.contains(['/', '\\']) => (program, rest),
        _ => return words,
    };
    let words = [program].into_iter().chain(rest.split_whitespace());
    words.map(String::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_is_split_and_a_path_with_spaces_is_not() {
        let split = |word: &str, executable: &str| {
            split_title(vec![word.into(), String::new()], Some(executable.as_ref())).join("|")
        };
        assert_eq!(split("npm view @a/dsh", "/bin/node"), "npm|view|@a/dsh");
        assert_eq!(split("/a b/code /x/dsh", "/a b/code"), "/a b/code|/x/dsh");
        assert_eq!(split("/a b/dsh", "/a b/dsh"), "/a b/dsh");
    }
}
