use foldhash::HashSet;

const LONGEST_ID: usize = 255;

/// Text that can be searched for many ids in linear time.
pub struct IdSearch {
    text: String,
    words: HashSet<String>,
}

fn is_letter(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '-' | '_')
}

impl IdSearch {
    pub fn in_text(text: String) -> Self {
        let mut words = HashSet::default();
        for word in text.split(|character| !is_letter(character)) {
            // `<id>-copy` and `<id>_old` mention the id too.
            let ends = word
                .match_indices(['-', '_'])
                .map(|(end, _)| end)
                .chain([word.len()]);
            for end in ends.take_while(|end| *end <= LONGEST_ID) {
                words.insert(word[..end].to_owned());
            }
        }
        Self { text, words }
    }

    pub fn contains(&self, id: &str) -> bool {
        if id.chars().all(is_letter) {
            self.words.contains(id)
        } else {
            self.text.contains(id)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::IdSearch;

    #[test]
    fn an_id_is_found_as_a_word_or_as_the_start_of_a_renamed_one() {
        let search = IdSearch::in_text(r#"pins ["s1-copy", "s22", "a/b"]"#.into());
        assert!(["s1", "s22", "a/b"].iter().all(|id| search.contains(id)));
        assert!(!search.contains("s2"));
    }
}
