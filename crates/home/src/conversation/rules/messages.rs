//! The shape of a message: its id, role, content and, for a reply or a result, its pairing members.

use super::envelope::malformed;
use super::sources;
use crate::conversation::fault::{Cause, Violation};
use crate::conversation::row::Row;
use crate::conversation::tables::releases::{Format, Releases};
use crate::conversation::tables::types::Kind;
use crate::conversation::value::{Value, is_same};
use crate::json;

pub fn check(row: Row, format: &Format, found: &mut Vec<Violation>) {
    match row.kind() {
        Kind::Prompt | Kind::Instruction | Kind::Reply | Kind::ToolResult => {
            check_on_surface(row, format, found);
        }
        Kind::InboxSplice => check_listed(row, row.data().get("inserted"), format, found),
        Kind::TitleRequest => check_listed(row, row.data().get("messages"), format, found),
        Kind::FailedAttempt => check_stream(row, format, found),
        Kind::ToolCall => check_call(row.data(), "callId", format, found),
        _ => {}
    }
}

fn check_on_surface(row: Row, format: &Format, found: &mut Vec<Violation>) {
    let is_prompt = row.kind() == Kind::Prompt;
    let message = if is_prompt {
        row.data()
    } else {
        row.data().get("message")
    };
    if !message.is_object() || !message.get("content").is_array() {
        return found.push(malformed(row, format.all, "message"));
    }
    let role = match row.kind() {
        Kind::Reply => "assistant",
        Kind::Instruction if row.root.get("type").is("system/message") => "system",
        Kind::Instruction => "developer",
        Kind::ToolResult if format.number >= 4 => "tool",
        _ => "user",
    };
    // Readers of format 0 fill in both, but neither alone.
    let is_early_prompt = is_prompt
        && format.number == 0
        && !message.get("id").exists()
        && !message.get("role").exists();
    if !is_early_prompt {
        if !message.get("id").is_name() {
            let fix = message.set("id", new_id(row, 0));
            let mut others = format.all - format.checking_members;
            let mut strict = Releases::default();
            if row.kind() == Kind::ToolResult {
                strict = others & format.reaching_4;
                others = others - strict;
            }
            for (releases, error) in [
                (others, "lacks an identified message"),
                (
                    strict & format.native,
                    "requires a first-class message with a string id",
                ),
                (strict & format.migrating, "exactly one tool-result wrapper"),
                (format.checking_members, id_error(message)),
            ] {
                found.push(
                    Violation::new(Cause::NoMessageId, releases, error).fixed_by(fix.clone()),
                );
            }
        }
        check_role(row, message, role, format, found);
    }

    check_blocks(row, message, format, found);
    if is_prompt && sources::is_missing(message) {
        let lenient = format.all - format.checking_members - format.reaching_4;
        found.push(sources::missing(
            message,
            lenient,
            "message has invalid source",
            format,
        ));
    }
    sources::check(row, message, is_prompt, format, found);
    match row.kind() {
        Kind::Reply => check_reply(row, message, format, found),
        Kind::ToolResult => check_result(row, message, format, found),
        Kind::Instruction => check_instruction(row, message, role, format, found),
        _ => {}
    }
}

fn check_role(row: Row, message: Value, role: &str, format: &Format, found: &mut Vec<Violation>) {
    if message.get("role").is(role) {
        return;
    }
    let readers = if row.kind().is_on_surface() {
        format.all
    } else {
        format.checking_members
    };
    if message.get("role").exists() || message.get("id").is_name() {
        return found.push(malformed(row, readers, "role"));
    }
    // This fix goes first, while the lack of an id still shows that both were left out.
    let violation = Violation::new(Cause::NoMessageId, readers, "");
    found.insert(
        0,
        violation.fixed_by(message.set("role", json::quote(role))),
    );
}

/// Messages that wait in the inbox, or that were sent to ask for a title.
fn check_listed(row: Row, messages: Value, format: &Format, found: &mut Vec<Violation>) {
    if !row.data().is_object() {
        return;
    }
    if !messages.is_array() || messages.children().count() < messages.length() {
        return found.push(malformed(row, format.reaching_4, "messages"));
    }
    for (position, message) in messages.children().enumerate() {
        if !message.get("id").is_name() {
            let violation = Violation::new(
                Cause::NoMessageId,
                format.checking_members,
                id_error(message),
            );
            found.push(violation.fixed_by(message.set("id", new_id(row, position))));
        }
        check_role(row, message, "user", format, found);
        check_blocks(row, message, format, found);
        sources::check(row, message, true, format, found);
    }
}

/// The step from format 3 to 4 sorts the blocks by their type.
fn check_blocks(row: Row, message: Value, format: &Format, found: &mut Vec<Violation>) {
    let readers = (format.migrating & format.reaching_4) - format.checking_members;
    if readers.is_empty() {
        return;
    }
    let content = message.get("content");
    let typed = content
        .children()
        .filter(|block| block.get("type").is_string());
    if !content.is_array() || typed.count() < content.length() {
        found.push(malformed(row, readers, "content"));
    }
}

fn id_error(message: Value) -> &'static str {
    if message.get("id").exists() {
        "id must be a non-empty string"
    } else {
        "lacks required member \"id\""
    }
}

fn new_id(row: Row, position: usize) -> String {
    // A shortened result must keep the id of the full one, and shares only these with it.
    if row.kind() == Kind::ToolResult {
        let (turn, step) = (row.facts.turn.unwrap_or(0), row.facts.step.unwrap_or(0));
        return json::quote(&format!(
            "mended-{turn}-{step}-{}",
            row.answered_call().text()
        ));
    }
    // The time keeps it apart from an id that an earlier mend gave, before a renumbering.
    let time = row.root.get("time").integer().unwrap_or(0);
    json::quote(&format!("mended-{time}-{}-{position}", row.seq()))
}

fn check_reply(row: Row, message: Value, format: &Format, found: &mut Vec<Violation>) {
    let source = message.get("source");
    if !source.get("kind").is("model")
        || !source.get("provider").is_name()
        || !source.get("model").is_name()
    {
        found.push(malformed(row, format.all, "source"));
    }
    for block in row.call_blocks() {
        check_call(block, "id", format, found);
    }
    check_stream(row, format, found);
}

fn check_stream(row: Row, format: &Format, found: &mut Vec<Violation>) {
    let data = row.data();
    if format.has_chunk_rows() || !data.is_object() {
        return;
    }
    if !data.get("stream").is_array() {
        let violation = Violation::new(Cause::NoStream, format.all, "invalid settlement fields");
        found.push(violation.fixed_by(data.set("stream", "[]")));
    }
    if row.facts.turn.is_none() || row.facts.step.is_none() {
        found.push(malformed(row, format.all, "turn"));
    }
}

fn check_call(call: Value, id_key: &str, format: &Format, found: &mut Vec<Violation>) {
    let error = "must be a non-empty string";
    if call.get(id_key).is("") {
        found.push(Violation::new(
            Cause::EmptyCallId,
            format.checking_members,
            error,
        ));
        let others = format.checking_order - format.checking_members;
        found.push(Violation::new(Cause::EmptyCallId, others, ""));
    } else if call.get("name").is("") {
        found.push(Violation::new(
            Cause::EmptyCallId,
            format.checking_members,
            error,
        ));
    }
}

fn check_result(row: Row, message: Value, format: &Format, found: &mut Vec<Violation>) {
    let source = message.get("source");
    let call = source.get("callId");
    if call.is("") {
        let to_4 = (format.migrating & format.reaching_4) - format.checking_members;
        let lenient = format.native - format.reaching_4;
        for (releases, error) in [
            (lenient, "message must have tool source"),
            (to_4, "exactly one tool-result wrapper"),
            (
                format.native & format.reaching_4,
                "requires toolCallId matching its tool source",
            ),
            (format.checking_members, "must be a non-empty string"),
        ] {
            found.push(Violation::new(Cause::EmptyCallId, releases, error));
        }
    }
    let content = message.get("content");
    let (result, is_well_wrapped) = if format.number >= 4 {
        (message, true)
    } else {
        let block = content.children().next().unwrap_or_default();
        let fits = block.get("type").is("tool-result") && block.get("content").is_array();
        (block, fits && content.length() == 1)
    };
    if !source.get("kind").is("tool")
        || !call.is_string()
        || !is_well_wrapped
        || !is_same(result.get("toolCallId").raw(), call.raw())
    {
        found.push(malformed(row, format.all, "message"));
    } else if row.data().get("error").exists() && !result.get("isError").is_true() {
        let readers = if format.number >= 3 {
            format.all
        } else {
            format.passing_3
        };
        found.push(malformed(row, readers, "error"));
    }
}

fn check_instruction(
    row: Row,
    message: Value,
    role: &str,
    format: &Format,
    found: &mut Vec<Violation>,
) {
    let kind = message.get("source").get("kind");
    let fits = match (role, format.number) {
        ("system", 3) => kind.is("plugin"),
        ("system", _) => kind.is("system-prompt"),
        _ => kind.is_name(),
    };
    if !fits {
        found.push(malformed(row, format.all, "source"));
    }
}
