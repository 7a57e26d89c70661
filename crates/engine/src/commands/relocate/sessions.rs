//! Files the sessions of the old folder under their new cwd: all of them, or none.

use foldhash::{HashMap, HashSet};
use mend_home::log::{Header, Log, names};
use mend_home::tree::Folder;
use mend_home::{SessionId, Snapshot};

use crate::Reason;
use crate::mend::copies::Preference;
use crate::mend::filing::{Filed, Filer};
use crate::mend::mapping::Mapping;
use crate::plan::{Draft, Refusal};
use crate::status::LogStatus;

/// The mapping, worked out for the cwds of one home.
pub(super) struct SessionMapping<'a> {
    mapping: &'a Mapping,
    /// For each cwd that lies under the old folder, or leads there through a link.
    new_cwds: HashMap<&'a str, String>,
    /// The project keys of those cwds.
    old_keys: HashSet<String>,
}

impl<'a> SessionMapping<'a> {
    pub fn of(snapshot: &'a Snapshot, mapping: &'a Mapping) -> Self {
        let mut new_cwds = HashMap::default();
        let mut old_keys: HashSet<_> = mapping
            .old
            .iter()
            .map(|old| names::project_key(old))
            .collect();
        for cwd in snapshot.paths.known() {
            let through_link = || mapping.follow(snapshot.paths.destination(cwd)?);
            if let Some(new) = mapping.follow(cwd).or_else(through_link) {
                new_cwds.insert(cwd, new);
                old_keys.insert(names::project_key(cwd));
            }
        }
        Self {
            mapping,
            new_cwds,
            old_keys,
        }
    }

    /// Those whose cached rows may need the new path: the ones that move, and the ones moved by hand.
    pub fn affected_sessions(&self, snapshot: &Snapshot) -> Vec<SessionId> {
        let folders = snapshot.tree.folders.iter();
        folders
            .filter(|folder| self.has_old_cwd(folder) || self.has_new_cwd(folder))
            .map(Folder::session_id)
            .collect()
    }

    pub fn move_sessions(&self, draft: &mut Draft) -> Result<(), Refusal> {
        let filer = Filer::new(draft.snapshot);
        self.refuse_sessions_behind_links(draft.snapshot, &filer)?;
        let new_cwd = |cwd: &str| self.new_cwds.get(cwd).cloned();
        let preference = Preference {
            new_cwd: &new_cwd,
            favourite: None,
        };
        for (id, folders) in &filer.by_session {
            let moves = folders.iter().any(|folder| self.has_old_cwd(folder))
                || self.is_half_moved(folders);
            for folder in folders {
                // A log that does not tell its cwd is known only by the key that it lies under.
                let may_belong =
                    folder.header().is_none() && self.old_keys.contains(&*folder.project);
                if moves || may_belong {
                    refuse_unless_rewritable(draft, folder)?;
                }
            }
            if moves && filer.file(draft, id, folders, preference) == Filed::PlaceTaken {
                return Err(Refusal::PlaceTaken(id.clone()));
            }
        }
        Ok(())
    }

    fn has_old_cwd(&self, folder: &Folder) -> bool {
        folder
            .cwd()
            .is_some_and(|cwd| self.new_cwds.contains_key(cwd))
    }

    fn has_new_cwd(&self, folder: &Folder) -> bool {
        folder
            .cwd()
            .is_some_and(|cwd| self.mapping.is_at_new_place(cwd))
    }

    /// Someone has given it the new cwd, and left a folder or a generation behind.
    fn is_half_moved(&self, folders: &[&Folder]) -> bool {
        let is_behind = |log: &Log| {
            let cwd = log.header().and_then(Header::cwd);
            !log.is_at_home() || cwd.is_some_and(|cwd| self.new_cwds.contains_key(cwd))
        };
        match folders {
            [only] => self.has_new_cwd(only) && only.logs.iter().any(is_behind),
            _ => folders.iter().any(|folder| self.has_new_cwd(folder)),
        }
    }

    /// Nothing is written through a link, so such a session would be left with the old cwd.
    fn refuse_sessions_behind_links(
        &self,
        snapshot: &Snapshot,
        filer: &Filer,
    ) -> Result<(), Refusal> {
        let has_no_real_folder =
            |name: &String| !filer.by_session.contains_key(&names::id_of_folder(name));
        for link in &snapshot.tree.links {
            let key = link.path.split('/').next().unwrap_or_default();
            if self.old_keys.contains(key) && link.folders.iter().any(has_no_real_folder) {
                let file = snapshot.layout.sessions.join(&link.path);
                return Err(Refusal::CannotMove {
                    file,
                    reason: Reason::BehindLink,
                });
            }
        }
        Ok(())
    }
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
