//! Replaces the registry and the other JSON files: a synced temporary file, then one rename.

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use mend_home::change::{Edit, FileEdit};
use mend_home::layout::locate::normalize;
use mend_home::registry::{Bytes, LARGEST_REGISTRY};
use mend_home::{read_if_present, side};

use crate::Result;
use crate::disk::{At, Disk, beside, look, refuse_link};

/// A replacement that is ready, and needs no more space.
pub struct Swap {
    file: PathBuf,
    is_removal: bool,
}

pub fn temporary(file: &Path) -> PathBuf {
    beside(file, "new")
}

/// What an edit would do to its file as that is now.
pub enum Effect {
    Create,
    Delete,
    /// The text, what to change in it, and how many of the edits no longer apply.
    Splice(String, Vec<side::Splice>, usize),
    DoesNotApply,
}

impl Disk<'_> {
    /// A dotfile manager makes the registry a link, and expects its own copy to change.
    pub fn registry_target(&self) -> Result<PathBuf> {
        let link = self.layout.registry();
        match look(&link)? {
            Some(found) if found.is_symlink() && link.exists() => {
                std::fs::canonicalize(&link).at(&link)
            }
            Some(found) if found.is_symlink() => Ok(normalize(
                &self
                    .layout
                    .storages
                    .join(std::fs::read_link(&link).at(&link)?),
            )),
            _ => Ok(link),
        }
    }

    pub fn read_registry(&self) -> Result<Option<Bytes>> {
        Ok(read_if_present(&self.layout.registry(), LARGEST_REGISTRY)?.map(Bytes::from))
    }

    pub fn prepare_registry(&self, content: Option<&[u8]>) -> Result<Swap> {
        let file = self.registry_target()?;
        match content {
            Some(content) => self.prepare(file, [content]),
            None => Ok(Swap {
                file,
                is_removal: true,
            }),
        }
    }

    pub fn prepare<'c>(
        &self,
        file: PathBuf,
        pieces: impl IntoIterator<Item = &'c [u8]>,
    ) -> Result<Swap> {
        self.remove(&temporary(&file))?;
        self.create(&temporary(&file), look(&file)?.as_ref(), |out| {
            let mut out = BufWriter::new(out);
            pieces
                .into_iter()
                .try_for_each(|piece| out.write_all(piece))
                .and_then(|()| out.flush())
        })?;
        Ok(Swap {
            file,
            is_removal: false,
        })
    }

    pub fn effect(&self, step: &FileEdit) -> Result<Effect> {
        let file = self.path(&step.file)?;
        refuse_link(&file)?;
        Ok(
            match (
                &step.edit,
                read_if_present(&file, side::LARGEST_FILE)?.map(String::from_utf8),
            ) {
                (Edit::Create(_), None) => Effect::Create,
                (Edit::Delete(content), Some(Ok(text))) if text == *content => Effect::Delete,
                (Edit::Values(edits), Some(Ok(text))) => {
                    let (splices, left_out) = side::splices(&text, edits);
                    Effect::Splice(text, splices, left_out)
                }
                _ => Effect::DoesNotApply,
            },
        )
    }

    /// `None` where nothing is left to do.
    pub fn prepare_edit(&self, step: &FileEdit) -> Result<Option<Swap>> {
        let file = self.path(&step.file)?;
        match (self.effect(step)?, &step.edit) {
            (Effect::Create, Edit::Create(content)) => {
                self.prepare(file, [content.as_bytes()]).map(Some)
            }
            (Effect::Delete, _) => Ok(Some(Swap {
                file,
                is_removal: true,
            })),
            (Effect::Splice(text, splices, _), _) if !splices.is_empty() => {
                let (mut pieces, mut position) = (Vec::new(), 0);
                for (range, new) in &splices {
                    // Only a journal that was tampered with has edits that overlap.
                    let Some(kept) = text.get(position..range.start) else {
                        continue;
                    };
                    pieces.extend([kept.as_bytes(), new.as_bytes()]);
                    position = range.end;
                }
                self.prepare(
                    file,
                    pieces.into_iter().chain([&text.as_bytes()[position..]]),
                )
                .map(Some)
            }
            _ => self.remove(&temporary(&file)).map(|()| None),
        }
    }

    pub fn swap(&self, swap: &Swap) -> Result<()> {
        if swap.is_removal {
            self.remove(&swap.file)
        } else {
            self.rename(&temporary(&swap.file), &swap.file)
        }
    }
}
