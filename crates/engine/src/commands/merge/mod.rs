//! Brings another home's history into this one. The other home is only read.
//!
//! It merges three ways, from what the two homes last agreed on: what changed there arrives, what
//! changed here stays, and where both changed, ours stays with a remark. With nothing remembered, the
//! base is an empty home, so all that either has counts as added.

mod base;
mod left_behind;
mod logs;
mod mappings;
mod marks;
mod order;
mod paths;
mod ratings;
mod records;
mod stores;
mod their_registry;
mod their_set_aside;
mod three_way;

use base::Base;
use foldhash::HashSet;
use mappings::Mappings;
use mend_home::conversation::Effort;
use mend_home::layout::Part;
use mend_home::tree::Folder;
use mend_home::{Needs, OtherHome, RowsWanted, SessionId, Snapshot};
use records::Logs;

use crate::mend::mapping::NamedMapping;
use crate::mend::{adoption, conversations, copies};
use crate::plan::{Context, Draft, Plan, Planner, Refusal, Remark, require_visible};
use crate::status::{self, Sessions};

pub struct Merge {
    pub other: OtherHome,
    pub mappings: Vec<NamedMapping>,
    /// Merge as if for the first time.
    pub fresh: bool,
    /// The user has named the release, so it was not judged from the home.
    pub is_release_named: bool,
}

impl Planner for Merge {
    fn named(&self) -> Needs {
        Needs {
            other_home: Some(self.other.clone()),
            paths: self.mappings.iter().flat_map(NamedMapping::paths).collect(),
            ..Needs::default()
        }
    }

    fn needs(&self, snapshot: &Snapshot, context: Context) -> Needs {
        let other = snapshot.details.other_home.declared();
        // Where they do not resolve, the plan refuses before it reads anything.
        let Ok(mappings) = Mappings::resolve(&self.mappings, snapshot) else {
            return Needs::default();
        };
        let ids: Vec<_> = other.tree.folders.iter().map(Folder::session_id).collect();
        let is_incoming: HashSet<_> = ids.iter().collect();
        let set_aside = snapshot
            .set_aside
            .folders
            .iter()
            .filter(|folder| is_incoming.contains(&folder.session_id()));
        let (contested, mut bodies) =
            copies::to_compare(snapshot, other.tree.folders.iter().chain(set_aside));
        their_set_aside::add_logs_to_compare(snapshot, other, &mut bodies);
        // A copy of theirs that takes the place of ours must open as well as ours did.
        let contested: HashSet<_> = contested.into_iter().collect();
        let copies = snapshot.tree.folders.iter().chain(&other.tree.folders);
        let copies = copies.filter(|folder| contested.contains(&folder.session_id()));
        let conversations = status::conversation::wanted(copies, context.judge(), Effort::Mend);
        Needs {
            paths: other
                .paths
                .known()
                .map(|path| mappings.follow(path).unwrap_or(path.into()))
                .collect(),
            bodies: Some(bodies),
            conversations: Some(conversations),
            rows: Some(RowsWanted::Required(ids)),
            attachments: true,
            merges: true,
            ..Needs::default()
        }
    }

    fn plan(&self, snapshot: &Snapshot, context: Context) -> Result<Plan, Refusal> {
        let other = snapshot.details.other_home.declared();
        let mappings = Mappings::resolve(&self.mappings, snapshot)?;
        let new_cwd = |path: &str| mappings.follow(path);
        let mut draft = Draft::start(snapshot, context)?.needs_every_session()?;
        require_visible(other, Part::Registry)?;
        require_visible(other, Part::Sessions)?;
        let their_sessions = Sessions::of(other, context.release);
        let mut theirs = their_registry::mended(&their_sessions, context)?;
        let is_theirs_whole = other.registry.salvage().is_none();
        if !is_theirs_whole {
            draft.remark(Remark::OtherRegistryDamaged(other.registry_file.clone()));
        }
        left_behind::tell_out_of_reach(&mut draft, other);
        mappings.tell_unused(&mut draft, other);
        let mut base = Base::recall(&mut draft, other);
        if self.fresh {
            base.agreed = Default::default();
        }

        let before = Sessions::of(snapshot, context.release);
        let log_format = self.log_format(&base, snapshot, context);
        let filed = logs::file_sessions(&mut draft, other, &before, &base, log_format, &new_cwd);
        conversations::mend_all(&mut draft, false, |origin| origin.root.is_other_home());
        stores::copy_attachments(&mut draft, other);
        let moved = draft.after_moves();
        let after = Sessions::of(&moved, context.release);
        let is_same = |id: &SessionId| their_registry::is_same_session(id, &their_sessions, &after);
        base.note_sessions(&after, &their_sessions, is_same);
        stores::copy_rows(&mut draft, other, &filed, &after, &mut base, &new_cwd);

        their_registry::forget_strangers(&mut theirs, is_same);
        paths::follow(&mut draft, &theirs, &after, &base, &new_cwd);
        records::join_records(
            &mut draft,
            &theirs,
            Logs {
                before: &before,
                after: &after,
                theirs: &their_sessions,
            },
            &mut base,
            &new_cwd,
        );
        left_behind::tell_moved_sessions(&mut draft, &theirs, &new_cwd);
        marks::merge_marks(&mut draft, &theirs, &their_sessions, &after, &mut base);
        if !draft.steps.is_empty() {
            let they_are_seeded = theirs.global.initialized && is_theirs_whole;
            make_up_for_bootstrap(&mut draft, &after, &filed, &base, they_are_seeded);
        }

        left_behind::tell_unmapped(&mut draft);
        left_behind::tell_missing_logs(&mut draft, other, &after);
        left_behind::tell_belongings(&mut draft, other);
        base.note_registries(&draft.registry, &theirs);
        let looks_newer = looks_newer_than(log_format, &moved, &draft);
        base.remember(&mut draft, looks_newer.then_some(log_format));
        draft.finish()
    }
}

impl Merge {
    /// The newest that our dsh reads. The release is judged from the logs and the pins, and those that
    /// an earlier merge brought are no evidence.
    fn log_format(&self, base: &Base, snapshot: &Snapshot, context: Context) -> u64 {
        let judged = context.release.log_format;
        let other = snapshot.details.other_home.declared();
        match base.log_format() {
            Some(earlier)
                if !self.is_release_named && !logs::has_own_log_above(earlier, snapshot, other) =>
            {
                earlier.min(judged)
            }
            _ => judged,
        }
    }
}

/// Whether the merged home has signs of a release that writes a newer log format.
fn looks_newer_than(log_format: u64, moved: &Snapshot, draft: &Draft) -> bool {
    let release = draft.context.release;
    let mut logs = moved.tree.folders.iter().flat_map(|folder| &*folder.logs);
    let has_strange_pins = draft.registry.global.pinned.is_some() && !release.knows_pins;
    release.log_format > log_format || has_strange_pins || logs.any(|log| log.format() > log_format)
}

/// Whichever side has not had its bootstrap gets the equivalent now, which sorts nothing anew.
fn make_up_for_bootstrap(
    draft: &mut Draft,
    sessions: &Sessions,
    filed: &logs::Filings,
    base: &Base,
    they_are_seeded: bool,
) {
    let we_are_seeded = draft.registry.global.initialized;
    let is_wanted = |id: &SessionId| {
        if filed.contains_key(id) {
            !they_are_seeded && !base.was_member(id)
        } else {
            !we_are_seeded
        }
    };
    adoption::adopt(draft, sessions, is_wanted, |_| None);
    if !we_are_seeded && !draft.registry.workspaces.is_empty() {
        draft.registry.global.order = draft
            .registry
            .in_order()
            .map(|(id, _)| id.clone())
            .collect();
        draft.registry.global.initialized = true;
        draft.complete_global();
    }
}
