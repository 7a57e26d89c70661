//! Plans the reverse of a history entry. It is committed like any other change, so it can be undone.

use foldhash::{HashMap, HashSet};
use mend_home::change::{Change, HeadSwap, Move, Rewrite};
use mend_home::layout::{Layout, Place, Root};
use mend_home::log::{Head, HeadReader, LogName};
use mend_home::store::{self, Entry};

use crate::disk::{Disk, Effect, metadata_if_present};
use crate::error::{Error, OnFile, Result};
use crate::history::{self, SIZES};
use crate::size::Size;

/// With `force`, what has changed since is reversed as far as it can be without hiding any of a log.
pub fn plan(layout: &Layout, id: Option<u64>, force: bool) -> Result<(Entry, Change)> {
    store::check_format(layout)?;
    let disk = Disk::new(layout);
    let found = store::history(layout)
        .into_iter()
        .rfind(|(known, _)| id.is_none_or(|id| id == *known));
    let (_, folder) = found.ok_or(Error::NoSuchEntry(id))?;
    let history::Record {
        entry,
        registry_before: before,
        registry_after: after,
    } = history::read(layout, &folder)?;
    let guard = |is_unchanged: bool, path| {
        if is_unchanged || force {
            Ok(())
        } else {
            Err(Error::ChangedSince(path))
        }
    };

    let current = disk.read_registry()?;
    guard(
        !entry.replaces_registry || current == after,
        layout.registry(),
    )?;
    let registry_after = if entry.replaces_registry {
        before
    } else {
        current.clone()
    };
    let mut change = Change {
        registry_before: current,
        registry_after,
        ..Change::default()
    };

    let sizes: HashMap<Place, Size> = store::read_json::<Vec<_>>(&folder.join(SIZES))?
        .into_iter()
        .flatten()
        .collect();
    let mut grown = HashSet::default();
    for step in entry.moves.iter().map(store::RecordedMove::reversed) {
        let path = disk.path(&step.from)?;
        let is_there = metadata_if_present(&path)?.is_some();
        let is_unchanged = is_there
            && sizes
                .get(&step.from)
                .is_none_or(|size| *size == Size::of(&path));
        guard(is_unchanged, path)?;
        grown.extend((!is_unchanged).then(|| step.from.clone()));
        // A session written since may have come to rely on an attachment.
        change.moves.extend(
            Some(step).filter(|step| is_there && !(force && step.from.root == Root::Attachments)),
        );
    }
    let has_grown = |place: &Place| {
        grown.contains(place) || place.parent().is_some_and(|folder| grown.contains(&folder))
    };
    if let Some(step) = change.moves.iter().find(|step| {
        step.from.root == Root::Sessions && step.to.root == Root::Kept && has_grown(&step.from)
    }) {
        return Err(Error::WouldShorten(layout.path(&step.from)));
    }
    let newer = newer_generations(&disk, &change.moves, &grown)?;
    change.moves.extend(newer);

    for edit in entry.edits.iter().map(|edit| edit.reversed()) {
        let applies = matches!(
            disk.effect(&edit)?,
            Effect::Create(_) | Effect::Delete | Effect::Splice { left_out: 0, .. }
        );
        guard(applies, layout.path(&edit.file))?;
        change.edits.push(edit);
    }
    Ok((entry, change))
}

/// dsh may have added a generation to a folder that now goes back. It needs the old cwd as well.
fn newer_generations(disk: &Disk, moves: &[Move], grown: &HashSet<Place>) -> Result<Vec<Move>> {
    let mut known: HashSet<_> = moves.iter().map(|step| step.from.clone()).collect();
    let mut newer = Vec::new();
    for step in moves {
        let (Some(Rewrite::Head(HeadSwap { new, .. })), Some(name), Some(from), Some(to)) = (
            &step.rewrite,
            LogName::parse(step.from.name()),
            step.from.parent(),
            step.to.parent(),
        ) else {
            continue;
        };
        let head = grown
            .contains(&from)
            .then(|| HeadReader::default().read(&mut std::io::Cursor::new(new), name.compression));
        let Some(Ok(Head::Line(header))) = head else {
            continue;
        };
        let folder = disk.path(&from)?;
        for file in std::fs::read_dir(&folder)
            .on_file(&folder)?
            .flatten()
            .filter_map(|entry| entry.file_name().into_string().ok())
        {
            let is_newer = LogName::parse(&file)
                .is_some_and(|other| other > name && other.compression == name.compression);
            if let Some(cwd) = header
                .cwd()
                .filter(|_| is_newer && known.insert(from.join(&file)))
            {
                newer.push(Move {
                    from: from.join(&file),
                    to: to.join(&file),
                    rewrite: Some(Rewrite::Cwd(name.compression, cwd.into())),
                });
            }
        }
    }
    Ok(newer)
}
