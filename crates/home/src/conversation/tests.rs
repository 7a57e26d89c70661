//! What the conformance lane cannot show: bytes, cores, and a log that changes under a patch.

use std::io::Cursor;

use super::{Cause, Check, Cores, Judge, Mend, Refusal, Source, check, mend};
use crate::Progress;
use crate::log::{Compression, writer};
use crate::release::NEWEST;

const HEADER: &str =
    "{\"type\":\"session\",\"version\":0,\"id\":\"s\",\"createdAt\":1,\"delegationDepth\":0}\n";

fn event(kind: &str, seq: u64, data: &str) -> String {
    format!("{{\"type\":\"{kind}\",\"seq\":{seq},\"time\":1,\"data\":{data}}}\n")
}

fn source<'a>(
    log: &'a [u8],
    compression: Compression,
    progress: &'a Progress,
) -> Source<'a, Cursor<&'a [u8]>> {
    Source {
        file: Cursor::new(log),
        compression,
        format: 0,
        progress,
    }
}

fn check_plain(log: &str, cores: Cores) -> Check {
    check(
        source(log.as_bytes(), Compression::None, &Progress::default()),
        cores,
    )
    .unwrap()
}

fn mend_plain(log: &str) -> Mend {
    let progress = Progress::default();
    let source = source(log.as_bytes(), Compression::None, &progress);
    mend(source, &check_plain(log, Cores::One), Judge::named(NEWEST)).unwrap()
}

fn apply(mend: &Mend, log: &str) -> std::io::Result<String> {
    let mut out = Vec::new();
    mend.patch.apply(
        Cursor::new(log),
        Compression::None,
        Compression::None,
        None,
        &mut out,
    )?;
    Ok(String::from_utf8(out).unwrap())
}

#[test]
fn a_fix_keeps_every_other_byte() {
    let odd = "{ \"data\": {\"active\": true}, \"type\": \"plan\\/mode\", \"seq\": 1, \"time\": 1e0 }\r\n";
    for (before, after) in [
        (
            r#"{"origin": "x", "preset": "\u00e9"}"#,
            r#"{"preset": "\u00e9"}"#,
        ),
        (
            r#"{ "preset": "p" , "origin": {"a": [1]} }"#,
            r#"{ "preset": "p" }"#,
        ),
    ] {
        let log = |data| [HEADER, &event("permission/preset", 0, data), odd].concat();
        assert_eq!(
            apply(&mend_plain(&log(before)), &log(before)).unwrap(),
            log(after)
        );
    }
}

#[test]
fn a_patch_refuses_a_log_that_has_changed_or_grown() {
    let setting = |seq| event("plan/mode", seq, r#"{"active":true}"#);
    let log = [HEADER, &event("acme/status", 0, "{}"), &setting(1)].concat();
    let mend = mend_plain(&log);
    assert_eq!(apply(&mend, &log).unwrap(), [HEADER, &setting(0)].concat());
    assert!(apply(&mend, &log.replace("true", "false")).is_err());
    assert!(apply(&mend, HEADER).is_err());
    assert!(apply(&mend, &(log + &setting(2))).is_err());
}

#[test]
fn a_log_too_long_to_keep_is_mended_from_its_file() {
    let data = format!("{{\"text\":\"{}\"}}", "y".repeat(1000));
    let events = |first| {
        String::from_iter((first..first + 5000).map(|seq| event("feedback/record", seq, &data)))
    };
    let log = [HEADER, &event("acme/status", 0, "{}"), &events(1)].concat();
    assert!(apply(&mend_plain(&log), &log).unwrap() == [HEADER, &events(0)].concat());

    let progress = Progress::default();
    let shortened = source(&log.as_bytes()[..1 << 20], Compression::None, &progress);
    let found = check_plain(&log, Cores::One);
    let outcome = mend(shortened, &found, Judge::named(NEWEST));
    assert_eq!(outcome.err(), Some(Refusal::Unreadable));
}

#[test]
fn all_cores_find_what_one_finds() {
    let long = format!("\"{}\"", "x".repeat(20 << 20));
    let mut log = HEADER.to_owned();
    for seq in 0..5000 {
        let short = format!("\"{}\"", "y".repeat(1000));
        log += &event("acme/status", seq, if seq == 2500 { &long } else { &short });
    }
    let found = check_plain(&log, Cores::All);
    assert_eq!((found.lines, found.faults[0].count), (5001, 5000));
    assert_eq!(found, check_plain(&log, Cores::One));
}

#[test]
fn a_bad_last_frame_that_holds_the_whole_conversation_is_not_cut_off() {
    let mut state = 1u64;
    let mut noise = || {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        state
    };
    let body = String::from_iter((0..40_000).map(|seq| {
        event(
            "feedback/record",
            seq,
            &format!("{{\"text\":\"{}\"}}", noise()),
        )
    }));
    let frames =
        [HEADER, &body].map(|text| writer::encode(text.as_bytes(), Compression::Zstd).unwrap());
    let mut log = frames.concat();
    *log.last_mut().unwrap() ^= 1;

    let progress = Progress::default();
    let found = check(source(&log, Compression::Zstd, &progress), Cores::One).unwrap();
    assert!(
        found
            .faults
            .iter()
            .any(|fault| fault.cause == Cause::BeginningMissing)
    );
    assert!(
        mend(
            source(&log, Compression::Zstd, &progress),
            &found,
            Judge::named(NEWEST)
        )
        .is_err()
    );
}
