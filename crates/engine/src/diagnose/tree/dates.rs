//! The bootstrap turns the newest date of each new workspace into a JavaScript `Date`.

use mend_home::time;
use mend_home::tree::Folder;

use crate::Fault;
use crate::diagnose::Report;
use crate::status::grouping;

pub fn check(report: &mut Report, suspects: &[&Folder]) {
    let snapshot = report.snapshot;
    let Some(registry) = snapshot.registry.content() else {
        return;
    };
    let mut headers = suspects.iter().filter_map(|folder| folder.header());
    if registry.global.initialized || headers.all(|header| header.created_at <= time::LAST_DATE) {
        return;
    }
    let folders = snapshot.tree.folders.iter();
    let listed: Vec<_> = folders
        .filter_map(|folder| Some((folder, report.listed_header(folder)?)))
        .collect();
    let records = registry.surviving().map(|(_, record)| record);
    let undatable = grouping::undatable(
        records,
        listed.iter().map(|(_, header)| *header),
        &snapshot.paths,
    );
    for (folder, header) in &listed {
        if undatable.contains(&header.id) {
            report
                .add(Fault::DateOutOfRange(report.at_folder(folder)))
                .dsh_says("Invalid time value");
        }
    }
}
