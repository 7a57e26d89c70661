//! Who a message says that it comes from.

use super::envelope::malformed;
use crate::conversation::fault::{Cause, Violation};
use crate::conversation::row::Row;
use crate::conversation::tables::members::{self, Mismatch};
use crate::conversation::tables::releases::{Format, Releases};
use crate::conversation::value::Value;
use crate::json;

const NEEDS_OWN_KIND: &str = "requires a producer-owned source kind";

/// dsh's own producers of messages. In format 4 their kind is not `plugin:` and their name.
const OWN_PRODUCERS: &str = "@deepseek-ai/dsh-system-prompt agent-instructions agent-message compact \
    coordinator cordis-host-runner dsh-compaction-basic dsh-session-title-llm goal hooks-claude-code \
    hooks-codex model-selection plan-mode repeat-tool-reminder schedule session-reference \
    skill-catalog skill-invocation subagent-report subagent-settled team-message time-context \
    tmux-context tool-cordis tool-goal tool-jobs tools-code-mode tools-ptc user-approval webhook";

pub fn is_missing(message: Value) -> bool {
    !message.get("source").get("kind").is_name()
}

/// The new source is never `user`: the model would take a plugin's words for the user's.
pub fn missing(message: Value, releases: Releases, error: &str, format: &Format) -> Violation {
    let source = message.get("source");
    let violation = Violation::new(Cause::NoSource, releases, error);
    if source.children().next().is_none() {
        return violation.fixed_by(message.set("source", plugin_source("unknown", format)));
    }
    // It has members, and only lacks its kind.
    let name = plugin_name(source);
    if format.number < 3 {
        let fix = source.replace(plugin_source(&name, format));
        return violation.named(name).fixed_by(fix).at_a_plugins_cost();
    }
    violation.fixed_by(source.set("kind", json::quote(&format!("plugin:{name}"))))
}

/// Only a message in the user's role can be given another source.
pub fn check(
    row: Row,
    message: Value,
    is_prompt: bool,
    format: &Format,
    found: &mut Vec<Violation>,
) {
    let source = message.get("source");
    if is_missing(message) {
        if is_prompt {
            let error = if source.exists() {
                ""
            } else {
                "lacks required member \"source\""
            };
            found.push(missing(message, format.checking_members, error, format));
            let others = format.reaching_4 - format.checking_members;
            found.push(missing(message, others, NEEDS_OWN_KIND, format));
        }
    } else if !format.checking_members.is_empty() {
        found.extend(check_early_source(row, source, is_prompt, format));
    } else if format.number >= 4 && source.get("kind").is("plugin") {
        found.push(retired(row, source, format));
    }
}

fn retired(row: Row, source: Value, format: &Format) -> Violation {
    let name = plugin_name(source);
    if OWN_PRODUCERS.split(' ').any(|own| own == name) {
        let mut violation = malformed(row, format.all, "source");
        violation.dsh_error = NEEDS_OWN_KIND.into();
        return violation;
    }
    let mut new = format!("{{\"kind\":{}", json::quote(&format!("plugin:{name}")));
    for member in source.children() {
        if !matches!(member.key(), b"kind" | b"plugin") {
            let value = String::from_utf8_lossy(member.raw());
            new += &format!(",\"{}\":{value}", member.key_text());
        }
    }
    let violation = Violation::new(Cause::RetiredSource, format.all, NEEDS_OWN_KIND);
    violation.named(name).fixed_by(source.replace(new + "}"))
}

fn check_early_source(
    row: Row,
    source: Value,
    is_prompt: bool,
    format: &Format,
) -> Option<Violation> {
    let kind = source.get("kind");
    let foreign = |releases, error: String, fix| {
        let violation = Violation::new(Cause::ForeignSource, releases, error);
        violation
            .named(plugin_name(source))
            .fixed_by(fix)
            .at_a_plugins_cost()
    };
    let as_plain_plugin = || source.replace(plugin_source(&plugin_name(source), format));
    let Some(record) = members::of_source(kind) else {
        let error = "unclassified message source".into();
        return is_prompt.then(|| foreign(format.passing_3, error, as_plain_plugin()));
    };

    let readers = format.checking_members;
    match record.check(source, &[]) {
        Ok(()) if kind.is("plugin") => {
            let (error, member) = misplaced_in_plugin_source(source)?;
            let fix = member.map_or_else(as_plain_plugin, |member| source.remove(member));
            Some(foreign(readers, error.into(), fix))
        }
        Ok(()) => None,
        Err(mismatch @ Mismatch::Unexpected(member)) if is_member_of(source, member) => {
            Some(foreign(
                readers,
                format!("source {}", mismatch.dsh_error()),
                source.remove(member),
            ))
        }
        Err(mismatch) if is_prompt && !kind.is("user") => {
            Some(foreign(readers, mismatch.dsh_error(), as_plain_plugin()))
        }
        Err(_) => Some(malformed(row, readers, "source")),
    }
}

/// What dsh says of a member that goes only with another form or plugin, and that member. There is
/// none where the form lacks what it needs.
fn misplaced_in_plugin_source(source: Value) -> Option<(&'static str, Option<Value>)> {
    let (form, summary, sections) = (
        source.get("form"),
        source.get("summary"),
        source.get("sections"),
    );
    for key in ["compactionId", "sourceCommandId"] {
        if source.get(key).exists() && !source.get("plugin").is("compact") {
            return Some(("source has unexpected member", Some(source.get(key))));
        }
    }
    if !form.exists() {
        None
    } else if sections.exists() && !form.is("snapshot") {
        Some(("sections require snapshot form", Some(sections)))
    } else if summary.exists() && !form.is("notice") {
        Some(("summary requires notice form", Some(summary)))
    } else if form.is("notice") && !summary.is_string() {
        Some(("source summary must be a string", None))
    } else if form.is("snapshot") && !are_sections(sections) {
        Some(("", None))
    } else {
        None
    }
}

fn are_sections(sections: Value) -> bool {
    let fits = |section: &Value| {
        members::record("@section").is_some_and(|record| record.check(*section, &[]).is_ok())
    };
    sections.is_array() && sections.children().filter(fits).count() == sections.length()
}

fn is_member_of(object: Value, member: Value) -> bool {
    object.children().any(|own| own.range() == member.range())
}

/// Its `plugin`, else its own kind.
fn plugin_name(source: Value) -> String {
    let (plugin, kind) = (source.get("plugin"), source.get("kind"));
    if plugin.is_name() {
        plugin.text()
    } else if kind.is_name() && !kind.is("plugin") {
        kind.text()
    } else {
        "unknown".into()
    }
}

fn plugin_source(name: &str, format: &Format) -> String {
    if format.number >= 4 {
        format!("{{\"kind\":{}}}", json::quote(&format!("plugin:{name}")))
    } else {
        format!("{{\"kind\":\"plugin\",\"plugin\":{}}}", json::quote(name))
    }
}
