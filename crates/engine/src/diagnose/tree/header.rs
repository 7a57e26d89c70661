//! What is wrong with the first frame of the log that dsh reads.

use mend_home::log::{Defect, Head, Log, Reading};
use mend_home::tree::Folder;

use crate::diagnose::Report;
use crate::finding::Quotation;
use crate::status::LogStatus;
use crate::{Fault, Finding};

/// Returns the log's defect, whether or not that makes a finding.
pub fn check(report: &mut Report, folder: &Folder, log: &Log) -> Option<Defect> {
    let (defect, is_thrown) = match log.reading(report.release) {
        Reading::Listed(header) if header.format() == Some(log.name.generation) => return None,
        // The earliest releases list such a log and then cannot open it.
        Reading::Listed(_) => (Defect::WrongVersion, false),
        Reading::Skipped(defect) if LogStatus::of(log) == LogStatus::TooNew => return Some(defect),
        Reading::Skipped(defect) => (defect, false),
        Reading::Throws(defect) => (defect, true),
    };
    if let Some(finding) = add(report, folder, log, defect) {
        finding.fatal_only_if(is_thrown);
    }
    Some(defect)
}

fn add<'r>(
    report: &'r mut Report,
    folder: &Folder,
    log: &Log,
    defect: Defect,
) -> Option<&'r mut Finding> {
    if let Head::Unreadable(fault) = &log.head {
        return Some(report.add_unreadable(fault));
    }
    let place = report.at_log(folder, log);
    let dsh_error = dsh_error(report, log, defect, &place.file);
    let finding = report.add(match defect {
        // These are told with the sessions that they hide.
        Defect::Side
        | Defect::CwdNotAbsolute
        | Defect::TooNew
        | Defect::Unknown
        | Defect::Unreadable => return None,
        Defect::NoHeader => Fault::LogHeaderless(place),
        Defect::Oversized => Fault::HeaderOversized(place),
        Defect::Joined if log.header().is_some() => Fault::LogFramesJoined(place),
        Defect::BadMagic | Defect::BadFrame | Defect::Joined => Fault::LogDamaged(place),
        Defect::RetiredKey => Fault::HeaderRetired(place),
        Defect::Unnameable => Fault::HeaderUnnameable(place),
        Defect::NotAFile => Fault::LogNotAFile(place),
        Defect::WrongVersion => Fault::LogVersionMismatch(place),
    });
    finding.dsh_error = dsh_error;
    Some(finding)
}

fn dsh_error(
    report: &Report,
    log: &Log,
    defect: Defect,
    file: &std::path::Path,
) -> Option<Quotation> {
    const CORRUPT: &str = "corrupt Zstandard session log";
    let line = log.first_line().cloned().unwrap_or_default();
    let (id, format) = (&line.id, line.version.unwrap_or_default());
    let (file, generation) = (file.display(), log.name.generation);
    Some(match defect {
        Defect::BadMagic => Quotation::public(format!("{CORRUPT}: invalid frame magic at byte 0")),
        Defect::BadFrame => Quotation::public(format!("{CORRUPT}: header frame failed validation")),
        Defect::Joined => Quotation::public(format!(
            "{CORRUPT}: first frame is not exactly one header line"
        )),
        Defect::RetiredKey => "session header uses retired policy baseline fields".into(),
        Defect::Unnameable if line.has_cwd_of_other_type => {
            Quotation::new("corrupt session log \"{}\": header id", &[&file])
        }
        Defect::Unnameable => Quotation::new(
            "corrupt session log \"{}\": header id cannot name a storage path",
            &[&file],
        ),
        Defect::NotAFile => "EISDIR: illegal operation on a directory, read".into(),
        Defect::WrongVersion if report.release.knows_generations() => Quotation::public(format!(
            "session generation filename identifies v{generation}, but its header identifies v{format}"
        )),
        Defect::WrongVersion => {
            let rest = format!("uses log format v{format}, but this harness reads only v0");
            Quotation::new("session \"{}\" ", &[&id]).then(Quotation::public(rest))
        }
        _ => return None,
    })
}
