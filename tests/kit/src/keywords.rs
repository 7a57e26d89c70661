//! The lines of a fixture that build nothing, and the words that each takes. A line of any other
//! form would be checked by nothing, so it is refused.

use crate::RELEASES;

#[derive(Clone, Copy)]
enum Takes {
    Nothing,
    AnyWords,
    AtLeast(usize),
    OneNumber,
    Releases,
    /// `ID=VALUE`, at least one.
    Pairs,
}

/// `harness/expected.rs` checks those about the result, and `tests/cli/fixtures.rs` the others.
const EXPECTATIONS: &[(&str, Takes)] = &[
    ("finds", Takes::AnyWords),
    ("stops", Takes::Releases),
    ("run", Takes::AtLeast(1)),
    ("exits", Takes::OneNumber),
    ("still-stops", Takes::Nothing),
    ("shows", Takes::AnyWords),
    ("archived", Takes::AnyWords),
    ("pinned", Takes::AnyWords),
    ("events", Takes::Pairs),
    ("holds", Takes::AtLeast(2)),
    ("only", Takes::Releases),
    ("unix", Takes::Nothing),
    ("flags", Takes::AtLeast(1)),
    ("application", Takes::Nothing),
    ("legal", Takes::Nothing),
    ("combines", Takes::Nothing),
];

pub fn is_expectation(keyword: &str) -> bool {
    EXPECTATIONS.iter().any(|(name, _)| *name == keyword)
}

/// Whether this is an expectation with words that it does not take.
pub fn is_malformed(keyword: &str, words: &[String]) -> bool {
    EXPECTATIONS
        .iter()
        .any(|(name, takes)| *name == keyword && !takes.accepts(words))
}

impl Takes {
    fn accepts(self, words: &[String]) -> bool {
        let is_release = |word: &String| word == "all" || RELEASES.contains(&word.as_str());
        match self {
            Self::Nothing => words.is_empty(),
            Self::AnyWords => true,
            Self::AtLeast(count) => words.len() >= count,
            Self::OneNumber => matches!(words, [word] if word.parse::<u8>().is_ok()),
            Self::Releases => !words.is_empty() && words.iter().all(is_release),
            Self::Pairs => !words.is_empty() && words.iter().all(|word| word.contains('=')),
        }
    }
}
