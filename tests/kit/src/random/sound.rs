//! Homes with nothing wrong.

use fastrand::Rng;

use super::pick;

const WORKSPACES: [&str; 3] = ["api", "web", "项目"];
const EXTRAS: [&str; 6] = [
    "",
    "",
    "lock",
    "title=Cached",
    "old-title=Older feedback=m1",
    "header.origin=subagent",
];

/// The lines of a home with three folders, of which some are workspaces, and sessions `s1` to `s6`.
pub fn sound(rng: &mut Rng) -> Vec<String> {
    let workspaces = &WORKSPACES[..rng.usize(1..=3)];
    let mut lines = vec!["folder @api @web @项目 @new".to_owned()];
    for id in workspaces {
        let title = pick(rng, &["", "title=Chosen"]);
        lines.push(format!("workspace {id} {title}"));
    }
    for number in 1..=6 {
        let grouped = format!("in={}", pick(rng, workspaces));
        let ungrouped = format!("cwd=@{}", pick(rng, &WORKSPACES));
        let extra = pick(rng, &EXTRAS);
        let place = if rng.u8(..4) > 0 { grouped } else { ungrouped };
        let turns = rng.u8(2..5);
        lines.push(format!("session s{number} {place} turns={turns} {extra}"));
    }
    if rng.bool() {
        lines.push(format!("archive s{}", rng.u8(1..=6)));
    }
    lines
}
