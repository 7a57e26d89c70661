//! Logs that dsh cannot open, or that are past all real use.

use mend_testkit::{Dialogue, log};
use serde_json::json;

use super::{home_with, told};

/// The messages, and the kind of each note.
fn outline(format: u64, body: &[&[u8]]) -> String {
    let mut lines = told(&home_with(format, body));
    lines.retain(|line| !line.starts_with("## "));
    let marks = [
        ("without a break", "JUNK"),
        ("middle of a write", "CUT"),
        ("garbled", "GARBLED"),
        ("may be missing", "GAP"),
        ("second dsh", "WRITER"),
    ];
    for line in &mut lines {
        if let Some((_, mark)) = marks.iter().find(|(words, _)| line.contains(words)) {
            *line = (*mark).into();
        }
    }
    lines
        .join(", ")
        .replace("question ", "q")
        .replace("answer ", "a")
}

#[test]
fn each_gap_is_marked_and_what_follows_is_kept() {
    for format in [0, 3, 4] {
        let mut dialogue = Dialogue::new(format);
        let [one, two, three, four] = &[1, 2, 3, 4].map(|number| dialogue.chat(number).frame());
        let mut bad = two.clone();
        *bad.last_mut().unwrap() ^= 1;
        let (zeros, junk) = (&vec![0; two.len()], &log::frame(b"not json\n"));
        let outline = |body: &[&[u8]]| outline(format, body);
        assert_eq!(outline(&[one, three]), "q1, a1, GAP, q3, a3");
        assert_eq!(
            outline(&[one, zeros, three, zeros]),
            "q1, a1, GAP, q3, a3, GAP"
        );
        assert_eq!(outline(&[two, four]), "GAP, q2, a2, GAP, q4, a4");
        assert_eq!(outline(&[one, zeros, junk, two]), "q1, a1, JUNK, q2, a2");
        assert_eq!(outline(&[one, &two[..20]]), "q1, a1, CUT");
        let garbled = outline(&[one, &bad, three]);
        assert!(
            garbled.starts_with("q1, a1, ") && garbled.ends_with("GARBLED, q3, a3"),
            "{garbled}"
        );

        let ran = home_with(format, &[two, four])
            .run("session export s1")
            .exits(0);
        assert!(ran.err.contains("2 gaps"), "{}", ran.err);
    }
}

#[test]
fn a_prompt_whose_turn_is_lost_comes_from_the_inbox() {
    let mut dialogue = Dialogue::new(4);
    let message = dialogue.queue("question 1");
    let queued = dialogue.frame();
    dialogue.take_up(message).frame();
    let rest = dialogue.answer("answer 1").chat(2).frame();
    assert_eq!(outline(4, &[&queued, &rest]), "q1, GAP, a1, q2, a2");
}

#[test]
fn both_writers_are_kept_and_repeats_are_not() {
    for format in [0, 4] {
        let mut first = Dialogue::new(format);
        let one = &first.chat(1).frame();
        let mut second = first.clone();
        let (two, three) = (&first.chat(2).frame(), &second.chat(3).frame());
        assert_eq!(
            outline(format, &[one, two, three]),
            "q1, a1, q2, a2, WRITER, q3, a3"
        );
        assert_eq!(outline(format, &[one, one, two, two]), "q1, a1, q2, a2");

        // A second dsh takes the running turn for a crash.
        let asked = &first.ask("question 4").frame();
        let closed = &first.clone().end(json!({ "kind": "interrupted" })).frame();
        let answered = &first.answer("answer 4").frame();
        assert_eq!(
            outline(format, &[one, two, asked, closed, answered]),
            "q1, a1, q2, a2, q4, a4"
        );
    }
}

#[test]
fn no_changed_byte_loses_more_than_its_frame() {
    let mut dialogue = Dialogue::new(0);
    let [one, two, three] = &[1, 2, 3].map(|number| dialogue.chat(number).frame());
    for index in (0..two.len()).step_by(23) {
        let mut bad = two.clone();
        bad[index] ^= 0x11;
        let outline = outline(0, &[one, &bad, three]);
        assert!(
            outline.starts_with("q1, a1, ") && outline.ends_with(", q3, a3"),
            "{index}: {outline}"
        );
        assert!(
            outline.contains("GA") || outline.contains("q2, a2"),
            "{index}: {outline}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_log_is_streamed_and_stops_at_the_limit() {
    use mend_testkit::{RunToEnd, binary};

    let mut dialogue = Dialogue::new(4);
    let start = dialogue.chat(1).frame();
    // Blank lines keep the test quick, and fill memory all the same if they are held. The noise
    // keeps them within the limit on expansion.
    let mut rng = fastrand::Rng::with_seed(1);
    let noise: String = (0..1 << 15)
        .map(|_| if rng.bool() { ' ' } else { '\t' })
        .collect();
    let filler = log::frame(format!("{noise}{}\n", " ".repeat(1 << 20)).as_bytes()).repeat(300);
    let endless = log::frame(&[b'x'; 1 << 20]).repeat(200);
    let capped = |body: &[&[u8]], kilobytes: u32| {
        let sandbox = home_with(4, body);
        let script = format!("ulimit -d {kilobytes} && exec \"$0\" session export s1");
        sandbox
            .program("sh")
            .env("RAYON_NUM_THREADS", "2")
            .args(["-c", &script])
            .arg(binary("dsh-mend"))
            .run()
    };
    capped(&[&start, &filler, &dialogue.chat(2).frame()], 200_000)
        .exits(0)
        .says("answer 2");
    capped(&[&start, &endless], 800_000)
        .exits(1)
        .says("answer 1")
        .says("Only the start of");
}
