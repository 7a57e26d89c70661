//! Output without what differs from run to run, and from system to system.

use std::sync::LazyLock;

use mend_home::log::names::project_key;
use regex::Regex;

use super::{Ran, Sandbox};

/// Each pattern with what stands in for it.
const VOLATILE: [(&str, &str); 4] = [
    (
        r"(^|[^-\w])[0-9a-f]{8}(…|(-[0-9a-f]{4}){3}-[0-9a-f]{12})",
        "$1<id>",
    ),
    (
        r"20(2[7-9]|[3-9]\d)-\d\d-\d\d[ T]\d\d:\d\d(:\d\d\.\d+Z)?",
        "<now>",
    ),
    (r"\d+(\.\d+)? (B|KiB|MiB)\b *", "<size> "),
    (
        r#"("(bytes|size|total|setAside|kept|backups)": )\d+"#,
        "$1<size>",
    ),
];

impl Sandbox {
    /// A command as it would look in a terminal.
    pub fn transcript(&self, line: &str) -> String {
        let Ran { status, out, err } = self.run(line);
        assert_ne!(status, 101, "{err}");
        let mut text = format!("$ dsh-mend {line}\n{out}");
        if !err.is_empty() {
            text += &format!("[stderr]\n{err}");
        }
        text += &format!("[exit {status}]\n\n");
        self.normalized(&text)
    }

    pub fn normalized(&self, text: &str) -> String {
        static PATTERNS: LazyLock<[(Regex, &str); VOLATILE.len()]> = LazyLock::new(|| {
            VOLATILE.map(|(pattern, stand_in)| (Regex::new(pattern).unwrap(), stand_in))
        });
        let root = self.root.to_string_lossy();
        let mut text = text
            .replace(&root.replace('\\', r"\\"), "/demo")
            .replace(&*root, "/demo")
            .replace(project_key(&root).trim_end_matches('-'), "--demo");
        if cfg!(windows) {
            // Suggested commands have the quotes of each system.
            let quoted = Regex::new(
                r#"( (?:relocate|merge|add|--create|--home)(?: '[^']*')?) \\?"([^"]*?)\\?""#,
            )
            .unwrap();
            for _ in 0..2 {
                text = quoted.replace_all(&text, "$1 '$2'").into_owned();
            }
            // In JSON a separator is doubled, and a single backslash starts an escape.
            let separator = if text.contains(" --json\n") {
                r"(?:\\\\)+()"
            } else {
                r"\\+([^\\\x22])"
            };
            let separator = Regex::new(separator).unwrap();
            text = separator.replace_all(&text, "/$1").into_owned();
        }
        for (pattern, stand_in) in &*PATTERNS {
            text = pattern.replace_all(&text, *stand_in).into_owned();
        }
        text
    }
}
