//! What a sandbox holds, for comparing before and after.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use super::Sandbox;
use crate::log;

/// Every file by its path, with its bytes, or for a link its target.
pub type Files = BTreeMap<String, Vec<u8>>;

impl Sandbox {
    /// Everything in the sandbox, and behind a session root that is a link.
    pub fn all_files(&self) -> Files {
        let mut tops = vec![&self.root];
        if self.sessions.is_symlink() {
            tops.push(&self.sessions);
        }
        let mut files = Files::new();
        for entry in tops.into_iter().flat_map(WalkDir::new).flatten() {
            if let Some(content) = content_of(entry.path()) {
                let name = entry.path().strip_prefix(&self.root).unwrap();
                files.insert(name.to_string_lossy().replace('\\', "/"), content);
            }
        }
        files
    }

    /// All but our own folder.
    pub fn files(&self) -> Files {
        let mut files = self.all_files();
        files.retain(|path, _| !path.starts_with("home/mend/"));
        files
    }

    /// How often each conversation is anywhere in the home, wherever and however it is stored.
    pub fn bodies(&self) -> BTreeMap<Vec<u8>, usize> {
        let mut counts = BTreeMap::new();
        for (path, bytes) in self.all_files() {
            let is_compressed = bytes.starts_with(&[0x28, 0xb5]);
            let is_log = path.contains(".jsonl") || is_compressed || path.contains("/.mend/");
            if path.starts_with("home/") && is_log {
                *counts.entry(log::body(&bytes)).or_default() += 1;
            }
        }
        counts
    }

    #[track_caller]
    pub fn assert_files(&self, expected: &Files, when: &str) {
        let found = self.files();
        let differing: Vec<_> = expected
            .keys()
            .chain(found.keys())
            .filter(|path| expected.get(*path) != found.get(*path))
            .collect();
        assert!(differing.is_empty(), "{when}: these differ: {differing:#?}");
    }

    #[track_caller]
    pub fn assert_bodies(&self, before: &BTreeMap<Vec<u8>, usize>, when: &str) {
        let now = self.bodies();
        for (body, count) in before {
            assert!(
                now.get(body) >= Some(count),
                "{when}: a log is lost: {}",
                String::from_utf8_lossy(body)
            );
        }
    }
}

fn content_of(path: &Path) -> Option<Vec<u8>> {
    if let Ok(target) = fs::read_link(path) {
        return Some(target.to_string_lossy().as_bytes().to_vec());
    }
    path.is_file().then(|| fs::read(path).unwrap())
}
