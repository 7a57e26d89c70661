//! What dsh's session listing trips over, and what it passes over without a word.

use foldhash::HashSet;
use mend_home::layout::{Part, Place};
use mend_home::log::{Compression, Defect, Head, Header, Log, Reading, names};
use mend_home::release::{NEWEST, Release};
use mend_home::tree::Folder;
use mend_home::{Snapshot, json, time};

use rayon::prelude::*;

use super::{Detail, Finding, Report};
use crate::mend::grouping;
use crate::{About, Cure, Problem, Severity, group_by};

/// The few folders that could trouble some release. Each release is then judged on these alone.
pub fn suspects(snapshot: &Snapshot) -> Vec<&Folder> {
    let folders = || {
        snapshot
            .tree
            .folders
            .iter()
            .filter(|folder| !folder.logs.is_empty())
    };
    let mut seen =
        HashSet::with_capacity_and_hasher(snapshot.tree.folders.len(), Default::default());
    let repeated: HashSet<_> = folders()
        .map(|folder| &folder.name)
        .filter(|name| !seen.insert(*name))
        .collect();
    let is_sound = |log: &Log| {
        let is_listed = matches!(log.reading(NEWEST), Reading::Listed(header) if header.created_at <= time::LAST_DATE);
        is_listed && log.name.compression == snapshot.layout.compression && log.is_at_home()
    };
    let is_suspect = |folder: &&Folder| {
        (!folder.logs.is_empty() && repeated.contains(&folder.name))
            || !folder.logs.iter().all(is_sound)
    };
    snapshot
        .tree
        .folders
        .par_iter()
        .with_min_len(1000)
        .filter(is_suspect)
        .collect()
}

/// The findings that `repair` works from.
pub fn faults(snapshot: &Snapshot, release: &'static Release) -> Vec<Finding> {
    let mut report = Report::new(snapshot, release);
    check(&mut report, &suspects(snapshot));
    report.findings
}

pub(super) fn check(report: &mut Report, suspects: &[&Folder]) {
    let Snapshot { layout, tree, .. } = report.snapshot;
    let first = report.findings.len();
    tree.unreadable
        .iter()
        .for_each(|fault| _ = report.unreadable(fault));
    let real_folders = std::cell::LazyCell::new(|| {
        tree.folders
            .iter()
            .map(|folder| &*folder.name)
            .collect::<HashSet<_>>()
    });
    for link in tree.links.iter().filter(|link| !link.folders.is_empty()) {
        let about = About::new()
            .file(layout.sessions.join(&link.path))
            .sessions(link.folders.iter().map(|name| names::id_of_folder(name)));
        report.add(Problem::SessionBehindLink, about).note_if(
            link.folders
                .iter()
                .all(|name| real_folders.contains(name.as_str())),
        );
    }

    let mut logs = tree
        .folders
        .iter()
        .filter(|folder| !folder.is_flat_file)
        .flat_map(|folder| &*folder.logs)
        .peekable();
    let is_other_kind =
        logs.peek().is_some() && logs.all(|log| log.name.compression != layout.compression);
    if is_other_kind {
        check_whole_home(report, suspects);
    } else {
        suspects
            .iter()
            .for_each(|folder| check_folder(report, folder));
        check_twins(report, suspects);
        check_dates(report, suspects);
    }

    // Opening the root is the one thing that dsh does whether or not it lists.
    let is_root_known = layout
        .blind_spot(Part::Sessions)
        .is_none_or(|spot| spot.file.starts_with(&layout.sessions));
    let is_reached = report.lists_sessions() && is_root_known;
    for finding in report.findings[first..]
        .iter_mut()
        .filter(|finding| finding.severity == Severity::Fatal)
    {
        let is_root = finding.problem == Problem::FileUnreadable
            && finding.about.file.as_ref() == Some(&layout.sessions);
        finding.fatal_if(is_reached || is_root);
    }
}

fn about(report: &Report, folder: &Folder, place: &Place) -> About {
    About::new()
        .file(report.snapshot.layout.path(place))
        .session(&folder.session_id())
}

fn shown(report: &Report, place: &Place) -> String {
    report
        .snapshot
        .layout
        .path(place)
        .to_string_lossy()
        .into_owned()
}

fn wrong_compression(report: &Report, place: &Place, found: Compression) -> String {
    let (file, wanted) = (
        json::quote(&shown(report, place)),
        report.snapshot.layout.compression.name(),
    );
    format!(
        "session artifact {file} uses {}, but this backend is configured for compression \"{wanted}\"; \
         use a separate root or select the matching compression mode",
        found.suffix()
    )
}

/// Every log is of the other kind, so it is the setting that is wrong, not the logs.
fn check_whole_home(report: &mut Report, suspects: &[&Folder]) {
    let release = report.release;
    let (flat, folders): (Vec<&Folder>, Vec<_>) =
        suspects.iter().partition(|folder| folder.is_flat_file);
    if let Some((folder, log)) = folders
        .iter()
        .find_map(|folder| Some((folder, folder.logs_seen_by(release).next()?)))
    {
        let error = wrong_compression(report, &folder.place_of(log), log.name.compression);
        let finding = report.add(
            Problem::HomeWrongCompression,
            About::new().file(&report.snapshot.layout.sessions),
        );
        finding
            .with(Detail::Text(log.name.compression.name().into()))
            .dsh_says(error);
    }
    flat.iter().for_each(|folder| check_folder(report, folder));
}

fn check_folder(report: &mut Report, folder: &Folder) {
    let (release, compression) = (report.release, report.snapshot.layout.compression);
    if folder.is_staged() {
        if !report.snapshot.store.is_interrupted {
            report.add(
                Problem::SessionStranded,
                about(report, folder, &folder.place()),
            );
        }
        return;
    }
    if folder.is_flat_file {
        let file = json::quote(&shown(report, &folder.place()));
        let error = format!(
            "session artifact {file} uses the unsupported flat-file layout; \
             use a separate root or move it into a project/session directory before loading"
        );
        report
            .add(
                Problem::LogWithoutFolder,
                about(report, folder, &folder.place()),
            )
            .dsh_says(error);
        return;
    }
    for log in folder
        .logs_seen_by(release)
        .filter(|log| log.name.compression != compression)
    {
        let place = folder.place_of(log);
        let error = wrong_compression(report, &place, log.name.compression);
        report
            .add(Problem::LogWrongCompression, about(report, folder, &place))
            .dsh_says(error);
    }
    let Some(log) = folder.log_read_by(release, compression) else {
        return;
    };
    let reading = log.reading(release);
    let defect = match reading {
        // The earliest releases list such a log and then cannot open it.
        Reading::Listed(header) => {
            (header.format() != Some(log.name.generation)).then_some(Defect::WrongVersion)
        }
        Reading::Skipped(defect) | Reading::Throws(defect) => Some(defect),
    };
    if let Some(finding) = defect.and_then(|defect| add_defect(report, folder, log, defect)) {
        finding.fatal_if(matches!(reading, Reading::Throws(_)));
    }
    let is_worth_placing = matches!(
        defect,
        None | Some(Defect::Joined | Defect::WrongVersion | Defect::Side)
    );
    if let Some(header) = log
        .header()
        .filter(|_| is_worth_placing && !log.is_at_home())
    {
        add_misplaced(report, folder, log, header)
            .fatal_if(!matches!(reading, Reading::Skipped(_)));
    }
}

fn add_defect<'r>(
    report: &'r mut Report,
    folder: &Folder,
    log: &Log,
    defect: Defect,
) -> Option<&'r mut Finding> {
    let place = folder.place_of(log);
    let corrupt = |cause: &str| Some(format!("corrupt Zstandard session log: {cause}"));
    let (generation, line) = (
        log.name.generation,
        log.first_line().cloned().unwrap_or_default(),
    );
    let (format, id) = (line.version.unwrap_or_default(), &line.id);
    let is_beyond_us = generation > NEWEST.log_format
        && matches!(log.reading(report.release), Reading::Skipped(_));
    let (problem, error) = match defect {
        // These are told with the sessions that they hide.
        Defect::Side | Defect::CwdNotAbsolute | Defect::TooNew | Defect::Unknown => return None,
        _ if is_beyond_us => return None,
        Defect::Unreadable => {
            let Head::Unreadable(fault) = &log.head else {
                return None;
            };
            return Some(report.unreadable(fault));
        }
        Defect::NoHeader => (Problem::LogHeaderless, None),
        Defect::Oversized => (Problem::HeaderOversized, None),
        Defect::BadMagic => (
            Problem::LogDamaged,
            corrupt("invalid frame magic at byte 0"),
        ),
        Defect::BadFrame => (
            Problem::LogDamaged,
            corrupt("header frame failed validation"),
        ),
        Defect::Joined => {
            let problem = if log.header().is_some() {
                Problem::LogFramesJoined
            } else {
                Problem::LogDamaged
            };
            (
                problem,
                corrupt("first frame is not exactly one header line"),
            )
        }
        Defect::RetiredKey => (
            Problem::HeaderRetired,
            Some("session header uses retired policy baseline fields".into()),
        ),
        Defect::Unnameable => {
            let ending = if line.has_cwd_of_other_type {
                ""
            } else {
                " cannot name a storage path"
            };
            (
                Problem::HeaderUnnameable,
                Some(format!(
                    "corrupt session log \"{}\": header id{ending}",
                    shown(report, &place)
                )),
            )
        }
        Defect::NotAFile => (
            Problem::LogNotAFile,
            Some("EISDIR: illegal operation on a directory, read".into()),
        ),
        Defect::WrongVersion if report.release.knows_generations() => {
            let error = format!(
                "session generation filename identifies v{generation}, but its header identifies v{format}"
            );
            (Problem::LogVersionMismatch, Some(error))
        }
        Defect::WrongVersion => (
            Problem::LogVersionMismatch,
            Some(format!(
                "session \"{id}\" uses log format v{format}, but this harness reads only v0"
            )),
        ),
    };
    let finding = report
        .add(problem, about(report, folder, &place))
        .with(Detail::Defect(defect));
    finding.dsh_error = error;
    Some(finding)
}

fn add_misplaced<'r>(
    report: &'r mut Report,
    folder: &Folder,
    log: &Log,
    header: &Header,
) -> &'r mut Finding {
    let place = folder.place_of(log);
    let expected = Place::new(folder.root, header.project_key())
        .join(&names::folder_name(&header.id))
        .join(&log.name.to_string());
    let (found, expected, id) = (shown(report, &place), shown(report, &expected), &header.id);
    let error = format!(
        "corrupt session log \"{found}\": header id \"{id}\" and cwd identify \"{expected}\""
    );
    let newest = &folder.logs[0];
    let is_older = newest.name.generation > log.name.generation && newest.is_at_home();
    let (problem, place) = if is_older {
        (Problem::GenerationCwdDiffers, place)
    } else {
        (Problem::LogMisplaced, folder.place())
    };
    let about = About {
        path: header.cwd().map(String::from),
        ..about(report, folder, &place)
    };
    report
        .add(problem, about)
        .dsh_says(error)
        .with(if folder.is_put_aside() {
            Detail::PutAside
        } else {
            Detail::None
        })
}

/// The header, if the folder is listed where it lies.
fn listed_header<'f>(report: &Report, folder: &'f Folder) -> Option<&'f Header> {
    let log = folder.log_read_by(report.release, report.snapshot.layout.compression)?;
    match log.reading(report.release) {
        Reading::Listed(header) if log.is_at_home() => Some(header),
        _ => None,
    }
}

/// Listing fails on two listed folders of one name. Opening fails on any two that hold a log.
fn check_twins(report: &mut Report, suspects: &[&Folder]) {
    let (release, compression) = (report.release, report.snapshot.layout.compression);
    let is_seen = |folder: &&&Folder| {
        !folder.is_flat_file
            && !folder.is_staged()
            && folder.log_read_by(release, compression).is_some()
    };
    for (_, twins) in group_by(
        suspects
            .iter()
            .filter(is_seen)
            .map(|folder| (&folder.name, *folder)),
    ) {
        let Some(original) = twins
            .iter()
            .position(|folder| listed_header(report, folder).is_some())
        else {
            continue;
        };
        let id = twins[original].session_id();
        for (_, twin) in twins
            .iter()
            .enumerate()
            .filter(|(index, _)| *index != original)
        {
            let (problem, cure) = match twin
                .log_read_by(release, compression)
                .map(|log| log.reading(release))
            {
                _ if listed_header(report, twin).is_some() => {
                    (Problem::SessionDuplicated, Cure::Repair)
                }
                Some(Reading::Skipped(_)) if is_beyond_repair(twin, release) => {
                    (Problem::SessionHasTwin, Cure::Manual)
                }
                Some(Reading::Skipped(_)) => (Problem::SessionHasTwin, Cure::Repair),
                _ => continue,
            };
            let other = Detail::Text(shown(report, &twins[original].place()));
            let error = format!(
                "duplicate JSONL session id \"{id}\" appears in multiple project directories"
            );
            report
                .add(problem, about(report, twin, &twin.place()))
                .with(other)
                .cured_by(cure)
                .dsh_says(error);
        }
    }
}

/// Its newest log is too new or from another system: not broken, and not ours to judge.
pub fn is_beyond_repair(folder: &Folder, release: &Release) -> bool {
    if folder
        .logs_seen_by(release)
        .next()
        .is_some_and(|log| matches!(log.reading(release), Reading::Listed(_)))
    {
        return false;
    }
    folder.logs.first().is_some_and(|log| {
        match log.reading(if log.name.generation == 0 {
            release
        } else {
            NEWEST
        }) {
            Reading::Skipped(
                Defect::TooNew | Defect::Unknown | Defect::CwdNotAbsolute | Defect::Oversized,
            ) => true,
            Reading::Skipped(_) => log.name.generation > NEWEST.log_format,
            Reading::Listed(_) | Reading::Throws(_) => false,
        }
    })
}

/// The bootstrap turns the newest date of each new workspace into a JavaScript `Date`.
fn check_dates(report: &mut Report, suspects: &[&Folder]) {
    let snapshot = report.snapshot;
    let Some(registry) = snapshot
        .registry
        .content
        .as_ref()
        .filter(|registry| !registry.global.initialized)
    else {
        return;
    };
    if !suspects
        .iter()
        .filter_map(|folder| folder.header())
        .any(|header| header.created_at > time::LAST_DATE)
    {
        return;
    }
    let listed: Vec<_> = snapshot
        .tree
        .folders
        .iter()
        .filter_map(|folder| Some((folder, listed_header(report, folder)?)))
        .collect();
    let records = super::invariants::surviving(registry).map(|(_, record)| record);
    let fatal = grouping::undatable(
        records,
        listed.iter().map(|(_, header)| *header),
        &snapshot.paths,
    );
    for (folder, _) in listed
        .iter()
        .filter(|(_, header)| fatal.contains(header.id.as_str()))
    {
        report
            .add(
                Problem::DateOutOfRange,
                about(report, folder, &folder.place()),
            )
            .dsh_says("Invalid time value");
    }
}
