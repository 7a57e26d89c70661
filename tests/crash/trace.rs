//! Runs dsh-mend under strace, with or without a fault, and reads back its system calls.

use std::collections::HashMap;
use std::sync::LazyLock;

use mend_testkit::{Ran, RunToEnd, Sandbox, binary};
use regex::Regex;

const TRACED: &str = "trace=openat,write,pwrite64,writev,copy_file_range,sendfile,splice,ftruncate,fsync,fdatasync,fchmod,fchown,fsetxattr,fremovexattr,utimensat,\
    rename,renameat,renameat2,link,linkat,symlink,symlinkat,mkdir,mkdirat,rmdir,unlink,unlinkat";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
    pub fn is_rename(&self) -> bool {
        self.name.starts_with("rename")
    }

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
    run.args(["--pid", "--fork", "--mount-proc"]);
    run.args(["strace", "-y", "-s0", "-e", TRACED, "-o"])
        .arg(file.path())
        .args(option);
    let words = shlex::split(&format!("{command} --yes --json")).unwrap();
    let ran = run
        .arg(binary("dsh-mend"))
        .args(sandbox.arguments(&words))
        .run();
    (ran, parse(&std::fs::read_to_string(file.path()).unwrap()))
}

fn parse(trace: &str) -> Vec<Call> {
    static CALL: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^(\w+)\((.*)\) += (.*)$").unwrap());
    let mut calls = Vec::<Call>::new();
    let mut counts = HashMap::<String, usize>::new();
    for line in whole_lines(trace) {
        if line.starts_with("+++ killed")
            && let Some(last) = calls.last_mut()
        {
            last.is_hit = true;
        }
        let Some(found) = CALL.captures(&line) else {
            continue;
        };
        let (_, [name, arguments, result]) = found.extract();
        let mut paths = paths_in(arguments);
        // These name their source first, and do not write to it.
        if matches!(name, "copy_file_range" | "splice" | "symlink") {
            paths.remove(0);
        }
        let count = counts.entry(name.into()).or_default();
        *count += 1;
        calls.push(Call {
            name: name.into(),
            number: *count,
            paths,
            succeeded: !result.starts_with('-'),
            is_hit: result.contains("INJECTED"),
            line: line.clone(),
        });
    }
    calls
}

/// The lines without their thread ids. A call that another thread's line has split is joined.
fn whole_lines(trace: &str) -> Vec<String> {
    let mut lines = Vec::new();
    let mut unfinished = HashMap::new();
    for numbered in trace.lines() {
        let line = numbered.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ');
        let thread = &numbered[..numbered.len() - line.len()];
        if let Some(start) = line.strip_suffix(" <unfinished ...>") {
            unfinished.insert(thread, start);
        } else if let Some((_, end)) = line.split_once(" resumed>") {
            lines.push(format!("{}{end}", unfinished[thread]));
        } else {
            lines.push(line.into());
        }
    }
    lines
}

fn paths_in(arguments: &str) -> Vec<String> {
    static PATH: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?:<(?<folder>[^>]*)>, )?"(?<name>[^"]+)"|<(?<open>[^>]*)>"#).unwrap()
    });
    let path = |found: regex::Captures| {
        let name = found.name("name").or(found.name("open")).unwrap().as_str();
        match found.name("folder") {
            Some(folder) if !name.starts_with('/') => format!("{}/{name}", folder.as_str()),
            _ => name.into(),
        }
    };
    PATH.captures_iter(arguments).map(path).collect()
}
