//! Whether one candidate is beyond doubt. A wrong match is worse than none.

use super::candidates::Weighed;
use crate::plan::{Doubt, Evidence};

/// The index of the match among the candidates.
pub fn of(candidates: &[Weighed]) -> Result<usize, Doubt> {
    let fitting: Vec<_> = candidates
        .iter()
        .enumerate()
        .filter(|(_, weighed)| fits(weighed))
        .collect();
    if fitting.is_empty() {
        return Err(Doubt::WeakEvidence);
    }
    let beats_all = |(index, weighed): &&(usize, &Weighed)| {
        fitting
            .iter()
            .all(|(other, rival)| other == index || beats(weighed, rival))
    };
    let Some(&(index, best)) = fitting.iter().find(beats_all) else {
        return Err(Doubt::SeveralFit);
    };
    let evidence = &best.candidate.evidence;
    if evidence.half_moved {
        return Ok(index);
    }
    if best.is_other_project {
        return Err(Doubt::OtherProject);
    }
    let marks = usize::from(evidence.same_name) + usize::from(evidence.added_since);
    if best.rare_count + marks >= 2 || (evidence.added_since && fits_by_files(best)) {
        return Ok(index);
    }
    let lacks_a_telling_file =
        !best.telling.is_empty() && best.telling.len() < evidence.files_sought;
    if !evidence.same_name || lacks_a_telling_file {
        return Err(Doubt::WeakEvidence);
    }
    // All that is left is the name.
    if candidates
        .iter()
        .filter(|weighed| weighed.candidate.evidence.same_name)
        .count()
        > 1
    {
        return Err(Doubt::SeveralFit);
    }
    if best.is_in_other_project {
        return Err(Doubt::OtherProject);
    }
    Ok(index)
}

/// Files get deleted and renamed, so it need not hold them all.
fn fits(weighed: &Weighed) -> bool {
    let evidence = &weighed.candidate.evidence;
    let (held, sought) = (evidence.files.len(), evidence.files_sought);
    if evidence.half_moved {
        return 2 * held >= sought;
    }
    let has_enough_files = sought == 0 || 2 * held > sought;
    let has_a_mark = evidence.same_name || evidence.added_since;
    fits_by_files(weighed) || (has_a_mark && has_enough_files)
}

fn fits_by_files(weighed: &Weighed) -> bool {
    let held = weighed.telling.len();
    held >= 2 && 3 * held >= 2 * weighed.candidate.evidence.files_sought
}

/// The name never decides between two that fit, since a backup keeps it.
fn beats(one: &Weighed, rival: &Weighed) -> bool {
    let (ours, theirs) = (&one.candidate.evidence, &rival.candidate.evidence);
    if ours.half_moved || theirs.half_moved {
        return !theirs.half_moved;
    }
    if !one.telling.is_superset(&rival.telling) {
        return false;
    }
    if ours.added_since != theirs.added_since {
        return ours.added_since;
    }
    one.telling.len() >= rival.telling.len() + 2 && (ours.same_name || !theirs.same_name)
}

/// Of two missing folders that both point to one place, whether the first has the better claim.
pub fn has_better_claim(ours: &Evidence, theirs: &Evidence) -> bool {
    if ours.half_moved || theirs.half_moved {
        return ours.half_moved;
    }
    let has_larger_share =
        ours.files.len() * theirs.files_sought > theirs.files.len() * ours.files_sought;
    ours.files.len() >= 2 && (theirs.files.is_empty() || has_larger_share)
}
