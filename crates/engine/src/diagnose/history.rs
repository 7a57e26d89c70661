//! History that is hidden or at risk although dsh starts.

use foldhash::HashSet;
use mend_home::layout::Root;
use mend_home::paths;
use mend_home::registry::{Field, Registry};
use mend_home::resolve::Resolved;

use super::invariants::surviving;
use super::{Detail, Report};
use crate::sessions::{Sessions, Words, owners};
use crate::{About, Cure, OrderedMap, Problem, Reason, group_by};

pub fn check(report: &mut Report, sessions: &Sessions) {
    let snapshot = report.snapshot;
    let mut aside: Vec<_> = snapshot
        .set_aside
        .folders
        .iter()
        .map(|folder| folder.session_id())
        .collect();
    aside.sort();
    aside.dedup();
    if !aside.is_empty() {
        report.add(
            Problem::SessionSetAside,
            About::new()
                .file(snapshot.layout.root(Root::SetAside))
                .sessions(aside),
        );
    }
    let is_known = |registry: &&Registry| {
        !registry.unit.is_too_new() && snapshot.layout.blind_spots.is_empty()
    };
    let Some(registry) = snapshot.registry.content.as_ref().filter(is_known) else {
        return;
    };
    let mentions = Words::of(registry.unknown.clone());
    let mut folders = Report::new(snapshot, report.release);
    rayon::join(
        || check_members(report, registry, sessions, &mentions),
        || check_folders(&mut folders, registry, sessions),
    );
    report.findings.append(&mut folders.findings);
    let paths: HashSet<_> = registry
        .workspaces
        .values()
        .map(|record| snapshot.paths.canonical(&record.path))
        .collect();
    let lacks_workspace = |about: &About| {
        about
            .path
            .as_ref()
            .is_some_and(|path| !paths.contains(snapshot.paths.canonical(path)))
    };
    for finding in report
        .findings
        .iter_mut()
        .filter(|finding| finding.cure == Cure::Adopt && lacks_workspace(&finding.about))
    {
        finding.cure = Cure::AdoptCreate;
    }

    let global = &registry.global;
    let is_gone =
        |id: &&String| sessions.get(id).directory == Err(Reason::NoLog) && !mentions.contains(id);
    let gone: Vec<_> = global
        .archived()
        .iter()
        .chain(global.pinned())
        .filter(is_gone)
        .collect();
    let archived: Vec<_> = global
        .archived()
        .iter()
        .filter(|id| sessions.get(id).is_listed)
        .collect();
    for (problem, ids) in [
        (Problem::ArchiveWithoutLog, gone),
        (Problem::SessionArchived, archived),
    ] {
        if !ids.is_empty() {
            report.add(problem, report.in_registry().sessions(ids));
        }
    }
}

/// Every candidate that dsh filters from a record, in the words of its warning.
fn check_members(report: &mut Report, registry: &Registry, sessions: &Sessions, mentions: &Words) {
    let mut local =
        surviving(registry).filter(|(_, record)| paths::is_fully_qualified(&record.path));
    if !sessions.snapshot.tree.has_logs()
        && report.snapshot.set_aside.folders.is_empty()
        && local.any(|(_, record)| !record.sessions.is_empty())
    {
        report.add(
            Problem::SessionRootEmpty,
            About::new().file(&report.snapshot.layout.sessions),
        );
    }
    for (id, record) in surviving(registry).filter(|(_, record)| record.has(Field::Path)) {
        for session in &record.sessions {
            let Some(reason) = sessions.filter(session, &record.path) else {
                continue;
            };
            let cwd = sessions.get(session).cwd().unwrap_or_default();
            let differs = || {
                format!(
                    "canonical cwd '{}' differs from workspace path '{}'",
                    report.snapshot.paths.canonical(cwd),
                    record.path
                )
            };
            let (problem, why) = match reason {
                Reason::NoLog => (
                    Problem::MemberWithoutLog,
                    "session header is missing".into(),
                ),
                _ if !sessions.get(session).is_listed => {
                    (Problem::MemberHidden, "session header is missing".into())
                }
                Reason::NoCwd => (Problem::MemberWithoutFolder, "header has no cwd".into()),
                Reason::CwdIsFile => (
                    Problem::MemberWithoutFolder,
                    format!("cwd '{cwd}' is not a directory"),
                ),
                Reason::OtherFolder => (Problem::MemberInWrongWorkspace, differs()),
                Reason::PathNotCanonical => (Problem::MemberHidden, differs()),
                _ => (
                    Problem::MemberCwdUnresolved,
                    format!("cwd '{cwd}' does not resolve"),
                ),
            };
            let is_claimed = matches!(
                problem,
                Problem::MemberWithoutLog | Problem::MemberWithoutFolder
            ) && mentions.contains(session);
            let about = About {
                path: Some(cwd.into()).filter(|_| !cwd.is_empty()),
                ..report.in_registry()
            };
            let finding = report.add(
                if is_claimed {
                    Problem::MemberHidden
                } else {
                    problem
                },
                about.workspace(id).session(session),
            );
            finding.with(Detail::Reason(if is_claimed {
                Reason::Mentioned
            } else {
                reason
            }));
            finding.dsh_says(format!(
                "workspace '{id}' filtered session '{session}' from membership: {why}"
            ));
            match reason {
                Reason::PathNotCanonical => finding.cure = Cure::Repair,
                Reason::SetAside => finding.cure = Cure::Restore,

                Reason::CwdUnreachable | Reason::CwdRelative => finding.cure = Cure::Manual,
                _ => {}
            }
        }
    }
}

/// One finding for each folder that is gone or out of reach, or whose sessions are in no workspace.
fn check_folders(report: &mut Report, registry: &Registry, sessions: &Sessions) {
    let owners = owners(registry);
    let archived: HashSet<_> = registry
        .global
        .archived()
        .iter()
        .map(String::as_str)
        .collect();
    let mut troubled = OrderedMap::<(Problem, &str), About>::default();
    for (id, record) in surviving(registry) {
        let problem = match report.snapshot.paths.of(&record.path) {
            Resolved::Missing(_) | Resolved::Blocked | Resolved::File => Problem::FolderMissing,
            Resolved::Unreachable if record.has(Field::Path) => Problem::FolderUnreachable,
            Resolved::NotLocal if paths::is_foreign(&record.path) => Problem::PathFromOtherSystem,
            _ => continue,
        };
        troubled
            .entry((problem, &record.path))
            .or_default()
            .workspaces
            .push(id.clone());
    }
    let (mut ungrouped, mut too_new) = (Vec::new(), Vec::new());
    for (id, session) in sessions.all() {
        let problem = match session.directory {
            Ok(directory) => {
                let is_loose = !owners.contains_key(id)
                    && !archived.contains(id)
                    && session.dependence.is_none();
                ungrouped.extend(is_loose.then_some((directory, id)));
                continue;
            }
            Err(Reason::CwdMissing | Reason::CwdBlocked) => Problem::FolderMissing,
            Err(Reason::CwdUnreachable) => Problem::FolderUnreachable,
            Err(Reason::CwdFromOtherSystem) => Problem::PathFromOtherSystem,
            Err(Reason::CwdRelative) => Problem::CwdRelative,
            Err(reason) => {
                too_new.extend((reason == Reason::LogTooNew).then_some(id));
                continue;
            }
        };
        troubled
            .entry((problem, session.cwd().unwrap_or_default()))
            .or_default()
            .sessions
            .push(id.into());
    }
    for ((problem, path), about) in troubled {
        let is_in_use = about
            .sessions
            .iter()
            .any(|id| owners.contains_key(id.as_str()) || !sessions.get(id).is_listed);
        report.add(problem, about.path(path)).note_if(!is_in_use);
    }
    if !too_new.is_empty() {
        report.add(
            Problem::LogTooNew,
            About::new()
                .file(&report.snapshot.layout.sessions)
                .sessions(too_new),
        );
    }
    if registry.global.initialized {
        for (directory, ids) in group_by(ungrouped) {
            report.add(
                Problem::UngroupedSession,
                About::new().path(directory).sessions(ids),
            );
        }
    } else if !ungrouped.is_empty() && registry.fits_the_schema() {
        report.add(
            Problem::NotSeeded,
            report
                .in_registry()
                .sessions(ungrouped.into_iter().map(|(_, id)| id)),
        );
    }
}
