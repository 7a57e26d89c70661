//! Tells which home has changed a value or an order, from the one that they last agreed on.

use std::hash::Hash;

use foldhash::{HashMap, HashSet};
use mend_home::store::Agreed;

use crate::mend::lists::{self, Dropped};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Changed {
    /// Or both, to the same.
    Nowhere,
    Here,
    There,
    Both,
}

/// Whether the other registry is the very one that the base knows, edited by its user alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trust {
    Full,
    /// It may have lost something by accident, so it can add a value but take none back.
    AdditionsOnly,
}

/// The caller takes their value where it has changed `There`. `agreed` is updated on that footing.
pub fn compare<T: Clone + Default + PartialEq>(
    agreed: &mut Agreed<T>,
    ours: &T,
    theirs: &T,
    trust: Trust,
) -> Changed {
    if ours == theirs {
        agreed.set(theirs.clone());
        return Changed::Nowhere;
    }
    if agreed.value == *theirs {
        return Changed::Here;
    }
    if trust == Trust::AdditionsOnly {
        agreed.set(T::default());
    }
    if agreed.value == *theirs {
        Changed::Here
    } else if agreed.value == *ours {
        agreed.set(theirs.clone());
        Changed::There
    } else {
        Changed::Both
    }
}

pub struct MergedList<Id> {
    pub list: Vec<Id>,
    /// The fewest ids whose moves give the new order.
    pub moved: Vec<Id>,
    /// The orders differ and stay so, so the agreed one stays too. Otherwise theirs is the agreed one now.
    pub is_conflict: bool,
}

/// Our list, in their order if only they have changed it, and with what it lacks of theirs behind
/// the neighbour that it has there.
pub fn merge_lists<Id: Clone + Eq + Hash>(
    agreed: &[Id],
    ours: &[Id],
    theirs: &[Id],
    trust: Trust,
) -> MergedList<Id> {
    let (our_shared, their_shared) = (among(ours, theirs), among(theirs, ours));
    let changed = compare_orders(agreed, &our_shared, &their_shared, trust);
    let (mut list, mut moved) = (ours.to_vec(), Vec::new());
    if changed == Changed::There {
        list = reordered(ours, &their_shared);
        moved = fewest_moves(ours, &list);
    }
    MergedList {
        list: lists::rebase(&list, &[], theirs, Dropped::StaysOut),
        moved,
        is_conflict: changed == Changed::Both,
    }
}

/// `ours` and `theirs` have the same ids. Only those that the base knows can show who moved one.
fn compare_orders<Id: Clone + Eq + Hash>(
    agreed: &[Id],
    ours: &[Id],
    theirs: &[Id],
    trust: Trust,
) -> Changed {
    if ours == theirs {
        return Changed::Nowhere;
    }
    let base = among(agreed, ours);
    match (among(ours, &base) == base, among(theirs, &base) == base) {
        (false, true) => Changed::Here,
        (true, false) if trust == Trust::Full => Changed::There,
        _ => Changed::Both,
    }
}

/// Those of `list` that `other` has too, each once.
fn among<Id: Clone + Eq + Hash>(list: &[Id], other: &[Id]) -> Vec<Id> {
    let mut unseen: HashSet<_> = other.iter().collect();
    let mut shared = Vec::new();
    for id in list {
        if unseen.remove(id) {
            shared.push(id.clone());
        }
    }
    shared
}

/// The places that the ids of `order` have in `list` are given out anew. Every other id keeps its own.
fn reordered<Id: Clone + Eq + Hash>(list: &[Id], order: &[Id]) -> Vec<Id> {
    let is_shared: HashSet<_> = order.iter().collect();
    let mut next = order.iter();
    let at_place_of = |id| {
        if is_shared.contains(id) {
            next.next()
        } else {
            Some(id)
        }
    };
    list.iter().filter_map(at_place_of).cloned().collect()
}

/// All of `new` but the longest run of ids that `old` has in the same order.
fn fewest_moves<Id: Clone + Eq + Hash>(old: &[Id], new: &[Id]) -> Vec<Id> {
    let old_places: HashMap<_, _> = old.iter().zip(0usize..).collect();
    // For each length, the index in `new` at which the run that ends earliest in `old` ends.
    let mut run_ends: Vec<usize> = Vec::new();
    let mut previous = Vec::new();
    for (index, id) in new.iter().enumerate() {
        let length = run_ends.partition_point(|end| old_places[&new[*end]] < old_places[id]);
        previous.push(run_ends[..length].last().copied());
        match run_ends.get_mut(length) {
            Some(end) => *end = index,
            None => run_ends.push(index),
        }
    }
    let run: HashSet<_> =
        std::iter::successors(run_ends.last().copied(), |index| previous[*index]).collect();
    (0..new.len())
        .filter(|index| !run.contains(index))
        .map(|index| new[index].clone())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn title_after(
        base: &'static str,
        ours: &'static str,
        theirs: &'static str,
        trust: Trust,
    ) -> (Changed, &'static str) {
        let mut agreed = Agreed::default();
        agreed.set(base);
        (compare(&mut agreed, &ours, &theirs, trust), agreed.value)
    }

    #[test]
    fn the_base_moves_on_only_where_both_homes_will_hold_the_value() {
        assert_eq!(
            title_after("a", "a", "b", Trust::Full),
            (Changed::There, "b")
        );
        assert_eq!(
            title_after("a", "b", "b", Trust::Full),
            (Changed::Nowhere, "b")
        );
        assert_eq!(
            title_after("a", "b", "a", Trust::Full),
            (Changed::Here, "a")
        );
        assert_eq!(
            title_after("a", "b", "c", Trust::Full),
            (Changed::Both, "a")
        );
    }

    #[test]
    fn a_registry_in_doubt_takes_nothing_back() {
        assert_eq!(
            title_after("a", "a", "", Trust::AdditionsOnly).0,
            Changed::Here
        );
        assert_eq!(
            title_after("a", "", "a", Trust::AdditionsOnly).0,
            Changed::Here
        );
        assert_eq!(
            title_after("", "", "b", Trust::AdditionsOnly).0,
            Changed::There
        );
    }

    fn merged(agreed: &str, ours: &str, theirs: &str) -> (String, String, bool) {
        let [agreed, ours, theirs] =
            [agreed, ours, theirs].map(|ids| ids.chars().collect::<Vec<_>>());
        let merged = merge_lists(&agreed, &ours, &theirs, Trust::Full);
        (
            String::from_iter(merged.list),
            String::from_iter(merged.moved),
            merged.is_conflict,
        )
    }

    #[test]
    fn a_move_there_arrives_and_one_here_stays() {
        assert_eq!(
            merged("abcd", "xabcd", "ydabc"),
            ("xydabc".into(), "d".into(), false)
        );
        assert_eq!(
            merged("abc", "cab", "abyc"),
            ("caby".into(), "".into(), false)
        );
        assert_eq!(merged("abc", "cab", "bac"), ("cab".into(), "".into(), true));
        assert_eq!(merged("", "ab", "ba"), ("ab".into(), "".into(), true));
    }
}
