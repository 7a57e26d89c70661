//! The images and files under `attachments/`, which logs name by their hash.

use std::io;
use std::path::PathBuf;

use aho_corasick::AhoCorasick;
use foldhash::HashSet;
use rayon::prelude::*;

use crate::IoFault;
use crate::layout::{Layout, Root, raw_name};
use crate::log::{Compression, Reader, Trust};

/// Asks which of some attachments these logs name.
pub struct AttachmentSearch {
    /// From `attachments/`.
    pub attachments: Vec<String>,
    pub logs: Vec<(PathBuf, Compression)>,
}

impl AttachmentSearch {
    /// A log that cannot be read could name any of them.
    pub(super) fn run(self) -> HashSet<String> {
        let Ok(hashes) = AhoCorasick::new(self.attachments.iter().map(|path| hash_in(path))) else {
            return self.attachments.into_iter().collect();
        };
        let search = |(file, compression): &(PathBuf, Compression)| {
            let mut found = HashSet::default();
            let mut reader = Reader::open(file, *compression, Trust::AsDecoded)?;
            while let Some(batch) = reader.next_batch()? {
                found.extend(
                    hashes
                        .find_overlapping_iter(&batch.text)
                        .map(|hit| hit.pattern().as_usize()),
                );
            }
            io::Result::Ok(found)
        };
        match self
            .logs
            .par_iter()
            .map(search)
            .collect::<io::Result<Vec<_>>>()
        {
            Ok(found) => found
                .into_iter()
                .flatten()
                .map(|index| self.attachments[index].clone())
                .collect(),
            Err(_) => self.attachments.into_iter().collect(),
        }
    }
}

/// The longest name on the path is the hash, whether that is the file's own or its folder's.
fn hash_in(path: &str) -> &str {
    let is_hash =
        |name: &&str| name.len() >= 32 && name.bytes().all(|byte| byte.is_ascii_hexdigit());
    let mut names = path.rsplit('/');
    names.clone().find(is_hash).or(names.next()).unwrap_or(path)
}

#[derive(Default)]
pub struct Attachments {
    /// The regular files, less dsh's own temporary ones, each as the path of a place.
    pub files: Vec<String>,
    /// Links that are not followed, or lead nowhere.
    pub links: Vec<PathBuf>,
}

pub fn list(layout: &Layout) -> Result<Attachments, IoFault> {
    let root = layout.root(Root::Attachments);
    let mut found = Attachments::default();
    if !root.exists() {
        if root.is_symlink() {
            found.links.push(root);
        }
        return Ok(found);
    }
    for entry in walkdir::WalkDir::new(&root)
        .min_depth(1)
        .sort_by_file_name()
    {
        let entry = entry.map_err(|error| {
            let file = error.path().unwrap_or(&root).to_owned();
            IoFault::new(&file, &error.into())
        })?;
        let parts: Vec<_> = entry
            .relative_path()
            .iter()
            .map(raw_name::to_text)
            .collect();
        let path = parts.join("/");
        if entry.file_type().is_symlink() {
            found.links.push(entry.path().to_owned());
        } else if entry.file_type().is_file() && !path.starts_with("v1/tmp/") {
            found.files.push(path);
        }
    }
    Ok(found)
}
