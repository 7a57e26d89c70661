//! Whether a process is dsh.
//!
//! This goes by what is run, never by what is mentioned: `sh -c "dsh-mend repair && dsh web"` is no dsh.

use super::process::Process;

const RUNTIMES: [&str; 5] = ["node", "bun", "deno", "electron", "python"];

pub fn is_dsh(process: &Process) -> bool {
    let program = program_name(process.program());
    if program == "dsh" || program.starts_with("deepseek-harness") || is_desktop(process) {
        return true;
    }
    if !RUNTIMES.iter().any(|runtime| program.starts_with(runtime)) {
        return false;
    }
    let arguments = process.arguments();
    let script = arguments.iter().find(|word| !word.starts_with('-'));
    script.is_some_and(|script| program_name(script) == "dsh")
        || process.words.iter().any(|word| is_entry_point(word))
}

pub fn is_desktop(process: &Process) -> bool {
    let program = program_name(process.program());
    program.starts_with("dsh-desktop") || program.starts_with("deepseek-harness-desktop")
}

fn is_entry_point(word: &str) -> bool {
    let word = word.replace('\\', "/");
    word.ends_with("@deepseek-ai/dsh/lib/bin.js")
        || word.ends_with("/.bin/dsh")
        || word.contains("@deepseek-ai/dsh-desktop")
}

/// The last part of a path, spelled alike for every system.
fn program_name(path: &str) -> String {
    let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
    name.to_lowercase()
        .trim_end_matches(".exe")
        .replace(' ', "-")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn running(line: &str) -> Process {
        Process {
            words: line.split('|').map(String::from).collect(),
            ..Process::default()
        }
    }

    #[test]
    fn dsh_is_known_by_what_runs_it() {
        for line in [
            "node|/usr/local/bin/dsh|web",
            r"C:\nodejs\node.exe|--require|x|C:\npm\node_modules\@deepseek-ai\dsh\lib\bin.js",
            "/opt/deepseek-harness-sdk-runtime-linux-x64|web",
            "/Applications/DeepSeek Harness.app/Contents/MacOS/DeepSeek Harness",
            "python3|/venv/bin/dsh",
        ] {
            assert!(is_dsh(&running(line)), "{line}");
        }
        for line in [
            "sh|-c|dsh-mend repair --yes && dsh web",
            "vim|/x/@deepseek-ai/dsh/lib/bin.js",
            "node|/bin/dsh-mend",
            "man|dsh",
        ] {
            assert!(!is_dsh(&running(line)), "{line}");
        }
    }
}
