use std::mem::ManuallyDrop;

use mend_engine::Severity;
use mend_engine::diagnose::{self, diagnose};

use crate::app::App;
use crate::failure::{Failure, PROBLEMS};
use crate::output::{Outcome, json, report, titles};
use crate::text::help;

#[derive(clap::Args)]
#[command(
    about = t!("Report every problem; never writes", "报告所有问题，不做任何写入"),
    long_about = t!(
        "Reads the registry and every session log, and says whether dsh will start and which conversations will not open.",
        "读取工作区索引和每个会话日志，判断 dsh 能否启动，以及哪些对话无法打开。"
    ),
    after_help = help::example("validate --strict --dsh 0.1.5")
)]
pub struct Args {
    #[arg(long, help = t!("Exit with 1 on warnings too", "有警告时也以 1 退出"))]
    pub strict: bool,
    #[arg(long, help = help::quick())]
    pub quick: bool,
}

impl Args {
    pub fn run(&self, app: &App) -> Result<Outcome, Failure> {
        let view = &app.view;
        // Freeing a large home piece by piece would only delay the exit.
        let mut snapshot = ManuallyDrop::new(app.read_home(None)?);
        let context = app.context(&snapshot);
        if !self.quick {
            let needs = diagnose::needs(&snapshot, context.judge());
            app.load(&mut snapshot, needs)?;
        }
        let diagnosis = diagnose(&snapshot, context.release);
        let names = titles::for_findings(view, &snapshot, &diagnosis.findings);

        let mut outcome = Outcome::default();
        if view.is_json {
            let described = json::Diagnosis::of(view, &names, &diagnosis);
            outcome.json = Some(json::Body::Diagnosis(described));
        } else {
            outcome.text = report::diagnosis(view, &names, &snapshot, &diagnosis);
        }
        let worst = diagnosis.findings.first().map(|finding| finding.severity);
        if worst == Some(Severity::Fatal) || (self.strict && worst == Some(Severity::Warning)) {
            outcome.status = PROBLEMS;
        }
        Ok(outcome)
    }
}
