//! Chooses between the copies of one session.

use mend_home::Snapshot;
use mend_home::layout::Root;
use mend_home::log::{Body, Compression, Header, Log, LogName, Reading};
use mend_home::release::NEWEST;
use mend_home::tree::Folder;

/// The logs that dsh would take for one session's generations, or a log that stands apart from them.
pub struct Copy<'a> {
    pub folder: &'a Folder,
    /// Newest first, and never empty.
    pub logs: Vec<&'a Log>,
    pub header: &'a Header,
    /// Its logs have the names that dsh looks for.
    is_regular: bool,
    snapshot: &'a Snapshot,
}

pub fn proper_name(log: &Log, compression: Compression) -> LogName {
    LogName { generation: log.format(), compression }
}

impl<'a> Copy<'a> {
    /// A log of the wrong name or kind competes with its neighbours as a copy of its own.
    pub fn all_in(folder: &'a Folder, id: &str, snapshot: &'a Snapshot) -> Vec<Self> {
        let compression = snapshot.layout.compression;
        let converts = |log: &Log| {
            log.name.compression == compression
                || snapshot.details.bodies.get(&folder.place_of(log)).is_none_or(|body| body.is_intact)
        };
        let usable = folder
            .logs
            .iter()
            .filter(|log| log.usable_header().is_some_and(|header| header.id == id) && converts(log));
        let (regular, strays): (Vec<_>, Vec<_>) =
            usable.partition(|log| !folder.is_flat_file && log.name == proper_name(log, compression));
        let sets = [(regular, true)].into_iter().chain(strays.into_iter().map(|log| (vec![log], false)));
        sets.filter_map(|(logs, is_regular)| {
            Some(Self { folder, header: logs.first()?.header()?, logs, is_regular, snapshot })
        })
        .collect()
    }

    pub fn format(&self) -> u64 {
        self.logs[0].format()
    }

    fn body(&self) -> Option<&'a Body> {
        self.snapshot.details.bodies.get(&self.folder.place_of(self.logs[0]))
    }

    fn is_intact(&self) -> bool {
        self.body().is_none_or(|body| body.is_intact)
    }

    fn is_too_new(&self) -> bool {
        self.format() > NEWEST.log_format
            || matches!(self.logs[0].reading(NEWEST), Reading::Skipped(mend_home::log::Defect::Unknown))
    }

    /// How good its claim is to be the one that stays, before the bodies are compared.
    pub fn standing(&self) -> impl Ord + use<> {
        let is_at_home = self.is_regular && self.logs[0].is_at_home();
        (self.folder.root == Root::Sessions, self.is_intact(), is_at_home)
    }

    pub fn length(&self) -> (u64, usize) {
        (self.format(), self.body().map_or(0, |body| body.lines.len()))
    }

    /// Whether dsh, reading this copy's newest log alone, shows everything that `other` holds.
    pub fn covers(&self, other: &Self) -> bool {
        let (Some(own), Some(theirs)) = (self.body(), other.body()) else { return std::ptr::eq(self, other) };
        let is_as_readable =
            (own.is_intact || !theirs.is_intact) && (!self.is_too_new() || other.is_too_new());
        let holds_all = match self.format().cmp(&other.format()) {
            std::cmp::Ordering::Equal => own.lines.starts_with(&theirs.lines),
            std::cmp::Ordering::Greater => own.turn_times.starts_with(&theirs.turn_times),
            std::cmp::Ordering::Less => false,
        };
        self.header.created_at == other.header.created_at && is_as_readable && holds_all
    }
}

/// The copy that stays. `copies` are in order of standing, and a later one takes over only by
/// holding more.
pub fn winner<'c, 'a>(copies: &'c [Copy<'a>]) -> Option<&'c Copy<'a>> {
    copies
        .iter()
        .reduce(|winner, rival| if rival.covers(winner) && !winner.covers(rival) { rival } else { winner })
}
