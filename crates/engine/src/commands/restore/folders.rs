//! Where the folder and the sessions of a workspace in the copy are today.

use mend_home::SessionId;
use mend_home::registry::Workspace;

use crate::Reason;
use crate::status::Sessions;

/// Its own path, unless the folder has been relocated since.
pub fn folder_today<'a>(record: &'a Workspace, sessions: &Sessions<'a>) -> &'a str {
    let snapshot = sessions.snapshot;
    let own = snapshot.paths.canonical(&record.path);
    if has_a_session_in(own, record, sessions) {
        return own;
    }
    let is_missing = snapshot.paths.directory(own).is_none();

    let mut relocated = record.path.as_str();
    for relocation in snapshot.details.relocations.declared() {
        let mut folders = relocation.folders.iter();
        if let Some(moved) = folders.find(|moved| moved.from == relocated) {
            relocated = &moved.to;
        }
    }
    let relocated = snapshot.paths.canonical(relocated);
    if relocated != own && (is_missing || has_a_session_in(relocated, record, sessions)) {
        return relocated;
    }

    // It was relocated on another machine, or by another tool.
    let members = record.sessions.iter();
    let mut cwds = members.filter_map(|id| sessions.canonical_cwd(id));
    if is_missing
        && let Some(first) = cwds.next()
        && cwds.all(|cwd| cwd == first)
    {
        return first;
    }
    own
}

pub fn has_a_session_in(folder: &str, record: &Workspace, sessions: &Sessions) -> bool {
    let mut members = record.sessions.iter();
    members.any(|id| sessions.canonical_cwd(id) == Some(folder))
}

/// It is deleted or set aside, so its id would only dangle.
pub fn is_gone(id: &SessionId, sessions: &Sessions) -> bool {
    // An empty session root may be a drive that is not there.
    sessions.all().len() > 0
        && matches!(
            sessions.get(id).directory,
            Err(Reason::NoLog | Reason::SetAside)
        )
}
