//! Tells whether an interrupted move between file systems got as far as a complete copy.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::calls::metadata_if_present;
use crate::error::{OnFile, Result};

/// Whether `copy` has every file of `original`, byte for byte.
pub fn is_copy_of(original: &Path, copy: &Path) -> Result<bool> {
    for entry in WalkDir::new(original).follow_root_links(false) {
        let entry = entry.on_file(original)?;
        if !entry.file_type().is_file() {
            continue;
        }
        let twin: PathBuf = copy.iter().chain(entry.relative_path()).collect();
        let is_file = metadata_if_present(&twin)?.is_some_and(|twin| twin.is_file());
        if !is_file || !has_same_bytes(entry.path(), &twin).on_file(&twin)? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn has_same_bytes(left: &Path, right: &Path) -> io::Result<bool> {
    let (left, right) = (File::open(left)?, File::open(right)?);
    loop {
        let piece = next_piece(&left)?;
        if piece != next_piece(&right)? {
            return Ok(false);
        }
        if piece.is_empty() {
            return Ok(true);
        }
    }
}

fn next_piece(file: &File) -> io::Result<Vec<u8>> {
    let mut piece = Vec::new();
    file.take(1 << 20).read_to_end(&mut piece)?;
    Ok(piece)
}
