//! What dsh demands of a registry that fits the schema. These rules are the same in every release.

use foldhash::{HashMap, HashSet};
use mend_home::registry::{Field, Registry};
use mend_home::{SessionId, WorkspaceId};

use super::Report;
use crate::Fault;
use crate::finding::Owner;
use crate::finding::Quotation;
use crate::status::Sessions;
use crate::status::grouping::rightful_owner;

pub fn check(report: &mut Report, sessions: &Sessions) {
    let Some(registry) = report.snapshot.registry.content() else {
        return;
    };
    if registry.unit.is_too_new() {
        return;
    }
    check_marker(report, registry);
    check_order(report, registry);
    check_paths(report, registry);
    check_owners(report, registry, sessions);
}

fn add_inconsistency(report: &mut Report, fault: Fault, error: Quotation) {
    report
        .add(fault)
        .dsh_says(Quotation::from("workspace domain is inconsistent: ").then(error));
}

fn check_marker(report: &mut Report, registry: &Registry) {
    let Some(pending) = &registry.global.pending else {
        return;
    };
    if registry.doomed().is_some() {
        report.add(Fault::PendingMutation(pending.clone()));
    } else {
        let (operation, id) = (pending.operation.name(), &pending.workspace);
        let error = Quotation::from("pending ")
            .then(operation)
            .then(Quotation::new(
                " workspace '{}' is still present in registry order",
                &[&id],
            ));
        add_inconsistency(report, Fault::PendingStillOrdered(pending.clone()), error);
    }
}

fn check_order(report: &mut Report, registry: &Registry) {
    let global = &registry.global;
    let mut ordered = HashSet::default();
    for id in &global.order {
        if !ordered.insert(id) {
            let error = Quotation::new("registry order repeats workspace '{}'", &[&id]);
            add_inconsistency(report, Fault::OrderRepeats(id.clone()), error);
        } else if !registry.workspaces.contains_key(id) {
            let error = Quotation::new("registry order references missing workspace '{}'", &[&id]);
            add_inconsistency(report, Fault::OrderNamesNoRecord(id.clone()), error);
        }
    }
    if !global.initialized || global.flaws.contains(&Field::Order) {
        return;
    }
    for (id, _) in registry.surviving() {
        if !ordered.contains(id) {
            let error = Quotation::new("workspace '{}' is absent from registry order", &[&id]);
            add_inconsistency(report, Fault::RecordOutsideOrder(id.clone()), error);
        }
    }
}

fn check_paths(report: &mut Report, registry: &Registry) {
    let mut first_holders = HashMap::default();
    for (id, record) in registry
        .surviving()
        .filter(|(_, record)| record.has(Field::Path))
    {
        let path = &record.path;
        let first = *first_holders.entry(path).or_insert(id);
        if first != id {
            let error = Quotation::new(
                "path '{}' is claimed by both workspace '{}' and workspace '{}'",
                &[&path, &first, &id],
            );
            add_inconsistency(
                report,
                Fault::PathClaimedTwice {
                    path: path.clone(),
                    holders: [first.clone(), id.clone()],
                },
                error,
            );
        }
        if let Some(real) = report.snapshot.paths.directory(path)
            && real != path
        {
            let fault = Fault::PathNotCanonical {
                workspace: id.clone(),
                path: path.clone(),
                real: real.into(),
                sessions: record.sessions.clone(),
            };
            report.add(fault).dsh_says(Quotation::new(
                "canonical cwd '{}' differs from workspace path '{}'",
                &[&real, &path],
            ));
        }
    }
}

fn check_owners(report: &mut Report, registry: &Registry, sessions: &Sessions) {
    let mut holders = HashMap::with_capacity_and_hasher(sessions.all().len(), Default::default());
    for (id, record) in registry.surviving() {
        for session in &record.sessions {
            let Some(first) = holders.insert(session, id) else {
                continue;
            };
            let error = Quotation::new(
                "session '{}' is accounted by both workspace '{}' and workspace '{}'",
                &[&session, &first, &id],
            );
            let fault = Fault::SessionOwnedTwice {
                session: session.clone(),
                holders: [first.clone(), id.clone()],
                owner: owner(registry, sessions, session, [first, id]),
            };
            add_inconsistency(report, fault, error);
        }
    }
}

fn owner(
    registry: &Registry,
    sessions: &Sessions,
    session: &SessionId,
    holders: [&WorkspaceId; 2],
) -> Option<Owner> {
    let workspace = rightful_owner(registry, sessions, session, &holders)?.clone();
    Some(Owner {
        workspace,
        cwd: sessions.get(session).cwd()?.into(),
    })
}
