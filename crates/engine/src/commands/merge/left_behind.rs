//! Names what the other home has and a merge does not bring.

use foldhash::HashMap;
use indexmap::IndexSet;
use mend_home::registry::Registry;
use mend_home::{SessionId, Snapshot, paths};

use super::their_set_aside;
use crate::Reason;
use crate::mend::copies::NewCwd;
use crate::plan::{Action, Belonging, Draft, Remark};
use crate::status::Sessions;

const SCHEDULE: &str = "schedule.json";

pub fn tell_out_of_reach(draft: &mut Draft, other: &Snapshot) {
    for fault in &other.tree.unreadable {
        draft.remark(Remark::NotCopied {
            file: fault.file.clone(),
            reason: Reason::LogUnreadable,
        });
    }
    for link in &other.tree.links {
        draft.remark(Remark::NotCopied {
            file: other.layout.sessions.join(&link.path),
            reason: Reason::BehindLink,
        });
    }
}

pub fn tell_belongings(draft: &mut Draft, other: &Snapshot) {
    let Some(extras) = other.details.extras.if_read() else {
        return;
    };
    let with_news = their_set_aside::with_news(draft.snapshot, other);
    let mut tell = |file, what| draft.remark(Remark::LeftBehind { file, what });
    for file in &extras.stores {
        tell(
            file.clone(),
            if file.ends_with(SCHEDULE) {
                Belonging::ScheduledTasks
            } else {
                Belonging::Store
            },
        );
    }
    for file in &other.details.rows.declared().unusable_files {
        tell(other.layout.path(file), Belonging::DamagedStore);
    }
    for link in &extras.attachment_links {
        tell(link.clone(), Belonging::Link);
    }
    for folder in with_news {
        tell(
            other.layout.path(&folder.place()),
            Belonging::SetAsideSession,
        );
    }
    for root in &other.layout.other_session_roots {
        tell(root.clone(), Belonging::OtherProfile);
    }
}

/// A home that was copied without its session root.
pub fn tell_missing_logs(draft: &mut Draft, other: &Snapshot, after: &Sessions) {
    let is_home = other.details.extras.if_read().is_some();
    let records = other
        .registry
        .best()
        .into_iter()
        .flat_map(|registry| registry.workspaces.values());
    let mut members = records.flat_map(|record| &record.sessions);
    if is_home && !other.tree.has_logs() && members.any(|id| !after.has_log(id)) {
        draft.remark(Remark::NoLogsThere(other.layout.sessions.clone()));
    }
}

/// To follow a `session move` would rewrite our log, so each home keeps its own place.
pub fn tell_moved_sessions(draft: &mut Draft, theirs: &Registry, new_cwd: NewCwd) {
    let paths = &draft.snapshot.paths;
    let mut their_folders = IndexSet::new();
    let mut their_places = HashMap::default();
    for (_, record) in theirs.in_order() {
        let mapped = new_cwd(&record.path);
        let folder = paths.canonical(mapped.as_ref().unwrap_or(&record.path));
        let (number, _) = their_folders.insert_full(folder.to_owned());
        their_places.extend(record.sessions.iter().map(|id| (id, number)));
    }
    let mut moved = Vec::new();
    for (_, record) in draft.registry.in_order() {
        let folder = paths.canonical(&record.path);
        // Otherwise it may be the same workspace, which has another path there.
        if let Some(number) = their_folders.get_index_of(folder) {
            let is_elsewhere =
                |id: &&SessionId| their_places.get(id).is_some_and(|place| *place != number);
            moved.extend(record.sessions.iter().filter(is_elsewhere).cloned());
        }
    }
    if !moved.is_empty() {
        draft.remark(Remark::PlaceConflict(moved));
    }
}

/// The project folders that arrive and are not on this machine, by the folders that hold them.
pub fn tell_unmapped(draft: &mut Draft) {
    let mut arriving = Vec::new();
    for step in &draft.steps {
        if let Action::CreateWorkspace { path, .. }
        | Action::CopySession {
            cwd: Some(path), ..
        } = step
        {
            arriving.push(path.as_str());
        }
    }
    arriving.retain(|path| {
        draft.snapshot.paths.directory(path).is_none()
            && (paths::is_absolute(path) || paths::is_foreign(path))
    });
    arriving.sort_unstable();
    arriving.dedup();

    let mut holders: Vec<String> = Vec::new();
    for path in arriving {
        match holders.last_mut() {
            Some(last) if let Some(shared) = shared_folder(last, path) => *last = shared.into(),
            _ => holders.push(path.into()),
        }
    }
    for path in holders {
        draft.remark(Remark::FolderNotHere { path });
    }
}

/// The deepest folder that holds both, unless that is only the top of a drive.
fn shared_folder<'p>(left: &str, right: &'p str) -> Option<&'p str> {
    let mut folder = right;
    while paths::below(left, folder).is_none() {
        (folder, _) = folder.rsplit_once(['/', '\\'])?;
    }
    folder
        .trim_end_matches(['/', '\\'])
        .contains(['/', '\\'])
        .then_some(folder)
}

#[cfg(test)]
mod tests {
    use super::shared_folder;

    #[test]
    fn one_mapping_is_suggested_for_the_projects_of_one_folder() {
        assert_eq!(
            shared_folder(r"D:\work\api", r"D:\work\web\site"),
            Some(r"D:\work")
        );
        assert_eq!(
            shared_folder("/Users/me/api", "/Users/me/api2"),
            Some("/Users/me")
        );
        assert_eq!(shared_folder(r"D:\api", r"D:\web"), None);
        assert_eq!(shared_folder("/srv/api", r"D:\web"), None);
    }
}
