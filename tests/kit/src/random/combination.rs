//! Several fixtures in one home.

use fastrand::Rng;
use regex::Regex;

use crate::Fixture;

/// Two to five fixtures in one home, each with names of its own, and what they expect of it together.
pub fn combination(seed: u64, parts: &[Fixture]) -> Fixture {
    let rng = &mut Rng::with_seed(seed);
    let count = rng.usize(2..=5);
    let names = Regex::new(r"\b(api|web|old|twin|ghost|s\d)\b").unwrap();
    let mut text = String::new();
    for (index, part) in rng.choose_multiple(parts, count).into_iter().enumerate() {
        let lines = expecting_all_marks(&part.text);
        text += &format!("# {}\n", part.name);
        text += &names.replace_all(&lines, format!("${{1}}x{index}"));
    }
    Fixture::new(&format!("seed {seed}"), &text)
}

/// Every archived or pinned id must survive, whether or not its own fixture says so.
fn expecting_all_marks(text: &str) -> String {
    let mut result = String::new();
    for line in text.lines() {
        match line.split_once(' ').unwrap_or((line, "")) {
            ("archived" | "pinned", _) => {}
            ("archive", ids) => result += &format!("{line}\narchived {ids}\n"),
            ("pin", ids) => result += &format!("{line}\npinned {ids}\n"),
            _ => result += &format!("{line}\n"),
        }
    }
    result
}
