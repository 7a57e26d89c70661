//! Turns a change's moves into ones that can be reversed, and the copies to make for them.
//!
//! A copy, or a re-framed or mended log, is first written to `kept/` and moved from there, so undoing it is a move
//! too and never a deletion. A new cwd becomes a swap of header bytes, so the history holds no log.

use std::cmp::Reverse;
use std::fs::File;

use foldhash::HashSet;
use mend_home::Progress;
use mend_home::change::{HeadSwap, Move, Rewrite};
use mend_home::layout::{Place, Root};
use mend_home::log::rewrite;
use mend_home::store::{self, RecordedMove, RecordedRewrite};

use crate::disk::{Disk, Source, in_parallel};
use crate::error::{Error, OnFile, Result};
use crate::waves;
use mend_home::store::Size;

/// A file name has room for this many bytes and a number in front.
const LONGEST_NAME: usize = 200;

#[derive(Default)]
pub struct ReversibleMoves {
    pub moves: Vec<RecordedMove>,
    pub copies: Vec<PlannedCopy>,
}

/// What to make before the moves: `from` stays as it is, and `to` is new.
pub struct PlannedCopy {
    pub from: Place,
    pub to: Place,
    pub rewrite: Option<Rewrite>,
    pub source: Source,
    /// Of `from`, before it is copied.
    pub size: Size,
}

/// Where the change `id` writes its copies.
pub fn copies_folder(id: u64) -> Place {
    Place::new(Root::Kept, format!("{id}/copies"))
}

impl ReversibleMoves {
    pub fn of(disk: &Disk, planned: &[Move], id: u64, token: &str) -> Result<Self> {
        let mut reversible = Self::default();
        for step in planned {
            let is_written_anew = matches!(
                step.rewrite,
                Some(Rewrite::Reframe { .. } | Rewrite::Mend { .. })
            );
            if step.from.root.is_other_home() || is_written_anew {
                reversible.add_moved_copy(disk, step, id);
            } else {
                reversible.add_move(disk, step, token)?;
            }
        }
        // The largest first, so that no thread is left with it at the end.
        reversible
            .copies
            .sort_by_key(|copy| Reverse(copy.size.bytes));
        Ok(reversible)
    }

    /// A copy goes to the target. An original in this home is kept, as is that of any mended log.
    fn add_moved_copy(&mut self, disk: &Disk, step: &Move, id: u64) {
        let name = step.to.name();
        let name = &name[..name.floor_char_boundary(LONGEST_NAME)];
        let copy = copies_folder(id).join(&format!("{}-{name}", self.moves.len()));
        self.add_copy(disk, step, copy.clone(), step.rewrite.clone());
        self.moves.push(RecordedMove::new(copy, step.to.clone()));
        let kept = store::kept_original(id, &step.from);
        if !step.from.root.is_other_home() {
            self.moves.push(RecordedMove::new(step.from.clone(), kept));
        } else if matches!(step.rewrite, Some(Rewrite::Mend { .. })) {
            // The next merge compares that home's log with this.
            let original = copies_folder(id).join(&format!("{}-{name}", self.moves.len()));
            self.add_copy(disk, step, original.clone(), None);
            self.moves.push(RecordedMove::new(original, kept));
        }
    }

    fn add_move(&mut self, disk: &Disk, step: &Move, token: &str) -> Result<()> {
        let mut recorded = RecordedMove::new(step.from.clone(), step.to.clone());
        if let Some(swap) = head_swap(disk, step)? {
            let new_log = waves::rewritten_log(token, self.moves.len());
            self.add_copy(disk, step, new_log, Some(Rewrite::Head(swap.clone())));
            recorded.rewrite = Some(RecordedRewrite::Head(swap));
        }
        self.moves.push(recorded);
        Ok(())
    }

    fn add_copy(&mut self, disk: &Disk, step: &Move, to: Place, rewrite: Option<Rewrite>) {
        let source = if step.from.root.is_other_home() {
            Source::OtherHome {
                destination: step.to.root,
            }
        } else {
            Source::ThisHome
        };
        self.copies.push(PlannedCopy {
            source,
            from: step.from.clone(),
            to,
            rewrite,
            size: Size::of(&disk.layout.path(&step.from)),
        });
    }

    pub fn make_copies(&self, disk: &Disk, progress: &Progress) -> Result<()> {
        let sources: HashSet<_> = self.copies.iter().map(|copy| &copy.from).collect();
        progress.expect(self.copies.iter().map(|copy| copy.size.bytes).sum());
        in_parallel(&self.copies, |copy| {
            let (from, to) = (disk.path(&copy.from)?, disk.path(&copy.to)?);
            let has_own_copy = |name: &str| sources.contains(&copy.from.join(name));
            match &copy.rewrite {
                Some(rewrite) => disk.copy_file(&from, &to, Some(rewrite), copy.source, progress),
                None => disk.copy_all(&from, &to, copy.source, has_own_copy, progress),
            }
        })?;
        Ok(())
    }

    /// A line appended since a log was copied would be lost with the old file.
    pub fn check_no_log_has_grown(&self, disk: &Disk) -> Result<()> {
        for copy in &self.copies {
            let log = disk.layout.path(&copy.from);
            if matches!(copy.rewrite, Some(Rewrite::Head(_) | Rewrite::Mend { .. }))
                && Size::of(&log) != copy.size
            {
                return Err(Error::ChangedMeanwhile(log));
            }
        }
        Ok(())
    }
}

fn head_swap(disk: &Disk, step: &Move) -> Result<Option<HeadSwap>> {
    match &step.rewrite {
        Some(Rewrite::Cwd(compression, cwd)) => {
            let path = disk.path(&step.from)?;
            let mut log = File::open(&path).on_file(&path)?;
            let (old, new) = rewrite::head_with_cwd(&mut log, *compression, cwd).on_file(&path)?;
            Ok(Some(HeadSwap { old, new }))
        }
        Some(Rewrite::Head(swap)) => Ok(Some(swap.clone())),
        Some(Rewrite::Reframe { .. } | Rewrite::Mend { .. }) | None => Ok(None),
    }
}
