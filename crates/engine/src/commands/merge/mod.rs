//! Brings another home's history into this one. The other home is only read.

mod files;
mod mappings;
mod marks;
mod records;
mod their_registry;

use foldhash::HashSet;
use mappings::Mappings;
use mend_home::layout::Part;
use mend_home::tree::Folder;
use mend_home::{Needs, OtherHome, RowsWanted, SessionId, Snapshot};

use crate::mend::mapping::NamedMapping;
use crate::mend::{adoption, copies};
use crate::plan::{Context, Draft, Plan, Planner, Refusal, Remark, require_visible};
use crate::status::Sessions;

pub struct Merge {
    pub other: OtherHome,
    pub mappings: Vec<NamedMapping>,
}

impl Planner for Merge {
    fn named(&self) -> Needs {
        Needs {
            other_home: Some(self.other.clone()),
            paths: self.mappings.iter().flat_map(NamedMapping::paths).collect(),
            ..Needs::default()
        }
    }

    fn needs(&self, snapshot: &Snapshot, _context: Context) -> Needs {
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
        let (_, bodies) = copies::to_compare(snapshot, other.tree.folders.iter().chain(set_aside));
        Needs {
            paths: other
                .paths
                .known()
                .map(|path| mappings.follow(path).unwrap_or(path.into()))
                .collect(),
            bodies: Some(bodies),
            rows: Some(RowsWanted::Required(ids)),
            attachments: true,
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
        let mut theirs = their_registry::mended(other, context)?;
        let is_theirs_whole = other.registry.salvage().is_none();
        if !is_theirs_whole {
            draft.remark(Remark::OtherRegistryDamaged(other.registry_file.clone()));
        }
        files::tell_out_of_reach(&mut draft, other);
        mappings.tell_unused(&mut draft, other);

        let filed = files::file_sessions(&mut draft, other, &new_cwd);
        files::copy_attachments(&mut draft, other);
        let after = draft.after_moves();
        let sessions = Sessions::of(&after, context.release);
        files::copy_rows(&mut draft, other, &filed, &sessions, &new_cwd);

        their_registry::forget_strangers(&mut theirs, other, &sessions);
        records::follow_earlier_merge(&mut draft, &theirs, &new_cwd);
        records::join_records(&mut draft, &theirs, &sessions, &new_cwd);
        marks::join_marks(&mut draft, &theirs);
        if !draft.steps.is_empty() {
            let they_are_seeded = theirs.global.initialized && is_theirs_whole;
            make_up_for_bootstrap(&mut draft, &sessions, &filed, they_are_seeded);
        }
        draft.finish()
    }
}

/// Whichever side has not had its bootstrap gets the equivalent now, which sorts nothing anew.
fn make_up_for_bootstrap(
    draft: &mut Draft,
    sessions: &Sessions,
    filed: &files::Filings,
    they_are_seeded: bool,
) {
    let we_are_seeded = draft.registry.global.initialized;
    let is_wanted = |id: &SessionId| {
        if filed.contains_key(id) {
            !they_are_seeded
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
