//! What the user sees of one home, as facts that can be compared.

use std::collections::BTreeMap;

use crate::Sandbox;
use crate::harness::{Observer, events_in_files};

#[derive(Debug, Default)]
pub struct View {
    /// Everything is by the name of its folder, since the ids may differ between the homes.
    pub workspaces: BTreeMap<String, Workspace>,
    pub order: Vec<String>,
    pub sessions: BTreeMap<String, Session>,
    pub has_pins: bool,
}

#[derive(Debug)]
pub struct Workspace {
    pub id: String,
    /// `None` is the default.
    pub title: Option<String>,
    pub members: Vec<String>,
}

#[derive(Debug)]
pub struct Session {
    pub mark: Option<String>,
    pub is_member: bool,
    pub events: usize,
}

/// A session's id starts with the name of its folder, unless the home came with it.
pub fn folder_of(id: &str) -> &str {
    match id {
        "s1" | "s2" | "s3" => "api",
        "s4" | "s5" => "web",
        "s6" => "docs",
        _ => id.split('-').next().unwrap(),
    }
}

impl View {
    pub fn of(home: &Sandbox, observe: Observer) -> Self {
        let seen = observe(home);
        assert!(seen.ok, "dsh does not start: {}", seen.error);
        let mut view = Self {
            has_pins: seen.pinned_session_ids.is_some(),
            ..Self::default()
        };
        let pinned = seen.pinned_session_ids.unwrap_or_default();
        let mut events = events_in_files(home);
        if seen.is_from_dsh {
            let counts = seen.events.into_iter();
            events = counts
                .map(|(id, count)| (id, count.as_u64().unwrap() as usize))
                .collect();
        }
        for (id, events) in events {
            let marks = [
                ("archived", &seen.archived_session_ids),
                ("pinned", &pinned),
            ];
            let mark = marks
                .iter()
                .find(|(_, ids)| ids.contains(&id))
                .map(|(name, _)| name.to_string());
            let is_member = seen
                .workspaces
                .iter()
                .any(|workspace| workspace.session_ids.contains(&id));
            view.sessions.insert(
                id,
                Session {
                    mark,
                    is_member,
                    events,
                },
            );
        }
        for workspace in seen.workspaces {
            let folder = workspace
                .path
                .rsplit(['/', '\\'])
                .next()
                .unwrap()
                .to_owned();
            let title = (workspace.title != folder).then_some(workspace.title);
            view.order.push(folder.clone());
            view.workspaces.insert(
                folder,
                Workspace {
                    id: workspace.id,
                    title,
                    members: workspace.session_ids,
                },
            );
        }
        view
    }

    /// The members of each workspace, and under `None` the workspaces themselves.
    pub fn lists(&self) -> BTreeMap<Option<String>, &[String]> {
        let members = self
            .workspaces
            .iter()
            .map(|(folder, workspace)| (Some(folder.clone()), &workspace.members[..]));
        members.chain([(None, &self.order[..])]).collect()
    }
}
