//! Compares what `validate` says of a home with what dsh does on it.

use mend_testkit::{Ask, Judge, Sandbox};
use serde_json::Value;

/// Our verdict is dsh's, and what it prints is among what we quote.
pub fn assert_same_verdict(sandbox: &Sandbox) {
    let mut seen = Judge::ask(sandbox, Ask::default());
    let ran = sandbox.run("validate --json");
    let error = &seen.error;
    assert_eq!(
        ran.json()["starts"],
        seen.ok,
        "dsh says {error:?}, and we say {}",
        ran.out
    );

    // Of a damaged file, dsh prints Node's words, and paths as it decoded them.
    let findings = ran.list("findings");
    let first_name = findings.first().and_then(|first| first["name"].as_str());
    if first_name.is_some_and(|name| name.starts_with("registry-")) {
        return;
    }
    let (fatal, others): (Vec<_>, Vec<_>) = findings
        .iter()
        .partition(|finding| finding["severity"] == "fatal");
    if seen.ok {
        let mut ours = quotes(&others);
        ours.retain(|quote| quote.contains("filtered session"));
        ours.sort_unstable();
        seen.warnings.sort_unstable();
        assert_eq!(ours, seen.warnings);
    } else {
        let ours = quotes(&fatal);
        let is_quoted = ours.iter().any(|quote| is_quote_of(quote, error));
        assert!(is_quoted, "dsh says {error:?}, and we quote {ours:?}");
    }
}

fn quotes<'a>(findings: &[&'a Value]) -> Vec<&'a str> {
    let quotes = findings.iter().map(|finding| &finding["dshError"]);
    quotes.filter_map(Value::as_str).collect()
}

/// For a first frame that is malformed in a rare way, we quote dsh's usual words.
fn is_quote_of(quote: &str, error: &str) -> bool {
    error.contains(quote) || (quote.contains("Zstandard") && error.contains("Zstandard"))
}
