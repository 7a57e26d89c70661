//! Chooses between the copies of one session: which body stays, and under which cwd.

mod bodies;
mod choice;
mod generations;
mod session_copy;
mod spares;
#[cfg(test)]
mod tests;

pub use bodies::holds_all;
pub use choice::Choice;
use foldhash::HashSet;
use mend_home::layout::{Place, Root};
use mend_home::log::{Compression, Log, LogName};
use mend_home::tree::Folder;
use mend_home::{SessionId, Snapshot};
pub use spares::competing_spares;

/// Gives the cwd that a session should have in place of the one that it has.
pub type NewCwd<'a> = &'a dyn Fn(&str) -> Option<String>;

/// What the command at hand adds to the rule.
#[derive(Clone, Copy)]
pub struct Preference<'p> {
    pub new_cwd: NewCwd<'p>,
    /// The copy that stays, unless another holds all of it.
    pub favourite: Option<&'p Folder>,
}

impl Default for Preference<'_> {
    fn default() -> Self {
        Self {
            new_cwd: &|_| None,
            favourite: None,
        }
    }
}

/// The name under which dsh would read this log, in a home with this compression.
pub fn proper_name(log: &Log, compression: Compression) -> LogName {
    LogName {
        generation: log.format(),
        compression,
    }
}

/// The sessions that have more than one copy, in the root or among `rivals`, a log to convert
/// or one hidden by hand; and the logs whose bodies a choice between those copies will read.
pub fn to_compare<'a>(
    snapshot: &'a Snapshot,
    rivals: impl IntoIterator<Item = &'a Folder>,
) -> (Vec<SessionId>, Vec<(Place, Compression)>) {
    let mut folders: Vec<_> = snapshot
        .tree
        .folders
        .iter()
        .chain(spares::possibly_competing(&snapshot.tree))
        .chain(rivals)
        .collect();
    folders.retain(|folder| !folder.logs.is_empty());
    let is_misnamed = |log: &Log| log.name != proper_name(log, snapshot.layout.compression);

    // Before it is set aside as no loss, it has to be read.
    let is_hidden_by_hand = |folder: &Folder| {
        folder.root == Root::Sessions && !folder.logs[0].is_at_home() && folder.is_hidden_by_hand()
    };

    let mut seen = HashSet::with_capacity_and_hasher(folders.len(), Default::default());
    let mut contested = HashSet::default();
    for folder in &folders {
        if !seen.insert(folder.session_id())
            || is_hidden_by_hand(folder)
            || folder.logs.iter().any(is_misnamed)
        {
            contested.insert(folder.session_id());
        }
    }

    let mut logs = Vec::new();
    for folder in folders {
        if contested.contains(&folder.session_id()) {
            let with_text = folder.logs.iter().filter(|log| log.first_line().is_some());
            logs.extend(with_text.map(|log| (folder.place_of(log), log.name.compression)));
        }
    }
    (contested.into_iter().collect(), logs)
}
