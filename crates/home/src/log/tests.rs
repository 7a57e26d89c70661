//! The reader on damaged files.

use std::io::Cursor;

use super::{Compression, DamageKind, Reader, Trust, writer};

fn frame(text: &str) -> Vec<u8> {
    writer::encode(text.as_bytes(), Compression::Zstd).unwrap()
}

fn read(parts: &[&[u8]], trust: Trust) -> (String, Vec<DamageKind>) {
    let mut reader = Reader::new(Cursor::new(parts.concat()), Compression::Zstd, trust);
    let (mut text, mut kinds) = (Vec::new(), Vec::new());
    while let Some(batch) = reader.next_batch().unwrap() {
        text.extend(batch.text);
        kinds.extend(batch.damage.iter().map(|damage| damage.kind));
    }
    (String::from_utf8(text).unwrap(), kinds)
}

#[test]
fn a_line_may_span_frames_but_the_last_must_end_it() {
    let (text, kinds) = read(&[&frame("a\nb"), &frame("c\n")], Trust::Verified);
    assert_eq!((text.as_str(), kinds), ("a\nbc\n", vec![]));
    let (text, kinds) = read(&[&frame("a\n"), &frame("b")], Trust::Verified);
    assert_eq!(text, "a\nb");
    assert_eq!(kinds, [DamageKind::NoFinalNewline]);
}

#[test]
fn reading_goes_on_after_zeros_and_after_a_bad_frame() {
    let first = frame("a\n");
    let mut bad = frame("b\n");
    *bad.last_mut().unwrap() ^= 1;
    let parts: [&[u8]; 5] = [&first, &[0; 200_000], &frame("c\n"), &bad, &frame("d\n")];
    let (text, kinds) = read(&parts, Trust::Verified);
    assert_eq!(text, "a\nc\nd\n");
    let zeros = DamageKind::BadMagic(first.len() as u64);
    assert_eq!(kinds, [zeros, DamageKind::BadFrame]);
}

#[test]
fn a_cut_frame_is_legal_only_at_the_end() {
    let long: String = (0..500).map(|number| format!("{number}\n")).collect();
    let cut = &frame(&long)[..30];
    let (text, kinds) = read(&[&frame("a\n"), cut], Trust::Verified);
    assert_eq!((text.as_str(), kinds), ("a\n", vec![DamageKind::CutEnd]));
    let (text, kinds) = read(&[&frame("a\n"), cut, &frame("b\n")], Trust::Verified);
    assert_eq!(text, "a\nb\n");
    assert_eq!(kinds, [DamageKind::CutInside]);
}

#[test]
fn a_large_frame_is_verified_before_any_of_it_is_given() {
    let long = "0123456789\n".repeat(1 << 20);
    let mut large = frame(&long);
    assert!(read(&[&large], Trust::Verified) == (long, vec![]));
    *large.last_mut().unwrap() ^= 1;
    let (text, kinds) = read(&[&frame("a\n"), &large, &frame("b\n")], Trust::Verified);
    assert_eq!(text, "a\nb\n");
    assert_eq!(kinds, [DamageKind::BadFrame]);
}

#[test]
fn reading_stops_at_an_endless_line_and_at_endless_text() {
    let endless_line = frame(&"x".repeat(1 << 20)).repeat(200);
    let (text, kinds) = read(&[&frame("a\n"), &endless_line], Trust::AsDecoded);
    assert_eq!(text, "a\n");
    assert_eq!(kinds, [DamageKind::LineTooLong]);

    let endless_text = frame(&("x".repeat(1 << 20) + "\n")).repeat(20_000);
    let mut reader = Reader::new(
        Cursor::new(endless_text),
        Compression::Zstd,
        Trust::Verified,
    );
    let mut last = None;
    while let Some(batch) = reader.next_batch().unwrap() {
        last = Some(batch);
    }
    let last = last.unwrap();
    assert_eq!(last.damage[0].kind, DamageKind::TooMuchText);
    assert!(last.first_line < 1000);
}
