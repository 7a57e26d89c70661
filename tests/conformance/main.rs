//! Real dsh as the judge: four published releases, installed by `tests/reference/setup`.

mod application;
mod fixtures;
mod random;

use mend_testkit::{Ask, Judge, Sandbox};
use serde_json::Value;

/// Our verdict is dsh's, and what it prints is among what we quote.
fn assert_same_verdict(sandbox: &Sandbox) {
    let (seen, ran) = (
        Judge::ask(sandbox, Ask::default()),
        sandbox.run("validate --json"),
    );
    let report = ran.json();
    assert_eq!(
        report["starts"], seen.ok,
        "dsh says {:?}, and we say {}",
        seen.error, ran.out
    );
    let quotes = |is_fatal: bool| {
        let findings = report["findings"]
            .as_array()
            .unwrap()
            .iter()
            .filter(move |finding| (finding["severity"] == "fatal") == is_fatal);
        findings
            .map(|finding| &finding["dshError"])
            .filter_map(Value::as_str)
    };
    // For a first frame that is malformed in a rare way, we quote dsh's usual words.
    let is_quoted = |quote: &str| {
        seen.error.contains(quote)
            || (quote.contains("Zstandard") && seen.error.contains("Zstandard"))
    };
    let is_in_a_wreck = report["findings"][0]["name"]
        .as_str()
        .is_some_and(|name| name.starts_with("registry-"));
    assert!(
        seen.ok || is_in_a_wreck || quotes(true).any(is_quoted),
        "dsh says {:?}, and we quote {:?}",
        seen.error,
        Vec::from_iter(quotes(true))
    );

    // dsh warns once it has grouped, and of paths as it decoded them.
    if seen.ok && !is_in_a_wreck {
        let mut ours: Vec<_> = quotes(false)
            .filter(|quote| quote.contains("filtered session"))
            .collect();
        let mut theirs: Vec<_> = seen.warnings.iter().map(String::as_str).collect();
        ours.sort_unstable();
        theirs.sort_unstable();
        assert_eq!(ours, theirs);
    }
}
