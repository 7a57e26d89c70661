//! The verdict and the findings.

use mend_engine::{Reason, Severity, diagnose};
use serde::Serialize;

use super::conversations::{Conversations, Particulars};
use crate::output::View;
use crate::redact::Text;
use crate::text::{self, Names};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Diagnosis {
    dsh: &'static str,
    starts: Option<bool>,
    verdict_differs_in: Vec<&'static str>,
    workspace_count: usize,
    session_count: usize,
    conversations: Option<Conversations>,
    findings: Vec<Finding>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    name: &'static str,
    severity: Severity,
    message: Text,
    reason: Option<Reason>,
    dsh_error: Option<Text>,
    next: Text,
    line: Option<usize>,
    column: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    conversation: Option<Particulars>,
    #[serde(flatten)]
    subject: Subject,
}

#[derive(Serialize)]
pub struct Subject {
    file: Option<Text>,
    path: Option<Text>,
    workspaces: Vec<Text>,
    sessions: Vec<Text>,
}

impl Diagnosis {
    pub fn of(view: &View, names: &Names, diagnosis: &diagnose::Diagnosis) -> Self {
        Self {
            dsh: diagnosis.release.name,
            starts: diagnosis.starts,
            verdict_differs_in: diagnosis
                .dissenters
                .iter()
                .map(|other| other.release.name)
                .collect(),
            workspace_count: diagnosis.workspaces,
            session_count: diagnosis.sessions,
            conversations: diagnosis.conversations.as_ref().map(Conversations::from),
            findings: findings(view, names, &diagnosis.findings),
        }
    }
}

pub fn findings(view: &View, names: &Names, all: &[mend_engine::Finding]) -> Vec<Finding> {
    let describe = |finding: &mend_engine::Finding| Finding {
        name: finding.problem().name(),
        severity: finding.severity,
        message: text::findings::message(names, &finding.fault),
        reason: finding.fault.hidden_member().map(|member| member.reason),
        dsh_error: finding.dsh_error.as_ref().map(Text::from),
        next: view.shell.cure(finding),
        conversation: finding.fault.in_conversation().map(Particulars::from),
        line: finding.fault.position().map(|at| at.line),
        column: finding.fault.position().map(|at| at.column),
        subject: finding.fault.subject(names.registry_file).into(),
    };
    all.iter().map(describe).collect()
}

impl From<mend_engine::Subject<'_>> for Subject {
    fn from(subject: mend_engine::Subject) -> Self {
        Self {
            file: subject.file.map(|file| file.into()),
            path: subject.path.map(Text::private),
            workspaces: subject.workspaces.into_iter().map(Text::from).collect(),
            sessions: subject.sessions.into_iter().map(Text::from).collect(),
        }
    }
}
