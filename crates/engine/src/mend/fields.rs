//! Derives the fields that fail the schema, each on its own.

use foldhash::HashSet;
use mend_home::log::Header;
use mend_home::registry::{Field, Registry, Workspace};
use mend_home::time;

use super::grouping::newest_first;
use crate::plan::{Action, Draft, Remark};
use crate::sessions::{Sessions, owners};
use crate::{About, OrderedMap, group_by};

/// Sessions that no record lists, by the folder that their header names.
pub type Unowned<'a> = OrderedMap<&'a str, Vec<&'a Header>>;

pub fn unowned<'a>(registry: &Registry, sessions: &Sessions<'a>) -> Unowned<'a> {
    let owners = owners(registry);
    let loose = sessions
        .all()
        .map(|(id, _)| id)
        .filter(|id| !owners.contains_key(id));
    let groups =
        group_by(loose.filter_map(|id| Some((sessions.canonical_cwd(id)?, sessions.header(id)?))));
    groups
        .into_iter()
        .map(|(path, headers)| (path, newest_first(headers)))
        .collect()
}

/// A record for which no path can be found cannot stay.
pub fn derive_records(draft: &mut Draft, sessions: &Sessions) {
    if draft
        .registry
        .workspaces
        .values()
        .all(|record| record.flaws.is_empty())
    {
        return;
    }
    let mut unowned = unowned(&draft.registry, sessions);
    let paths = &sessions.snapshot.paths;
    let taken: HashSet<_> = draft
        .registry
        .workspaces
        .values()
        .map(|record| paths.canonical(&record.path))
        .collect();
    let free = group_by(
        unowned
            .keys()
            .filter(|path| !taken.contains(*path))
            .map(|path| (draft.default_title(path), *path)),
    );
    let mut dropped = HashSet::default();
    let mut table = std::mem::take(&mut draft.registry.workspaces);
    table.retain(|id, record| {
        if record.flaws.is_empty() {
            return true;
        }
        if !record.has(Field::Path) {
            let by_title = || {
                free.get(record.title.as_str())
                    .filter(|paths| paths.len() == 1)
                    .map(|paths| paths[0])
            };
            let Some(path) = commonest_cwd(record, sessions).or_else(by_title) else {
                draft.step(
                    Action::DropRecord,
                    About::new().workspace(id).sessions(&record.sessions),
                );
                dropped.insert(id.clone());
                return false;
            };
            record.path = path.into();
        }
        let members = (!record.has(Field::Sessions))
            .then(|| unowned.swap_remove(paths.canonical(&record.path)))
            .flatten();
        let lost: Vec<_> = record
            .flaws
            .iter()
            .copied()
            .filter(|field| matches!(field, Field::Title | Field::Sessions))
            .collect();
        if !lost.is_empty() {
            draft.remark(Remark::FieldsLost(lost), About::new().workspace(id));
        }
        derive(draft, record, &members.unwrap_or_default(), sessions);
        draft.step(
            Action::DeriveFields(std::mem::take(&mut record.flaws)),
            About::new().workspace(id),
        );
        true
    });
    draft.registry.workspaces = table;
    draft
        .registry
        .global
        .order
        .retain(|id| !dropped.contains(id));
}

fn commonest_cwd<'a>(record: &Workspace, sessions: &Sessions<'a>) -> Option<&'a str> {
    let votes = group_by(
        record
            .sessions
            .iter()
            .filter_map(|session| Some((sessions.canonical_cwd(session)?, ()))),
    );
    votes
        .into_iter()
        .rev()
        .max_by_key(|(_, votes)| votes.len())
        .map(|(path, _)| path)
}

fn derive(draft: &Draft, record: &mut Workspace, members: &[&Header], sessions: &Sessions) {
    if !record.has(Field::Title) {
        record.title = draft.default_title(&record.path).into();
    }
    // What is left of a list is its start, so the rest goes behind it.
    record
        .sessions
        .extend(members.iter().map(|header| header.id.clone()));
    let dates = record
        .sessions
        .iter()
        .filter_map(|id| sessions.header(id))
        .map(|header| header.created_at.min(time::LAST_DATE));
    if record.created_at.is_empty() && !record.has(Field::CreatedAt) {
        let known = dates
            .min()
            .map(time::to_iso)
            .or(Some(record.updated_at.clone()).filter(|instant| !instant.is_empty()));
        record.created_at = known.unwrap_or_else(|| time::to_iso(draft.context.now));
    }
    if record.updated_at.is_empty() && !record.has(Field::UpdatedAt) {
        record.updated_at = record.created_at.clone();
    }
}

/// A list keeps the ids that it had; a default id or a marker that makes no sense is dropped.
pub fn derive_global(draft: &mut Draft) {
    let flaws = std::mem::take(&mut draft.registry.global.flaws);
    if flaws.contains(&Field::Order) {
        draft.registry.global.order = draft
            .registry
            .in_order()
            .map(|(id, _)| id.clone())
            .collect();
    }
    if flaws.contains(&Field::Initialized) {
        draft.registry.global.initialized = !draft.registry.workspaces.is_empty();
    }
    if !flaws.is_empty() {
        draft.step(Action::DeriveFields(flaws), draft.in_registry());
    }
}
