//! Running programs in a sandbox, and what they print.

use std::env;
use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use serde_json::Value;

use super::Sandbox;
use crate::placeholder::expand;

/// One of the binaries that were built along with this test, or those in `MEND_BINARIES`.
pub fn binary(name: &str) -> PathBuf {
    let folder = match env::var_os("MEND_BINARIES") {
        Some(folder) => PathBuf::from(folder),
        None => {
            let test = env::current_exe().unwrap();
            test.ancestors().nth(2).unwrap().to_owned()
        }
    };
    folder.join(name).with_extension(env::consts::EXE_EXTENSION)
}

impl Sandbox {
    /// Any program, in the environment that dsh-mend gets.
    pub fn program(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        if cfg!(unix) {
            command.env_clear();
            command.env("PATH", env::var_os("PATH").unwrap_or_default());
        }
        let user = self.root.join("user");
        let temporary = self.root.join("projects").join("tmp");
        command.envs([
            ("HOME", &user),
            ("USERPROFILE", &user),
            ("APPDATA", &user.join(".config")),
            ("DSH_HOME", &self.home),
            ("TMPDIR", &temporary),
            ("TMP", &temporary),
        ]);
        command.envs([("LC_ALL", "C.UTF-8"), ("TZ", "UTC0")]);
        command.current_dir(&self.root).stdin(Stdio::null());
        command
    }

    pub fn arguments(&self, words: &[impl AsRef<str>]) -> Vec<String> {
        let expanded = words.iter().map(|word| expand(&self.root, word.as_ref()));
        let mut arguments: Vec<_> = expanded.collect();
        if let Some(release) = &self.release {
            arguments.extend(["--dsh".into(), release.clone()]);
        }
        arguments.extend_from_slice(&self.flags);
        arguments
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = self.program(binary("dsh-mend"));
        command.args(self.arguments(&shlex::split(line).unwrap()));
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        self.command(line).run()
    }
}

pub trait RunToEnd {
    fn run(&mut self) -> Ran;
}

impl RunToEnd for Command {
    fn run(&mut self) -> Ran {
        match self.output() {
            Ok(output) => output.into(),
            Err(error) => panic!("{:?}: {error}", self.get_program()),
        }
    }
}

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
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

    /// One of the lists at the top of the JSON.
    pub fn list(&self, key: &str) -> Vec<Value> {
        match self.json()[key].take() {
            Value::Array(items) => items,
            _ => panic!("no list {key} in {}", self.out),
        }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        let is_said = self.out.contains(text) || self.err.contains(text);
        assert!(is_said, "no {text:?} in:\n{}{}", self.out, self.err);
        self
    }
}
