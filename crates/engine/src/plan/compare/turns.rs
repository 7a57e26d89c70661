//! Where dsh will read another log than it does now, that log has to hold every turn of the old one.

use foldhash::HashMap;
use mend_home::change::Move;
use mend_home::layout::Place;
use mend_home::log::Body;
use mend_home::tree::Folder;

use super::holdings::Holdings;
use crate::collections::group_by;
use crate::plan::Loss;

pub fn losses(old: &Holdings, new: &Holdings, moves: &[Move]) -> Vec<Loss> {
    if moves.is_empty() {
        return Vec::new();
    }
    let sources: HashMap<_, _> = moves.iter().map(|step| (&step.to, &step.from)).collect();
    let names: foldhash::HashSet<_> = moves
        .iter()
        .flat_map(|step| step.from.components().chain(step.to.components()))
        .collect();
    let is_concerned = |(folder, _): &(&Folder, _)| names.contains(&*folder.name);
    // Each log that dsh will read, by the place that it has now.
    let successors = new.logs().filter(is_concerned).map(|(folder, log)| {
        (
            folder.session_id(),
            source_of(folder.place_of(log), &sources),
        )
    });
    let successors = group_by(successors);

    let body = |place: &Place| old.snapshot.details.bodies.if_read()?.get(place);
    let mut shortened = Vec::new();
    for (folder, log) in old.logs().filter(is_concerned) {
        let (id, place) = (folder.session_id(), folder.place_of(log));
        let Some(successors) = successors.get(&id) else {
            continue;
        };
        if !successors
            .iter()
            .any(|successor| *successor == place || holds_every_turn(body(successor), body(&place)))
        {
            shortened.push(id);
        }
    }
    shortened.sort();
    shortened.dedup();
    shortened.into_iter().map(Loss::Turns).collect()
}

fn source_of(place: Place, sources: &HashMap<&Place, &Place>) -> Place {
    if let Some(source) = sources.get(&place) {
        return (*source).clone();
    }
    match place.parent().and_then(|folder| sources.get(&folder)) {
        Some(folder) => folder.join(place.name()),
        None => place,
    }
}

/// A body that was not read proves nothing.
fn holds_every_turn(new: Option<&Body>, old: Option<&Body>) -> bool {
    new.zip(old)
        .is_some_and(|(new, old)| new.has_every_turn_of(old))
}
