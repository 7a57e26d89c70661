use mend_engine::Problem;
use mend_engine::finding::Matches;
use mend_home::release::RELEASES;

use crate::app::App;
use crate::failure::{Error, Failure};
use crate::output::{Outcome, json};
use crate::redact::Text;
use crate::terminal::{Doc, Shell, Tone};
use crate::text::{common, explanations, help, verdict};

#[derive(clap::Args)]
#[command(
    about = t!("Describe a problem, its causes and its cure", "说明某个问题的成因和解决办法"),
    after_help = help::example("explain 'is accounted by both workspace'")
)]
pub struct Args {
    #[arg(
        value_name = "NAME",
        help = t!(
            "A problem's name, or a piece of dsh's error text; without it, lists every problem",
            "问题的名称，或 dsh 报错中的一段文字；不指定则列出所有问题"
        )
    )]
    query: Vec<String>,
}

impl Args {
    pub fn run(&self, app: &App) -> Result<Outcome, Failure> {
        let shell = &app.view.shell;
        let query = self.query.join(" ");
        let matches = if query.is_empty() {
            Matches {
                problems: Problem::ALL.to_vec(),
                ..Matches::default()
            }
        } else {
            Problem::search(&query)
        };
        if matches == Matches::default() {
            return Err(Error::UnknownProblem(query).into());
        }
        let problems = matches
            .problems
            .iter()
            .map(|problem| describe(shell, *problem));
        let described = json::Explanations {
            symptom: symptom(&matches),
            plugins: matches.plugins.iter().map(Text::from).collect(),
            problems: problems.collect(),
        };

        let mut doc = Doc::default();
        if let Some(symptom) = &described.symptom {
            doc.line(0, symptom);
        }
        if matches.is_symptom {
            doc.blank()
                .command(0, common::next_label() + &shell.command(&["validate"]));
        }
        for problem in &described.problems {
            if query.is_empty() {
                doc.labelled(Tone::Strong, problem.name, "");
                doc.line(2, &problem.summary);
            } else {
                tell_in_full(problem, &mut doc);
            }
        }
        Ok(Outcome::done(doc, json::Body::Explanations(described)))
    }
}

/// What there is to say of a text that is not, or not only, about a problem of ours.
fn symptom(matches: &Matches) -> Option<Text> {
    if matches.plugins.is_empty() {
        matches.is_symptom.then(explanations::symptom)
    } else {
        Some(explanations::plugin_error(&matches.plugins))
    }
}

fn describe(shell: &Shell, problem: Problem) -> json::Explained {
    let row = problem.row();
    let explanation = explanations::of(problem);
    let stopped = RELEASES.iter().filter(|release| (row.stops)(release));
    let fatal_in: Vec<_> = stopped.map(|release| release.name).collect();
    json::Explained {
        name: problem.name(),
        summary: explanation.summary,
        explanation: explanation.detail,
        severity_text: verdict::severity_by_release(&fatal_in, row.otherwise),
        fatal_in,
        otherwise: row.otherwise,
        dsh_says: row.dsh_says,
        next: shell.general_cure(row.cure),
    }
}

fn tell_in_full(problem: &json::Explained, doc: &mut Doc) {
    if !doc.is_empty() {
        doc.blank();
    }
    doc.labelled(Tone::Strong, problem.name, "");
    doc.line(2, &problem.summary);
    doc.line(2, &problem.severity_text);
    doc.blank().line(2, &problem.explanation);
    for says in problem.dsh_says {
        doc.quote(2, verdict::dsh_reports(&text!("… {says} …")));
    }
    if let Some(cure) = &problem.next {
        doc.command(2, common::run(cure));
    }
}
