//! The registry as a file and against its schema.

use mend_home::registry::{Field, FileFault, Registry, TableFlaw, Unit};

use super::{Detail, Report};
use crate::{Cure, Problem};

const FOREIGN_UNIT: &str = "unit 'workspace': missing or foreign unit header";

pub fn check(report: &mut Report) {
    let file = &report.snapshot.registry;
    // Judged on what repair would start from, since repair refuses on the same ground.
    let too_new = file
        .best()
        .map(|registry| registry.unit)
        .filter(|unit| unit.is_too_new());
    for fault in &file.faults {
        let problem = match fault {
            FileFault::Unreadable(fault) => {
                report.unreadable(fault);
                continue;
            }
            FileFault::ByteOrderMark(_) => Problem::RegistryHasBom,
            FileFault::NotUtf8(_) => Problem::RegistryNotUtf8,
            FileFault::Loose => Problem::RegistryLooseJson,
            FileFault::Syntax(_) => Problem::RegistrySyntaxError,
            FileFault::Cut | FileFault::Binary => Problem::RegistryCut,
        };
        let needs_consent = *fault == FileFault::Binary && report.snapshot.registry_is_link;
        let finding = report
            .add(problem, report.in_registry())
            .with(Detail::File(fault.clone()));
        match file
            .bytes
            .as_deref()
            .unwrap_or_default()
            .trim_ascii_start()
            .first()
        {
            _ if !file.parses_in_dsh => {
                finding.dsh_says("unit 'workspace': file is not valid JSON")
            }
            Some(b'{') => finding.fatal_if(false),
            Some(b'[') => finding.dsh_says(FOREIGN_UNIT),
            _ => finding.dsh_says("unit 'workspace': file is not a JSON object"),
        };
        if too_new.is_some() {
            finding.cured_by(Cure::Manual);
        } else if needs_consent {
            finding.cured_by(Cure::RepairRebuild);
        }
    }
    match (too_new, &file.content) {
        (Some(unit), _) => _ = check_unit(report, unit),
        (None, Some(registry)) if check_unit(report, registry.unit) => {
            check_schema(report, registry)
        }
        _ => {}
    }
}

/// Whether the rest of the file has a shape that we know.
fn check_unit(report: &mut Report, unit: Unit) -> bool {
    let (problem, version) = match unit {
        Unit::Current => return true,
        Unit::Version1 => (Problem::VersionOutdated, Some(1.0)),
        Unit::TooNew { version, .. } => (Problem::VersionTooNew, Some(version)),
        Unit::Invalid(version) => (Problem::UnitInvalid, version),
    };
    let is_malformed = matches!(
        unit,
        Unit::TooNew {
            is_well_formed: false,
            ..
        }
    );
    let error = match version.filter(|_| !is_malformed) {
        Some(version) => format!("unit 'workspace': stored version {version} != expected 2"),
        None => FOREIGN_UNIT.into(),
    };
    let finding = report.add(problem, report.in_registry()).dsh_says(error);
    finding.with(version.map_or(Detail::None, |version| Detail::Text(version.to_string())));
    problem != Problem::VersionTooNew
}

fn check_schema(report: &mut Report, registry: &Registry) {
    let release = report.release;
    // A lost table shows as an order that names no record.
    if let Some(flaw) = registry
        .table_flaw
        .filter(|flaw| *flaw != TableFlaw::WorkspacesLost)
    {
        let what = if flaw == TableFlaw::WorkspacesNotAnObject {
            "table 'workspaces'"
        } else {
            "tables"
        };
        let finding = report.add(Problem::TableInvalid, report.in_registry());
        finding.dsh_says(format!("unit 'workspace': {what} is not an object"));
        finding.fatal_if(flaw != TableFlaw::TablesIsAnArray || release.refuses_tables_array);
    }
    for (id, record) in registry
        .workspaces
        .iter()
        .filter(|(_, record)| !record.flaws.is_empty())
    {
        let error = format!(
            "domain 'workspace': stored record '{id}' in table 'workspaces' does not match its schema"
        );
        report
            .add(Problem::RecordInvalid, report.in_registry().workspace(id))
            .with(Detail::Fields(record.flaws.clone()))
            .dsh_says(error);
    }
    // Version 1 had neither of these, and migrating supplies them.
    let is_expected = |field: &Field| {
        registry.unit == Unit::Version1 && matches!(field, Field::Initialized | Field::Order)
    };
    let flaws: Vec<_> = registry
        .global
        .flaws
        .iter()
        .copied()
        .filter(|field| !is_expected(field))
        .collect();
    if !flaws.is_empty() {
        let is_known = flaws
            .iter()
            .any(|field| release.knows_pins || !field.came_with_pins());
        let finding = report
            .add(Problem::GlobalInvalid, report.in_registry())
            .with(Detail::Fields(flaws));
        finding
            .dsh_says("domain 'workspace': stored global does not match its schema")
            .fatal_if(is_known);
    }
}
