//! Two homes that are edited at random and merged both ways, again and again.
//!
//! No edit is reverted, every edit but a removal arrives, a further round changes nothing, and the homes
//! differ only in what the merges have named. One may lose its registry, or the members of a folder that
//! is offline, and the other does not suffer from it.

mod edits;
mod expectations;
mod view;

use std::fs;

use edits::Editor;
use expectations::Expectations;
use fastrand::Rng;
use serde_json::Value;
use view::View;

use crate::harness::Observer;
use crate::{Fixture, Sandbox};

const ROUNDS: usize = 5;
const HOME: &str = "workspace api\nworkspace web title=Site\nworkspace docs\n\
    session s1 in=api\nsession s2 in=api\nsession s3 in=api\nsession s4 in=web\nsession s5 in=web\n\
    session s6 in=docs\narchive s2\n";

pub fn check_merging_both_ways(seed: u64, release: &str, observe: Observer) {
    let fixture = Fixture::new("two homes", &format!("{HOME}other-home\n{HOME}"));
    let first = Sandbox::for_release(&fixture, release);
    let homes = [&first, &first.other_home()];
    let mut rng = Rng::with_seed(seed);
    let mut run = Run {
        homes,
        observe,
        expectations: Expectations::default(),
        carries_copies: rng.bool(),
        merges: 0,
    };
    let mut editor = Editor::new(rng.fork());
    // Until each has merged once, a home has no token by which to know it at another path.
    if run.carries_copies || rng.bool() {
        run.settle(0);
    }
    for _ in 0..ROUNDS {
        for _ in 0..rng.u8(1..=5) {
            let side = rng.usize(..2);
            let effect = editor.edit(homes[side], &View::of(homes[side], observe));
            run.expectations.note(side, effect);
        }
        let side = rng.usize(..2);
        if rng.bool() {
            run.merge_into(side);
        } else {
            run.settle(side);
        }
    }
    run.settle(0);
}

struct Run<'a> {
    homes: [&'a Sandbox; 2],
    observe: Observer,
    expectations: Expectations,
    /// Each merge reads a copy at a new path, as from a memory stick.
    carries_copies: bool,
    merges: usize,
}

impl Run<'_> {
    fn views(&self) -> [View; 2] {
        self.homes.map(|home| View::of(home, self.observe))
    }

    fn merge_into(&mut self, side: usize) {
        let before = self.views();
        self.report_of_merge(side);
        let after = View::of(self.homes[side], self.observe);
        self.expectations
            .check_merge(side, &before[side], &before[1 - side], &after);
    }

    fn settle(&mut self, first: usize) {
        self.merge_into(first);
        self.merge_into(1 - first);
        let mut remarks = Vec::new();
        for side in [first, 1 - first] {
            let report = self.report_of_merge(side);
            assert_eq!(report["changed"], false, "a further round: {report:#}");
            remarks.extend(report["remarks"].as_array().unwrap().clone());
        }
        expectations::check_differences_are_named(&self.views(), &remarks);
    }

    fn report_of_merge(&mut self, side: usize) -> Value {
        let (home, other) = (self.homes[side], &self.homes[1 - side].home);
        self.merges += 1;
        let copy = format!("copy-{}", self.merges);
        let mut name = other.file_name().unwrap().to_str().unwrap();
        if self.carries_copies {
            copy_folder(other, &home.root.join(&copy));
            name = &copy;
        }
        let report = home
            .run(&format!("merge {name} --yes --json"))
            .exits(0)
            .json();
        if self.carries_copies {
            fs::remove_dir_all(home.root.join(&copy)).unwrap();
        }
        for told in report["steps"]
            .as_array()
            .into_iter()
            .chain(report["remarks"].as_array())
            .flatten()
        {
            println!("merge {} into {side}: {}", self.merges, told["message"]);
        }
        report
    }
}

fn copy_folder(from: &std::path::Path, to: &std::path::Path) {
    for entry in walkdir::WalkDir::new(from) {
        let entry = entry.unwrap();
        let target = to.join(entry.relative_path());
        if entry.file_type().is_dir() {
            fs::create_dir_all(target).unwrap();
        } else {
            fs::copy(entry.path(), target).unwrap();
        }
    }
}
