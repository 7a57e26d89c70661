//! Brings another home's history into this one. The other home is only read.

use foldhash::{HashMap, HashSet};
use mend_home::change::Move;
use mend_home::layout::{Part, Place, Root};
use mend_home::registry::{FileFault, Registry, Unit, Workspace};
use mend_home::side::Store;
use mend_home::tree::Folder;
use mend_home::{Snapshot, paths};

use super::relocate::{Mapping, why_fixed};
use super::{adopt, repair};
use crate::mend::copies::{NewCwd, Wish};
use crate::mend::filing::{Filed, Filer};
use crate::mend::{fields, invariants, rows};
use crate::plan::{Action, Context, Draft, Plan, Refusal, Remark, obstacles, see};
use crate::sessions::{Sessions, owners};
use crate::{About, Reason, group_by};

/// Of several mappings that match, the one with the longest old path counts.
pub fn follow(mappings: &[Mapping], path: &str) -> Option<String> {
    let matching = mappings.iter().filter(|mapping| {
        mapping
            .old
            .iter()
            .any(|old| paths::below(path, old).is_some())
    });
    matching
        .max_by_key(|mapping| mapping.old[0].len())?
        .follow(path)
}

pub fn plan(
    snapshot: &Snapshot,
    context: Context,
    other: &Snapshot,
    mappings: &[Mapping],
) -> Result<Plan, Refusal> {
    let mut draft = Draft::start(snapshot, context)?.needs_every_session()?;
    see(other, Part::Registry).and(see(other, Part::Sessions))?;
    let mut theirs = their_registry(other, context)?;
    if other.registry.salvage.is_some() {
        draft.remark(
            Remark::OtherRegistryDamaged,
            About::new().file(&other.registry_file),
        );
    }
    for fault in &other.tree.unreadable {
        draft.remark(
            Remark::NotCopied(Reason::LogUnreadable),
            About::new().file(&fault.file),
        );
    }
    for link in &other.tree.links {
        draft.remark(
            Remark::NotCopied(Reason::BehindLink),
            About::new().file(other.layout.sessions.join(&link.path)),
        );
    }
    for mapping in mappings.iter().filter(|mapping| {
        !other
            .paths
            .known()
            .any(|path| mapping.follow(path).is_some())
    }) {
        draft.remark(Remark::NothingUnder, About::new().path(&mapping.old[0]));
    }
    let new_cwd = |path: &str| follow(mappings, path);
    let filed = file_sessions(&mut draft, &new_cwd);
    copy_attachments(&mut draft, other);

    let after = draft.after_moves();
    let sessions = Sessions::of(&after, context.release);
    // A cached row describes one body, so it comes along only where that body is, or starts, ours.
    let fits = |id: &str| {
        filed
            .get(id)
            .is_some_and(|roots| roots.contains(&Root::OtherSessions))
    };
    let their_rows = other
        .details
        .rows
        .iter()
        .filter(|row| row.store == Store::Feedback || fits(&row.session));
    rows::import(&mut draft, their_rows, &sessions, &new_cwd);
    forget_strangers(&mut theirs, other, &sessions);
    follow_earlier_merge(&mut draft, &theirs, &new_cwd);
    join_records(&mut draft, &theirs, &sessions, &new_cwd);
    join_marks(&mut draft, &theirs);

    // Whichever side has not had its bootstrap gets the equivalent now, which sorts nothing anew.
    let (is_seeded, they_are_seeded) = (
        draft.registry.global.initialized,
        theirs.global.initialized && other.registry.salvage.is_none(),
    );
    let is_wanted = |id: &str| {
        if filed.contains_key(id) {
            !they_are_seeded
        } else {
            !is_seeded
        }
    };
    if !draft.steps.is_empty() {
        adopt::adopt(&mut draft, &sessions, is_wanted, |_| None);
        if !is_seeded && !draft.registry.workspaces.is_empty() {
            draft.registry.global.order = draft
                .registry
                .in_order()
                .map(|(id, _)| id.clone())
                .collect();
            draft.registry.global.initialized = true;
            draft.complete_global();
        }
    }
    draft.finish()
}

/// The other registry, mended in memory as far as its records go.
fn their_registry(other: &Snapshot, context: Context) -> Result<Registry, Refusal> {
    let file = &other.registry;
    let is_lost =
        |fault: &FileFault| matches!(fault, FileFault::Unreadable(_) | FileFault::NotUtf8(None));
    // With no sessions and no records to be had, it was probably never a home or a registry.
    let is_foreign = |registry: &Registry| {
        other.tree.folders.is_empty()
            && registry.workspaces.is_empty()
            && (registry.unit != Unit::Current || file.salvage.is_some())
    };
    let registry = file.best();
    let registry = registry.filter(|registry| {
        !registry.unit.is_too_new() && !is_foreign(registry) && !file.faults.iter().any(is_lost)
    });
    let mut draft = Draft::on(
        other,
        context,
        registry
            .ok_or_else(|| Refusal::OtherBlocked(obstacles(other, context)))?
            .clone(),
    );
    let sessions = Sessions::of(other, context.release);
    repair::mend_file(&mut draft);
    fields::derive_records(&mut draft, &sessions);
    fields::derive_global(&mut draft);
    invariants::mend_owners(&mut draft, &sessions);
    Ok(draft.registry)
}

/// Returns, for each of their sessions that we will have, the roots whose copies ours covers.
fn file_sessions(draft: &mut Draft, new_cwd: NewCwd) -> HashMap<String, Vec<Root>> {
    let snapshot = draft.snapshot;
    let filer = Filer::new(snapshot);
    let with_logs = snapshot
        .details
        .incoming
        .iter()
        .filter(|folder| !folder.logs.is_empty());
    let (put_aside, incoming): (Vec<&Folder>, Vec<_>) =
        with_logs.partition(|folder| folder.is_put_aside());
    put_aside.iter().for_each(|folder| {
        draft.remark(
            Remark::NotCopied(Reason::LogMisplaced),
            draft.at(&folder.place()),
        )
    });
    let mut filed = HashMap::default();
    for (id, theirs) in group_by(
        incoming
            .into_iter()
            .map(|folder| (folder.session_id(), folder)),
    ) {
        let about = draft.at(&theirs[0].place());
        let logs = || theirs.iter().flat_map(|folder| &*folder.logs);
        let is_mapped = logs().any(|log| {
            log.header()
                .and_then(|header| new_cwd(header.cwd()?))
                .is_some()
        });
        let fixed = logs()
            .filter_map(why_fixed)
            .find(|reason| is_mapped || *reason != Reason::LogTooNew);
        let reason = match fixed {
            Some(reason) => reason,
            None if !logs().any(|log| log.usable_header().is_some()) => Reason::LogDamaged,
            None => match filer.file(
                draft,
                &id,
                &[filer.folders_of(&id), theirs.clone()].concat(),
                Wish {
                    new_cwd,
                    favourite: None,
                },
            ) {
                Filed::Done { covers, .. } => {
                    filed.insert(id.into_owned(), covers);
                    continue;
                }
                Filed::NoUsableLog => Reason::LogDamaged,
                Filed::PlaceTaken => Reason::BehindLink,
            },
        };
        draft.remark(Remark::NotCopied(reason), about);
    }
    filed
}

/// Attachments are named by their hash, so one that we have is the same.
fn copy_attachments(draft: &mut Draft, other: &Snapshot) {
    let own: HashSet<_> = draft.snapshot.details.attachments.iter().collect();
    let missing = other
        .details
        .attachments
        .iter()
        .filter(|path| !own.contains(path));
    let copies: Vec<_> = missing
        .map(|path| {
            Move::new(
                Place::new(Root::OtherAttachments, path),
                Place::new(Root::Attachments, path),
            )
        })
        .collect();
    if !copies.is_empty() {
        draft.step(Action::CopyAttachments(copies.len()), About::new());
        draft.change.moves.extend(copies);
    }
}

/// What their registry says of an id counts only if we have that very session: its log, with the same date.
fn forget_strangers(theirs: &mut Registry, other: &Snapshot, sessions: &Sessions) {
    let their_sessions = Sessions::of(other, sessions.release);
    let is_known = |id: &String| {
        let dates = their_sessions.header(id).zip(sessions.header(id));
        sessions.has_log(id) && dates.is_none_or(|(their, own)| their.created_at == own.created_at)
    };
    let members = theirs
        .workspaces
        .values_mut()
        .map(|record| &mut record.sessions);
    members
        .chain(&mut theirs.global.archived)
        .chain(&mut theirs.global.pinned)
        .for_each(|ids| ids.retain(is_known));
}

/// A record that an earlier merge brought in unmapped follows the mapping now, and leaves no twin.
fn follow_earlier_merge(draft: &mut Draft, theirs: &Registry, new_cwd: NewCwd) {
    let (paths, default_titles) = (&draft.snapshot.paths, invariants::default_titles(draft));
    for (id, record) in theirs
        .workspaces
        .iter()
        .filter(|(_, record)| paths.directory(&record.path).is_none())
    {
        let is_copy = draft
            .registry
            .workspaces
            .get(id)
            .is_some_and(|own| own.path == record.path);
        new_cwd(&record.path)
            .filter(|_| is_copy)
            .inspect(|path| draft.set_path(id, paths.canonical(path)));
    }
    invariants::merge_by_path(draft, &default_titles, &HashSet::default());
}

fn join_records(draft: &mut Draft, theirs: &Registry, sessions: &Sessions, new_cwd: NewCwd) {
    let (paths, ours) = (&sessions.snapshot.paths, draft.registry.clone());
    let owners = owners(&ours);
    let mut by_path: HashMap<_, _> = ours
        .workspaces
        .iter()
        .map(|(id, record)| (paths.canonical(&record.path).to_owned(), id.clone()))
        .collect();
    for (their_id, record) in theirs.in_order() {
        let path = paths
            .canonical(&new_cwd(&record.path).unwrap_or(record.path.clone()))
            .to_owned();
        let chosen_title =
            Some(&record.title).filter(|title| *title != draft.default_title(&record.path));
        let belongs_at =
            |id: &str, path: &str| sessions.canonical_cwd(id) == Some(paths.canonical(path));
        let joins = |id: &&String| {
            owners.get(id.as_str()).is_none_or(|owner| {
                belongs_at(id, &path) && !belongs_at(id, &ours.workspaces[*owner].path)
            })
        };
        let members: Vec<_> = record.sessions.iter().filter(joins).cloned().collect();
        for (id, owner) in members
            .iter()
            .filter_map(|id| Some((id, owners.get(id.as_str())?)))
        {
            draft.touch(owner).sessions.retain(|member| member != id);
        }
        let Some(id) = by_path.get(&path) else {
            // Their view of a workspace that lives elsewhere here would only add an empty twin.
            if members.is_empty()
                && (ours.workspaces.contains_key(their_id)
                    || record
                        .sessions
                        .iter()
                        .any(|id| owners.contains_key(id.as_str())))
            {
                continue;
            }
            let id = if draft.registry.workspaces.contains_key(their_id) {
                (draft.context.new_id)()
            } else {
                their_id.clone()
            };
            draft.step(
                Action::CreateWorkspace,
                About::new().workspace(&id).path(&path).sessions(&members),
            );
            let title = chosen_title
                .map_or(draft.default_title(&path), String::as_str)
                .into();
            draft.registry.workspaces.insert(
                id.clone(),
                Workspace {
                    path: path.clone(),
                    title,
                    sessions: members,
                    ..record.clone()
                },
            );
            draft.registry.global.order.push(id.clone());
            by_path.insert(path, id);
            continue;
        };
        let own = &draft.registry.workspaces[id];
        if let Some(title) = chosen_title
            .filter(|title| own.title != **title && own.title == draft.default_title(&own.path))
        {
            let old = std::mem::replace(&mut draft.touch(id).title, title.clone());
            draft.step(Action::RenameWorkspace(old), About::new().workspace(id));
        }
        if !members.is_empty() {
            draft.step(
                Action::AttachSessions,
                About::new().workspace(id).sessions(&members),
            );
            draft.touch(id).sessions.extend(members);
        }
    }
}

/// Archive and pins. A session that has either mark here keeps it.
fn join_marks(draft: &mut Draft, theirs: &Registry) {
    let global = &mut draft.registry.global;
    let mut marked: HashSet<_> = global
        .archived()
        .iter()
        .chain(global.pinned())
        .cloned()
        .collect();
    let lists = [
        (
            Action::ArchiveSessions,
            &mut global.archived,
            theirs.global.archived(),
        ),
        (
            Action::PinSessions,
            &mut global.pinned,
            theirs.global.pinned(),
        ),
    ];
    for (action, own, other) in lists {
        let new: Vec<_> = other
            .iter()
            .filter(|id| marked.insert(id.to_string()))
            .cloned()
            .collect();
        if !new.is_empty() {
            draft.steps.push((action, About::new().sessions(&new)));
            own.get_or_insert_default().extend(new);
        }
    }
}
