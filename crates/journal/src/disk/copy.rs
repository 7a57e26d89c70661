//! Copying, for what a rename cannot do: a new header, another home, another file system.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use mend_home::Progress;
use mend_home::change::Rewrite;
use mend_home::layout::Root;
use mend_home::log::rewrite;
use walkdir::WalkDir;

use super::calls::{metadata_if_present, retry_while_held};
use super::handle::Disk;
use crate::access::Model;
use crate::error::{Error, OnFile, Result};

#[derive(Clone, Copy)]
pub enum Source {
    /// The copy takes the place of its original.
    ThisHome,
    /// The copy is half of a move.
    OtherFileSystem,
    /// The copy is new to this root. Links are left behind, since they could lead anywhere.
    OtherHome { destination: Root },
}

impl Source {
    fn model(self, original: &Path) -> Model<'_> {
        match self {
            Self::ThisHome => Model::Replaces(original),
            Self::OtherFileSystem => Model::MovedFrom(original),
            Self::OtherHome {
                destination: Root::SetAside | Root::Kept,
            } => Model::Private,
            Self::OtherHome { destination } => Model::NewIn(destination),
        }
    }
}

impl Disk<'_> {
    pub fn copy_file(
        &self,
        from: &Path,
        to: &Path,
        rewrite: Option<&Rewrite>,
        source: Source,
        progress: &Progress,
    ) -> Result<()> {
        let Some(original) = metadata_if_present(from)?.filter(|found| found.is_file()) else {
            return Err(mend_home::Error::LeadsOutside(from.to_owned()).into());
        };
        let mut input = retry_while_held(|| File::open(from)).on_file(from)?;
        let new_head = skip_old_head(&mut input, from, rewrite)?;
        self.create_file(to, source.model(from), |output| {
            if let Some(Rewrite::Reframe { from, to, cwd }) = rewrite {
                rewrite::reframe(input, *from, *to, cwd.as_deref(), output)?;
                progress.advance(original.len());
            } else if let Some(Rewrite::Mend {
                from,
                to,
                cwd,
                mend,
            }) = rewrite
            {
                mend.patch
                    .apply(&input, *from, *to, cwd.as_deref(), output)?;
                progress.advance(original.len());
            } else {
                output.write_all(&new_head)?;
                copy_rest(&input, output, progress)?;
            }
            // dsh shows this as the time of the session's last activity.
            output.set_modified(original.modified()?)
        })
    }

    /// Copies a file or a folder, less the children of the folder that `is_left_out` names.
    pub fn copy_all(
        &self,
        from: &Path,
        to: &Path,
        source: Source,
        is_left_out: impl Fn(&str) -> bool,
        progress: &Progress,
    ) -> Result<()> {
        let walk = WalkDir::new(from).follow_root_links(false).into_iter();
        let entries = walk.filter_entry(|entry| {
            entry.depth() != 1 || !is_left_out(&entry.file_name().to_string_lossy())
        });
        for entry in entries {
            let entry = entry.on_file(from)?;
            let target: PathBuf = to.iter().chain(entry.relative_path()).collect();
            // FIFOs and devices hold no data.
            if entry.file_type().is_dir() {
                self.create_folder_like(&target, source.model(entry.path()))?;
            } else if entry.file_type().is_file() {
                self.copy_file(entry.path(), &target, None, source, progress)?;
            } else if entry.file_type().is_symlink() && !matches!(source, Source::OtherHome { .. })
            {
                copy_link(entry.path(), &target).on_file(&target)?;
            }
        }
        Ok(())
    }
}

/// Reads past the bytes that `rewrite` replaces at the start of a log, and returns the new ones.
fn skip_old_head(log: &mut File, path: &Path, rewrite: Option<&Rewrite>) -> Result<Vec<u8>> {
    match rewrite {
        Some(Rewrite::Cwd(compression, cwd)) => {
            let (_, new) = rewrite::head_with_cwd(log, *compression, cwd).on_file(path)?;
            Ok(new)
        }
        Some(Rewrite::Head(swap)) => {
            let mut found = Vec::new();
            let mut head = log.take(swap.old.len() as u64);
            head.read_to_end(&mut found).on_file(path)?;
            if found != swap.old {
                return Err(Error::ChangedSince(path.to_owned()));
            }
            Ok(swap.new.clone())
        }
        Some(Rewrite::Reframe { .. } | Rewrite::Mend { .. }) | None => Ok(Vec::new()),
    }
}

/// The kernel copies from file to file; the pieces are only there to move the progress bar.
fn copy_rest(from: &File, to: &mut File, progress: &Progress) -> io::Result<()> {
    const PIECE: u64 = 16 << 20;
    loop {
        let copied = io::copy(&mut from.take(PIECE), to)?;
        progress.advance(copied);
        if copied < PIECE {
            return Ok(());
        }
    }
}

#[cfg(unix)]
fn copy_link(from: &Path, to: &Path) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, lchown, symlink};
    symlink(from.read_link()?, to)?;
    let original = from.symlink_metadata()?;
    // The owner of a link decides nothing, so it is kept only where that is allowed.
    _ = lchown(to, Some(original.uid()), Some(original.gid()));
    Ok(())
}

/// Making a link takes a privilege that few users have.
#[cfg(windows)]
fn copy_link(_from: &Path, _to: &Path) -> io::Result<()> {
    Ok(())
}
