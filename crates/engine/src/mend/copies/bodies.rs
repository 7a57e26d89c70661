//! Whether one body holds all of another of the same format. A mended log also counts as its original.

use mend_home::log::Body;

pub fn holds_all(own: &Body, theirs: &Body) -> bool {
    if holds(own, theirs) || an_original_holds(own, theirs) {
        return true;
    }
    // An equal copy of the original has no news, and is no better than the mended log.
    let mut unchanged_since = theirs.originals.iter().filter(|original| original.is_all);
    unchanged_since.any(|original| {
        let goes_on = holds(own, &original.body) && own.lines.len() > original.body.lines.len();
        goes_on || an_original_holds(own, &original.body)
    })
}

pub fn an_original_holds(own: &Body, theirs: &Body) -> bool {
    own.originals
        .iter()
        .any(|original| holds(&original.body, theirs))
}

fn holds(own: &Body, theirs: &Body) -> bool {
    theirs.is_held(&theirs.lines, &own.lines)
}
