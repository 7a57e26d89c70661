//! Input far past real use, under a cap on memory and on processor time.

use std::fs;

use mend_testkit::{Ran, RunToEnd, Sandbox, binary, log};
use nix::sys::stat::Mode;

const HOME: &str = "workspace api\nsession s1 in=api\nsession s2 in=api";
const LOG: &str = "sessions/{key@api}/s2/session.v4.jsonl.zstd";

/// macOS does not enforce a cap on memory, and refuses some.
fn capped(sandbox: &Sandbox, line: &str) -> Ran {
    let memory = if cfg!(target_os = "linux") {
        "ulimit -d 200000 &&"
    } else {
        ""
    };
    let mut shell = sandbox.program("sh");
    shell
        .env("RAYON_NUM_THREADS", "2")
        .arg("-c")
        .arg(format!("{memory} ulimit -t 30 && exec \"$0\" {line}"));
    shell.arg(binary("dsh-mend")).run()
}

#[test]
fn a_huge_registry_is_refused_unread() {
    let sandbox = Sandbox::described(HOME);
    fs::File::create(sandbox.registry())
        .unwrap()
        .set_len(8 << 30)
        .unwrap();
    capped(&sandbox, "validate")
        .exits(1)
        .says("limit of 64 MiB");
    capped(&sandbox, "repair --rebuild --yes")
        .exits(1)
        .says("Nothing was changed");
}

#[test]
fn nesting_is_no_problem_in_valid_json_and_limited_in_damaged_json() {
    let sandbox = Sandbox::described(&format!("{HOME}\norder api\nset /deep 0"));
    let (text, deep) = (
        fs::read_to_string(sandbox.registry()).unwrap(),
        "[".repeat(1_000_000),
    );
    let nested = deep.clone() + &"]".repeat(deep.len());
    fs::write(
        sandbox.registry(),
        text.replace("\"deep\": 0", &format!("\"deep\": {nested}")),
    )
    .unwrap();
    capped(&sandbox, "repair --yes").exits(0);
    assert!(
        fs::read_to_string(sandbox.registry())
            .unwrap()
            .contains(&nested)
    );

    fs::write(
        sandbox.registry(),
        text.replace("\"deep\": 0", &format!("\"deep\": {deep}")),
    )
    .unwrap();
    capped(&sandbox, "repair --yes")
        .exits(1)
        .says("registry-syntax-error");
    capped(&sandbox, "repair --rebuild --yes").exits(0);
}

/// A frame of `blocks` times 128 KiB of one byte, after `start`.
fn bomb(start: &str, blocks: usize) -> Vec<u8> {
    let block = |kind: u32, size: u32, is_last: bool| {
        (size << 3 | kind << 1 | u32::from(is_last)).to_le_bytes()[..3].to_vec()
    };
    let mut frame = [
        vec![0x28, 0xb5, 0x2f, 0xfd, 0, 0x58],
        block(0, start.len() as u32, false),
        start.into(),
    ]
    .concat();
    for number in 1..=blocks {
        frame.extend(block(1, 128 << 10, number == blocks));
        frame.push(b' ');
    }
    frame
}

#[test]
fn a_small_frame_that_expands_to_gigabytes_is_not_followed() {
    let sandbox = Sandbox::described(HOME);
    let header = format!("{}\n", log::header(4, "s2", 1, None));
    for start in ["{", &header] {
        fs::write(sandbox.path(LOG), bomb(start, 800_000)).unwrap();
        let report = capped(&sandbox, "validate --json").exits(0).json();
        assert_eq!(
            (&report["starts"], &report["findings"][0]["name"]),
            (&serde_json::Value::Null, &"header-oversized".into())
        );
    }
    assert_eq!(
        capped(&sandbox, "prune --yes --json").json()["changed"],
        false
    );
}

#[test]
fn fifos_and_devices_are_never_opened() {
    let sandbox = Sandbox::described(&format!("{HOME}\nsession s3 in=api lock"));
    let replace = |path: &str, make: &dyn Fn(&std::path::Path)| {
        _ = fs::remove_file(sandbox.path(path));
        make(&sandbox.path(path));
    };
    let fifo = |path: &std::path::Path| nix::unistd::mkfifo(path, Mode::S_IRWXU).unwrap();
    for path in [
        LOG,
        "sessions/{key@api}/s3/session.lock",
        "sessions/{key@api}/x.jsonl",
        "storages/session_projcache.json",
    ] {
        replace(path, &fifo);
    }
    replace("sessions/{key@api}/s1/session.v4.jsonl.zstd", &|path| {
        std::os::unix::fs::symlink("/dev/zero", path).unwrap()
    });
    capped(&sandbox, "validate").exits(1).says("log-not-a-file");
    capped(&sandbox, "repair --yes").exits(0);
    capped(&sandbox, "list").exits(0).says("s3");
    replace("storages/workspace.json", &fifo);
    capped(&sandbox, "repair --yes")
        .exits(1)
        .says("not a regular file");
    replace("cordis.patch.yml", &fifo);
    capped(&sandbox, "validate").says("patch-invalid");
}

#[test]
fn loops_of_links_end() {
    let loops = [
        "sessions/loop",
        "sessions/{key@api}/loop",
        "sessions/{key@api}/s9/session.v4.jsonl.zstd",
        "@loop",
    ]
    .map(|path| format!("link {path} {path}\n"));
    let sandbox = Sandbox::described(&format!(
        "{HOME}\n{}link sessions/x/y/up sessions\nsession s3 in=api cwd=@loop",
        loops.concat()
    ));
    capped(&sandbox, "validate")
        .exits(1)
        .says("s9/session.v4.jsonl.zstd cannot be read")
        .says("does not resolve");
}

#[test]
fn a_patch_file_that_multiplies_its_aliases_is_read_at_once() {
    let sandbox = Sandbox::described(HOME);
    let levels = (1..30).map(|level| {
        format!(
            "- insert: &a{level} [{}]\n",
            format!("{{ name: g, group: true, config: *a{} }},", level - 1).repeat(9)
        )
    });
    fs::write(
        sandbox.path("cordis.patch.yml"),
        "- insert: &a0 []\n".to_owned() + &levels.collect::<String>(),
    )
    .unwrap();
    capped(&sandbox, "validate").exits(0).says("no problems");
}

/// dsh may well start on these, so there is no verdict.
#[test]
fn a_registry_with_too_much_in_it_is_refused_whether_sound_or_damaged() {
    let sandbox = Sandbox::described(&format!("{HOME}\nset /extra 0"));
    let text = fs::read_to_string(sandbox.registry()).unwrap();
    let with_list = |items: String| text.replace("\"extra\": 0", &format!("\"extra\": [{items}0]"));
    let many_values = with_list("0,".repeat(600_000));
    let records: String = (0..100_001).map(|id| format!("\"w{id}\": 0,")).collect();
    let long_title = text.replace(
        "\"title\": \"",
        &format!("\"title\": \"{}", "x".repeat(1 << 20)),
    );
    let members = "\"s1\",".repeat(200);
    for (content, limit) in [
        (many_values.clone(), "limit of 600000 JSON values"),
        (
            many_values[..many_values.len() - 20].into(),
            "limit of 600000 JSON values",
        ),
        (
            with_list("0 ".repeat(600_000)),
            "limit of 600000 JSON values",
        ),
        (
            text.replace("\"api\": {", &(records + "\"api\": {")),
            "limit of 100000 workspaces",
        ),
        (
            long_title.replace("\"s1\",", &members),
            "the limit with this many sessions",
        ),
    ] {
        fs::write(sandbox.registry(), &content).unwrap();
        capped(&sandbox, "repair --rebuild --yes")
            .exits(2)
            .says(limit);
        assert!(fs::read_to_string(sandbox.registry()).unwrap() == content);
    }
}

#[test]
fn a_store_past_the_limits_gives_no_titles_and_is_never_edited() {
    let sandbox = Sandbox::described(&format!("{HOME} feedback=m1\nfolder @new"));
    let store = sandbox.path("storages/message_feedback.json");
    let text = fs::read_to_string(&store).unwrap();
    let many_rows = text.replace("\"s2\":", &("\"\":0,".repeat(1_000_000) + "\"s2\":"));
    let long_row = text.replace("m1", &"m".repeat(8 << 20));
    for (content, limit) in [
        (many_rows, "limit of 1000000 sessions"),
        (long_row, "limit of 8 MiB"),
    ] {
        fs::write(&store, content).unwrap();
        capped(&sandbox, "relocate projects/api projects/new --yes")
            .exits(2)
            .says("message_feedback.json")
            .says(limit);
    }

    fs::write(&store, text).unwrap();
    let cache = fs::File::create(sandbox.path("storages/session_projcache.json")).unwrap();
    cache.set_len(4 << 30).unwrap();
    capped(&sandbox, "list").exits(0).says("s2");
    capped(&sandbox, "relocate projects/api projects/new --yes")
        .exits(2)
        .says("limit of 600 MiB");
    assert!(!sandbox.path("mend/history").exists());
}

#[test]
fn of_a_huge_cache_row_a_merge_brings_the_title() {
    let sandbox = Sandbox::described(
        "workspace api\nother-home\nworkspace api\nsession s1 in=api title=Kept",
    );
    let record = "storages/session_projcache/sessions/s1.json";
    let theirs = sandbox.root.join("other").join(record);
    let nodes = format!("\"rows\": {{\"nodes\": \"{}\",", "x".repeat(9 << 20));
    let text = fs::read_to_string(&theirs).unwrap();
    fs::write(theirs, text.replace("\"rows\": {", &nodes)).unwrap();
    capped(&sandbox, "merge other --yes").exits(0);
    assert!(fs::metadata(sandbox.path(record)).unwrap().len() < 1000);
    sandbox.run("list").says("Kept");
}

#[test]
fn an_endless_line_and_endless_text_are_named() {
    let long_text = "x".repeat(1 << 20);
    let events = format!(r#"{{"type":"plan/mode","seq":4,"time":1,"data":"{long_text}"}}"#) + "\n";
    for frame in [long_text, events].map(|text| log::frame(text.as_bytes())) {
        let sandbox = Sandbox::described(HOME);
        let bytes = [fs::read(sandbox.path(LOG)).unwrap(), frame.repeat(50_000)].concat();
        fs::write(sandbox.path(LOG), &bytes).unwrap();
        capped(&sandbox, "validate --strict")
            .exits(1)
            .says("conversation-too-large");
    }
}
