//! dsh trusts a cached row whose seq lies within the log, and goes on from there. Once a mend has
//! moved events, that seq means another event.

use foldhash::HashSet;
use mend_home::stores::{Row, Store, ValueEdit};
use mend_home::{SessionId, json};

use crate::plan::{Action, Draft};

/// The sidebar shows these of a session that is not open. Each holds only the last of some event, so
/// to take all events again on top of it gives the right value.
const SHOWN_IN_SIDEBAR: [&str; 2] = ["title", "sessionListMetadata"];
const BEFORE_THE_FIRST_EVENT: &str = "-1";
/// dsh passes over a row of a version that is not its own, and works it out anew.
const NO_VERSION: &str = "999999";

pub fn shifted_sessions(draft: &Draft) -> HashSet<SessionId> {
    let mut sessions = HashSet::default();
    for step in &draft.steps {
        if let Action::MendConversation { from, mend } = step
            && mend.outcome.shifts_events
        {
            sessions.insert(from.session.clone());
        }
    }
    sessions
}

/// The edits after which dsh trusts no seq in the row, and still shows its title.
pub fn edits(row: &Row) -> Vec<ValueEdit> {
    let mut edits = Vec::new();
    if row.store == Store::Feedback {
        return edits;
    }
    let views = json::at(&row.text, &["rows"]).and_then(json::Members::of);
    for (name, view) in views.unwrap_or_default().named() {
        let (key, after) = if SHOWN_IN_SIDEBAR.contains(&&*name) {
            ("seq", BEFORE_THE_FIRST_EVENT)
        } else {
            ("ver", NO_VERSION)
        };
        if let Some(before) = json::at(view, &[key])
            && before != after
        {
            edits.push(ValueEdit {
                session: row.session.clone(),
                keys: vec!["rows".into(), name.into_owned(), key.into()],
                before: Some(before.into()),
                after: Some(after.into()),
                index: 0,
            });
        }
    }
    edits
}
