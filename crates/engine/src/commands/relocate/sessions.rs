//! Files the sessions of the folders that have moved under their new cwd: all of them, or none.

use foldhash::HashSet;
use mend_home::log::{Header, Log, names};
use mend_home::tree::Folder;
use mend_home::{SessionId, Snapshot};

use super::folders::FolderMoves;
use crate::Reason;
use crate::mend::copies::Preference;
use crate::mend::filing::{Filed, Filer};
use crate::plan::{Draft, Refusal};
use crate::status::LogStatus;

/// Those whose cached rows may need the new path: the ones that move, and the ones moved by hand.
pub(super) fn affected(snapshot: &Snapshot, moves: &FolderMoves) -> Vec<SessionId> {
    let folders = snapshot.tree.folders.iter();
    folders
        .filter(|folder| has_old_cwd(folder, moves) || has_new_cwd(folder, moves))
        .map(Folder::session_id)
        .collect()
}

/// The sessions that dsh may have dropped from their workspace because its folder was away. One
/// whose workspace could hold it all along is out of it for another reason.
pub(super) fn dropped_by_dsh(draft: &Draft, moves: &FolderMoves) -> HashSet<SessionId> {
    let Snapshot { tree, paths, .. } = draft.snapshot;
    let workspaces: HashSet<_> = draft.registry.paths().collect();
    let destinations: HashSet<_> = moves.new_places.values().map(String::as_str).collect();
    let mut dropped = HashSet::default();
    for folder in &tree.folders {
        let Some(cwd) = folder.cwd() else { continue };
        let is_concerned = moves.new_places.contains_key(cwd) || destinations.contains(cwd);
        if is_concerned
            && !paths
                .directory(cwd)
                .is_some_and(|real| workspaces.contains(real))
        {
            dropped.insert(folder.session_id());
        }
    }
    dropped
}

pub(super) fn move_sessions(draft: &mut Draft, moves: &FolderMoves) -> Result<(), Refusal> {
    let filer = Filer::new(draft.snapshot);
    let old_cwds = moves.new_places.keys().copied().chain(
        moves
            .mappings
            .iter()
            .flat_map(|mapping| &mapping.old)
            .map(String::as_str),
    );
    let old_keys: HashSet<_> = old_cwds.map(names::project_key).collect();
    refuse_sessions_behind_links(draft.snapshot, &filer, &old_keys)?;

    let new_cwd = |cwd: &str| moves.new_places.get(cwd).cloned();
    let preference = Preference {
        new_cwd: &new_cwd,
        favourite: None,
    };
    for (id, folders) in &filer.by_session {
        let is_moving = folders.iter().any(|folder| has_old_cwd(folder, moves))
            || is_half_moved(folders, moves);
        for folder in folders {
            // A log that does not tell its cwd is known only by the key that it lies under.
            let may_belong = folder.header().is_none() && old_keys.contains(&*folder.project);
            if is_moving || may_belong {
                refuse_unless_rewritable(draft, folder)?;
            }
        }
        if is_moving && filer.file(draft, id, folders, preference) == Filed::PlaceTaken {
            return Err(Refusal::PlaceTaken(id.clone()));
        }
    }
    Ok(())
}

fn has_old_cwd(folder: &Folder, moves: &FolderMoves) -> bool {
    folder
        .cwd()
        .is_some_and(|cwd| moves.new_places.contains_key(cwd))
}

fn has_new_cwd(folder: &Folder, moves: &FolderMoves) -> bool {
    folder.cwd().is_some_and(|cwd| {
        moves
            .mappings
            .iter()
            .any(|mapping| mapping.is_at_new_place(cwd))
    })
}

/// Someone has given it the new cwd, and left a folder or a generation behind.
fn is_half_moved(folders: &[&Folder], moves: &FolderMoves) -> bool {
    let is_behind = |log: &Log| {
        let cwd = log.header().and_then(Header::cwd);
        !log.is_at_home() || cwd.is_some_and(|cwd| moves.new_places.contains_key(cwd))
    };
    match folders {
        [only] => has_new_cwd(only, moves) && only.logs.iter().any(is_behind),
        _ => folders.iter().any(|folder| has_new_cwd(folder, moves)),
    }
}

/// Nothing is written through a link, so such a session would be left with the old cwd.
fn refuse_sessions_behind_links(
    snapshot: &Snapshot,
    filer: &Filer,
    old_keys: &HashSet<String>,
) -> Result<(), Refusal> {
    let has_no_real_folder =
        |name: &String| !filer.by_session.contains_key(&names::id_of_folder(name));
    for link in &snapshot.tree.links {
        let key = link.path.split('/').next().unwrap_or_default();
        if old_keys.contains(key) && link.folders.iter().any(has_no_real_folder) {
            let file = snapshot.layout.sessions.join(&link.path);
            return Err(Refusal::CannotMove {
                file,
                reason: Reason::BehindLink,
            });
        }
    }
    Ok(())
}

fn refuse_unless_rewritable(draft: &Draft, folder: &Folder) -> Result<(), Refusal> {
    for log in folder.logs.iter() {
        if let Some(reason) = LogStatus::obstacle_to_rewriting(log) {
            return Err(Refusal::CannotMove {
                file: draft.path_of(&folder.place_of(log)),
                reason,
            });
        }
    }
    Ok(())
}
