//! Every slip of the hand in a registry: one structural character deleted, doubled or full-width.

use std::fs;

use fastrand::Rng;
use serde_json::Value;

use super::{Observer, for_all, sample};
use crate::{Fixture, Sandbox, count_from};

/// Each structural character, with what a Chinese keyboard gives for it.
const SPELLINGS: [(char, &str); 7] = [
    ('{', "｛"),
    ('}', "｝"),
    ('[', "［【"),
    (']', "］】"),
    (':', "："),
    (',', "，"),
    ('"', "“”＂"),
];

/// Titles that look like JSON's own punctuation, or like a comment.
const TITLES: [&str; 8] = [
    "网站",
    "他说：“好”，【完】",
    r#"say "hi", {a: [1]}"#,
    "#1 of 2",
    "// C:\\work\\",
    "12",
    "",
    "😀 My API",
];

pub struct Slip {
    pub position: usize,
    /// What stands there in place of the one character.
    pub spelling: String,
}

impl Slip {
    pub fn all_in(text: &str) -> Vec<Self> {
        let mut slips = Vec::new();
        for (position, mark) in structural_characters(text) {
            let (_, wide) = SPELLINGS.iter().find(|(known, _)| *known == mark).unwrap();
            let mut spellings = vec![String::new(), format!("{mark}{mark}")];
            spellings.extend(wide.chars().map(String::from));
            for spelling in spellings {
                slips.push(Self { position, spelling });
            }
        }
        slips
    }

    pub fn made_in(&self, text: &str) -> String {
        let (before, after) = (&text[..self.position], &text[self.position + 1..]);
        [before, &self.spelling, after].concat()
    }

    /// The slip with the text around it.
    pub fn shown_in(&self, text: &str) -> String {
        let before =
            &text[text.floor_char_boundary(self.position.saturating_sub(30))..self.position];
        let after = &text[self.position + 1..text.floor_char_boundary(self.position + 30)];
        format!("{before}→{}←{after}", self.spelling)
    }
}

/// The brackets, colons, commas and quotes of valid JSON that are not within a string.
fn structural_characters(text: &str) -> Vec<(usize, char)> {
    let mut found = Vec::new();
    let mut is_in_string = false;
    let mut is_escaped = false;
    for (position, character) in text.char_indices() {
        if character == '"' && !is_escaped {
            is_in_string = !is_in_string;
            found.push((position, character));
        } else if !is_in_string && "{}[]:,".contains(character) {
            found.push((position, character));
        }
        is_escaped = character == '\\' && !is_escaped;
    }
    found
}

/// A sound home with three workspaces, whose titles, order and members depend on the seed.
pub fn home_for_slips(seed: u64) -> Fixture {
    let rng = &mut Rng::with_seed(seed);
    let mut order = ["api", "web", "old"];
    let mut lines = Vec::new();
    for id in order {
        let title = format!("title={}", TITLES[rng.usize(..TITLES.len())]);
        let title = shlex::try_quote(&title).unwrap();
        lines.push(format!("workspace {id} unordered {title}"));
    }
    rng.shuffle(&mut order);
    lines.push(format!("order {}", order.join(" ")));
    for number in 1..=3 {
        lines.push(format!("session s{number} in={}", order[rng.usize(..3)]));
    }
    lines.push("archive s1 s2\npin s3".into());
    if rng.bool() {
        let note = r#"'{"path": "x", "tags": ["a", 1]}'"#;
        lines.push(format!("set /tables/workspaces/{}/note {note}", order[0]));
    }
    Fixture::new(&format!("seed {seed}"), &lines.join("\n"))
}

/// A registry as dsh writes it, and as a script does.
pub fn pretty_and_compact(registry: &Value) -> [String; 2] {
    [format!("{registry:#}\n"), registry.to_string()]
}

/// Makes every `step`th slip. `repair`, with `--rebuild` where it asks, gives the sidebar back.
pub fn check_every_slip(observe: Observer, step: usize) {
    let first = count_from("FIRST_SEED", 0);
    for seed in first..first + count_from("SLIP_HOMES", 1) {
        let fixture = home_for_slips(seed);
        let original = Sandbox::of(&fixture);
        let sidebar = observe(&original).sidebar();
        for (form, text) in pretty_and_compact(&original.registry_json())
            .iter()
            .enumerate()
        {
            let slips = sample(Slip::all_in(text).into_iter().step_by(step).collect());
            let name = |slip: &Slip| format!("seed {seed}: {}", slip.shown_in(text));
            for_all(&slips, name, |slip| {
                // Every sandbox has a path of the same length, so the positions hold.
                let sandbox = Sandbox::of(&fixture);
                let sound = &pretty_and_compact(&sandbox.registry_json())[form];
                fs::write(sandbox.registry(), slip.made_in(sound)).unwrap();
                assert_is_repaired(&sandbox, &sidebar, observe);
            });
        }
    }
}

fn assert_is_repaired(sandbox: &Sandbox, sidebar: &[String], observe: Observer) {
    let ran = sandbox.run("repair --yes");
    if ran.status != 0 {
        ran.exits(1).says("repair --rebuild");
        sandbox.run("repair --rebuild --yes").exits(0);
    }
    let seen = observe(sandbox);
    assert_eq!(seen.sidebar(), sidebar, "{}", seen.error);
    assert_eq!(seen.archived_session_ids, ["s1", "s2"]);
    assert_eq!(seen.pinned_session_ids.unwrap(), ["s3"]);
}
