//! Homes that are large in bytes, as the largest real ones are.

use std::fs;
use std::io::Write;

use mend_testkit::log;

use crate::home::{Home, write_log};
use crate::timing::{floor, measure, number, print_table, sync};

const MB: usize = 1_000_000;

pub fn relocate() {
    let home = Home::new(100, 4);
    let (sandbox, mut rng) = (&home.sandbox, fastrand::Rng::with_seed(1));
    let noise = |rng: &mut fastrand::Rng, length| {
        log::frame(
            &std::iter::repeat_with(|| rng.u8(..))
                .take(length)
                .collect::<Vec<_>>(),
        )
    };
    let (usual, megabyte) = (noise(&mut rng, 540 * MB / 499), noise(&mut rng, MB));
    ["@old", "@new"]
        .iter()
        .for_each(|project| fs::create_dir(sandbox.path(project)).unwrap());
    for body in std::iter::repeat_n(&usual, 499).chain([&megabyte.repeat(160)]) {
        write_log(
            &sandbox.sessions,
            &mut rng,
            sandbox.path("@old").to_str(),
            body,
        );
    }
    sandbox.run("adopt --create --yes --quiet").exits(0);
    home.reset(fs::read_to_string(sandbox.registry()).ok().as_deref());
    let relocate = || {
        home.undo();
        sandbox.command("relocate @old @new --yes")
    };
    let copy = || {
        _ = fs::remove_dir_all(sandbox.root.join("copy"));
        sync();
        let mut copy = sandbox.program("sh");
        copy.args(["-c", "cp -r \"$0\" copy && sync"])
            .arg(sandbox.path("sessions/{key@new}"));
        copy
    };
    let measured = measure(sandbox, 7, relocate, copy);
    let entry = sandbox.run("history --json").json()["entries"][0]["bytes"]
        .as_f64()
        .unwrap();
    let heading = [
        "`cp -r` and `sync`, ms",
        "`relocate`, ms (ratio)",
        "Peak MiB",
        "History entry, KiB",
    ]
    .map(String::from);
    let row = [
        number(measured.yardstick),
        measured.with_ratio(),
        number(measured.peak_mib),
        number(entry / 1024.0),
    ];
    print_table(
        "Relocating 500 sessions of 700 MB, one of them 160 MB",
        &[heading.into(), row.into()],
    );
}

pub fn cache() {
    let home = Home::new(1_000, 20);
    let sandbox = &home.sandbox;
    fs::create_dir(sandbox.path("@new")).unwrap();
    home.reset(fs::read_to_string(sandbox.registry()).ok().as_deref());
    let relocate = format!("relocate '{}' @new --yes", home.projects[0].display());
    let time = |line: &str, runs| {
        let prepared = || {
            home.undo();
            sandbox.command(line)
        };
        measure(sandbox, runs, prepared, || floor(sandbox))
    };
    let without = time("validate", 31);

    let mut file = std::io::BufWriter::new(
        fs::File::create(sandbox.path("storages/session_projcache.json")).unwrap(),
    );
    let filler =
        r#"{"seq": 1, "text": "some words of a conversation"},"#.repeat(500 * MB / 1_000 / 51);
    write!(
        file,
        r#"{{"unit": {{"name": "session_projcache", "version": 3}}, "tables": {{"sessions": {{"#
    )
    .unwrap();
    for log in &home.logs {
        let text = zstd::decode_all(&fs::read(log).unwrap()[..]).unwrap();
        let header: serde_json::Value =
            serde_json::from_slice(text.split(|byte| *byte == b'\n').next().unwrap()).unwrap();
        let (id, identity) = (
            &header["id"],
            serde_json::json!({ "createdAt": header["createdAt"], "cwd": header["cwd"] }),
        );
        writeln!(file, r#"{id}: {{"identity": {identity}, "rows": {{"title": {{"val": "A title"}}, "nodes": [{filler}0]}}}},"#).unwrap();
    }
    write!(file, r#""last": {{}}}}}}}}"#).unwrap();
    let size = file.into_inner().unwrap().metadata().unwrap().len() as f64 / f64::from(1 << 20);

    let mut rows = vec![
        ["Command", "ms", "Peak MiB", "Peak ÷ size of the file"]
            .map(String::from)
            .to_vec(),
    ];
    let cases = [
        ("`validate`, no cache", without),
        ("`validate`", time("validate", 31)),
        ("`list`", time("list", 3)),
        ("`relocate`", time(&relocate, 3)),
    ];
    rows.extend(cases.map(|(name, run)| {
        vec![
            name.into(),
            number(run.millis),
            number(run.peak_mib),
            format!("{:.2}", run.peak_mib / size),
        ]
    }));
    print_table(
        "1,000 sessions with a session_projcache.json of 500 MB",
        &rows,
    );
}
