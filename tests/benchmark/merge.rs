//! Merges a whole home into an empty one, and then again after a change there.

use std::fs;

use mend_testkit::Sandbox;

use crate::home::Home;
use crate::timing::{measure, number, print_table, sync, synced_copy};

const HEADING: [&str; 4] = [
    "Sessions",
    "First merge (times a synced copy)",
    "Second merge (times `validate`)",
    "Peak MiB",
];

pub fn run() {
    let mut rows = vec![HEADING.map(String::from).to_vec()];
    for sessions in [1_000, 10_000] {
        let other = Home::new(sessions, sessions / 50);
        let sandbox = &Sandbox::described("no-registry");
        let line = format!("merge '{}' --yes", other.sandbox.home.display());

        let into_empty = || {
            for folder in ["sessions", "storages", "mend"] {
                _ = fs::remove_dir_all(sandbox.path(folder));
                fs::create_dir(sandbox.path(folder)).unwrap();
            }
            sync();
            sandbox.command(&line)
        };
        let copy = || synced_copy(sandbox, &other.sandbox.sessions);
        let first = measure(sandbox, 3, into_empty, copy);

        let after_a_new_title = || {
            let project = other.projects[0].display();
            let rename = format!("workspace rename '{project}' {} --yes", fastrand::u64(..));
            other.sandbox.run(&rename).exits(0);
            sandbox.command(&line)
        };
        let second = measure(sandbox, 5, after_a_new_title, || {
            sandbox.command("validate")
        });
        rows.push(vec![
            sessions.to_string(),
            first.with_ratio(),
            second.with_ratio(),
            number(first.peak_mib.max(second.peak_mib)),
        ]);
    }
    print_table("Merging a whole home, in milliseconds", &rows);
}
