//! Seeded reorganisations of projects that look alike.

use std::collections::BTreeMap;

use fastrand::Rng;
use mend_testkit::{Sandbox, count_from};

use super::outcomes;

const PROJECTS: usize = 12;
const NAMES: [&str; 6] = ["api", "site", "app", "工具", "my project", "demo"];
const PARENTS: [&str; 6] = [
    "work",
    "work/clients",
    "hobby",
    "2026/q1",
    "archive",
    "新的",
];
/// What each project of a kind starts with.
const TEMPLATES: [&[&str]; 2] = [
    &[
        "README.md",
        "package.json",
        "src/index.ts",
        "src/components/Button.tsx",
        "src/hooks/useTheme.ts",
    ],
    &[
        "README.md",
        "Cargo.toml",
        "src/main.rs",
        "src/error.rs",
        "benches/speed.rs",
    ],
];

struct Project {
    old: String,
    /// None if it was deleted.
    new: Option<String>,
    /// How many files of its own its conversations named.
    own_named: usize,
}

fn pick<'a>(rng: &mut Rng, items: &[&'a str]) -> &'a str {
    items[rng.usize(..items.len())]
}

fn files_at(folder: &str, files: &[String]) -> String {
    files
        .iter()
        .map(|file| format!("file '@{folder}/{file}' x\n"))
        .collect()
}

fn project(rng: &mut Rng, number: usize, home: &mut String) -> Project {
    let name = pick(rng, &NAMES);
    let old = format!("before/{number}/{name}");
    let template = TEMPLATES[rng.usize(..2)];
    let own: Vec<_> = (0..6)
        .map(|file| {
            format!(
                "{}part{number}x{file}.txt",
                pick(rng, &["", "src/", "src/deep/er/"])
            )
        })
        .collect();

    let own_named = rng.usize(..6);
    let mut named = own[..own_named].to_vec();
    named.extend(
        template
            .iter()
            .filter(|_| rng.bool())
            .map(|file| file.to_string()),
    );
    rng.shuffle(&mut named);
    *home += &format!("workspace w{number} 'path=@{old}'\n");
    for (index, part) in named.chunks(3).enumerate() {
        let start = if rng.bool() {
            format!("{{@{old}}}/")
        } else {
            String::new()
        };
        let files: Vec<_> = part.iter().map(|file| format!("{start}{file}")).collect();
        *home += &format!(
            "session s{number}-{index} in=w{number} 'files={}'\n",
            files.join(",")
        );
    }

    let mut files = own;
    // One that was worked on may have been deleted since.
    if own_named > 2 && rng.u8(..3) == 0 {
        files.remove(0);
    }
    files.extend(template.iter().map(|file| file.to_string()));
    let new_name = if rng.bool() { name } else { pick(rng, &NAMES) };
    let new = format!("{}/{number}/{new_name}", pick(rng, &PARENTS));
    let is_deleted = rng.u8(..5) == 0;
    if !is_deleted {
        *home += &files_at(&new, &files);
    }
    // One that dsh never saw, of the same name and kind, and a copy among dependencies.
    if rng.u8(..3) == 0 {
        *home += &files_at(
            &format!("others/{number}/{name}"),
            &files[files.len() - template.len()..],
        );
        *home += &files_at(&format!("others/{number}/node_modules/{name}"), &files);
    }
    Project {
        old,
        new: (!is_deleted).then_some(new),
        own_named,
    }
}

#[test]
fn no_match_on_files_is_wrong_and_nearly_all_are_found() {
    let (mut findable, mut found) = (0, 0);
    for seed in 0..count_from("REORGANISATIONS", 20) {
        let rng = &mut Rng::with_seed(seed);
        let mut home = String::new();
        let projects: Vec<_> = (0..PROJECTS)
            .map(|number| project(rng, number, &mut home))
            .collect();
        let outcomes = outcomes(&Sandbox::described(&home), "projects");
        let matches: BTreeMap<_, _> = outcomes
            .iter()
            .filter_map(|outcome| outcome.split_once(" -> "))
            .collect();
        for project in &projects {
            let matched = matches.get(project.old.as_str()).copied();
            let has_old_name = |new: &str| new.rsplit('/').next() == project.old.rsplit('/').next();
            let is_by_name_alone = project.own_named == 0 && matched.is_some_and(has_old_name);
            if matched.is_some() && !is_by_name_alone {
                assert_eq!(
                    matched,
                    project.new.as_deref(),
                    "seed {seed}, {}:\n{home}",
                    project.old
                );
            }
            if project.new.is_some() && project.own_named >= 2 {
                findable += 1;
                found += usize::from(matched.is_some());
            }
        }
    }
    println!("{found} of {findable} were found");
    assert!(
        findable > 0 && 100 * found >= 95 * findable,
        "{found} of {findable}"
    );
}
