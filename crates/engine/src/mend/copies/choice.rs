//! The rule that decides whose conversation stays.

use std::cmp::Reverse;

use std::ptr;

use mend_home::log::{Log, names};
use mend_home::release::Release;
use mend_home::resolve::Resolutions;
use mend_home::tree::Folder;
use mend_home::{SessionId, Snapshot};

use super::Preference;
use super::generations::Generations;
use super::session_copy::{SessionCopy, Visibility};
use crate::plan::AsideReason;

pub struct Choice<'a> {
    pub winner: SessionCopy<'a>,
    /// The other copies of which the winner holds everything.
    pub covered: Vec<SessionCopy<'a>>,
    diverged: Vec<SessionCopy<'a>>,
    generations: Generations<'a>,
    /// The one that the session is to have.
    pub cwd: Option<String>,
}

/// A copy's claim to stay, before the bodies are compared. The fields count in their order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_favourite: bool,
    is_in_root: bool,
    visibility: Visibility,
    is_intact: bool,
    is_at_supported_place: bool,
    cwd: CwdRank,
    format: u64,
    line_count: Option<usize>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct CwdRank {
    exists: bool,
    is_in_registry: bool,
}

impl<'a> Choice<'a> {
    /// `workspace_path` is that of the record that lists the session. `None` where no log is usable.
    pub fn among(
        folders: &[&'a Folder],
        id: &SessionId,
        snapshot: &'a Snapshot,
        release: &Release,
        preference: Preference,
        workspace_path: Option<&str>,
    ) -> Option<Self> {
        let mut copies = Vec::new();
        for folder in folders {
            copies.extend(SessionCopy::all_in(
                folder,
                id,
                snapshot,
                release,
                preference.new_cwd,
            ));
        }
        if copies.is_empty() {
            return None;
        }
        if let Some(path) = workspace_path {
            give_spares_the_cwd_of_their_folder(&mut copies, path, preference);
        }
        let cwd_rank = |copy: &SessionCopy| CwdRank::of(copy, &snapshot.paths, workspace_path);

        let favourite = favourite_with_news(&copies, preference);
        copies.sort_by_cached_key(|copy| Reverse(Rank::of(copy, favourite, cwd_rank(copy))));
        let best = longest_extension_of_first(&copies);
        let cwd = best_cwd(&copies[best], &copies, cwd_rank);

        let winner = copies.remove(best);
        let (covered, diverged): (Vec<_>, Vec<_>) =
            copies.into_iter().partition(|copy| winner.covers(copy));
        let generations = Generations::of(&winner, &covered, snapshot);
        Some(Self {
            winner,
            covered,
            diverged,
            generations,
            cwd,
        })
    }

    /// For a release that shows format 0 alone, whatever has become of the later ones.
    pub fn keep_longest_of_format_0(&mut self) {
        for copy in &self.diverged {
            if let Some(log) = copy.logs.iter().find(|log| log.format() == 0) {
                self.generations.take_if_longer(copy, log);
            }
        }
    }

    /// The logs that the session keeps, newest first.
    pub fn kept(&self) -> Vec<(&'a Folder, &'a Log)> {
        self.generations.newest_first()
    }

    /// Why a usable log is not kept.
    pub fn why_not(&self, log: &Log) -> Option<AsideReason> {
        let mut copies = [&self.winner]
            .into_iter()
            .chain(&self.covered)
            .chain(&self.diverged);
        let copy = copies.find(|copy| copy.has(log))?;
        let is_covered = self
            .covered
            .iter()
            .any(|covered| ptr::eq(covered.logs[0], log));
        // The copy that the user has named may hold every line, and yet not show in the sidebar.
        let shows_better = copy.is_in_root() && copy.visibility > self.winner.visibility;
        if is_covered || (!shows_better && self.generations.hold_all_of(copy, log)) {
            Some(AsideReason::Duplicate)
        } else {
            Some(AsideReason::Diverged)
        }
    }
}

/// A copy beside a log keeps its old header when its folder is relocated.
fn give_spares_the_cwd_of_their_folder(
    copies: &mut [SessionCopy],
    workspace_path: &str,
    preference: Preference,
) {
    for copy in copies
        .iter_mut()
        .filter(|copy| copy.folder.spare.is_some() && copy.cwd.is_some())
    {
        let project = copy.folder.project.split('/').next().unwrap_or_default();
        if project != copy.header.project_key() && project == names::project_key(workspace_path) {
            copy.cwd = Some((preference.new_cwd)(workspace_path).unwrap_or(workspace_path.into()));
        }
    }
}

/// The favourite counts only if it holds something that the session root lacks.
fn favourite_with_news<'p>(
    copies: &[SessionCopy],
    preference: Preference<'p>,
) -> Option<&'p Folder> {
    let favourite = preference.favourite?;
    let is_news = |copy: &SessionCopy| {
        !copies
            .iter()
            .any(|own| own.is_in_root() && own.covers(copy))
    };
    let has_news = copies
        .iter()
        .any(|copy| ptr::eq(copy.folder, favourite) && is_news(copy));
    has_news.then_some(favourite)
}

/// A copy of lower rank takes over only by holding more.
fn longest_extension_of_first(ranked: &[SessionCopy]) -> usize {
    let mut best = 0;
    for (index, rival) in ranked.iter().enumerate().skip(1) {
        if rival.extends(&ranked[best]) {
            best = index;
        }
    }
    best
}

/// The longer body may lie at the old place, so any copy that the winner covers can lend its cwd.
fn best_cwd(
    winner: &SessionCopy,
    ranked: &[SessionCopy],
    cwd_rank: impl Fn(&SessionCopy) -> CwdRank,
) -> Option<String> {
    if winner.is_from_newer_dsh() {
        return winner.cwd.clone();
    }
    // A header can get another cwd, but cannot gain or lose one.
    let lenders = ranked
        .iter()
        .filter(|copy| winner.covers(copy) && copy.cwd.is_some() == winner.cwd.is_some());
    lenders
        .min_by_key(|copy| Reverse(cwd_rank(copy)))
        .unwrap_or(winner)
        .cwd
        .clone()
}

impl Rank {
    fn of(copy: &SessionCopy, favourite: Option<&Folder>, cwd: CwdRank) -> Self {
        Self {
            is_favourite: favourite.is_some_and(|folder| ptr::eq(folder, copy.folder)),
            is_in_root: copy.is_in_root(),
            visibility: copy.visibility,
            is_intact: copy.is_intact(),
            is_at_supported_place: copy.is_at_supported_place,
            cwd,
            format: copy.format(),
            line_count: copy.line_count(),
        }
    }
}

impl CwdRank {
    fn of(copy: &SessionCopy, paths: &Resolutions, workspace_path: Option<&str>) -> Self {
        let cwd = copy.cwd.as_deref().unwrap_or_default();
        Self {
            exists: paths.directory(cwd).is_some(),
            is_in_registry: workspace_path
                .is_some_and(|path| paths.canonical(path) == paths.canonical(cwd)),
        }
    }
}
