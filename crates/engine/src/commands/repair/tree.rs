//! Files anew each session that a finding points to, and sets aside what cannot be filed.

use std::ptr;

use foldhash::HashSet;
use mend_home::layout::Place;
use mend_home::log::{Head, Log};
use mend_home::registry::{Field, Registry};
use mend_home::tree::Folder;
use mend_home::{SessionId, Snapshot, time};

use crate::mend::copies::{Choice, Preference};
use crate::mend::filing::{Filed, Filer};
use crate::plan::{AsideReason, Draft, Remark};
use crate::status::{grouping, is_left_alone};
use crate::{Cure, Finding, Problem};

/// The folders that the findings name.
struct Faulty<'a>(HashSet<&'a Place>);

pub(super) fn mend_tree(draft: &mut Draft, findings: &[Finding]) {
    // Filing a stray would convert it to a setting that is itself the fault.
    if findings
        .iter()
        .any(|finding| finding.problem() == Problem::HomeWrongCompression)
    {
        return;
    }
    let faulty = Faulty::of(findings);
    let undatable = undatable_sessions(draft.snapshot, &draft.registry);
    if faulty.0.is_empty() && undatable.is_empty() {
        return;
    }

    let mut filer = Filer::new(draft.snapshot);
    set_aside_hidden_by_hand(draft, &mut filer, &faulty);
    for (id, mut folders) in std::mem::take(&mut filer.by_session) {
        if !undatable.contains(&id) && !folders.iter().any(|folder| faulty.has(folder)) {
            continue;
        }
        folders.retain(|folder| {
            is_readable(folder)
                && (faulty.has(folder) || !is_left_alone(folder, draft.context.release))
        });
        if undatable.contains(&id) {
            for folder in folders.iter().filter(|folder| !folder.logs.is_empty()) {
                filer.set_aside(draft, folder, AsideReason::DateOutOfRange);
            }
        } else if filer.file(draft, &id, &folders, Preference::default()) == Filed::PlaceTaken {
            for folder in folders
                .iter()
                .filter(|folder| faulty.has(folder) && !folder.logs.is_empty())
            {
                filer.set_aside(draft, folder, AsideReason::PlaceTaken);
            }
        }
    }
}

impl<'a> Faulty<'a> {
    fn of(findings: &'a [Finding]) -> Self {
        let mendable = findings
            .iter()
            .filter(|finding| finding.cure == Cure::Repair);
        Self(
            mendable
                .filter_map(|finding| finding.fault.folder())
                .collect(),
        )
    }

    fn has(&self, folder: &Folder) -> bool {
        self.0.contains(&folder.place())
    }
}

/// What could not be read is left where it is, for the user to unlock.
fn is_readable(folder: &Folder) -> bool {
    !folder
        .logs
        .iter()
        .any(|log| matches!(log.head, Head::Unreadable(_)))
}

/// To put such a folder back would revive a chat that someone meant to delete.
fn set_aside_hidden_by_hand<'a>(draft: &mut Draft<'a>, filer: &mut Filer<'a>, faulty: &Faulty) {
    let snapshot = draft.snapshot;
    for folder in &snapshot.tree.folders {
        if folder.is_hidden_by_hand() && is_readable(folder) && faulty.has(folder) {
            filer.set_aside(draft, folder, AsideReason::HiddenByHand);
            if holds_more_than_live_copy(folder, filer, draft) {
                let file = draft.session_file(&folder.session_id(), &folder.place());
                draft.remark(Remark::AsideHoldsMore(file));
            }
        }
    }
}

fn holds_more_than_live_copy(folder: &Folder, filer: &Filer, draft: &Draft) -> bool {
    let (snapshot, release) = (draft.snapshot, draft.context.release);
    let id = folder.session_id();
    let mut folders = filer.folders_of(&id);
    folders.push(folder);
    let choice = Choice::among(
        &folders,
        &id,
        snapshot,
        release,
        Preference::default(),
        None,
    );
    choice.is_some_and(|choice| ptr::eq(choice.winner.folder, folder) && !choice.covered.is_empty())
}

/// The sessions that would stop the bootstrap, if one is due once the registry is mended.
fn undatable_sessions<'a>(snapshot: &'a Snapshot, registry: &Registry) -> HashSet<&'a SessionId> {
    let is_bootstrap_due = if registry.global.flaws.contains(&Field::Initialized) {
        registry.workspaces.is_empty() && snapshot.registry.salvage().is_none()
    } else {
        !registry.global.initialized
    };
    let folders = snapshot.tree.folders.iter();
    let headers = folders.filter_map(|folder| folder.logs.iter().find_map(Log::usable_header));
    if !is_bootstrap_due
        || headers
            .clone()
            .all(|header| header.created_at <= time::LAST_DATE)
    {
        return HashSet::default();
    }
    grouping::undatable(registry.workspaces.values(), headers, &snapshot.paths)
}
