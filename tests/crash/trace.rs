//! Runs dsh-mend under strace, with or without a fault, and reads back its system calls.

use std::collections::HashMap;
use std::sync::LazyLock;

use mend_testkit::{Ran, Sandbox, binary};
use regex::Regex;

const TRACED: &str = "trace=openat,write,pwrite64,writev,copy_file_range,sendfile,splice,ftruncate,fsync,fdatasync,fchmod,fchown,utimensat,\
    rename,renameat,renameat2,link,linkat,symlink,symlinkat,mkdir,mkdirat,rmdir,unlink,unlinkat";

#[derive(Clone, Copy, Debug)]
pub enum Fault {
    Kill,
    CtrlC,
    Error(&'static str),
}

#[derive(Clone, Debug)]
pub struct Call {
    pub name: String,
    /// It is the nth call of that name, which is how strace counts.
    pub number: usize,
    /// What it writes to; for a rename, source and target.
    pub paths: Vec<String>,
    pub succeeded: bool,
    pub is_hit: bool,
    pub line: String,
}

impl Call {
    pub fn changes_disk(&self) -> bool {
        let is_file = self.paths.first().is_some_and(|path| path.starts_with('/'));
        is_file && self.succeeded && (self.name != "openat" || self.line.contains("O_CREAT"))
    }
}

/// Only the main thread is traced: it makes every write of a change this small.
pub fn run(sandbox: &Sandbox, command: &str, fault: Option<(&Call, Fault)>) -> (Ran, Vec<Call>) {
    let injection = fault.map(|(call, fault)| {
        let how = match fault {
            Fault::Kill => "signal=KILL".into(),
            Fault::CtrlC => "signal=INT".into(),
            Fault::Error(code) => format!("error={code}"),
        };
        format!("--inject={}:{how}:when={}", call.name, call.number)
    });
    traced(sandbox, command, injection)
}

pub fn run_with_threads(sandbox: &Sandbox, command: &str) -> Vec<Call> {
    traced(sandbox, command, Some("-f".into())).1
}

fn traced(sandbox: &Sandbox, command: &str, option: Option<String>) -> (Ran, Vec<Call>) {
    let file = tempfile::NamedTempFile::new().unwrap();
    // With a process list of its own, the guard opens the same number of files in every run.
    let mut run = sandbox.program("unshare");
    run.args([
        "--pid",
        "--fork",
        "--mount-proc",
        "strace",
        "-y",
        "-s0",
        "-e",
        TRACED,
        "-o",
    ])
    .arg(file.path())
    .args(option);
    let words = shlex::split(&format!("{command} --yes --json")).unwrap();
    let ran = run
        .arg(binary("dsh-mend"))
        .args(sandbox.arguments(&words))
        .output()
        .unwrap()
        .into();
    (ran, parse(&std::fs::read_to_string(file.path()).unwrap()))
}

fn parse(trace: &str) -> Vec<Call> {
    static CALL: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^(\w+)\((.*)\) += (.*)$").unwrap());
    static PATH: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"(?:<([^>]*)>, )?"([^"]+)"|<([^>]*)>"#).unwrap());
    let (mut calls, mut counts, mut begun) = (Vec::<Call>::new(), HashMap::new(), HashMap::new());
    for line in trace.lines() {
        let (thread, line) = line.split_at(
            line.find(|c: char| !c.is_ascii_digit() && c != ' ')
                .unwrap_or(0),
        );
        if let Some(start) = line.strip_suffix(" <unfinished ...>") {
            begun.insert(thread, start);
            continue;
        }
        let line = line
            .split_once(" resumed>")
            .map_or(line.into(), |(_, end)| format!("{}{end}", begun[thread]));
        if let Some(last) = calls.last_mut().filter(|_| line.starts_with("+++ killed")) {
            last.is_hit = true;
        }
        let Some((_, [name, arguments, result])) =
            CALL.captures(&line).map(|found| found.extract())
        else {
            continue;
        };
        let path = |found: regex::Captures| match (found.get(1), found.get(2)) {
            (Some(folder), Some(name)) if !name.as_str().starts_with('/') => {
                format!("{}/{}", folder.as_str(), name.as_str())
            }
            (_, name) => name.or(found.get(3)).unwrap().as_str().into(),
        };
        let mut paths: Vec<_> = PATH.captures_iter(arguments).map(path).collect();
        if matches!(name, "copy_file_range" | "splice" | "symlink") {
            paths.remove(0);
        }
        let number = *counts
            .entry(name.to_owned())
            .and_modify(|count| *count += 1)
            .or_insert(1);
        calls.push(Call {
            name: name.into(),
            number,
            paths,
            succeeded: !result.starts_with('-'),
            is_hit: result.contains("INJECTED"),
            line: line.clone(),
        });
    }
    calls
}
