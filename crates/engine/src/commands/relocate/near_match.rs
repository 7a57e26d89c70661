//! What the user may have meant by a folder that the home does not name.

use std::collections::BTreeSet;
use std::path::is_separator;

use mend_home::paths;
use unicode_normalization::UnicodeNormalization;

use crate::mend::mapping::Mapping;

/// The old folder as `named` spells it, where that differs only in letter case or in normal form.
/// It is never moved unasked, since on most disks it would be another folder.
pub(super) fn other_spellings<'a>(
    named: impl IntoIterator<Item = &'a str>,
    mapping: &Mapping,
) -> BTreeSet<String> {
    let folded_old: Vec<_> = mapping.old.iter().map(|old| folded(old)).collect();
    let mut spellings = BTreeSet::new();
    for path in named {
        let folded_path = folded(path);
        let is_exact = mapping
            .old
            .iter()
            .any(|old| paths::below(path, old).is_some());
        // After a change of case alone, the near match is where the folder has gone.
        if is_exact || mapping.is_at_new_place(path) {
            continue;
        }
        if let Some(inside) = folded_old
            .iter()
            .find_map(|old| paths::below(&folded_path, old))
        {
            spellings.insert(ancestor(path, inside.len()).to_owned());
        }
    }
    spellings
}

fn folded(path: &str) -> String {
    path.to_lowercase().nfc().collect()
}

fn ancestor(path: &str, levels: usize) -> &str {
    let separates =
        |character| is_separator(character) || (character == '\\' && paths::is_windows_style(path));
    let mut ancestor = path;
    for _ in 0..levels {
        let last = ancestor.trim_end_matches(separates).rfind(separates);
        ancestor = &ancestor[..last.unwrap_or(0)];
    }
    ancestor
}
