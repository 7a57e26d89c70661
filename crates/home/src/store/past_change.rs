//! A change in the history, and what has become of the things that it touched.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use foldhash::HashMap;

use super::entry::{Recorded, SIZES_FILE};
use super::folder::{check_format, history, read_json};
use super::size::Size;
use crate::change::{Effect, FileEdit};
use crate::config::Fault;
use crate::layout::{Layout, Place, Root};
use crate::startup;
use crate::tree::{Folder, scan_places};
use crate::{Error, IoFault, stores};

#[derive(Clone, Copy, Debug)]
pub enum WhichChange {
    Latest,
    Numbered(u64),
}

#[derive(Clone, Debug)]
pub struct PastChange {
    pub recorded: Recorded,
    pub is_latest: bool,
    /// What has become of the target of each move, in the entry's order.
    pub moved: Vec<Since>,
    /// The same for each edited file.
    pub edited: Vec<Since>,
    /// The sessions and logs that it moved to `kept/`, which no scan covers.
    pub kept: Vec<Folder>,
    /// What is wrong with each store that it moved to `kept/`.
    pub retired_stores: Vec<Fault>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Since {
    Unchanged,
    Changed,
    Gone,
}

impl PastChange {
    pub fn read(layout: &Layout, which: WhichChange) -> Result<Self, Error> {
        check_format(layout)?;
        let folder = find(layout, which)?;
        let recorded = Recorded::read(layout, &folder)?;
        let sizes: Vec<(Place, Size)> = read_json(&folder.join(SIZES_FILE))?.unwrap_or_default();
        let sizes: HashMap<_, _> = sizes.into_iter().collect();

        let (mut moved, mut kept) = (Vec::new(), Vec::new());
        let mut retired_stores = Vec::new();
        for step in &recorded.entry.moves {
            moved.push(since_moved(
                &path_inside(layout, &step.to)?,
                sizes.get(&step.to),
            )?);
            if step.from.root == Root::Storages {
                retired_stores.extend(startup::check_moved(
                    layout,
                    &step.from,
                    &layout.path(&step.to),
                ));
            } else if step.to.root == Root::Kept && step.from.root != Root::Attachments {
                kept.push(&step.to);
            }
        }
        let kept = scan_places(&layout.root(Root::Kept), &kept);
        let edits = recorded.entry.edits.iter();
        let edited = edits
            .map(|edit| since_edited(layout, edit))
            .collect::<Result<_, _>>()?;
        let is_latest = history(layout)
            .last()
            .is_some_and(|(_, latest)| *latest == folder);
        Ok(Self {
            is_latest,
            recorded,
            moved,
            edited,
            kept,
            retired_stores,
        })
    }
}

fn find(layout: &Layout, which: WhichChange) -> Result<PathBuf, Error> {
    let mut entries = history(layout);
    let wanted = match which {
        WhichChange::Latest => entries.last().map_or(0, |(id, _)| *id),
        WhichChange::Numbered(id) => id,
    };
    entries.retain(|(id, _)| *id == wanted);
    let (_, folder) = entries.pop().ok_or(Error::NoSuchChange(wanted))?;
    Ok(folder)
}

/// An entry is input like any other, and may have been edited.
fn path_inside(layout: &Layout, place: &Place) -> Result<PathBuf, Error> {
    let path = layout.path(place);
    if place.is_plain() {
        Ok(path)
    } else {
        Err(Error::LeadsOutside(path))
    }
}

fn since_moved(path: &Path, then: Option<&Size>) -> Result<Since, IoFault> {
    match std::fs::symlink_metadata(path) {
        Ok(_) if then.is_none_or(|size| *size == Size::of(path)) => Ok(Since::Unchanged),
        Ok(_) => Ok(Since::Changed),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(Since::Gone)
        }
        Err(error) => Err(IoFault::new(path, &error)),
    }
}

fn since_edited(layout: &Layout, edit: &FileEdit) -> Result<Since, Error> {
    let content = stores::read_file(&path_inside(layout, &edit.file)?)?;
    let is_there = content.is_some();
    Ok(match edit.reversed().edit.effect_on(content) {
        Effect::Create(_)
        | Effect::Delete
        | Effect::Replace(_)
        | Effect::Splice { left_out: 0, .. } => Since::Unchanged,
        _ if is_there => Since::Changed,
        _ => Since::Gone,
    })
}
