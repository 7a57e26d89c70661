//! Finds what has a title, however the user has typed it.

use std::collections::BTreeMap;

use mend_home::json;
use unicode_normalization::UnicodeNormalization;

/// The same for texts that differ only in letter case, spacing, or the width of their characters.
pub fn folded(text: &str) -> String {
    let text = text.nfkc().collect::<String>().to_lowercase();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Each id with its title, under that title folded.
pub struct Titles<'a, Id>(BTreeMap<String, Vec<(Id, &'a str)>>);

impl<'a, Id: Clone> Titles<'a, Id> {
    pub fn of(titled: impl IntoIterator<Item = (Id, &'a str)>) -> Self {
        let mut titles = BTreeMap::<_, Vec<_>>::new();
        for (id, title) in titled {
            titles.entry(folded(title)).or_default().push((id, title));
        }
        titles.remove("");
        Self(titles)
    }

    /// The name may have been copied from a report, with the quotes around it.
    pub fn find(&self, name: &str) -> Vec<Id> {
        let found = self.spelled(name);
        if found.is_empty() {
            return self.spelled(name.trim_matches(['"', '\'', '“', '”']));
        }
        found
    }

    /// Those spelled just so, or else those spelled alike.
    fn spelled(&self, name: &str) -> Vec<Id> {
        let name = json::as_decoded(name);
        let Some(alike) = self.0.get(&folded(&name)) else {
            return self.clipped_to(&name);
        };
        let has_exact = alike.iter().any(|(_, title)| *title == name);
        let fitting = alike
            .iter()
            .filter(|(_, title)| !has_exact || *title == name);
        fitting.map(|(id, _)| id.clone()).collect()
    }

    /// A listing ends a long title with an ellipsis, and the user may have copied that.
    fn clipped_to(&self, name: &str) -> Vec<Id> {
        let start = folded(name.strip_suffix('…').unwrap_or_default());
        if start.is_empty() {
            return Vec::new();
        }
        self.0
            .range(start.clone()..)
            .take_while(|(title, _)| title.starts_with(&start))
            .flat_map(|(_, alike)| alike)
            .map(|(id, _)| id.clone())
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn find(name: &str) -> Vec<u8> {
        let titles = ["Notes", "notes", "修复：登录 Bug", "Caf\u{e9} menu", ""];
        Titles::of((0..).zip(titles)).find(name)
    }

    #[test]
    fn the_exact_spelling_beats_one_that_is_alike() {
        assert_eq!(find("notes"), [1]);
        assert_eq!(find("NOTES"), [0, 1]);
    }

    #[test]
    fn case_width_spacing_and_normal_form_do_not_matter() {
        assert_eq!(find(" 修复:登录\u{3000}bug"), [2]);
        assert_eq!(find("cafe\u{301}  menu"), [3]);
    }

    #[test]
    fn a_part_names_a_title_only_as_a_listing_clips_it() {
        assert_eq!(find("修复…"), [2]);
        assert_eq!(find("“修复…”"), [2]);
        for name in ["修复", "…", "", " "] {
            assert!(find(name).is_empty(), "{name}");
        }
    }
}
