//! Homes that are large in bytes, as the largest real ones are.

use std::fs::{self, File};
use std::io::{BufWriter, Write};

use fastrand::Rng;
use mend_testkit::log;
use serde_json::{Value, json};

use crate::commands::time;
use crate::home::{Home, write_log};
use crate::timing::{measure, number, print_table, synced_copy};

const MB: usize = 1_000_000;

/// A frame that does not compress.
fn noise(rng: &mut Rng, length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    rng.fill(&mut bytes);
    log::frame(&bytes)
}

pub fn relocate() {
    let home = Home::new(100, 4);
    let sandbox = &home.sandbox;
    let old = sandbox.path("@old");
    fs::create_dir(&old).unwrap();
    fs::create_dir(sandbox.path("@new")).unwrap();
    let rng = &mut Rng::with_seed(1);
    let usual = noise(rng, 540 * MB / 499);
    for _ in 0..499 {
        write_log(&sandbox.sessions, rng, old.to_str(), &usual);
    }
    let largest = noise(rng, MB).repeat(160);
    write_log(&sandbox.sessions, rng, old.to_str(), &largest);
    sandbox.run("adopt --create --yes --quiet").exits(0);
    home.forget_history();

    let relocate = || {
        home.undo();
        sandbox.command("relocate @old @new --yes")
    };
    let copy = || synced_copy(sandbox, &sandbox.path("sessions/{key@new}"));
    let measured = measure(sandbox, 7, relocate, copy);
    let entries = sandbox.run("history --json").list("entries");
    let heading = [
        "`cp -r` and `sync`, ms",
        "`relocate`, ms (ratio)",
        "Peak MiB",
        "History entry, KiB",
    ];
    let row = vec![
        number(measured.yardstick),
        measured.with_ratio(),
        number(measured.peak_mib),
        number(entries[0]["bytes"].as_f64().unwrap() / 1024.0),
    ];
    print_table(
        "Relocating 500 sessions of 700 MB, one of them 160 MB",
        &[heading.map(String::from).into(), row],
    );
}

pub fn cache() {
    let home = Home::new(1_000, 20);
    fs::create_dir(home.sandbox.path("@new")).unwrap();
    home.forget_history();
    let relocate = format!("relocate '{}' @new", home.projects[0].display());
    let time = |line: &str, runs| time(&home, runs, line, || home.undo());
    let without_cache = time("validate", 31);
    let cache_mib = write_cache(&home, 500 * MB) as f64 / f64::from(1 << 20);

    let heading = ["Command", "ms", "Peak MiB", "Peak ÷ size of the file"];
    let mut rows = vec![heading.map(String::from).to_vec()];
    for (name, measured) in [
        ("`validate --quick`, no cache", without_cache),
        ("`validate --quick`", time("validate", 31)),
        ("`list`", time("list", 3)),
        ("`relocate`", time(&relocate, 3)),
    ] {
        rows.push(vec![
            name.into(),
            number(measured.millis),
            number(measured.peak_mib),
            format!("{:.2}", measured.peak_mib / cache_mib),
        ]);
    }
    let title = "1,000 sessions with a session_projcache.json of 500 MB";
    print_table(title, &rows);
}

/// Writes a single-file cache of about `size` bytes with a row for each log, and returns its size.
fn write_cache(home: &Home, size: usize) -> u64 {
    const START: &str =
        r#"{"unit": {"name": "session_projcache", "version": 3}, "tables": {"sessions": {"#;
    const NODE: &str = r#"{"seq": 1, "text": "some words of a conversation"},"#;
    const END: &str = r#""last": {}}}}"#;
    let nodes = NODE.repeat(size / home.logs.len() / NODE.len());
    let rows = format!(r#"{{"title": {{"val": "A title"}}, "nodes": [{nodes}0]}}"#);
    let path = home.sandbox.path("storages/session_projcache.json");
    let mut file = BufWriter::new(File::create(path).unwrap());
    file.write_all(START.as_bytes()).unwrap();
    for log in &home.logs {
        let text = zstd::decode_all(File::open(log).unwrap()).unwrap();
        let first_line = text.split(|byte| *byte == b'\n').next().unwrap();
        let header: Value = serde_json::from_slice(first_line).unwrap();
        let id = &header["id"];
        let identity = json!({ "createdAt": header["createdAt"], "cwd": header["cwd"] });
        writeln!(file, r#"{id}: {{"identity": {identity}, "rows": {rows}}},"#).unwrap();
    }
    file.write_all(END.as_bytes()).unwrap();
    file.into_inner().unwrap().metadata().unwrap().len()
}
