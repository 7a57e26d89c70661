//! Sessions that dsh has written to since the change. No undo may hide what they have gained.

use foldhash::{HashMap, HashSet};
use mend_home::Snapshot;
use mend_home::change::{Move, Rewrite};
use mend_home::layout::{Place, Root};
use mend_home::log::{Head, Header, LogName, names};
use mend_home::store::{PastChange, Since};

use crate::plan::{Loss, Refusal};

/// The places that the change moved something to, and that hold something else by now.
pub fn grown(past: &PastChange) -> HashSet<&Place> {
    let targets = past
        .recorded
        .entry
        .moves
        .iter()
        .map(|step| &step.to)
        .zip(&past.moved);
    targets
        .filter(|(_, since)| **since == Since::Changed)
        .map(|(place, _)| place)
        .collect()
}

pub fn refuse_to_take_out(
    snapshot: &Snapshot,
    moves: &[Move],
    grown: &HashSet<&Place>,
) -> Result<(), Refusal> {
    for step in moves {
        let leaves = step.from.root == Root::Sessions && step.to.root != Root::Sessions;
        let has_grown = grown.contains(&step.from)
            || step
                .from
                .parent()
                .is_some_and(|folder| grown.contains(&folder));
        if leaves && has_grown {
            return Err(Refusal::WouldShorten(snapshot.layout.path(&step.from)));
        }
    }
    Ok(())
}

/// A log that comes back can hide one that stays, since dsh reads the highest generation alone.
pub fn refuse_to_hide(
    snapshot: &Snapshot,
    losses: &[Loss],
    grown: &HashSet<&Place>,
) -> Result<(), Refusal> {
    let folders = grown
        .iter()
        .filter(|place| place.root == Root::Sessions)
        .filter_map(|place| snapshot.tree.folder_at(place));
    let by_session: HashMap<_, _> = folders
        .map(|folder| (folder.session_id(), folder))
        .collect();
    for loss in losses {
        if let Loss::Session(id) | Loss::Turns(id) = loss
            && let Some(folder) = by_session.get(id)
        {
            return Err(Refusal::WouldShorten(snapshot.layout.path(&folder.place())));
        }
    }
    Ok(())
}

/// Once its original is deleted, a rewritten log is the only one, and must not leave in its favour.
pub fn refuse_without_original(
    snapshot: &Snapshot,
    past: &PastChange,
    losses: &[Loss],
) -> Result<(), Refusal> {
    let mut at_stake = HashSet::default();
    for loss in losses {
        if let Loss::Session(id) | Loss::Turns(id) = loss {
            at_stake.insert(names::folder_name(id).to_string());
        }
    }
    for (step, since) in past.recorded.entry.moves.iter().zip(&past.moved) {
        if *since == Since::Gone
            && step.to.root == Root::Kept
            && step.from.components().any(|name| at_stake.contains(name))
        {
            return Err(Refusal::KeptFileGone(snapshot.layout.path(&step.to)));
        }
    }
    Ok(())
}

/// The header that a reversed move gives back to its log.
pub fn restored_header(step: &Move) -> Option<Header> {
    let Some(Rewrite::Head(swap)) = &step.rewrite else {
        return None;
    };
    match swap.new_head(LogName::parse(step.from.name())?.compression) {
        Head::Line(header) => Some(header),
        _ => None,
    }
}

/// dsh may have added a generation to a folder that now goes back. It needs the old cwd as well.
pub fn newer_generations(
    snapshot: &Snapshot,
    moves: &[Move],
    grown: &HashSet<&Place>,
) -> Vec<Move> {
    let mut targets: HashMap<_, _> = moves
        .iter()
        .map(|step| (step.from.clone(), step.to.clone()))
        .collect();
    let mut newer = Vec::new();
    for step in moves {
        let (Some(from), Some(to)) = (step.from.parent(), step.to.parent()) else {
            continue;
        };
        if !grown.contains(&from) || targets.get(&from) != Some(&to) {
            continue;
        }
        let (Some(folder), Some(header)) = (snapshot.tree.folder_at(&from), restored_header(step))
        else {
            continue;
        };
        let Some(cwd) = header.cwd() else { continue };
        for log in folder
            .logs
            .iter()
            .filter(|log| Some(log.name) > LogName::parse(step.from.name()))
        {
            let from = folder.place_of(log);
            let to = to.join(from.name());
            if targets.insert(from.clone(), to.clone()).is_none() {
                let rewrite = Some(Rewrite::Cwd(log.name.compression, cwd.into()));
                newer.push(Move { from, to, rewrite });
            }
        }
    }
    newer
}
