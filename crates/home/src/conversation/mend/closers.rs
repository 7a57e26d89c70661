//! The events that a mend adds to close what the log left open.

use crate::conversation::checker::Checker;
use crate::conversation::flow::inbox::TARGETS;
use crate::conversation::value::decode;
use crate::json;
use crate::release::Release;

/// The model reads this, so it says what the model should do.
const NO_OUTCOME: &str = "The log has no result for this call, so it may or may not have run. \
    Check its effects before you repeat it.";
const NO_OUTCOME_ERROR: &str =
    r#"{"name":"ToolOutcomeUnknownError","code":"TOOL_OUTCOME_UNKNOWN"}"#;

/// The line of an event. `more` is the members after `data`, each with its comma.
pub fn event(kind: &str, seq: u64, time: i64, data: &str, more: &str) -> String {
    format!(r#"{{"type":"{kind}","seq":{seq},"time":{time},"data":{data}{more}}}"#)
}

/// The next event towards a result for every call of the open step.
pub fn for_open_calls(checker: &Checker, time: i64) -> Option<String> {
    let call = checker.calls.open.first()?;
    let at = format!(
        r#""turn":{},"step":{}"#,
        checker.turns.turn?, checker.turns.step?
    );
    let seq = checker.numbering.next;
    let [id, name, arguments] =
        [&call.id, &call.name, &call.arguments].map(|json| String::from_utf8_lossy(json));

    // dsh would take a result for a call that never started only in its own exact words.
    let Some(started_at) = call.started_at else {
        let data = format!(r#"{{{at},"callId":{id},"name":{name},"arguments":{arguments}}}"#);
        return Some(event("tool/call", seq, time, &data, ""));
    };
    let result = format!(
        r#""toolCallId":{id},"content":[{{"type":"text","text":"{NO_OUTCOME}"}}],"isError":true"#
    );
    let body = if checker.format.number >= 4 {
        format!(r#""role":"tool",{result}"#)
    } else {
        format!(r#""role":"user","content":[{{"type":"tool-result",{result}}}]"#)
    };
    let message_id = json::quote(&format!("mended-{time}-{seq}-{}", decode(&call.id)));
    let message =
        format!(r#"{{"id":{message_id},"source":{{"kind":"tool","callId":{id}}},{body}}}"#);
    let data = format!(r#"{{{at},"message":{message},"error":{NO_OUTCOME_ERROR}}}"#);
    let more = format!(r#","sourceEventSeqs":[{started_at}],"surfaceOp":"append""#);
    Some(event("tool/result", seq, time, &data, &more))
}

/// The next event towards a conversation that is between turns, with nothing waiting.
pub fn for_a_hole(checker: &Checker, release: &Release, time: i64) -> Option<String> {
    let closer = |kind, data: String| Some(event(kind, checker.numbering.next, time, &data, ""));
    if let Some(line) = for_open_calls(checker, time) {
        return Some(line);
    }
    if let Some(open) = &checker.pairs.compaction {
        let turn = open.turn.map_or("null".into(), |turn| turn.to_string());
        let mut data = format!(r#"{{"turn":{turn},"error":"interrupted""#);
        for (key, value) in [
            ("compactionId", &open.id),
            ("sourceCommandId", &open.command),
        ] {
            if !value.is_empty() {
                data += &format!(r#","{key}":{}"#, String::from_utf8_lossy(value));
            }
        }
        return closer("compaction/end", data + "}");
    }
    match (checker.turns.turn, checker.turns.step) {
        (Some(turn), Some(step)) => {
            return closer("step/end", format!(r#"{{"turn":{turn},"step":{step}}}"#));
        }
        (Some(turn), None) => {
            return closer(
                "turn/end",
                format!(r#"{{"turn":{turn},"reason":{{"kind":"interrupted"}}}}"#),
            );
        }
        (None, _) => {}
    }
    let mut lists = TARGETS.iter().zip(&checker.inbox(release).lists);
    let (target, list) = lists.find(|(_, list)| !list.is_empty())?;
    let removal = format!(r#""start":0,"removedCount":{},"inserted":[]"#, list.len());
    closer(
        "agent/inbox/spliced",
        format!(r#"{{"target":"{target}",{removal},"outcome":"canceled"}}"#),
    )
}
