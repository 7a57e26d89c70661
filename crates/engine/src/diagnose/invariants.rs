//! What dsh demands of a registry that fits the schema. These rules are the same in every release.

use foldhash::{HashMap, HashSet};
use mend_home::registry::{Field, Registry, Workspace};

use super::{Detail, Finding, Report};
use crate::mend::invariants::rightful_owner;
use crate::sessions::Sessions;
use crate::{About, Problem};

/// The records that are left once dsh has acted on its pending marker.
pub fn surviving(registry: &Registry) -> impl Iterator<Item = (&String, &Workspace)> {
    let marked = registry
        .global
        .pending
        .as_ref()
        .map(|pending| &pending.workspace);
    let doomed = marked.filter(|id| !registry.global.order.contains(id));
    registry
        .workspaces
        .iter()
        .filter(move |(id, _)| Some(*id) != doomed)
}

pub fn check(report: &mut Report, registry: &Registry, sessions: &Sessions) {
    if registry.unit.is_too_new() {
        return;
    }
    let about = report.in_registry();
    let about = |id: &str| about.clone().workspace(id);
    let global = &registry.global;
    if let Some(pending) = &global.pending {
        let (id, operation) = (&pending.workspace, pending.operation);
        let finding = if global.order.contains(id) {
            let error = format!(
                "pending {} workspace '{id}' is still present in registry order",
                operation.name()
            );
            inconsistent(report, Problem::PendingStillOrdered, about(id), error)
        } else {
            report.add(Problem::PendingMutation, about(id))
        };
        finding.with(Detail::Operation(operation));
    }

    let mut ordered = HashSet::default();
    for id in &global.order {
        if !ordered.insert(id) {
            inconsistent(
                report,
                Problem::OrderRepeats,
                about(id),
                format!("registry order repeats workspace '{id}'"),
            );
        } else if !registry.workspaces.contains_key(id) {
            inconsistent(
                report,
                Problem::OrderNamesNoRecord,
                about(id),
                format!("registry order references missing workspace '{id}'"),
            );
        }
    }
    let needs_order = global.initialized && !global.flaws.contains(&Field::Order);
    let mut paths = HashMap::default();
    let mut holders = HashMap::with_capacity_and_hasher(sessions.all().len(), Default::default());
    for (id, record) in surviving(registry) {
        let path = &record.path;
        if needs_order && !ordered.contains(id) {
            inconsistent(
                report,
                Problem::RecordOutsideOrder,
                about(id),
                format!("workspace '{id}' is absent from registry order"),
            );
        }
        if let Some(first) = record
            .has(Field::Path)
            .then(|| *paths.entry(path).or_insert(id))
            .filter(|first| *first != id)
        {
            let error = format!(
                "path '{path}' is claimed by both workspace '{first}' and workspace '{id}'"
            );
            inconsistent(
                report,
                Problem::PathClaimedTwice,
                about(first).workspace(id).path(path),
                error,
            );
        }
        if let Some(real) = report
            .snapshot
            .paths
            .directory(path)
            .filter(|real| real != path)
        {
            let finding = report.add(
                Problem::PathNotCanonical,
                about(id).path(path).sessions(&record.sessions),
            );
            finding.with(Detail::Text(real.into())).dsh_says(format!(
                "canonical cwd '{real}' differs from workspace path '{path}'"
            ));
        }
        for session in &record.sessions {
            let Some(first) = holders.insert(session, id) else {
                continue;
            };
            let error = format!(
                "session '{session}' is accounted by both workspace '{first}' and workspace '{id}'"
            );
            let finding = inconsistent(
                report,
                Problem::SessionOwnedTwice,
                about(first).workspace(id).session(session),
                error,
            );
            let owner = rightful_owner(registry, sessions, session, &[first, id]);
            finding.about.path = owner.and(sessions.get(session).cwd()).map(String::from);
            finding.with(owner.map_or(Detail::None, |owner| Detail::Text(owner.clone())));
        }
    }
}

fn inconsistent<'r>(
    report: &'r mut Report,
    problem: Problem,
    about: About,
    error: String,
) -> &'r mut Finding {
    report
        .add(problem, about)
        .dsh_says(format!("workspace domain is inconsistent: {error}"))
}
