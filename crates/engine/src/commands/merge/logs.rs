//! Copies the other home's sessions, less those that were deleted here and any log that would hide ours.

use foldhash::{HashMap, HashSet};
use mend_home::layout::Root;
use mend_home::log::Log;
use mend_home::tree::Folder;
use mend_home::{SessionId, Snapshot};

use super::base::Base;
use crate::Reason;
use crate::collections::group_by;
use crate::mend::aside;
use crate::mend::copies::{NewCwd, Preference};
use crate::mend::filing::{Filed, Filer};
use crate::plan::{AsideReason, Draft, Remark};
use crate::status::{LogStatus, Sessions};

/// For each of their sessions that we will have, whether our body then is theirs, or starts with it.
pub type Filings = HashMap<SessionId, bool>;

/// One of their folders.
struct Incoming<'a> {
    /// Without the logs that are held back.
    folder: Folder,
    too_new: Vec<&'a Log>,
}

/// `log_format` is the newest that our dsh reads.
pub fn file_sessions(
    draft: &mut Draft,
    other: &Snapshot,
    ours: &Sessions,
    base: &Base,
    log_format: u64,
    new_cwd: NewCwd,
) -> Filings {
    let are_newer_already = sessions_above(log_format, draft.snapshot);
    let mut incoming = Vec::new();
    for folder in other.tree.folders_with_logs() {
        if folder.is_hidden_by_hand() {
            tell_not_copied(draft, folder, Reason::LogMisplaced);
        } else {
            let id = folder.session_id();
            let is_shown = ours.get(&id).is_listed && !are_newer_already.contains(&id);
            incoming.push((id, Incoming::of(folder, is_shown, log_format)));
        }
    }
    let incoming = group_by(incoming);
    let filer = Filer::new(draft.snapshot);
    let (mut filings, mut deleted) = (Filings::default(), Vec::new());
    for (id, theirs) in &incoming {
        if base.agreed.sessions.contains_key(id) && was_deleted(id, &filer, ours) {
            deleted.push(id.clone());
            continue;
        }
        let first_move = draft.change.moves.len();
        let folders: Vec<_> = theirs
            .iter()
            .map(|their| &their.folder)
            .filter(|folder| !folder.logs.is_empty())
            .collect();
        if let Some(covers) = file(draft, &filer, id, &folders, new_cwd) {
            let is_whole = theirs.iter().all(|their| their.too_new.is_empty());
            filings.insert(
                id.clone(),
                is_whole && covers.contains(&Root::OtherSessions),
            );
        }
        for their in theirs {
            their.hold_back(draft, filer.set_aside_copies(id), first_move);
        }
    }
    if !deleted.is_empty() {
        draft.remark(Remark::DeletedHere(deleted));
    }
    filings
}

/// It has no log in the root, and not because of damage or a link.
fn was_deleted(id: &SessionId, filer: &Filer, ours: &Sessions) -> bool {
    let has_log = filer
        .folders_of(id)
        .iter()
        .any(|folder| !folder.logs.is_empty());
    let mut set_aside = filer
        .set_aside_copies(id)
        .iter()
        .flat_map(|folder| &*folder.logs);
    let was_damaged = set_aside.any(|log| log.usable_header().is_none());
    !has_log && !was_damaged && ours.get(id).directory != Err(Reason::BehindLink)
}

/// Returns the roots whose copies the one that stays covers.
fn file<'a>(
    draft: &mut Draft,
    filer: &Filer<'a>,
    id: &SessionId,
    theirs: &[&'a Folder],
    new_cwd: NewCwd,
) -> Option<Vec<Root>> {
    let first = *theirs.first()?;
    if let Some(reason) = obstacle(theirs, new_cwd) {
        tell_not_copied(draft, first, reason);
        return None;
    }
    let mut folders = filer.folders_of(id);
    folders.extend(theirs);
    match filer.file(
        draft,
        id,
        &folders,
        Preference {
            new_cwd,
            ..Preference::default()
        },
    ) {
        Filed::Done { covers, .. } => return Some(covers),
        Filed::NoUsableLog => tell_not_copied(draft, first, Reason::LogDamaged),
        Filed::PlaceTaken => tell_not_copied(draft, first, Reason::BehindLink),
    }
    None
}

/// Why the folders of one session cannot be copied.
fn obstacle(theirs: &[&Folder], new_cwd: NewCwd) -> Option<Reason> {
    let logs = || theirs.iter().flat_map(|folder| &*folder.logs);
    let is_mapped = logs()
        .filter_map(|log| log.header()?.cwd())
        .any(|cwd| new_cwd(cwd).is_some());
    for reason in logs().filter_map(LogStatus::obstacle_to_rewriting) {
        // A format that we do not know can still be copied as it is.
        if is_mapped || reason != Reason::LogTooNew {
            return Some(reason);
        }
    }
    logs()
        .find_map(Log::usable_header)
        .is_none()
        .then_some(Reason::LogDamaged)
}

fn tell_not_copied(draft: &mut Draft, folder: &Folder, reason: Reason) {
    draft.remark(Remark::NotCopied {
        file: draft.path_of(&folder.place()),
        reason,
    });
}

impl<'a> Incoming<'a> {
    /// dsh reads the highest generation in a folder and never falls back, so one that it cannot read
    /// would hide a session that it shows today.
    fn of(folder: &'a Folder, is_shown: bool, log_format: u64) -> Self {
        let can_hide = log_format > 0 && is_shown;
        let is_too_new = |log: &&Log| {
            let status = LogStatus::of(log);
            let is_newer = status.is_from_newer_dsh()
                || (status == LogStatus::Usable && log.format() > log_format);
            can_hide && is_newer && !log.is_link
        };
        let (too_new, readable): (Vec<_>, Vec<_>) = folder.logs.iter().partition(is_too_new);
        Self {
            folder: Folder {
                logs: readable.into_iter().cloned().collect(),
                ..folder.clone()
            },
            too_new,
        }
    }

    /// The moves from `first_move` on are those of this session.
    fn hold_back(&self, draft: &mut Draft, set_aside: &[&Folder], first_move: usize) {
        if self.too_new.is_empty() {
            return;
        }
        let place = self.folder.place();
        let of_folder = draft.change.moves[first_move..]
            .iter()
            .find(|step| step.from == place);
        let folder_goes_to = of_folder.map(|step| step.to.root);
        for log in &self.too_new {
            // Without a move of its own, a log goes wherever its folder does.
            let is_news = folder_goes_to.is_none()
                && !aside::is_among(draft.snapshot, &self.folder, log, set_aside);
            if is_news || folder_goes_to == Some(Root::Sessions) {
                aside::set_log_aside(draft, &self.folder, log, AsideReason::TooNew);
            } else {
                draft.remark(Remark::NotCopied {
                    file: draft.path_of(&self.folder.place_of(log)),
                    reason: Reason::LogTooNew,
                });
            }
        }
    }
}

/// Whether our dsh has written a log in a format above `format`: one that the other home cannot have given us.
pub fn has_own_log_above(format: u64, ours: &Snapshot, other: &Snapshot) -> bool {
    !sessions_above(format, ours).is_subset(&sessions_above(format, other))
}

fn sessions_above(format: u64, snapshot: &Snapshot) -> HashSet<SessionId> {
    let is_above = |folder: &&Folder| folder.logs.iter().any(|log| log.format() > format);
    snapshot
        .tree
        .folders
        .iter()
        .filter(is_above)
        .map(Folder::session_id)
        .collect()
}
