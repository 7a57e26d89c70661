//! Homes of unusual shapes: one workspace or thousands, long logs, a cold cache.

use std::fs;
use std::process::Command;

use crate::commands::{command, on_registry, time};
use crate::home::Home;
use crate::timing::{Measured, floor, measure, number, print_table, sync};

/// After the first two, the commands of `on_registry`.
const HEADING: [&str; 9] = [
    "Shape",
    "floor",
    "`validate --quick`",
    "`repair --quick`",
    "`seed`",
    "`prune`",
    "`adopt`",
    "`migrate`",
    "`recover`",
];

fn row(name: &str, measured: &[Measured]) -> Vec<String> {
    let mut row = vec![name.into(), number(measured[0].yardstick)];
    row.extend(measured.iter().map(Measured::with_ratio));
    row.resize(HEADING.len(), String::new());
    row
}

pub fn run() {
    let mut rows = vec![HEADING.map(String::from).to_vec()];
    for (name, sessions, workspaces) in [
        ("10,000 sessions in one workspace", 10_000, 1),
        ("1,000 sessions, a workspace each", 1_000, 1_000),
        ("10,000 sessions, a workspace each", 10_000, 10_000),
    ] {
        let results = on_registry(&Home::new(sessions, workspaces));
        let measured: Vec<_> = results.into_iter().map(|(_, measured)| measured).collect();
        rows.push(row(name, &measured));
    }

    let home = Home::new(1_000, 20);
    for (name, size) in [
        ("1,000 logs of 1 KB", 1_000),
        ("1,000 logs of 10 MB (sparse)", 10_000_000),
    ] {
        for log in &home.logs {
            let file = fs::File::options().write(true).open(log).unwrap();
            file.set_len(size).unwrap();
        }
        rows.push(row(name, &[time(&home, 31, "validate", || {})]));
    }

    let sandbox = &Home::new(10_000, 200).sandbox;
    let validate = || with_cold_cache(command(sandbox, "validate"));
    let cold = measure(sandbox, 5, validate, || with_cold_cache(floor(sandbox)));
    rows.push(row("10,000 sessions, cold cache", &[cold]));
    print_table("Milliseconds (times the floor), by shape", &rows);
}

fn with_cold_cache(command: Command) -> Command {
    sync();
    fs::write("/proc/sys/vm/drop_caches", "3").expect("a cold cache needs root");
    command
}
