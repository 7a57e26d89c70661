//! Nothing is written without the user's consent, or under a running dsh.

use mend_home::Snapshot;
use mend_home::system::guard::{self, NamedProcess, Survey};

use crate::app::App;
use crate::failure::Error;
use crate::output::printer;
use crate::terminal::Doc;
use crate::text;

/// Looks for a running dsh, unless the user has said not to.
pub fn survey(app: &App, snapshot: &Snapshot) -> Survey {
    if app.flags.force {
        return Survey::default();
    }
    guard::survey(&snapshot.layout, &snapshot.tree, &app.flags.ignore_pid)
}

pub fn require_no_dsh(survey: Survey) -> Result<(), Error> {
    match survey.sighting {
        Some(sighting) => Err(Error::DshRunning(sighting)),
        None => Ok(()),
    }
}

/// Shows the preview where no question follows.
pub fn show(app: &App, preview: &Doc, survey: &Survey) {
    printer::report(&app.view, preview);
    printer::report(&app.view, &warning_of(&survey.uninspected));
}

/// Shows the preview, and says whether to go on.
pub fn obtain(app: &App, snapshot: &Snapshot, preview: &Doc, found: Survey) -> Result<(), Error> {
    if app.flags.yes || !printer::can_ask() {
        show(app, preview, &found);
        require_no_dsh(found)?;
        return if app.flags.yes {
            Ok(())
        } else {
            Err(Error::NeedsYes)
        };
    }
    printer::show_for_question(&app.view, preview);
    printer::show_for_question(&app.view, &warning_of(&found.uninspected));
    let question = if found.uninspected.is_empty() {
        text::change::question()
    } else {
        text::guard::question_despite(&found.uninspected)
    };
    require_no_dsh(found)?;
    if !printer::confirm(&question) {
        return Err(Error::Declined);
    }
    // dsh may have been started while the question stood.
    require_no_dsh(survey(app, snapshot))
}

fn warning_of(uninspected: &[NamedProcess]) -> Doc {
    let mut doc = Doc::default();
    for process in uninspected {
        doc.line(0, text::guard::uninspected(process));
    }
    doc
}
