//! Derives the fields that fail the schema, each on its own.

use std::cmp::Reverse;
use std::mem;

use foldhash::HashSet;
use mend_home::log::Header;
use mend_home::registry::{Field, Registry, Workspace};
use mend_home::resolve::Resolutions;
use mend_home::{WorkspaceId, time};

use crate::collections::{OrderedMap, group_by};
use crate::plan::{Action, Draft, Members, Remark};
use crate::status::grouping::newest_first;
use crate::status::{Sessions, Sidebar};

/// Conversations that no record lists, newest first, by the folder that their header names.
pub type Unowned<'a> = OrderedMap<&'a str, Vec<&'a Header>>;

pub fn unowned<'a>(registry: &Registry, sessions: &Sessions<'a>) -> Unowned<'a> {
    let sidebar = Sidebar::of(registry, sessions);
    let mut by_folder = Unowned::default();
    for (id, session) in sessions.all() {
        if sidebar.status(id).is_ungrouped()
            && let Some(header) = session.header
            && let Some(cwd) = sessions.canonical_cwd(id)
        {
            by_folder.entry(cwd).or_default().push(header);
        }
    }
    by_folder
        .into_iter()
        .map(|(cwd, headers)| (cwd, newest_first(headers)))
        .collect()
}

/// The folders that have a record.
pub fn taken_folders<'a>(registry: &'a Registry, paths: &'a Resolutions) -> HashSet<&'a str> {
    registry.paths().map(|path| paths.canonical(path)).collect()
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
    let free_folders = free_folders_by_title(draft, &unowned, sessions);
    let mut dropped = HashSet::default();
    for (id, mut record) in mem::take(&mut draft.registry.workspaces) {
        if !record.has(Field::Path) {
            let by_title = || match free_folders.get(record.title.as_str())?[..] {
                [only] => Some(only),
                _ => None,
            };
            let Some(path) = commonest_cwd(&record, sessions).or_else(by_title) else {
                draft.step(Action::DropRecord(Members::new(&id, &record.sessions)));
                dropped.insert(id);
                continue;
            };
            record.path = path.into();
        }
        if !record.flaws.is_empty() {
            derive_from_path(draft, &mut record, &mut unowned, sessions);
            tell_derived(draft, &id, mem::take(&mut record.flaws));
        }
        draft.registry.workspaces.insert(id, record);
    }
    draft
        .registry
        .global
        .order
        .retain(|id| !dropped.contains(id));
}

/// The folders that have sessions and no record, by the title that dsh would give them.
fn free_folders_by_title<'a>(
    draft: &Draft,
    unowned: &Unowned<'a>,
    sessions: &Sessions,
) -> OrderedMap<&'a str, Vec<&'a str>> {
    let taken = taken_folders(&draft.registry, &sessions.snapshot.paths);
    let free = unowned.keys().copied().filter(|path| !taken.contains(path));
    group_by(free.map(|path| (draft.default_title(path), path)))
}

/// Of several that are as common, the first.
fn commonest_cwd<'a>(record: &Workspace, sessions: &Sessions<'a>) -> Option<&'a str> {
    let mut votes = OrderedMap::<_, usize>::default();
    for cwd in record
        .sessions
        .iter()
        .filter_map(|id| sessions.canonical_cwd(id))
    {
        *votes.entry(cwd).or_default() += 1;
    }
    let (commonest, _) = votes.into_iter().min_by_key(|(_, count)| Reverse(*count))?;
    Some(commonest)
}

fn derive_from_path(
    draft: &Draft,
    record: &mut Workspace,
    unowned: &mut Unowned,
    sessions: &Sessions,
) {
    if !record.has(Field::Title) {
        record.title = draft.default_title(&record.path).into();
    }
    let folder = sessions.snapshot.paths.canonical(&record.path);
    if !record.has(Field::Sessions)
        && let Some(headers) = unowned.swap_remove(folder)
    {
        // What is left of a list is its start, so the rest goes behind it.
        record
            .sessions
            .extend(headers.iter().map(|header| header.id.clone()));
    }
    // A date that was a number has been converted already.
    if !record.has(Field::CreatedAt) && record.created_at.is_empty() {
        let headers = record.sessions.iter().filter_map(|id| sessions.header(id));
        record.created_at = match headers.map(|header| header.created_at).min() {
            Some(oldest) => time::to_iso(oldest.min(time::LAST_DATE)),
            None if record.updated_at.is_empty() => time::to_iso(draft.context.now),
            None => record.updated_at.clone(),
        };
    }
    if !record.has(Field::UpdatedAt) && record.updated_at.is_empty() {
        record.updated_at = record.created_at.clone();
    }
}

/// A title and an order of members were the user's choice, so to derive them is a loss.
fn tell_derived(draft: &mut Draft, id: &WorkspaceId, fields: Vec<Field>) {
    let mut lost = fields.clone();
    lost.retain(|field| matches!(field, Field::Title | Field::Sessions));
    if !lost.is_empty() {
        draft.remark(Remark::FieldsLost {
            workspace: Some(id.clone()),
            fields: lost,
        });
    }
    draft.step(Action::DeriveFields {
        workspace: Some(id.clone()),
        fields,
    });
}

/// A list keeps the ids that it had; a default id or a marker that makes no sense is dropped.
pub fn derive_global(draft: &mut Draft) {
    let registry = &mut draft.registry;
    let fields = mem::take(&mut registry.global.flaws);
    if fields.contains(&Field::Order) {
        registry.global.order = registry.in_order().map(|(id, _)| id.clone()).collect();
    }
    if fields.contains(&Field::Initialized) {
        registry.global.initialized = !registry.workspaces.is_empty();
    }
    if !fields.is_empty() {
        draft.step(Action::DeriveFields {
            workspace: None,
            fields,
        });
    }
}
