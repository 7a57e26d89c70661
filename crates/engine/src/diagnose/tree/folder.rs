//! Whether a session's folder and its logs lie where dsh wants them, and have the right compression.

use mend_home::json;
use mend_home::layout::Place;
use mend_home::log::{Defect, Header, Log, Reading, names};
use mend_home::tree::Folder;

use super::header;
use crate::diagnose::Report;
use crate::finding::Quotation;
use crate::{Fault, Finding};

pub fn check(report: &mut Report, folder: &Folder) {
    let (release, compression) = (report.release, report.snapshot.layout.compression);
    if folder.is_staged() {
        if !report.snapshot.store.is_interrupted {
            report.add(Fault::SessionStranded(report.at_folder(folder)));
        }
        return;
    }
    if folder.is_flat_file {
        return add_flat_file(report, folder);
    }
    for log in folder
        .logs_seen_by(release)
        .filter(|log| log.name.compression != compression)
    {
        let error = compression_error(report, folder, log);
        report
            .add(Fault::LogWrongCompression(report.at_log(folder, log)))
            .dsh_says(error);
    }

    let Some(log) = folder.log_read_by(release, compression) else {
        return;
    };
    let defect = header::check(report, folder, log);
    let is_worth_placing = matches!(
        defect,
        None | Some(Defect::Joined | Defect::WrongVersion | Defect::Side)
    );
    if is_worth_placing
        && !log.is_at_home()
        && let Some(header) = log.header()
    {
        let is_skipped = matches!(log.reading(release), Reading::Skipped(_));
        add_misplaced(report, folder, log, header).fatal_only_if(!is_skipped);
    }
}

/// Every log is of the other kind, so it is the setting that is wrong, not the logs.
pub fn check_compression_setting(report: &mut Report, suspects: &[&Folder]) {
    let release = report.release;
    let (flat, folders): (Vec<&Folder>, Vec<_>) =
        suspects.iter().partition(|folder| folder.is_flat_file);
    let first_seen = folders
        .iter()
        .find_map(|folder| Some((folder, folder.logs_seen_by(release).next()?)));
    if let Some((folder, log)) = first_seen {
        let error = compression_error(report, folder, log);
        let root = report.snapshot.layout.sessions.clone();
        report
            .add(Fault::HomeWrongCompression {
                row: report.snapshot.layout.session_row.clone(),
                root,
                found: log.name.compression,
            })
            .dsh_says(error);
    }
    for folder in flat {
        check(report, folder);
    }
}

fn compression_error(report: &Report, folder: &Folder, log: &Log) -> Quotation {
    let layout = &report.snapshot.layout;
    let file = json::quote(&layout.path(&folder.place_of(log)).to_string_lossy());
    let (found, wanted) = (log.name.compression.suffix(), layout.compression.name());
    let rest = format!(
        "uses {found}, but this backend is configured for compression \"{wanted}\"; \
         use a separate root or select the matching compression mode"
    );
    Quotation::new("session artifact {} ", &[&file]).then(Quotation::public(rest))
}

fn add_flat_file(report: &mut Report, folder: &Folder) {
    let log = report.at_folder(folder);
    let file = json::quote(&log.file.to_string_lossy());
    report
        .add(Fault::LogWithoutFolder(log))
        .dsh_says(Quotation::new(
            "session artifact {} uses the unsupported flat-file layout; \
         use a separate root or move it into a project/session directory before loading",
            &[&file],
        ));
}

fn add_misplaced<'r>(
    report: &'r mut Report,
    folder: &Folder,
    log: &Log,
    header: &Header,
) -> &'r mut Finding {
    let layout = &report.snapshot.layout;
    let proper = Place::new(folder.root, header.project_key())
        .join(&names::folder_name(&header.id))
        .join(&log.name.to_string());
    let error = Quotation::new(
        "corrupt session log \"{}\": header id \"{}\" and cwd identify \"{}\"",
        &[
            &layout.path(&folder.place_of(log)).display(),
            &header.id,
            &layout.path(&proper).display(),
        ],
    );
    let cwd = header.cwd().map(String::from);
    let newest = &folder.logs[0];
    let fault = if newest.name.generation > log.name.generation && newest.is_at_home() {
        Fault::GenerationCwdDiffers {
            log: report.at_log(folder, log),
            cwd,
        }
    } else {
        Fault::LogMisplaced {
            log: report.at_folder(folder),
            cwd,
            is_hidden_by_hand: folder.is_hidden_by_hand(),
        }
    };
    report.add(fault).dsh_says(error)
}
