//! Copies of a log that lie beside it, where dsh does not read them.

use mend_home::tree::Spare;

use crate::diagnose::Report;
use crate::status::spares;
use crate::{Fault, finding::LogPlace};

pub fn check(report: &mut Report) {
    let tree = &report.snapshot.tree;
    for file in tree
        .spares
        .iter()
        .filter(|file| spares::is_copy_of_its_session(file))
    {
        let log = LogPlace {
            folder: file.parent(),
            ..report.at_folder(file)
        };
        if file.spare == Some(Spare::Conflict) {
            report.add(Fault::SyncConflictCopy(log));
        } else {
            report.add(Fault::LogBackup(log));
        }
    }
}
