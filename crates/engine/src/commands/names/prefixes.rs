//! Finds an id by its start.

use std::ops::Deref;

use crate::plan::Refusal;

/// Ids in order, so that those with one start lie together.
pub struct Prefixes<Id>(Vec<Id>);

impl<Id: Clone + Ord + Deref<Target = str>> Prefixes<Id> {
    pub fn of(ids: impl IntoIterator<Item = Id>) -> Self {
        let mut ids: Vec<_> = ids.into_iter().collect();
        ids.sort_unstable();
        ids.dedup();
        Self(ids)
    }

    /// The id that is `name`, or else the only one that starts with it. Nearly every session id
    /// starts with `session-`, so that may be left out.
    pub fn find(&self, name: &str) -> Result<Option<Id>, Refusal> {
        let prefix = name.trim_end_matches('…');
        if prefix.is_empty() {
            return Ok(None);
        }
        if let Some(first) = self.starting_with(name).next()
            && **first == *name
        {
            return Ok(Some(first.clone()));
        }
        let long_prefix = format!("session-{prefix}");
        let mut matches: Vec<_> = self
            .starting_with(prefix)
            .chain(self.starting_with(&long_prefix))
            .collect();
        matches.sort_unstable();
        matches.dedup();
        if matches.len() > 1 {
            let matches = matches.iter().map(|id| id.to_string()).collect();
            return Err(Refusal::Ambiguous {
                name: name.into(),
                matches,
            });
        }
        Ok(matches.pop().cloned())
    }

    pub fn all(&self) -> impl Iterator<Item = &Id> {
        self.0.iter()
    }

    fn starting_with(&self, prefix: &str) -> impl Iterator<Item = &Id> {
        let first = self.0.partition_point(|id| **id < *prefix);
        self.0[first..]
            .iter()
            .take_while(move |id| id.starts_with(prefix))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn find(name: &str) -> Result<Option<String>, Refusal> {
        let ids = [
            "session-ab1",
            "session-ab12",
            "session-c",
            "c9",
            "session-d7",
        ]
        .map(String::from);
        Prefixes::of(ids.iter().chain(&ids).cloned()).find(name)
    }

    #[test]
    fn a_whole_id_beats_a_longer_one() {
        assert_eq!(find("session-ab1").unwrap().unwrap(), "session-ab1");
    }

    #[test]
    fn the_start_of_an_id_may_be_given_as_a_listing_shows_it() {
        assert_eq!(find("d…").unwrap().unwrap(), "session-d7");
        assert_eq!(find("…").unwrap(), None);
        assert_eq!(find("e").unwrap(), None);
    }

    #[test]
    fn a_start_that_fits_several_ids_names_them_all() {
        let Err(Refusal::Ambiguous { matches, .. }) = find("c") else {
            panic!("two ids start so")
        };
        assert_eq!(matches, ["c9", "session-c"]);
    }
}
