//! Orders the moves of a change into waves of renames.
//!
//! Everything passes through a slot in the stage, where dsh does not look. Logs change folders and
//! headers only there, so a folder in the root is always whole and always where its header says.
//! Within a wave no rename depends on another, and repeating one that is done does nothing.

use foldhash::HashMap;
use mend_home::layout::{Place, Root};
use mend_home::store::RecordedMove;
use mend_home::tree::STAGE;

pub struct Rename {
    pub from: Place,
    pub to: Place,
}

impl Rename {
    pub fn new(from: &Place, to: &Place) -> Self {
        Self {
            from: from.clone(),
            to: to.clone(),
        }
    }
}

/// In the order in which they are carried out.
#[derive(Default)]
pub struct Waves {
    /// The only wave before the commit, and so the only one that is ever reversed.
    pub into_stage: Vec<Rename>,
    /// Logs leave the folder that they came in.
    pub detach: Vec<Rename>,
    /// Rewritten logs replace the old ones.
    pub rewrite: Vec<Rename>,
    /// Logs join the folder that they will leave in.
    pub attach: Vec<Rename>,
    /// What never is in the session root: attachments, which must be there before their sessions.
    pub past_stage: Vec<Rename>,
    pub into_sessions: Vec<Rename>,
    pub into_mend: Vec<Rename>,
}

fn slot(token: &str, index: usize) -> Place {
    Place::new(Root::Sessions, format!("{STAGE}/{token}-{index}"))
}

/// Where the rewritten log of a move waits.
pub fn rewritten_log(token: &str, index: usize) -> Place {
    Place::new(Root::Sessions, format!("{STAGE}/{token}-{index}.new"))
}

fn needs_stage(step: &RecordedMove) -> bool {
    step.from.root == Root::Sessions || step.to.root == Root::Sessions
}

impl Waves {
    pub fn of(moves: &[RecordedMove], token: &str) -> Self {
        let mut slot_by_source = HashMap::default();
        let mut slot_by_target = HashMap::default();
        for (index, step) in moves.iter().enumerate() {
            if needs_stage(step) {
                slot_by_source.insert(&step.from, index);
                slot_by_target.insert(&step.to, index);
            }
        }
        // Where a file is while the folder that holds it is in the stage.
        let in_staged_folder = |slots: &HashMap<&Place, usize>, file: &Place| {
            let index = slots.get(&file.parent()?)?;
            Some(slot(token, *index).join(file.name()))
        };

        let mut waves = Self::default();
        for (index, step) in moves.iter().enumerate() {
            let source = in_staged_folder(&slot_by_source, &step.from);
            let target = in_staged_folder(&slot_by_target, &step.to);
            if source.is_none() && target.is_none() && !needs_stage(step) {
                if step.from != step.to {
                    waves.past_stage.push(Rename::new(&step.from, &step.to));
                }
                continue;
            }
            let place_in_stage = match (source, target) {
                (Some(source), Some(target)) if source == target => source,
                (source, target) => {
                    let own_slot = slot(token, index);
                    waves.pass_through(&own_slot, step, source, target);
                    own_slot
                }
            };
            if step.rewrite.is_some() {
                let new_log = rewritten_log(token, index);
                waves.rewrite.push(Rename::new(&new_log, &place_in_stage));
            }
        }
        // What comes from `mend/` may have to be copied, and no session is hidden while that lasts.
        waves
            .into_stage
            .sort_by_key(|rename| rename.from.root == Root::Sessions);
        waves
    }

    /// Adds the rename into `slot` and the one out of it.
    fn pass_through(
        &mut self,
        slot: &Place,
        step: &RecordedMove,
        staged_source: Option<Place>,
        staged_target: Option<Place>,
    ) {
        match staged_source {
            Some(source) => self.detach.push(Rename::new(&source, slot)),
            None => self.into_stage.push(Rename::new(&step.from, slot)),
        }
        if let Some(target) = staged_target {
            self.attach.push(Rename::new(slot, &target));
        } else if step.to.root == Root::Sessions {
            self.into_sessions.push(Rename::new(slot, &step.to));
        } else {
            self.into_mend.push(Rename::new(slot, &step.to));
        }
    }

    /// The renames that take things to where they stay.
    pub fn arrivals(&self) -> impl Iterator<Item = &Rename> {
        [&self.past_stage, &self.into_sessions, &self.into_mend]
            .into_iter()
            .flatten()
    }

    pub fn all(&self) -> impl Iterator<Item = &Rename> {
        let earlier = [&self.into_stage, &self.detach, &self.rewrite, &self.attach];
        earlier.into_iter().flatten().chain(self.arrivals())
    }
}
