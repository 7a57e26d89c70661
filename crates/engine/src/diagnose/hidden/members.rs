//! Every member that dsh filters from a record, in the words of its warning.

use mend_home::registry::Field;

use crate::diagnose::Report;
use crate::finding::HiddenMember;
use crate::finding::Quotation;
use crate::status::{Membership, Session, Sidebar};
use crate::{Fault, Reason};

pub fn check(report: &mut Report, sidebar: &Sidebar) {
    for (id, record) in sidebar
        .registry
        .surviving()
        .filter(|(_, record)| record.has(Field::Path))
    {
        for session in &record.sessions {
            let status = sidebar.status_in(session, id);
            let Membership::Filtered(_, reason) = status.membership else {
                continue;
            };
            let member = HiddenMember {
                workspace: id.clone(),
                session: session.clone(),
                cwd: status.session.cwd().map(String::from),
                reason,
            };
            let why = dsh_reason(&status.session, reason, &record.path);
            let finding = report.add(fault(member, status.session.is_listed));
            finding.dsh_says(
                Quotation::new(
                    "workspace '{}' filtered session '{}' from membership: ",
                    &[&id, &session],
                )
                .then(why),
            );
            finding.cure = sidebar.cure(session, &status, reason);
            finding.is_consequence = has_its_own_finding(&status.session);
            if reason == Reason::OtherFolder
                && let Some(meant) = sidebar.meant_path(id)
            {
                finding.cured_by_relocating(&record.path, meant);
                finding.is_consequence = true;
            }
        }
    }
}

/// Its folder, or the format of its log, is reported once for all the sessions concerned.
fn has_its_own_finding(session: &Session) -> bool {
    matches!(
        session.directory,
        Err(Reason::CwdMissing
            | Reason::CwdBlocked
            | Reason::CwdUnreachable
            | Reason::CwdFromOtherSystem
            | Reason::CwdRelative
            | Reason::LogTooNew)
    )
}

fn fault(member: HiddenMember, is_listed: bool) -> Fault {
    match member.reason {
        Reason::NoLog => Fault::MemberWithoutLog(member),
        Reason::Mentioned | Reason::PathNotCanonical => Fault::MemberHidden(member),
        _ if !is_listed => Fault::MemberHidden(member),
        Reason::NoCwd | Reason::CwdIsFile => Fault::MemberWithoutFolder(member),
        Reason::OtherFolder => Fault::MemberInWrongWorkspace(member),
        _ => Fault::MemberCwdUnresolved(member),
    }
}

fn dsh_reason(session: &Session, reason: Reason, path: &str) -> Quotation {
    let cwd = session.cwd().unwrap_or_default();
    match session.directory {
        _ if !session.is_listed => "session header is missing".into(),
        Err(Reason::NoCwd) => "header has no cwd".into(),
        Err(Reason::CwdIsFile) => Quotation::new("cwd '{}' is not a directory", &[&cwd]),
        Ok(real) if reason != Reason::CwdUnreachable => Quotation::new(
            "canonical cwd '{}' differs from workspace path '{}'",
            &[&real, &path],
        ),
        _ => Quotation::new("cwd '{}' does not resolve", &[&cwd]),
    }
}
