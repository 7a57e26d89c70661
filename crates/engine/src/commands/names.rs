//! Finds the workspace or the session that the user means.

use mend_home::registry::Registry;

use crate::plan::Refusal;
use crate::sessions::Sessions;

/// An id, the start of one, or a path.
#[derive(Clone, Debug)]
pub struct WorkspaceName {
    pub text: String,
    /// The text taken as a path and made absolute. The snapshot has looked it up.
    pub path: String,
}

pub fn workspace(
    registry: &Registry,
    sessions: &Sessions,
    name: &WorkspaceName,
) -> Result<String, Refusal> {
    let paths = &sessions.snapshot.paths;
    let spellings = [&name.text, &name.path, paths.canonical(&name.path)];
    let at = |path: &str| {
        registry
            .workspaces
            .iter()
            .find(|(_, record)| record.path == path || paths.canonical(&record.path) == path)
    };
    let exact = registry.workspaces.get_key_value(&name.text).or_else(|| {
        spellings
            .into_iter()
            .filter(|_| !name.text.is_empty())
            .find_map(at)
    });
    match exact {
        Some((id, _)) => Ok(id.clone()),
        None => by_prefix(&name.text, registry.workspaces.keys().map(String::as_str))?
            .ok_or_else(|| Refusal::NoSuchWorkspace(name.text.clone())),
    }
}

/// Among the sessions that have a log and those that the registry names.
pub fn session(registry: &Registry, sessions: &Sessions, name: &str) -> Result<String, Refusal> {
    if sessions.has_log(name) {
        return Ok(name.into());
    }
    let members = registry
        .workspaces
        .values()
        .flat_map(|record| &record.sessions);
    let named = members
        .chain(registry.global.archived())
        .chain(registry.global.pinned())
        .map(String::as_str);
    by_prefix(name, sessions.all().map(|(id, _)| id).chain(named))?
        .ok_or_else(|| Refusal::NoSuchSession(name.into()))
}

/// Nearly every session id starts with `session-`, so that may be left out.
pub fn by_prefix<'a>(
    name: &str,
    ids: impl Iterator<Item = &'a str>,
) -> Result<Option<String>, Refusal> {
    let prefix = name.trim_end_matches('…');
    let starts = |id: &&str| {
        id.starts_with(prefix)
            || id
                .strip_prefix("session-")
                .is_some_and(|rest| rest.starts_with(prefix))
    };
    let mut matches: Vec<String> = ids
        .filter(|id| !prefix.is_empty() && starts(id))
        .map(String::from)
        .collect();
    matches.sort();
    matches.dedup();
    match matches.iter().position(|id| id == name) {
        Some(exact) => Ok(Some(matches.swap_remove(exact))),
        None if matches.len() > 1 => Err(Refusal::Ambiguous {
            name: name.into(),
            matches,
        }),
        None => Ok(matches.pop()),
    }
}
