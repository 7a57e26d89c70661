//! A change that was interrupted is finished or rolled back before another is planned.

use foldhash::HashSet;
use mend_engine::commands::resume;
use mend_home::layout::Layout;
use mend_home::registry::{Bytes, Encoding};
use mend_home::{Progress, SessionId, Snapshot};
use mend_journal::Settled;

use super::consent;
use crate::app::App;
use crate::failure::Failure;
use crate::output::{Outcome, json, printer};
use crate::terminal::Doc;
use crate::text;

/// A home that can be planned on.
pub struct Ready {
    pub snapshot: Snapshot,
    pub settled: Option<Settled>,
}

/// `None` in a dry run, which cannot plan on a home that is half-way through another change.
pub fn read_settled(
    app: &App,
    encoding: Option<&'static Encoding>,
) -> Result<Option<Ready>, Failure> {
    let snapshot = app.read_home(encoding)?;
    if !snapshot.store.is_interrupted {
        return Ok(Some(Ready {
            snapshot,
            settled: None,
        }));
    }
    if app.flags.dry_run {
        return Ok(None);
    }
    consent::obtain(app, &snapshot, &notice(), consent::survey(app, &snapshot))?;
    let settled = mend_journal::resume(&snapshot.layout, &replan(app, &snapshot.layout))?;
    if let Some(settled) = &settled {
        let told = text::change::settled(settled);
        printer::report(&app.view, Doc::default().line(0, told).blank());
    }
    let snapshot = app.read(snapshot.layout, encoding);
    Ok(Some(Ready { snapshot, settled }))
}

/// How such a dry run ends.
pub fn would_settle() -> Outcome {
    Outcome::done(
        notice(),
        json::Body::Interrupted(json::Interrupted::default()),
    )
}

fn notice() -> Doc {
    let mut doc = Doc::default();
    doc.line(0, text::change::interrupted_first());
    doc
}

/// The journal calls this where dsh has written the registry since the plan was made.
pub fn replan(
    app: &App,
    layout: &Layout,
) -> impl Fn(Option<Bytes>, Option<Bytes>, &HashSet<SessionId>) -> Option<Vec<u8>> {
    |before, intended, moved| {
        let snapshot = Snapshot::read(layout.clone(), None, &Progress::default());
        resume::registry(&snapshot, app.context(&snapshot), before, intended, moved)
    }
}
