//! `@api` is a project folder, also as `{@api}` within a word; `{key@api}` is its project key.

use std::path::{MAIN_SEPARATOR_STR, Path};
use std::sync::LazyLock;

use mend_home::log::names;
use regex::{Captures, Regex};

pub fn expand(root: &Path, word: &str) -> String {
    expand_with(root, word, str::to_owned)
}

/// For a piece of JSON text, where the backslashes of a Windows path are doubled.
pub fn expand_in_json(root: &Path, word: &str) -> String {
    expand_with(root, word, |path| path.replace('\\', r"\\"))
}

fn expand_with(root: &Path, word: &str, escape: fn(&str) -> String) -> String {
    static PLACEHOLDER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^@(?<word>.*)$|\{(?<key>key)?@(?<inner>[^}]*)\}").unwrap());
    let replaced = PLACEHOLDER.replace_all(word, |found: &Captures| {
        let name = found.name("word").or(found.name("inner")).unwrap().as_str();
        let name = name.replace('/', MAIN_SEPARATOR_STR);
        let path = root.join("projects").join(name);
        let path = path.to_string_lossy();
        if found.name("key").is_some() {
            escape(&names::project_key(&path))
        } else {
            escape(&path)
        }
    });
    replaced.into_owned()
}
