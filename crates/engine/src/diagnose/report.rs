//! Collects the findings of one release.

use std::io::ErrorKind;

use mend_home::log::{Header, Log, Reading};
use mend_home::release::Release;
use mend_home::tree::Folder;
use mend_home::{IoFault, Snapshot};

use crate::finding::LogPlace;
use crate::{Cure, Fault, Finding, Severity};

pub struct Report<'a> {
    pub snapshot: &'a Snapshot,
    pub release: &'static Release,
    pub findings: Vec<Finding>,
}

impl<'a> Report<'a> {
    pub fn new(snapshot: &'a Snapshot, release: &'static Release) -> Self {
        Self {
            snapshot,
            release,
            findings: Vec::new(),
        }
    }

    pub fn is_fatal(&self) -> bool {
        self.findings
            .iter()
            .any(|finding| finding.severity == Severity::Fatal)
    }

    pub fn add(&mut self, fault: Fault) -> &mut Finding {
        self.findings.push_mut(Finding::new(fault, self.release))
    }

    pub fn add_unreadable(&mut self, fault: &IoFault) -> &mut Finding {
        let finding = self.add(Fault::FileUnreadable(fault.clone()));
        if fault.kind == ErrorKind::PermissionDenied {
            finding.dsh_says("EACCES: permission denied");
        } else {
            finding.cure = Cure::Manual;
        }
        finding
    }

    pub fn at_folder(&self, folder: &Folder) -> LogPlace {
        let place = folder.place();
        LogPlace {
            session: folder.session_id(),
            file: self.snapshot.layout.path(&place),
            folder: place,
        }
    }

    pub fn at_log(&self, folder: &Folder, log: &Log) -> LogPlace {
        LogPlace {
            file: self.snapshot.layout.path(&folder.place_of(log)),
            ..self.at_folder(folder)
        }
    }

    /// What the release makes of the one log that it reads in `folder`.
    pub fn reading<'f>(&self, folder: &'f Folder) -> Option<Reading<'f>> {
        Some(
            folder
                .log_read_by(self.release, self.snapshot.layout.compression)?
                .reading(self.release),
        )
    }

    /// The header, if the folder is listed where it lies.
    pub fn listed_header<'f>(&self, folder: &'f Folder) -> Option<&'f Header> {
        let log = folder.log_read_by(self.release, self.snapshot.layout.compression)?;
        match log.reading(self.release) {
            Reading::Listed(header) if log.is_at_home() => Some(header),
            _ => None,
        }
    }
}
