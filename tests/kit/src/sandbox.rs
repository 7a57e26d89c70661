//! A home in a folder of its own, and dsh-mend run on it with nothing from the outside.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use crate::build::{build, expand};
use crate::{Fixture, NEWEST, log};

pub struct Sandbox {
    pub root: PathBuf,
    pub home: PathBuf,
    pub sessions: PathBuf,
    pub is_plain: bool,
    /// Passed as `--dsh`.
    pub release: Option<String>,
    /// Passed to every command.
    flags: Vec<String>,
    _folder: Option<tempfile::TempDir>,
}

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

/// Every file by its path, with its bytes, or for a link its target.
pub type Files = BTreeMap<String, Vec<u8>>;

/// One of the binaries that were built along with this test, or those in `MEND_BINARIES`.
pub fn binary(name: &str) -> PathBuf {
    let built = || {
        std::env::current_exe()
            .unwrap()
            .ancestors()
            .nth(2)
            .unwrap()
            .to_owned()
    };
    std::env::var_os("MEND_BINARIES")
        .map_or_else(built, PathBuf::from)
        .join(name)
        .with_extension(std::env::consts::EXE_EXTENSION)
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).expect("output is UTF-8");
        Self {
            status: output.status.code().unwrap_or(-1),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

impl Ran {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.out.contains(text) || self.err.contains(text),
            "no {text:?} in:\n{}{}",
            self.out,
            self.err
        );
        self
    }
}

impl Sandbox {
    pub fn of(fixture: &Fixture) -> Self {
        Self {
            release: None,
            ..Self::for_release(fixture, NEWEST)
        }
    }

    pub fn named(name: &str) -> Self {
        Self::of(&Fixture::named(name))
    }

    pub fn described(text: &str) -> Self {
        Self::of(&Fixture::new("inline", text))
    }

    /// With logs in that release's format, unless the fixture names one.
    pub fn for_release(fixture: &Fixture, release: &str) -> Self {
        let folder = tempfile::Builder::new().prefix("mend").tempdir().unwrap();
        let built = Self::built(folder.path(), fixture, release);
        Self {
            _folder: Some(folder),
            release: Some(release.into()),
            ..built
        }
    }

    /// In a folder that stays.
    pub fn at(folder: &Path, fixture: &Fixture) -> Self {
        fs::create_dir_all(folder).unwrap();
        Self::built(folder, fixture, NEWEST)
    }

    fn built(folder: &Path, fixture: &Fixture, release: &str) -> Self {
        let root = PathBuf::from(mend_home::resolve::realpath(folder).unwrap());
        let roots = build(&root, fixture, release);
        Self {
            home: root.join("home"),
            root,
            sessions: roots.sessions,
            is_plain: roots.is_plain,
            release: None,
            flags: fixture.words("flags").unwrap_or_default(),
            _folder: None,
        }
    }

    /// `@api` and the like as a path; anything else from the home.
    pub fn path(&self, word: &str) -> PathBuf {
        self.home.join(expand(&self.root, word, str::to_owned))
    }

    pub fn registry(&self) -> PathBuf {
        self.home.join("storages").join("workspace.json")
    }

    pub fn registry_json(&self) -> Value {
        serde_json::from_slice(&fs::read(self.registry()).unwrap()).unwrap()
    }

    /// Moves the session root to `folder`, which may be on another file system, and leaves a link.
    #[cfg(unix)]
    pub fn move_sessions_to(&self, folder: &Path) {
        let moved = folder.join("sessions");
        assert!(
            Command::new("mv")
                .arg(&self.sessions)
                .arg(&moved)
                .status()
                .unwrap()
                .success()
        );
        std::os::unix::fs::symlink(moved, &self.sessions).unwrap();
    }

    /// Any program, in the environment that dsh-mend gets.
    pub fn program(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        if cfg!(unix) {
            command
                .env_clear()
                .env("PATH", std::env::var_os("PATH").unwrap_or_default());
        }
        let (user, temporary) = (
            self.root.join("user"),
            self.root.join("projects").join("tmp"),
        );
        command.envs([
            ("HOME", &user),
            ("USERPROFILE", &user),
            ("APPDATA", &user.join(".config")),
            ("DSH_HOME", &self.home),
        ]);
        command
            .envs([("TMPDIR", &temporary), ("TMP", &temporary)])
            .envs([("LC_ALL", "C.UTF-8"), ("TZ", "UTC0")]);
        command.current_dir(&self.root).stdin(Stdio::null());
        command
    }

    pub fn arguments(&self, words: &[impl AsRef<str>]) -> Vec<String> {
        let release = self
            .release
            .iter()
            .flat_map(|release| ["--dsh".into(), release.clone()]);
        words
            .iter()
            .map(|word| expand(&self.root, word.as_ref(), str::to_owned))
            .chain(release)
            .chain(self.flags.clone())
            .collect()
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = self.program(binary("dsh-mend"));
        command.args(self.arguments(&shlex::split(line).unwrap()));
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        self.command(line).output().unwrap().into()
    }

    /// A command as it would look in a terminal, without what differs from run to run.
    pub fn transcript(&self, line: &str) -> String {
        let Ran { status, out, err } = self.run(line);
        assert_ne!(status, 101, "{err}");
        let errors = if err.is_empty() {
            err
        } else {
            format!("[stderr]\n{err}")
        };
        self.normalized(&format!(
            "$ dsh-mend {line}\n{out}{errors}[exit {status}]\n\n"
        ))
    }

    pub fn normalized(&self, text: &str) -> String {
        static VOLATILE: LazyLock<[(Regex, &str); 4]> = LazyLock::new(|| {
            let patterns = [
                (
                    r"(^|[^-\w])[0-9a-f]{8}(…|(-[0-9a-f]{4}){3}-[0-9a-f]{12})",
                    "$1<id>",
                ),
                (
                    r"20(2[7-9]|[3-9]\d)-\d\d-\d\d[ T]\d\d:\d\d(:\d\d\.\d+Z)?",
                    "<now>",
                ),
                (r"\d+(\.\d+)? (B|KiB|MiB)\b *", "<size> "),
                (r#"("(bytes|total|setAside|kept)": )\d+"#, "$1<size>"),
            ];
            patterns.map(|(pattern, stand_in)| (Regex::new(pattern).unwrap(), stand_in))
        });
        let root = self.root.to_string_lossy();
        let key = mend_home::log::names::project_key(&root);
        let text = text
            .replace(&root.replace('\\', r"\\"), "/demo")
            .replace(&*root, "/demo")
            .replace(key.trim_end_matches('-'), "--demo");
        let text = if cfg!(windows) {
            Regex::new(r"\\+([^\\\x22])")
                .unwrap()
                .replace_all(&text, "/$1")
                .into_owned()
        } else {
            text
        };
        VOLATILE.iter().fold(text, |text, (pattern, stand_in)| {
            pattern.replace_all(&text, *stand_in).into_owned()
        })
    }

    /// Everything in the sandbox, and behind a session root that is a link.
    pub fn all_files(&self) -> Files {
        let outside = Some(&self.sessions).filter(|root| root.is_symlink());
        let entries = [&self.root]
            .into_iter()
            .chain(outside)
            .flat_map(walkdir::WalkDir::new)
            .flatten();
        let content = |path: &Path| match fs::read_link(path) {
            Ok(target) => Some(target.to_string_lossy().as_bytes().to_vec()),
            Err(_) => path.is_file().then(|| fs::read(path).unwrap()),
        };
        let name = |path: &Path| {
            path.strip_prefix(&self.root)
                .unwrap()
                .to_string_lossy()
                .replace('\\', "/")
        };
        entries
            .filter_map(|entry| Some((name(entry.path()), content(entry.path())?)))
            .collect()
    }

    /// All but our own folder.
    pub fn files(&self) -> Files {
        self.all_files()
            .into_iter()
            .filter(|(path, _)| !path.starts_with("home/mend/"))
            .collect()
    }

    /// How often each conversation is anywhere in the home, wherever and however it is stored.
    pub fn bodies(&self) -> BTreeMap<Vec<u8>, usize> {
        let is_log = |path: &str, bytes: &[u8]| {
            path.contains(".jsonl") || bytes.starts_with(&[0x28, 0xb5]) || path.contains("/.mend/")
        };
        let logs = self
            .all_files()
            .into_iter()
            .filter(|(path, bytes)| path.starts_with("home/") && is_log(path, bytes));
        logs.fold(BTreeMap::new(), |mut counts, (_, bytes)| {
            *counts.entry(log::body(&bytes)).or_default() += 1;
            counts
        })
    }

    #[track_caller]
    pub fn assert_files(&self, expected: &Files, when: &str) {
        let found = self.files();
        let differing: Vec<_> = expected
            .keys()
            .chain(found.keys())
            .filter(|path| expected.get(*path) != found.get(*path))
            .collect();
        assert!(differing.is_empty(), "{when}: these differ: {differing:#?}");
    }

    #[track_caller]
    pub fn assert_bodies(&self, before: &BTreeMap<Vec<u8>, usize>, when: &str) {
        let now = self.bodies();
        let lost = before
            .iter()
            .find(|(body, count)| now.get(*body).is_none_or(|now| now < count));
        assert!(
            lost.is_none(),
            "{when}: a log is lost: {}",
            String::from_utf8_lossy(lost.unwrap().0)
        );
    }
}
