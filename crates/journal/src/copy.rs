//! Copying, for what a rename cannot do: a new header, another home, another file system.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use mend_home::Progress;
use mend_home::change::{HeadSwap, Rewrite};
use mend_home::log::rewrite;
use walkdir::WalkDir;

use crate::disk::{At, Disk, beside, look, patiently};
use crate::{Error, Result};

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    /// Owners and links are kept.
    Own,
    /// The copy is ours, and links are left behind, since they could lead anywhere.
    Foreign,
}

impl Disk<'_> {
    pub fn copy_file(
        &self,
        from: &Path,
        to: &Path,
        how: Option<&Rewrite>,
        source: Source,
        progress: &Progress,
    ) -> Result<()> {
        let found = look(from)?
            .filter(|found| found.is_file())
            .ok_or_else(|| Error::LeadsOutside(from.to_owned()))?;
        let mut log = patiently(|| File::open(from)).at(from)?;
        let head = match how {
            Some(Rewrite::Cwd(compression, cwd)) => {
                rewrite::head_with_cwd(&mut log, *compression, cwd)
                    .at(from)?
                    .1
            }
            Some(Rewrite::Head(HeadSwap { old, new })) => {
                let mut start = Vec::new();
                (&log)
                    .take(old.len() as u64)
                    .read_to_end(&mut start)
                    .at(from)?;
                (start == *old)
                    .then(|| new.clone())
                    .ok_or_else(|| Error::ChangedSince(from.to_owned()))?
            }
            _ => Vec::new(),
        };
        self.create(to, Some(&found).filter(|_| source == Source::Own), |out| {
            if let Some(Rewrite::Reframe { from, to, cwd }) = how {
                rewrite::reframe(log, *from, *to, cwd.as_deref(), out)?;
                progress.advance(found.len());
            } else {
                io::Write::write_all(out, &head)?;
                copy_rest(&log, out, progress)?;
            }
            // dsh shows this as the time of the session's last activity.
            found.modified().and_then(|time| out.set_modified(time))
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
        for entry in walk.filter_entry(|entry| {
            entry.depth() != 1 || !is_left_out(&entry.file_name().to_string_lossy())
        }) {
            let entry = entry.at(from)?;
            let target = to
                .iter()
                .chain(entry.relative_path())
                .collect::<std::path::PathBuf>();
            match entry.file_type() {
                kind if kind.is_dir() => self.create_dir(&target)?,
                kind if kind.is_file() => {
                    self.copy_file(entry.path(), &target, None, source, progress)?
                }
                #[cfg(unix)]
                kind if kind.is_symlink() && source == Source::Own => {
                    std::fs::read_link(entry.path())
                        .and_then(|link| std::os::unix::fs::symlink(link, &target))
                        .at(&target)?;
                }
                // FIFOs and devices hold no data.
                _ => {}
            }
        }
        Ok(())
    }

    /// Renames, or across file systems copies and removes. Either name shows all of it or nothing.
    pub fn transfer(&self, from: &Path, to: &Path) -> Result<()> {
        match self.rename(from, to) {
            Err(Error::Home(mend_home::Error::Io(fault)))
                if fault.kind == ErrorKind::CrossesDevices =>
            {
                let arriving = beside(to, "arriving");
                self.remove(&arriving)?;
                self.copy_all(
                    from,
                    &arriving,
                    Source::Own,
                    |_| false,
                    &Progress::default(),
                )?;
                self.sync()?;
                if look(&arriving)?.is_some() {
                    self.rename(&arriving, to)?;
                }
                self.remove_copied(from)
            }
            outcome => outcome,
        }
    }

    /// Removes what has a complete copy elsewhere, once that copy is durable.
    pub fn remove_copied(&self, path: &Path) -> Result<()> {
        let leaving = beside(path, "leaving");
        self.remove(&leaving)?;
        self.sync()?;
        self.rename(path, &leaving)?;
        self.sync()?;
        self.remove(&leaving)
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

/// Whether `copy` has every file of `original`, byte for byte.
pub fn is_copy_of(original: &Path, copy: &Path) -> Result<bool> {
    for entry in WalkDir::new(original).follow_root_links(false) {
        let entry = entry.at(original)?;
        let twin = copy
            .iter()
            .chain(entry.relative_path())
            .collect::<std::path::PathBuf>();
        if entry.file_type().is_file()
            && !(look(&twin)?.is_some_and(|twin| twin.is_file())
                && has_same_bytes(entry.path(), &twin).at(&twin)?)
        {
            return Ok(false);
        }
    }
    Ok(true)
}

fn has_same_bytes(left: &Path, right: &Path) -> io::Result<bool> {
    let files = [File::open(left)?, File::open(right)?];
    loop {
        let mut pieces = [Vec::new(), Vec::new()];
        files
            .iter()
            .zip(&mut pieces)
            .try_for_each(|(file, piece)| file.take(1 << 20).read_to_end(piece).map(drop))?;
        if pieces[0] != pieces[1] || pieces[0].is_empty() {
            return Ok(pieces[0] == pieces[1]);
        }
    }
}
