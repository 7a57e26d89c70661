//! What a change takes from the sessions: their place in dsh, archive, pins and cached titles.

use foldhash::HashSet;
use mend_home::SessionId;
use mend_home::stores::Store;

use super::holdings::Holdings;
use crate::plan::Loss;

pub fn losses(old: &Holdings, new: &Holdings) -> Vec<Loss> {
    let mut losses = Vec::new();
    let (had_title, has_title) = (with_cached_title(old), with_cached_title(new));
    for (id, session) in old.sessions.all() {
        if !session.is_listed && !old.is_listed(id) {
            continue;
        }
        if !new.is_listed(id) {
            losses.push(Loss::Session(id.clone()));
            continue;
        }
        if !new.grouped.contains(id) && old.grouped.contains(id) {
            losses.push(Loss::Membership(id.clone()));
        }
        if new.archived.contains(id) && !old.archived.contains(id) {
            losses.push(Loss::ToArchive(id.clone()));
        }
        if had_title.contains(id) && !has_title.contains(id) {
            losses.push(Loss::CachedTitle(id.clone()));
        }
    }
    for id in old.registry.global.archived() {
        if !new.archived.contains(id) {
            losses.push(Loss::ArchiveEntry(id.clone()));
        }
    }
    let pinned: HashSet<_> = new.registry.global.pinned().iter().collect();
    for id in old.registry.global.pinned() {
        if !pinned.contains(id) {
            losses.push(Loss::Pin(id.clone()));
        }
    }
    losses
}

/// Of the rows that were read, those that dsh accepts: they have their header's date and cwd.
fn with_cached_title<'a>(holdings: &Holdings<'a>) -> HashSet<&'a SessionId> {
    let mut sessions = HashSet::default();
    let Some(rows) = holdings.snapshot.details.rows.if_read() else {
        return sessions;
    };
    for row in rows.all.iter().filter(|row| row.store != Store::Feedback) {
        if let Some(header) = holdings.sessions.header(&row.session)
            && row.created_at() == Some(header.created_at)
            && row.cwd().as_deref() == header.cwd()
        {
            sessions.insert(&row.session);
        }
    }
    sessions
}
