//! Listing fails on two listed folders of one name. Opening fails on any two that hold a log.

use std::ptr;

use mend_home::log::Reading;
use mend_home::tree::Folder;

use crate::collections::group_by;
use crate::diagnose::Report;
use crate::finding::Quotation;
use crate::status::is_left_alone;
use crate::{Cure, Fault};

pub fn check(report: &mut Report, suspects: &[&Folder]) {
    let is_seen = |folder: &&Folder| {
        !folder.is_flat_file && !folder.is_staged() && report.reading(folder).is_some()
    };
    let by_name = group_by(
        suspects
            .iter()
            .copied()
            .filter(is_seen)
            .map(|folder| (&folder.name, folder)),
    );
    for twins in by_name.into_values() {
        let Some(original) = twins
            .iter()
            .find(|folder| report.listed_header(folder).is_some())
        else {
            continue;
        };
        for twin in twins.iter().filter(|twin| !ptr::eq(**twin, *original)) {
            check_twin(report, original, twin);
        }
    }
}

fn check_twin(report: &mut Report, original: &Folder, folder: &Folder) {
    let error = Quotation::new(
        "duplicate JSONL session id \"{}\" appears in multiple project directories",
        &[&original.session_id()],
    );
    let (twin, original) = (report.at_folder(folder), report.at_folder(original).file);
    if report.listed_header(folder).is_some() {
        report
            .add(Fault::SessionDuplicated { twin, original })
            .dsh_says(error);
    } else if let Some(Reading::Skipped(_)) = report.reading(folder) {
        let is_ours = !is_left_alone(folder, report.release);
        let finding = report
            .add(Fault::SessionHasTwin { twin, original })
            .dsh_says(error);
        finding.cure = if is_ours { Cure::Repair } else { Cure::Manual };
    }
}
