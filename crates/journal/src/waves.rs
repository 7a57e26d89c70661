//! Orders the moves of a change into waves of renames.
//!
//! Everything passes through a slot in the stage, where dsh does not look. Logs change folders and
//! headers only there, so a folder in the root is always whole and always where its header says.
//! Within a wave no rename depends on another, and repeating one that is done does nothing.

use foldhash::HashMap;
use mend_home::layout::{Place, Root};
use mend_home::store::RecordedMove;
use mend_home::tree::STAGE;

pub type Wave = Vec<(Place, Place)>;

#[derive(Default)]
pub struct Waves {
    /// Into the stage. The only wave before the commit, and so the only one that is ever reversed.
    pub take_out: Wave,
    /// Logs leave the folder that they came in.
    pub detach: Wave,
    /// Rewritten logs replace the old ones.
    pub rewrite: Wave,
    /// Logs join the folder that they will leave in.
    pub attach: Wave,
    /// What never is in the session root: attachments, which must be there before their sessions.
    pub direct: Wave,
    /// Into the session root.
    pub put_in: Wave,
    /// Into `mend/`.
    pub stow: Wave,
}

fn slot(token: &str, index: usize) -> Place {
    Place::new(Root::Sessions, format!("{STAGE}/{token}-{index}"))
}

/// Where the rewritten log of a move waits.
pub fn rewritten(token: &str, index: usize) -> Place {
    Place::new(Root::Sessions, format!("{STAGE}/{token}-{index}.new"))
}

impl Waves {
    pub fn of(moves: &[RecordedMove], token: &str) -> Self {
        let index_by = |place: fn(&RecordedMove) -> &Place| {
            moves
                .iter()
                .enumerate()
                .map(|(index, step)| (place(step), index))
                .collect::<HashMap<_, _>>()
        };
        let (by_source, by_target) = (index_by(|step| &step.from), index_by(|step| &step.to));
        let is_staged = |step: &RecordedMove| {
            step.from.root == Root::Sessions || step.to.root == Root::Sessions
        };
        let inside = |folders: &HashMap<&Place, usize>, place: &Place| {
            let folder = *folders.get(&place.parent()?)?;
            is_staged(&moves[folder]).then(|| slot(token, folder).join(place.name()))
        };
        let mut waves = Self::default();
        for (index, step) in moves.iter().enumerate() {
            let (source, target) = (inside(&by_source, &step.from), inside(&by_target, &step.to));
            let own_slot = slot(token, index);
            if source.is_none() && target.is_none() && !is_staged(step) {
                waves
                    .direct
                    .extend((step.from != step.to).then(|| (step.from.clone(), step.to.clone())));
                continue;
            }
            let stays_inside = source.clone().filter(|_| source == target);
            if step.rewrite.is_some() {
                waves.rewrite.push((
                    rewritten(token, index),
                    stays_inside.clone().unwrap_or(own_slot.clone()),
                ));
            }
            match source {
                _ if stays_inside.is_some() => continue,
                Some(source) => waves.detach.push((source, own_slot.clone())),
                None => waves.take_out.push((step.from.clone(), own_slot.clone())),
            }
            match target {
                Some(target) => waves.attach.push((own_slot, target)),
                None if step.to.root == Root::Sessions => {
                    waves.put_in.push((own_slot, step.to.clone()))
                }
                None => waves.stow.push((own_slot, step.to.clone())),
            }
        }
        // What comes from `mend/` may have to be copied, and no session is hidden while that lasts.
        waves
            .take_out
            .sort_by_key(|(from, _)| from.root == Root::Sessions);
        waves
    }

    /// The renames that take things to where they stay.
    pub fn arrivals(&self) -> impl Iterator<Item = &(Place, Place)> {
        self.direct.iter().chain(&self.put_in).chain(&self.stow)
    }
}
