//! Finds every problem in one run, and gives the verdict that dsh would.

mod history;
mod invariants;
mod registry;
pub(crate) mod tree;

use mend_home::layout::{Blindness, Part};
use mend_home::log::Defect;
use mend_home::registry::{Field, FileFault, Operation, Registry};
use mend_home::release::{RELEASES, Release};
use mend_home::{IoFault, Snapshot};

use crate::sessions::Sessions;
use crate::{About, Cure, Problem, Reason, Severity};

#[derive(Clone, Debug)]
pub struct Finding {
    pub problem: Problem,
    pub severity: Severity,
    pub cure: Cure,
    pub about: About,
    pub detail: Detail,
    /// What dsh prints when it comes across this.
    pub dsh_error: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Detail {
    None,
    Text(String),
    Fields(Vec<Field>),
    File(FileFault),
    Io(IoFault),
    Operation(Operation),
    Defect(Defect),
    Reason(Reason),
    /// The folder was renamed or moved to get it out of the way.
    PutAside,
}

#[derive(Debug)]
pub struct Diagnosis {
    pub release: &'static Release,
    /// `None` where part of the home cannot be seen.
    pub starts: Option<bool>,
    /// The releases whose verdict is the opposite.
    pub dissenters: Vec<&'static Release>,
    /// Worst first.
    pub findings: Vec<Finding>,
    pub workspaces: usize,
    pub sessions: usize,
}

impl Diagnosis {
    pub fn fatal(&self) -> impl Iterator<Item = &Finding> {
        self.findings
            .iter()
            .filter(|finding| finding.severity == Severity::Fatal)
    }
}

pub fn diagnose(snapshot: &Snapshot, release: &'static Release) -> Diagnosis {
    let content = snapshot.registry.content.as_ref();
    let (sessions, suspects) = rayon::join(
        || Sessions::of(snapshot, release),
        || tree::suspects(snapshot),
    );
    let [mut report, mut hidden] = [(); 2].map(|()| Report::new(snapshot, release));
    report.check_home();
    rayon::join(
        || {
            content
                .into_iter()
                .for_each(|registry| invariants::check(&mut report, registry, &sessions))
        },
        || history::check(&mut hidden, &sessions),
    );
    let stops_every_release = report.is_fatal();
    let check_as_release = |report: &mut Report| {
        registry::check(report);
        tree::check(report, &suspects);
    };
    check_as_release(&mut report);
    report.add_unless_told(hidden.findings);

    let is_unknown = !snapshot.layout.blind_spots.is_empty()
        || report
            .findings
            .iter()
            .any(|finding| finding.problem == Problem::HeaderOversized);
    let starts = if report.is_fatal() {
        Some(false)
    } else {
        (!is_unknown).then_some(true)
    };
    let dissents = |other: &&'static Release| {
        let mut report = Report::new(snapshot, other);
        check_as_release(&mut report);
        Some(report.is_fatal()) == starts
    };
    let dissenters = RELEASES
        .iter()
        .filter(|other| !stops_every_release && *other != release)
        .filter(dissents)
        .collect();
    report
        .findings
        .sort_by_key(|finding| (finding.severity, finding.problem));
    let workspaces = content.map_or(0, |registry| registry.workspaces.len());
    Diagnosis {
        release,
        starts,
        dissenters,
        findings: report.findings,
        workspaces,
        sessions: sessions.all().len(),
    }
}

struct Report<'a> {
    snapshot: &'a Snapshot,
    release: &'static Release,
    findings: Vec<Finding>,
}

impl<'a> Report<'a> {
    fn new(snapshot: &'a Snapshot, release: &'static Release) -> Self {
        Self {
            snapshot,
            release,
            findings: Vec::new(),
        }
    }

    fn is_fatal(&self) -> bool {
        self.findings
            .iter()
            .any(|finding| finding.severity == Severity::Fatal)
    }

    fn add(&mut self, problem: Problem, about: About) -> &mut Finding {
        let row = problem.row();
        let severity = if (row.stops)(self.release) {
            Severity::Fatal
        } else {
            row.otherwise
        };
        self.findings.push_mut(Finding {
            problem,
            severity,
            cure: row.cure,
            about,
            detail: Detail::None,
            dsh_error: None,
        })
    }

    /// A member that is listed twice has been told already, with its cure.
    fn add_unless_told(&mut self, mut more: Vec<Finding>) {
        let twice = self
            .findings
            .iter()
            .filter(|finding| finding.problem == Problem::SessionOwnedTwice);
        let told: foldhash::HashSet<_> = twice.map(|finding| &finding.about.sessions[0]).collect();
        more.retain(|finding| {
            !matches!(finding.detail, Detail::Reason(_))
                || !told.contains(&finding.about.sessions[0])
        });
        self.findings.append(&mut more);
    }

    fn in_registry(&self) -> About {
        About::new().file(&self.snapshot.registry_file)
    }

    fn unreadable(&mut self, fault: &IoFault) -> &mut Finding {
        let finding = self
            .add(Problem::FileUnreadable, About::new().file(&fault.file))
            .with(Detail::Io(fault.clone()));
        if fault.kind != std::io::ErrorKind::PermissionDenied {
            return finding.cured_by(Cure::Manual);
        }
        finding.dsh_says("EACCES: permission denied")
    }

    fn check_home(&mut self) {
        let Snapshot {
            layout,
            store,
            unwritable,
            registry,
            ..
        } = self.snapshot;
        if store.is_interrupted {
            self.add(Problem::ChangeInterrupted, About::new().file(layout.mend()));
        }
        let mut spots: Vec<_> = layout
            .blind_spots
            .iter()
            .map(|spot| (&spot.file, &spot.cause))
            .collect();
        spots.dedup();
        for (file, cause) in spots {
            let (problem, text) = match cause {
                Blindness::NotEvaluated(text) => (Problem::PatchNotEvaluated, text),
                Blindness::OtherBackend(name) => (Problem::BackendUnsupported, name),
            };
            self.add(problem, About::new().file(file))
                .with(Detail::Text(text.clone()));
        }
        if let (Some(fault), Some(Registry { global, .. })) = (unwritable, &registry.content) {
            let saves_at_start = !global.initialized || global.pending.is_some();
            self.add(Problem::StorageUnwritable, About::new().file(&fault.file))
                .with(Detail::Io(fault.clone()))
                .fatal_if(saves_at_start);
        }
    }

    /// dsh lists no sessions while its registry is initialised and empty, so no log can stop it.
    fn lists_sessions(&self) -> bool {
        let Snapshot {
            registry, layout, ..
        } = self.snapshot;
        let is_idle = |registry: &Registry| {
            registry.global.initialized && invariants::surviving(registry).next().is_none()
        };
        layout.blind_spot(Part::Registry).is_none()
            && !registry.content.as_ref().is_some_and(is_idle)
    }
}

impl Finding {
    fn with(&mut self, detail: Detail) -> &mut Self {
        self.detail = detail;
        self
    }

    fn dsh_says(&mut self, error: impl Into<String>) -> &mut Self {
        self.dsh_error = Some(error.into());
        self
    }

    fn cured_by(&mut self, cure: Cure) -> &mut Self {
        self.cure = cure;
        self
    }

    /// For what dsh does not come across at this start, or gets past.
    fn fatal_if(&mut self, is_reached: bool) -> &mut Self {
        if !is_reached {
            self.severity = self.problem.row().otherwise;
        }
        self
    }

    /// For what hides nothing that the sidebar would show.
    fn note_if(&mut self, is_harmless: bool) -> &mut Self {
        if is_harmless {
            self.severity = Severity::Note;
        }
        self
    }
}
