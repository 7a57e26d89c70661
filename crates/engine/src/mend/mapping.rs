//! A project folder that has moved, and where each path under it is now.

use std::path::Path;

use mend_home::{Snapshot, paths};

use crate::plan::Refusal;

/// Both ends as the user gave them, made absolute unless they are of another system.
#[derive(Clone, Debug)]
pub struct NamedMapping {
    pub old: String,
    pub new: String,
}

#[derive(Clone, Debug)]
pub struct Mapping {
    /// The spellings that the old folder may have in records and headers. The first is the user's.
    pub old: Vec<String>,
    /// A realpath.
    pub new: String,
}

impl NamedMapping {
    /// What has to be looked up before it is resolved.
    pub(crate) fn paths(&self) -> Vec<String> {
        vec![self.old.clone(), self.old_parent().into(), self.new.clone()]
    }

    pub(crate) fn resolve(&self, snapshot: &Snapshot) -> Result<Mapping, Refusal> {
        let Some(new) = snapshot.paths.directory(&self.new) else {
            return Err(Refusal::NotADirectory(self.new.clone()));
        };
        // Records hold realpaths, and the old folder may have been named through a link or be one by now.
        let mut old = vec![self.old.clone()];
        let parent = self.old_parent();
        if let Some(real_parent) = snapshot.paths.destination(parent)
            && let Some(name) = paths::below(&self.old, parent)
        {
            old.push(paths::join(real_parent, &name));
        }
        old.extend(snapshot.paths.destination(&self.old).map(String::from));
        old.dedup();
        Ok(Mapping {
            old,
            new: new.into(),
        })
    }

    fn old_parent(&self) -> &str {
        Path::new(&self.old)
            .parent()
            .and_then(Path::to_str)
            .unwrap_or_default()
    }
}

impl Mapping {
    /// Where `path` is now, if it has moved.
    pub fn follow(&self, path: &str) -> Option<String> {
        let new = self
            .old
            .iter()
            .find_map(|old| self.follow_from(old, path))?;
        (new != path).then_some(new)
    }

    fn follow_from(&self, old: &str, path: &str) -> Option<String> {
        // Where the new folder lies inside the old one, what is in it has arrived already.
        let is_new_inside_old = paths::below(&self.new, old).is_some_and(|rest| !rest.is_empty());
        if is_new_inside_old && self.is_at_new_place(path) {
            return None;
        }
        Some(paths::join(&self.new, &paths::below(path, old)?))
    }

    pub fn is_at_new_place(&self, path: &str) -> bool {
        paths::below(path, &self.new).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::Mapping;

    fn follow(old: &str, new: &str, path: &str) -> Option<String> {
        Mapping {
            old: vec![old.into()],
            new: new.into(),
        }
        .follow(path)
    }

    #[test]
    fn folders_inside_follow_and_neighbours_do_not() {
        assert_eq!(
            follow("/w/old", "/new", "/w/old/api").as_deref(),
            Some("/new/api")
        );
        assert_eq!(
            follow(r"D:\work", "/new", r"d:\work\api").as_deref(),
            Some("/new/api")
        );
        assert_eq!(follow("/w/old", "/new", "/w/old2"), None);
    }

    #[test]
    fn a_folder_that_moved_into_itself_follows_once() {
        assert_eq!(
            follow("/w", "/w/sub", "/w/api").as_deref(),
            Some("/w/sub/api")
        );
        assert_eq!(follow("/w", "/w/sub", "/w/sub/api"), None);
    }
}
