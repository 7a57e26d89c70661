//! Findings and plans for scripts. `docs/json.md` describes every field.

use mend_engine::About;
use mend_engine::diagnose::{Detail, Diagnosis, Finding};
use mend_engine::plan::{Action, Plan, Remark};
use mend_home::change::{Change, Edit};
use mend_home::layout::Layout;
use serde_json::{Value, json};

use super::{Names, Shell};
use crate::text::{findings, steps};

/// Goes up only when a field is removed or changes its meaning.
pub const FORMAT: u32 = 1;

/// The fields of `first`, then those of `second`.
pub fn joined(first: Value, second: Value) -> Value {
    let fields = |value| {
        if let Value::Object(fields) = value {
            fields
        } else {
            Default::default()
        }
    };
    fields(first).into_iter().chain(fields(second)).collect()
}

fn with_subject(fields: Value, about: &About) -> Value {
    let file = about.file.as_ref().map(|file| file.to_string_lossy());
    joined(
        fields,
        json!({ "file": file, "path": about.path, "workspaces": about.workspaces, "sessions": about.sessions }),
    )
}

pub fn findings(all: &[Finding], names: &Names, shell: &Shell) -> Value {
    let describe = |finding: &Finding| {
        let reason = if let Detail::Reason(reason) = finding.detail {
            Some(reason)
        } else {
            None
        };
        let fields = json!({
            "name": finding.problem.name(), "severity": finding.severity, "message": findings::message(finding, names),
            "reason": reason, "dshError": finding.dsh_error, "next": shell.cure(finding),
        });
        with_subject(fields, &finding.about)
    };
    all.iter().map(describe).collect()
}

pub fn diagnosis(diagnosis: &Diagnosis, names: &Names, shell: &Shell) -> Value {
    let dissenters: Vec<_> = diagnosis
        .dissenters
        .iter()
        .map(|release| release.name)
        .collect();
    let mut fields = json!({
        "dsh": diagnosis.release.name, "starts": diagnosis.starts, "verdictDiffersIn": dissenters,
        "workspaceCount": diagnosis.workspaces, "sessionCount": diagnosis.sessions,
    });
    fields["findings"] = findings(&diagnosis.findings, names, shell);
    fields
}

pub fn plan(plan: &Plan, names: &Names, shell: &Shell) -> Value {
    let step = |(action, about): &(Action, About)| {
        let reason = match action {
            Action::PruneSession(reason) => json!(reason),
            Action::SetAside(reason) | Action::CopyAside(reason) => json!(reason),
            _ => Value::Null,
        };
        with_subject(
            json!({ "action": <&str>::from(action), "message": steps::action(action, about, names), "reason": reason }),
            about,
        )
    };
    let remark = |(remark, about): &(Remark, About)| {
        let reason = match remark {
            Remark::LeftUngrouped(reason)
            | Remark::NotPruned(reason)
            | Remark::NotCopied(reason) => {
                json!(reason)
            }
            Remark::NotRestored(reason) => json!(reason),
            _ => Value::Null,
        };
        with_subject(
            json!({ "name": <&str>::from(remark), "message": steps::remark(remark, about, names), "reason": reason }),
            about,
        )
    };
    let lists = [
        ("steps", plan.steps.iter().map(step).collect::<Value>()),
        ("remarks", plan.remarks.iter().map(remark).collect()),
    ];
    joined(
        Value::from_iter(lists),
        diagnosis(&plan.diagnosis, names, shell),
    )
}

/// The change as operations on files.
pub fn writes(layout: &Layout, change: &Change) -> Value {
    let path = |place| layout.path(place).to_string_lossy().into_owned();
    let moves = change.moves.iter().map(|step| {
        let operation = if step.from.root.is_other_home() { "copy" } else { "move" };
        json!({ "operation": operation, "from": path(&step.from), "file": path(&step.to), "rewritten": step.rewrite.is_some() })
    });
    let whole = |is_there: bool, file: String| json!({ "operation": if is_there { "write" } else { "delete" }, "file": file });
    let edits = change
        .edits
        .iter()
        .map(|step| whole(!matches!(step.edit, Edit::Delete(_)), path(&step.file)));
    let registry = change.replaces_registry().then(|| {
        whole(
            change.registry_after.is_some(),
            layout.registry().to_string_lossy().into_owned(),
        )
    });
    moves.chain(edits).chain(registry).collect()
}
