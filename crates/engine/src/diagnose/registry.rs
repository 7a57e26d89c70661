//! The registry as a file and against its schema.

use mend_home::registry::{Damaged, Field, FileFault, Registry, RegistryFile, TableFlaw, Unit};

use super::Report;
use crate::finding::Quotation;
use crate::{Cure, Fault};

const FOREIGN_UNIT: &str = "unit 'workspace': missing or foreign unit header";

pub fn check(report: &mut Report) {
    let file = &*report.snapshot.registry;
    // Judged on what repair would start from, since repair refuses on the same ground.
    let too_new = file
        .best()
        .map(|registry| registry.unit)
        .filter(|unit| unit.is_too_new());
    match file {
        RegistryFile::Sound { registry, .. } => check_against_lost_copy(report, registry),
        RegistryFile::Missing => check_against_lost_copy(report, &Registry::default()),
        RegistryFile::Unreadable(fault) => {
            report.add_unreadable(fault);
        }
        RegistryFile::Damaged(damaged) => check_bytes(report, damaged, too_new.is_some()),
    }
    if let Some(unit) = too_new {
        check_unit(report, unit);
    } else if let Some(registry) = file.content() {
        check_unit(report, registry.unit);
        check_table(report, registry);
        check_global(report, registry);
    }
}

fn check_against_lost_copy(report: &mut Report, registry: &Registry) {
    let Some(older) = &report.snapshot.copy_of_lost_registry else {
        return;
    };
    // In a rehearsal, the plan may have brought the copy's records back.
    if !registry.fits_the_schema() || older.registry.shares_an_id_with(registry) {
        return;
    }
    let copy = older.copy.file.clone();
    let titles = older.registry.titles_reset_in(registry);
    if !registry.global.initialized {
        report.add(Fault::RegistryDeleted { copy });
    } else if !titles.is_empty() {
        report.add(Fault::RegistrySeededAnew { copy, titles });
    }
}

fn check_bytes(report: &mut Report, file: &Damaged, is_too_new: bool) {
    let is_link = report.snapshot.registry_is_link;
    for fault in &file.faults {
        let finding = report.add(match fault {
            FileFault::ByteOrderMark(encoding) => Fault::RegistryHasBom { encoding },
            FileFault::NamedEncoding | FileFault::UnknownEncoding => Fault::RegistryNotUtf8,
            FileFault::Loose => Fault::RegistryLooseJson,
            FileFault::Syntax(error) => Fault::RegistrySyntaxError(error.clone()),
            FileFault::Cut => Fault::RegistryCut { is_binary: false },
            FileFault::Binary => Fault::RegistryCut { is_binary: true },
        });
        finding.dsh_error = dsh_error(file).map(Quotation::from);
        finding.fatal_only_if(finding.dsh_error.is_some());
        if is_too_new {
            finding.cure = Cure::Manual;
        } else if *fault == FileFault::Binary && is_link {
            // A link may lead to a file that never was a registry.
            finding.cure = Cure::RepairRebuild;
        }
    }
}

/// `None` where dsh reads the file, if wrongly.
fn dsh_error(file: &Damaged) -> Option<&'static str> {
    if !file.parses_in_dsh {
        return Some("unit 'workspace': file is not valid JSON");
    }
    match file.bytes.trim_ascii_start().first() {
        Some(b'{') => None,
        Some(b'[') => Some(FOREIGN_UNIT),
        _ => Some("unit 'workspace': file is not a JSON object"),
    }
}

fn check_unit(report: &mut Report, unit: Unit) {
    let (fault, compared_version) = match unit {
        Unit::Current => return,
        Unit::Version1 => (Fault::VersionOutdated, Some(1.0)),
        Unit::TooNew {
            version,
            is_well_formed,
        } => (
            Fault::VersionTooNew { version },
            is_well_formed.then_some(version),
        ),
        Unit::Invalid(version) => (Fault::UnitInvalid, version),
    };
    report.add(fault).dsh_says(match compared_version {
        Some(version) => Quotation::public(format!(
            "unit 'workspace': stored version {version} != expected 2"
        )),
        None => FOREIGN_UNIT.into(),
    });
}

fn check_table(report: &mut Report, registry: &Registry) {
    let flaw = match registry.table_flaw {
        // A lost table shows as an order that names no record.
        None | Some(TableFlaw::WorkspacesLost) => None,
        Some(TableFlaw::WorkspacesNotAnObject) => Some(("table 'workspaces'", true)),
        Some(TableFlaw::TablesNotAnObject) => Some(("tables", true)),
        Some(TableFlaw::TablesIsAnArray) => Some(("tables", report.release.refuses_tables_array)),
    };
    if let Some((what, is_refused)) = flaw {
        let error = Quotation::public(format!("unit 'workspace': {what} is not an object"));
        report
            .add(Fault::TableInvalid)
            .dsh_says(error)
            .fatal_only_if(is_refused);
    }
    for (id, record) in &registry.workspaces {
        if !record.flaws.is_empty() {
            let error = Quotation::new(
                "domain 'workspace': stored record '{}' in table 'workspaces' does not match its schema",
                &[&id],
            );
            report
                .add(Fault::RecordInvalid {
                    workspace: id.clone(),
                    fields: record.flaws.clone(),
                })
                .dsh_says(error);
        }
    }
}

fn check_global(report: &mut Report, registry: &Registry) {
    let mut fields = registry.global.flaws.clone();
    if registry.unit == Unit::Version1 {
        // It had neither of these, and migrating supplies them.
        fields.retain(|field| !matches!(field, Field::Initialized | Field::Order));
    }
    if fields.is_empty() {
        return;
    }
    let knows_one = report.release.knows_pins || !fields.iter().all(|field| field.came_with_pins());
    let error = "domain 'workspace': stored global does not match its schema";
    report
        .add(Fault::GlobalInvalid { fields })
        .dsh_says(error)
        .fatal_only_if(knows_one);
}
