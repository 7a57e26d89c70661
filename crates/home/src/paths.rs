//! Paths as text, the way headers and records hold them. They may come from another system.

use crate::release::Release;

const SEPARATORS: &[char] = &['/', '\\'];

fn has_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic())
}

fn is_drive_rooted(path: &str) -> bool {
    has_drive(path) && path[2..].starts_with(SEPARATORS)
}

/// A drive or a share, on whatever system we run.
pub fn is_windows_style(path: &str) -> bool {
    has_drive(path) || path.starts_with(r"\\") || (cfg!(windows) && path.starts_with("//"))
}

fn separators_of(path: &str) -> &'static [char] {
    if is_windows_style(path) {
        SEPARATORS
    } else {
        &['/']
    }
}

/// Node's `path.isAbsolute` here: what a header's cwd must be.
pub fn is_absolute(path: &str) -> bool {
    path.starts_with('/') || (cfg!(windows) && (path.starts_with('\\') || is_drive_rooted(path)))
}

/// Whether dsh would try to resolve it here.
pub fn is_fully_qualified(path: &str) -> bool {
    is_absolute(path) && (!cfg!(windows) || is_windows_style(path))
}

/// Absolute on another kind of system than this one.
pub fn is_foreign(path: &str) -> bool {
    !is_fully_qualified(path)
        && (path.starts_with('/') || path.starts_with(r"\\") || is_drive_rooted(path))
}

/// The title that dsh gives a new workspace.
pub fn default_title<'a>(path: &'a str, release: &Release) -> &'a str {
    let separators = separators_of(path);
    let without_drive = if has_drive(path) { &path[2..] } else { path };
    match without_drive
        .trim_end_matches(separators)
        .rsplit(separators)
        .next()
    {
        Some("") if release.knows_generations() => path,
        name => name.unwrap_or_default(),
    }
}

/// The components of `path` below `folder`, if it is that folder or lies inside it.
pub fn below<'a>(path: &'a str, folder: &str) -> Option<Vec<&'a str>> {
    let is_windows = is_windows_style(folder);
    if is_windows_style(path) != is_windows
        || path.starts_with(SEPARATORS) != folder.starts_with(SEPARATORS)
    {
        return None;
    }
    let separators = separators_of(folder);
    let mut rest = path.split(separators).filter(|part| !part.is_empty());
    for (index, expected) in folder
        .split(separators)
        .filter(|part| !part.is_empty())
        .enumerate()
    {
        let part = rest.next()?;
        // Drive letters and host names come in either case.
        if part != expected && !(is_windows && index == 0 && part.eq_ignore_ascii_case(expected)) {
            return None;
        }
    }
    Some(rest.collect())
}

pub fn join(folder: &str, components: &[&str]) -> String {
    let separator = if is_windows_style(folder) { '\\' } else { '/' };
    components.iter().fold(folder.to_owned(), |path, part| {
        format!("{}{separator}{part}", path.trim_end_matches(separator))
    })
}

/// Drops the `\\?\` that Rust's `canonicalize` adds on Windows and Node's `realpath` does not.
pub fn without_verbatim_prefix(path: &str) -> String {
    match path.strip_prefix(r"\\?\UNC\") {
        Some(share) => format!(r"\\{share}"),
        None => path.strip_prefix(r"\\?\").unwrap_or(path).to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::release::{NEWEST, RELEASES};

    #[test]
    fn folders_match_by_component() {
        assert_eq!(below("/w/old/a/b", "/w/old/"), Some(vec!["a", "b"]));
        assert_eq!(below("/w/old2", "/w/old"), None);
        assert_eq!(below("/w/Old", "/w/old"), None);
        assert_eq!(below("w/old", "/w/old"), None);
        assert_eq!(below(r"/w/old\x", "/w/old"), None);
        assert_eq!(below(r"D:\work\api", "d:/work"), Some(vec!["api"]));
        assert_eq!(below(r"\\srv\share\x", r"\\SRV\share"), Some(vec!["x"]));
        assert_eq!(join(r"C:\", &["a", "b"]), r"C:\a\b");
        assert_eq!(join("/", &["a"]), "/a");
    }

    #[test]
    fn a_root_has_a_title_only_in_later_releases() {
        assert_eq!(default_title("/home/u/p/", NEWEST), "p");
        assert_eq!(default_title(r"D:\work\项目", NEWEST), "项目");
        assert_eq!(default_title(r"C:\", NEWEST), r"C:\");
        assert_eq!(default_title("/", NEWEST), "/");
        assert_eq!(default_title("/", &RELEASES[1]), "");
    }

    #[test]
    fn windows_realpaths_are_spelled_as_node_spells_them() {
        assert_eq!(without_verbatim_prefix(r"\\?\C:\"), r"C:\");
        assert_eq!(
            without_verbatim_prefix(r"\\?\UNC\srv\share\x"),
            r"\\srv\share\x"
        );
    }
}
