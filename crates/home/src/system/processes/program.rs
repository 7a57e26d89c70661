//! Whether a process is dsh.
//!
//! This goes by what is run, never by what is mentioned: `npm view @deepseek-ai/dsh` is no dsh, nor is
//! an editor that has its source open.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use memchr::memmem;

use super::process::Process;
use super::script::{self, Location, Script};

const NODE_RUNTIMES: [&str; 5] = ["node", "nodejs", "bun", "deno", "electron"];
const SCRIPT_ENDINGS: [&str; 6] = [".js", ".mjs", ".cjs", ".ts", ".mts", ".cts"];

#[derive(Debug, PartialEq)]
pub enum Program {
    Dsh,
    /// A Node whose script we may not see.
    UninspectableNode,
    Other,
}

/// A first sieve, by the command line alone.
pub fn may_be_dsh(process: &Process) -> bool {
    let names_a_script = |word: &String| file_stem(word) == "dsh" || has_script_ending(word);
    is_called_dsh(process) || is_node(process) || process.arguments().iter().any(names_a_script)
}

pub fn identify(process: &Process) -> Program {
    if is_browser_helper(process) {
        return Program::Other;
    }
    if is_called_dsh(process) {
        return Program::Dsh;
    }
    let scripts = script::candidates(process);
    if scripts
        .iter()
        .any(|script| is_dsh_script(script) && runs(process, script))
    {
        return Program::Dsh;
    }
    let is_hidden = |script: &Script| matches!(script.location, Location::Hidden);
    if is_node(process) && (process.words.is_empty() || scripts.iter().any(is_hidden)) {
        return Program::UninspectableNode;
    }
    Program::Other
}

pub fn is_desktop(process: &Process) -> bool {
    names(process)
        .any(|name| name.starts_with("dsh-desktop") || name.starts_with("deepseek-harness-desktop"))
}

fn is_called_dsh(process: &Process) -> bool {
    is_desktop(process)
        || names(process).any(|name| name == "dsh" || name.starts_with("deepseek-harness"))
}

/// A desktop application draws its windows in processes of its own name. Only one that hosts Node can be dsh.
fn is_browser_helper(process: &Process) -> bool {
    let line = process.words.join(" ");
    let is_helper = ["renderer", "gpu-process", "zygote", "utility"]
        .iter()
        .any(|kind| line.contains(&format!(" --type={kind}")));
    is_helper && !line.contains("node.mojom")
}

fn is_node(process: &Process) -> bool {
    names(process).any(|name| {
        let unversioned = name.trim_end_matches(|c: char| !c.is_alphabetic());
        // Node's main thread has this name on Linux, and so has the process where all else is hidden.
        NODE_RUNTIMES.contains(&unversioned) || name == "mainthread"
    })
}

/// As opposed to showing it, editing it, or naming a user or a container that is called dsh.
fn runs(process: &Process, script: &Script) -> bool {
    if is_node(process) || names(process).any(|name| name.starts_with("python")) {
        return true;
    }
    if matches!(&script.location, Location::Found(path) if path.is_dir()) {
        return false;
    }
    let executable = process.executable.as_ref();
    match executable.map(|file| holds_node(&process.reach(file))) {
        Some(Ok(is_node)) => is_node,
        Some(Err(_)) | None => has_script_ending(script.word),
    }
}

fn has_script_ending(word: &str) -> bool {
    SCRIPT_ENDINGS.iter().any(|ending| word.ends_with(ending))
}

/// Applications ship Node under names of their own. Every build has one of these words in it.
fn holds_node(executable: &Path) -> io::Result<bool> {
    const MARKS: [&[u8]; 2] = [b"NODE_OPTIONS", b"libnode."];
    const PIECE: u64 = 1 << 20;
    const OVERLAP: usize = 16;

    let file = File::open(executable)?;
    let mut window = Vec::new();
    while (&file).take(PIECE).read_to_end(&mut window)? > 0 {
        if MARKS
            .iter()
            .any(|mark| memmem::find(&window, mark).is_some())
        {
            return Ok(true);
        }
        window.drain(..window.len().saturating_sub(OVERLAP));
    }
    Ok(false)
}

fn is_dsh_script(script: &Script) -> bool {
    let is_dsh_package =
        |name: &str| name == "@deepseek-ai/dsh" || name.starts_with("@deepseek-ai/dsh-desktop");
    let is_command = file_stem(script.word) == "dsh";
    match &script.location {
        Location::Found(path) => {
            (is_command && path.is_file())
                || script::package_of(path).is_some_and(|name| is_dsh_package(&name))
        }
        // An upgrade or a cleared cache takes the files away from under a running dsh.
        Location::Missing | Location::Hidden => {
            let path = script.word.replace('\\', "/");
            is_command
                || path.ends_with("@deepseek-ai/dsh/lib/bin.js")
                || path.contains("@deepseek-ai/dsh-desktop")
        }
    }
}

/// What the program was called as, and what its file is called.
fn names(process: &Process) -> impl Iterator<Item = String> {
    let executable = process.executable.as_deref().and_then(Path::to_str);
    [process.program()]
        .into_iter()
        .chain(executable)
        .map(file_stem)
}

/// The last part of a path, spelled alike for every system.
fn file_stem(path: &str) -> String {
    let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
    name.to_lowercase()
        .trim_end_matches(".exe")
        .replace(' ', "-")
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// A checkout of dsh with a dependency, a project beside it, an editor and a renamed Node.
    fn machine() -> tempfile::TempDir {
        let root = tempfile::tempdir().unwrap();
        for (path, content) in [
            ("apps/cli/package.json", r#"{"name":"@deepseek-ai/dsh"}"#),
            ("apps/cli/src/bin.ts", ""),
            ("apps/cli/lib/package.json", r#"{"type":"module"}"#),
            ("apps/cli/lib/bin.js", ""),
            ("apps/cli/node_modules/x/package.json", r#"{"name":"x"}"#),
            ("apps/cli/node_modules/x/x.js", ""),
            ("site/package.json", r#"{"name":"site"}"#),
            ("site/lib/bin.js", ""),
            ("pre.mjs", ""),
            ("deck", "..NODE_OPTIONS.."),
            ("vim", ".."),
        ] {
            let file = root.path().join(path);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, content).unwrap();
        }
        root
    }

    fn program_of(line: &str, cwd: &Path) -> Program {
        let words: Vec<_> = line.split('|').map(String::from).collect();
        let process = Process {
            name: file_stem(&words[0]),
            executable: Some(cwd.join(&words[0])),
            cwd: Some(cwd.to_owned()),
            words,
            ..Process::default()
        };
        if may_be_dsh(&process) {
            identify(&process)
        } else {
            Program::Other
        }
    }

    #[test]
    fn dsh_is_known_by_the_script_that_runs() {
        let root = machine();
        for line in [
            "node|/usr/local/bin/dsh|web",
            r"C:\nodejs\node.exe|--require|x|C:\npm\node_modules\@deepseek-ai\dsh\lib\bin.js",
            "/opt/deepseek-harness-sdk-runtime-linux-x64|web",
            "/Applications/DeepSeek Harness.app/Contents/MacOS/DeepSeek Harness",
            "python3|/venv/bin/dsh",
            "node|--import|tsx/esm|apps/cli/src/bin.ts|web",
            "node|--import|./pre.mjs|--no-warnings|apps/cli/src/bin.ts",
            "node22|--a-future-option|5|--diagnostic-dir|site|site/../apps/cli/lib/bin",
            "node|--max-old-space-size|4096|/usr/local/bin/dsh",
            "bun|run|apps/cli/src/bin.ts",
            "deck|apps/cli/lib/bin.js",
        ] {
            assert_eq!(program_of(line, root.path()), Program::Dsh, "{line}");
        }
    }

    #[test]
    fn what_only_mentions_dsh_is_none() {
        let root = machine();
        for line in [
            "sh|-c|dsh-mend repair --yes && dsh web",
            "vim|apps/cli/lib/bin.js",
            "vim|dsh",
            "su|dsh",
            "node|run|dsh",
            "node|/bin/dsh-mend",
            "node|/npm/bin/npm-cli.js|view|@deepseek-ai/dsh",
            "node|/npm/bin/npm-cli.js|install|@deepseek-ai/dsh-desktop",
            "node|--no-warnings|site/lib/bin.js|apps/cli/lib/bin.js",
            "node|apps/cli/node_modules/x/x.js",
            "node|-e|serve()|apps/cli/lib/bin.js",
            "dsh-desktop|--type=renderer",
        ] {
            assert_eq!(program_of(line, root.path()), Program::Other, "{line}");
        }
    }

    #[test]
    fn a_node_that_hides_its_script_is_neither() {
        let elevated = |name: &str| Process {
            name: name.into(),
            ..Process::default()
        };
        assert_eq!(identify(&elevated("node.exe")), Program::UninspectableNode);
        assert_eq!(identify(&elevated("svchost.exe")), Program::Other);
        let of_another_user = Process {
            words: vec!["node".into(), "lib/bin.js".into()],
            ..Process::default()
        };
        assert_eq!(identify(&of_another_user), Program::UninspectableNode);
    }
}
