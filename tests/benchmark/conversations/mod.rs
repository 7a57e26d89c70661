//! Checks, mends and exports whole conversations, against decompression alone and against dsh.

pub mod decompression;
mod home;
mod words;
mod writer;

use fastrand::Rng;
use mend_home::log::{Compression, LogName};
use mend_testkit::{Dialogue, log};
use serde_json::json;

use crate::timing::print_table;
use home::{Body, HEADING, Home};
use words::Words;
use writer::{Fault, Writer};

const FORMAT_0: LogName = LogName {
    generation: 0,
    compression: Compression::Zstd,
};

fn print(rows: Vec<Vec<String>>) {
    let table = [vec![HEADING.map(String::from).to_vec()], rows].concat();
    print_table("Whole conversations, in milliseconds", &table);
}

pub fn homes(megabytes: usize) {
    let mut rows = Vec::new();
    for (name, fault) in [
        ("sound", Fault::None),
        ("one line to mend in each log", Fault::OldDescriptor),
        ("every log to renumber", Fault::PluginEvent),
    ] {
        // The largest home takes minutes for a row, so it gets only the harder mend.
        if megabytes < 700 || fault != Fault::OldDescriptor {
            rows.push(like_a_real_one(megabytes, fault).row(name));
        }
    }
    print(rows);
}

/// One log in nine is a conversation, six times as long as the subagents' logs between.
fn like_a_real_one(megabytes: usize, fault: Fault) -> Home {
    let count = megabytes * 98 / 22;
    let unit = megabytes * 1_000_000 / (count * 14 / 9);
    Home::new(count, FORMAT_0, |index| {
        let size = if index.is_multiple_of(9) {
            6 * unit
        } else {
            unit
        };
        // A turn overshoots by this much, on average.
        Writer::new(index as u64, fault).until(|writer| writer.bytes.len() + 20_000 > size)
    })
}

pub fn single_logs() {
    let writer = || Writer::new(0, Fault::PluginEvent);
    let packed = |_| writer().until(|writer| writer.bytes.len() > 160_000_000);
    let unpacked = |_| {
        let writer = writer().with_a_row_for_each_chunk();
        writer.until(|writer| writer.seq > 4_000_000)
    };
    let packed = Home::new(1, FORMAT_0, packed).row("one log to renumber");
    let unpacked = Home::new(1, FORMAT_0, unpacked).row("the same with a line for each event");
    print(vec![packed, unpacked]);
}

/// Later formats and other shapes, each with every log to renumber.
pub fn formats() {
    let (zstd, plain) = (Compression::Zstd, Compression::None);
    let mut rows = Vec::new();
    for (name, generation, compression, logs, turns, tokens) in [
        ("format 3", 3, zstd, 100, 100, 1_000),
        ("format 4", 4, zstd, 100, 100, 1_000),
        ("format 4, plain logs", 4, plain, 100, 100, 1_000),
        ("2,000 logs of one turn", 4, zstd, 2_000, 1, 100),
        ("lines of 20 MB", 4, zstd, 2, 3, 3_000_000),
    ] {
        let log = LogName {
            generation,
            compression,
        };
        let home = Home::new(logs, log, |index| dialogue(index, log, turns, tokens));
        rows.push(home.row(name));
    }
    print(rows);
}

/// Each turn has a tool's result of so many tokens.
fn dialogue(seed: usize, name: LogName, turns: usize, tokens: usize) -> Body {
    let mut rng = Rng::with_seed(seed as u64);
    let words = Words::new(&mut rng);
    let mut text = |count| words.tokens(&mut rng, count).concat();
    let mut dialogue = Dialogue::new(name.generation);
    dialogue.event("acme/status", json!({}));
    let mut body = Body::default();
    for _ in 0..turns {
        dialogue.ask(&text(20));
        dialogue.tool("bash", json!({ "command": text(12) }), Ok(&text(tokens)));
        let lines = dialogue.answer(&text(100)).lines();
        body.text_length += lines.len();
        body.events += lines.lines().count() as u64;
        body.bytes.extend(match name.compression {
            Compression::Zstd => log::frame(lines.as_bytes()),
            Compression::None => lines.into_bytes(),
        });
    }
    body
}
