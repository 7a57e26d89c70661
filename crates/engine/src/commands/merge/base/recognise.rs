//! Finds the base that speaks of a home. dsh gives a home no name, and it may be mounted anywhere.

use foldhash::HashSet;
use mend_home::store::{BaseFile, MergeBase};
use mend_home::tree::Folder;

use super::home::Home;
use super::lineage::{self, Lineage};

#[derive(Clone, Copy)]
pub struct Found<'a> {
    pub file: &'a BaseFile,
    pub base: &'a MergeBase,
    pub likeness: Likeness,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Likeness {
    Same,
    /// It has the same records, but that home is still at its place, or had sessions that this one lacks.
    Copy,
}

/// Our base for their home, and theirs for ours.
pub fn bases<'a>(ours: Home<'a>, theirs: Home<'a>) -> (Option<Found<'a>>, Option<Found<'a>>) {
    let (own, their) = (own_base(ours, theirs), their_base(ours, theirs));
    // The first of a pair was written before the other home had a token, but the second names it.
    let certain_own = own.filter(|found| found.likeness == Likeness::Same);
    let own = certain_own.or_else(|| succeeded_by(their?, ours)).or(own);
    (own, their.or_else(|| succeeded_by(certain_own?, theirs)))
}

fn succeeded_by<'a>(found: Found, keeper: Home<'a>) -> Option<Found<'a>> {
    let (file, base) = keeper
        .bases()
        .find(|(file, _)| Some(file.number) == found.base.succeeds)?;
    Some(Found {
        file,
        base,
        likeness: Likeness::Same,
    })
}

/// Ours for their home: by path, else by token, else by content.
fn own_base<'a>(ours: Home<'a>, theirs: Home<'a>) -> Option<Found<'a>> {
    // An old backup has the token too, and is to leave the base of the living home alone.
    let by_token = || {
        newest(ours, theirs, |base| {
            has_token(base, theirs) && continues(base, theirs)
        })
    };
    by_path(ours, theirs)
        .or_else(by_token)
        .or_else(|| by_content(ours, theirs))
}

/// Theirs for our home. One for a home that is only like ours says nothing of what was removed here.
fn their_base<'a>(ours: Home<'a>, theirs: Home<'a>) -> Option<Found<'a>> {
    let by_token = || newest(theirs, ours, |base| has_token(base, ours));
    let found = by_path(theirs, ours)
        .or_else(by_token)
        .or_else(|| by_content(theirs, ours))?;
    (found.likeness == Likeness::Same).then_some(found)
}

fn by_path<'a>(keeper: Home<'a>, home: Home) -> Option<Found<'a>> {
    newest(keeper, home, |base| base.other.home == home.merges.home)
}

fn by_content<'a>(keeper: Home<'a>, home: Home) -> Option<Found<'a>> {
    let whole = newest(keeper, home, |base| {
        continues(base, home) && holds_every_session(home, base)
    });
    if whole.is_some_and(|found| !found.file.is_other_home_there) {
        return whole;
    }
    let found = whole.or_else(|| newest(keeper, home, |base| continues(base, home)))?;
    Some(Found {
        likeness: Likeness::Copy,
        ..found
    })
}

/// Of the bases of `keeper` that fit, and that have no token of another home than `home`.
fn newest<'a>(
    keeper: Home<'a>,
    home: Home,
    fits: impl Fn(&MergeBase) -> bool,
) -> Option<Found<'a>> {
    let may_be = |base: &MergeBase| {
        base.other.token.is_none() || home.bases().next().is_none() || has_token(base, home)
    };
    let (file, base) = keeper
        .bases()
        .find(|(_, base)| may_be(base) && fits(base))?;
    Some(Found {
        file,
        base,
        likeness: Likeness::Same,
    })
}

fn has_token(base: &MergeBase, home: Home) -> bool {
    base.other.token.is_some()
        && home
            .bases()
            .any(|(_, its)| its.own.token == base.other.token)
}

fn continues(base: &MergeBase, home: Home) -> bool {
    lineage::of(&base.other, home) == Lineage::Continues
}

fn holds_every_session(home: Home, base: &MergeBase) -> bool {
    let held: HashSet<_> = home
        .snapshot
        .tree
        .folders_with_logs()
        .map(Folder::session_id)
        .collect();
    base.agreed
        .sessions
        .keys()
        .all(|id| held.contains(id) || base.deleted_there.contains(id))
}
