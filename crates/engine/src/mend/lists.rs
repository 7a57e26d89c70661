//! Edits of the registry's lists of ids. Each takes linear time, however many ids it is given.

use std::cmp::Reverse;
use std::hash::Hash;

use foldhash::{HashMap, HashSet};
use mend_home::registry::{Registry, keeps_order};
use mend_home::{WorkspaceId, time};

pub fn append_missing<Id: Clone + Eq + Hash>(list: &mut Vec<Id>, more: &[Id]) {
    let mut known: HashSet<_> = list.iter().collect();
    let mut missing = Vec::new();
    for id in more {
        if known.insert(id) {
            missing.push(id.clone());
        }
    }
    list.extend(missing);
}

pub fn remove_all<Id: Eq + Hash>(list: &mut Vec<Id>, ids: &[Id]) {
    let leaving: HashSet<_> = ids.iter().collect();
    list.retain(|id| !leaving.contains(id));
}

/// The list with `ids` in front of `anchor`, or at its end. `None` if that is how it is.
pub fn moved<Id: Clone + Eq + Hash>(
    list: &[Id],
    ids: &[Id],
    anchor: Option<&Id>,
) -> Option<Vec<Id>> {
    let position = list.iter().position(|id| Some(id) == anchor);
    let (before, after) = list.split_at(position.unwrap_or(list.len()));
    let moving: HashSet<_> = ids.iter().collect();
    let stays = |id: &&Id| !moving.contains(id);

    let mut new: Vec<_> = before.iter().filter(stays).cloned().collect();
    new.extend_from_slice(ids);
    new.extend(after.iter().filter(stays).cloned());
    (new != list).then_some(new)
}

/// What [`rebase`] does with an id that the change keeps, and that has left the list since.
#[derive(Clone, Copy, PartialEq)]
pub enum Dropped {
    Returns,
    StaysOut,
}

/// Makes in `current` the change from `old` to `wanted`. A newcomer goes behind its neighbour in `wanted`.
pub fn rebase<Id: Clone + Eq + Hash>(
    current: &[Id],
    old: &[Id],
    wanted: &[Id],
    dropped: Dropped,
) -> Vec<Id> {
    if current == old {
        return wanted.to_vec();
    }
    let [in_current, in_old, in_wanted] =
        [current, old, wanted].map(|list| list.iter().collect::<HashSet<_>>());
    let mut at_front = Vec::new();
    let mut behind = HashMap::<&Id, Vec<Id>>::default();
    let mut neighbour = None;
    for id in wanted {
        if in_current.contains(id) {
            neighbour = Some(id);
        } else if dropped == Dropped::Returns || !in_old.contains(id) {
            match neighbour {
                Some(neighbour) => behind.entry(neighbour).or_default().push(id.clone()),
                None => at_front.push(id.clone()),
            }
        }
    }

    let mut list = Vec::new();
    for id in current {
        if in_wanted.contains(id) {
            // Not sooner: what was added in front meanwhile is newer, so it stays there.
            list.append(&mut at_front);
            list.push(id.clone());
            list.extend(behind.remove(id).unwrap_or_default());
        } else if !in_old.contains(id) {
            list.push(id.clone());
        }
    }
    list.append(&mut at_front);
    list
}

/// The ids of both lists, with those of `wanted` in its order. The others keep their places if they
/// can, and otherwise go in front, where dsh puts what is new.
pub fn in_order_of<Id: Clone + Eq + Hash>(wanted: &[Id], current: &[Id]) -> Vec<Id> {
    if keeps_order(current, wanted) {
        return rebase(current, &[], wanted, Dropped::Returns);
    }
    let mut list = current.to_vec();
    remove_all(&mut list, wanted);
    list.extend_from_slice(wanted);
    list
}

/// All records by time, which is `newest` for their path or else their own date. Ties go by the
/// present order and then by id, and so does a record whose date does not parse.
pub fn newest_first(registry: &Registry, newest: &HashMap<&str, i64>) -> Vec<WorkspaceId> {
    let places: HashMap<_, _> = registry.global.order.iter().zip(0usize..).collect();
    let (mut order, mut undated) = (Vec::new(), Vec::new());
    for (id, record) in &registry.workspaces {
        let tie_break = (places.get(id).copied().unwrap_or(usize::MAX), id);
        let of_sessions = newest.get(record.path.as_str()).copied();
        match of_sessions.or_else(|| time::from_iso(&record.created_at)) {
            Some(time) => order.push((Reverse(time), tie_break)),
            None => undated.push(tie_break),
        }
    }
    order.sort_unstable();

    let mut order: Vec<_> = order.into_iter().map(|(_, tie_break)| tie_break).collect();
    for record in undated {
        let position = order.iter().position(|other| *other > record);
        order.insert(position.unwrap_or(order.len()), record);
    }
    order.into_iter().map(|(_, id)| id.clone()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn list(ids: &str) -> Vec<&str> {
        ids.split_whitespace().collect()
    }

    fn rebased(current: &str, old: &str, wanted: &str, dropped: Dropped) -> String {
        rebase(&list(current), &list(old), &list(wanted), dropped).join(" ")
    }

    #[test]
    fn members_that_dsh_dropped_return_to_their_places() {
        assert_eq!(
            rebased("new b d", "a b c d", "a b c d", Dropped::Returns),
            "new a b c d"
        );
        assert_eq!(
            rebased("d b", "a b c d", "b c d e", Dropped::Returns),
            "d e b c"
        );
        assert_eq!(rebased("new", "a", "a", Dropped::Returns), "new a");
    }

    #[test]
    fn what_the_user_removed_since_stays_out() {
        assert_eq!(rebased("b c", "a b c", "a b x", Dropped::StaysOut), "b x");
    }

    #[test]
    fn moved_ids_keep_the_order_in_which_they_were_named() {
        let all = list("a b c d");
        assert_eq!(moved(&all, &["d", "c"], Some(&"a")), Some(list("d c a b")));
        assert_eq!(moved(&all, &["a"], None), Some(list("b c d a")));
        assert_eq!(moved(&all, &["b"], Some(&"b")), None);
    }
}
