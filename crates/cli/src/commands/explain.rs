use mend_engine::Problem;
use mend_home::release::RELEASES;
use serde_json::json;

use crate::app::App;
use crate::failure::Failure;
use crate::output::{Doc, Outcome, Tone};
use crate::text::{explanations, ui};

/// What the whole application prints when its registry fails to start, whatever the cause.
const SYMPTOMS: [&str; 3] = [
    "workspacecontroller",
    "did not activate",
    "plugin tree failed to load",
];

/// Describe a problem, its causes and its cure
#[derive(clap::Args)]
pub struct Args {
    /// A problem's name, or a piece of dsh's error text; without it, lists every problem
    #[arg(value_name = "NAME")]
    query: Vec<String>,
}

impl Args {
    pub fn run(&self, app: &App) -> Result<Outcome, Failure> {
        let query = self.query.join(" ");
        let problems = if query.is_empty() {
            Problem::ALL.to_vec()
        } else {
            Problem::search(&query)
        };
        let symptom = SYMPTOMS
            .iter()
            .any(|symptom| problems.is_empty() && query.to_lowercase().contains(symptom))
            .then(explanations::symptom);
        let mut text = Doc::default();
        match &symptom {
            Some(symptom) => {
                _ = text
                    .line(0, symptom)
                    .blank()
                    .labelled(Tone::Strong, ui::next_label(), "")
                    .command(2, app.shell.command(&["validate"]))
            }
            None if problems.is_empty() => return Err(Failure::UnknownProblem(query)),
            None => {}
        }
        let mut described = Vec::new();
        for problem in problems {
            let (row, (summary, explanation)) = (problem.row(), explanations::of(problem));
            let stops: Vec<_> = RELEASES
                .iter()
                .filter(|release| (row.stops)(release))
                .map(|release| release.name)
                .collect();
            let (severity, cure) = (
                ui::severity_by_release(&stops, row.otherwise),
                app.shell.general_cure(row.cure),
            );
            described.push(json!({
                "name": problem.name(), "summary": summary, "explanation": explanation, "fatalIn": stops,
                "otherwise": row.otherwise, "severityText": severity, "dshSays": row.dsh_says, "next": cure,
            }));
            if query.is_empty() {
                text.labelled(Tone::Strong, problem.name(), "")
                    .line(2, summary);
                continue;
            }
            text.blank()
                .labelled(Tone::Strong, problem.name(), "")
                .line(2, summary)
                .line(2, severity)
                .blank()
                .line(2, explanation);
            row.dsh_says
                .iter()
                .for_each(|says| _ = text.quote(2, ui::dsh_reports(&format!("… {says} …"))));
            cure.into_iter()
                .for_each(|cure| _ = text.command(2, ui::run(&cure)));
        }
        Ok(Outcome {
            text,
            json: json!({ "symptom": symptom, "problems": described }),
            ..Outcome::default()
        })
    }
}
