//! Nothing is written without the user's consent, or under a running dsh.

use mend_home::Snapshot;
use mend_home::system::{locks, processes};

use crate::app::App;
use crate::failure::Error;
use crate::output::printer;
use crate::terminal::Doc;
use crate::text;

/// Shows the preview, and says whether to go on.
pub fn obtain(app: &App, snapshot: &Snapshot, preview: &Doc) -> Result<(), Error> {
    let asks = !app.flags.yes && printer::can_ask();
    if asks {
        printer::show_for_question(&app.view, preview);
    } else {
        printer::report(&app.view, preview);
    }
    require_no_dsh(app, snapshot)?;
    if app.flags.yes {
        return Ok(());
    }
    if !asks {
        return Err(Error::NeedsYes);
    }
    if !printer::confirm(&text::change::question()) {
        return Err(Error::Declined);
    }
    // dsh may have been started while the question stood.
    require_no_dsh(app, snapshot)
}

fn require_no_dsh(app: &App, snapshot: &Snapshot) -> Result<(), Error> {
    if app.flags.force {
        return Ok(());
    }
    let layout = &snapshot.layout;
    match processes::find_dsh(layout).or_else(|| locks::find_held(layout, &snapshot.tree)) {
        Some(sighting) => Err(Error::DshRunning(sighting)),
        None => Ok(()),
    }
}
