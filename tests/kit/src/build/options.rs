//! The `name=value` and `name` words of a line.

use std::collections::BTreeMap;

pub struct Options<'a>(BTreeMap<&'a str, &'a str>);

impl<'a> Options<'a> {
    /// A name in `known` that ends in a dot stands for all that start with it.
    pub fn of(words: &'a [String], known: &[&str]) -> Self {
        let mut options = BTreeMap::new();
        for word in words {
            let (name, value) = word.split_once('=').unwrap_or((word, ""));
            let family = name.split_inclusive('.').next().unwrap_or(name);
            assert!(known.contains(&family), "unknown option {word}");
            options.insert(name, value);
        }
        Self(options)
    }

    pub fn get(&self, name: &str) -> Option<&'a str> {
        self.0.get(name).copied()
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn number(&self, name: &str) -> Option<u64> {
        self.get(name).map(|text| text.parse().unwrap())
    }

    /// The options that start with `prefix`, without it.
    pub fn under(&self, prefix: &str) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.0
            .iter()
            .filter_map(move |(name, value)| Some((name.strip_prefix(prefix)?, *value)))
    }
}
