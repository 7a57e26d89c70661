use mend_engine::Severity;
use mend_engine::diagnose::diagnose;

use crate::app::App;
use crate::failure::{DONE, Failure, PROBLEMS};
use crate::output::{Names, Outcome, json, report};

/// Report every problem; never writes
///
/// Reads the registry and the header of every session log, and says whether dsh will start.
#[derive(clap::Args)]
pub struct Args {
    /// Exit with 1 on warnings too
    #[arg(long)]
    pub strict: bool,
}

impl Args {
    pub fn run(&self, app: &App) -> Result<Outcome, Failure> {
        // Freeing a large home piece by piece would only delay the exit.
        let snapshot = std::mem::ManuallyDrop::new(app.read(app.layout()?, None));
        let diagnosis = diagnose(&snapshot, app.context(&snapshot).release);
        let names = Names::for_findings(app, &snapshot, &diagnosis.findings);
        let worst_allowed = if self.strict {
            Severity::Note
        } else {
            Severity::Warning
        };
        let status = if diagnosis
            .findings
            .iter()
            .all(|finding| finding.severity >= worst_allowed)
        {
            DONE
        } else {
            PROBLEMS
        };
        Ok(match app.printer.json {
            true => Outcome {
                json: json::diagnosis(&diagnosis, &names, &app.shell),
                status,
                ..Outcome::default()
            },
            false => Outcome {
                text: report::diagnosis(app, &snapshot, &diagnosis, &names),
                status,
                ..Outcome::default()
            },
        })
    }
}
