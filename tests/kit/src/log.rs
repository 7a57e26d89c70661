//! Session logs, sound and otherwise.

use std::io::{Read, Write};

use serde_json::{Value, json};

pub fn frame(text: &[u8]) -> Vec<u8> {
    let mut encoder = zstd::Encoder::new(Vec::new(), 3).unwrap();
    encoder.include_checksum(true).unwrap();
    encoder.write_all(text).unwrap();
    encoder.finish().unwrap()
}

pub fn header(format: u64, id: &str, created_at: u64, cwd: Option<&str>) -> Value {
    let mut header =
        json!({ "type": "session", "version": format, "id": id, "createdAt": created_at });
    if let Some(cwd) = cwd {
        header["cwd"] = cwd.into();
    }
    if format >= 2 {
        header["isSeeded"] = false.into();
    }
    header["delegationDepth"] = 0.into();
    header
}

/// Two events. From the second turn on, a `variant` gives another conversation.
pub fn turn(number: u64, variant: u64) -> String {
    let seq = 2 * (number - 1);
    let mut time = 1000 * number;
    if number > 1 {
        time += 10 * variant;
    }
    let start =
        json!({ "type": "turn/start", "seq": seq, "time": time, "data": { "turn": number } });
    let end = json!({ "type": "turn/end", "seq": seq + 1, "time": time + 1, "data": { "turn": number, "reason": { "kind": "completed" } } });
    format!("{start}\n{end}\n")
}

/// The bytes of a log in one of the shapes that `as=` names.
pub fn bytes(header: &Value, turns: &[String], shape: &str) -> Vec<u8> {
    let (line, body) = (format!("{header}\n"), turns.concat());
    let frames = || {
        turns
            .iter()
            .flat_map(|turn| frame(turn.as_bytes()))
            .collect::<Vec<_>>()
    };
    let mut first = frame(line.as_bytes());
    let half_line = r#"{"type":"turn/st"#;
    match shape {
        "zstd" => [first, frames()].concat(),
        "plain" => (line + &body).into(),
        "plain-torn" => (line + &body + half_line).into(),
        "joined" => frame((line + &body).as_bytes()),
        "joined-torn" => frame((line + &body + half_line).as_bytes()),
        "joined-then-appended" => [
            frame((line + &turns[0]).as_bytes()),
            frame(turns[1..].concat().as_bytes()),
        ]
        .concat(),
        "no-checksum" => [zstd::encode_all(line.as_bytes(), 3).unwrap(), frames()].concat(),
        "cut-tail" => [first, frames(), frame(half_line.as_bytes())[..9].to_vec()].concat(),
        "corrupt-tail" => [first, frames(), b"not a frame".to_vec()].concat(),
        "bad-last-frame" => {
            let mut bytes = [first, frames()].concat();
            *bytes.last_mut().unwrap() ^= 0xff;
            bytes
        }
        "empty" => Vec::new(),
        "zeros" => vec![0; 512],
        "cut-header" => first[..first.len() - 3].to_vec(),
        "headless" => frames(),
        "not-json" => [frame(b"header\n"), frames()].concat(),
        "bad-checksum" => {
            *first.last_mut().unwrap() ^= 0xff;
            [first, frames()].concat()
        }
        _ => {
            let Some(bit) = shape.strip_prefix("flip-") else {
                panic!("no log has the shape {shape}");
            };
            let bit = bit.parse::<usize>().unwrap() % (8 * first.len());
            first[bit / 8] ^= 1 << (bit % 8);
            [first, frames()].concat()
        }
    }
}

/// The text behind the first line, as far as it decodes. A file that does not decode at all is its own body.
pub fn body(bytes: &[u8]) -> Vec<u8> {
    let mut text = Vec::new();
    _ = zstd::Decoder::new(bytes).unwrap().read_to_end(&mut text);
    let text = if text.is_empty() { bytes } else { &text };
    if text.starts_with(b"{")
        && let Some(end) = text.iter().position(|byte| *byte == b'\n')
    {
        return text[end + 1..].to_vec();
    }
    text.to_vec()
}
