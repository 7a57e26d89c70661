//! Turns a change's moves into ones that can be reversed, and the files to make for them.
//!
//! A copy or a re-framed log is born in `kept/` and moved from there, so undoing it is a move too
//! and never a deletion. A new cwd becomes a swap of header bytes, so the history holds no log.

use std::fs::File;

use foldhash::HashSet;
use mend_home::Progress;
use mend_home::change::{HeadSwap, Move, Rewrite};
use mend_home::layout::{Place, Root};
use mend_home::log::rewrite;
use mend_home::store::{RecordedMove, RecordedRewrite};

use crate::copy::Source;
use crate::disk::{At, Disk, for_each};
use crate::space::Size;
use crate::{Result, waves};

pub struct Lowered {
    pub moves: Vec<RecordedMove>,
    /// What to make beforehand: `from` stays as it is, and `to` is new.
    pub makes: Vec<(Move, Size)>,
}

pub fn birthplace(id: u64) -> Place {
    Place::new(Root::Kept, format!("{id}/copies"))
}

pub fn lower(disk: &Disk, planned: &[Move], id: u64, token: &str) -> Result<Lowered> {
    let (mut moves, mut makes) = (Vec::new(), Vec::new());
    for step in planned {
        let index = moves.len();
        if step.from.root.is_other_home() || matches!(step.rewrite, Some(Rewrite::Reframe { .. })) {
            let born = birthplace(id).join(&format!(
                "{index}-{}",
                step.to.name().chars().take(200).collect::<String>()
            ));
            makes.push(Move {
                to: born.clone(),
                ..step.clone()
            });
            moves.push(RecordedMove::new(born, step.to.clone()));
            if !step.from.root.is_other_home() {
                moves.push(RecordedMove::new(
                    step.from.clone(),
                    Place::new(Root::Kept, format!("{id}/originals/{}", step.from.path)),
                ));
            }
            continue;
        }
        let mut recorded = RecordedMove::new(step.from.clone(), step.to.clone());
        if let Some(swap) = head_swap(disk, step)? {
            recorded.rewrite = Some(RecordedRewrite::Head(swap.clone()));
            makes.push(Move {
                from: step.from.clone(),
                to: waves::rewritten(token, index),
                rewrite: Some(Rewrite::Head(swap)),
            });
        }
        moves.push(recorded);
    }
    let mut makes: Vec<_> = makes
        .into_iter()
        .map(|make| (Size::of(&disk.layout.path(&make.from)), make))
        .map(|(size, make)| (make, size))
        .collect();
    // The largest first, so that no thread is left with it at the end.
    makes.sort_by_key(|(_, size)| std::cmp::Reverse(size.bytes));
    Ok(Lowered { moves, makes })
}

fn head_swap(disk: &Disk, step: &Move) -> Result<Option<HeadSwap>> {
    match &step.rewrite {
        Some(Rewrite::Cwd(compression, cwd)) => {
            let path = disk.path(&step.from)?;
            let mut log = File::open(&path).at(&path)?;
            let (old, new) = rewrite::head_with_cwd(&mut log, *compression, cwd).at(&path)?;
            Ok(Some(HeadSwap { old, new }))
        }
        Some(Rewrite::Head(swap)) => Ok(Some(swap.clone())),
        Some(Rewrite::Reframe { .. }) | None => Ok(None),
    }
}

impl Lowered {
    pub fn make(&self, disk: &Disk, progress: &Progress) -> Result<()> {
        let sources: HashSet<_> = self.makes.iter().map(|(make, _)| &make.from).collect();
        progress.expect(self.makes.iter().map(|(_, size)| size.bytes).sum());
        let make = |(make, _): &(Move, Size)| {
            let (from, to) = (disk.path(&make.from)?, disk.path(&make.to)?);
            let source = if make.from.root.is_other_home() {
                Source::Foreign
            } else {
                Source::Own
            };
            match &make.rewrite {
                Some(how) => disk.copy_file(&from, &to, Some(how), source, progress),
                None => disk.copy_all(
                    &from,
                    &to,
                    source,
                    |name| sources.contains(&make.from.join(name)),
                    progress,
                ),
            }
        };
        for_each(&self.makes, make).map(drop)
    }
}
