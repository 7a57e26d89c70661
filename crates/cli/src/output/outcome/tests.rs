use mend_engine::plan::Loss;
use mend_home::Progress;
use mend_home::layout::Layout;
use mend_testkit::Sandbox;

use super::*;
use crate::terminal::Shell;

/// Only a fault in a planner gives this refusal, so no command can be run to show it.
#[test]
fn a_plan_that_would_lose_more_is_refused_with_each_loss_by_name() {
    let sandbox = Sandbox::described("workspace api title=Backend\nsession s1 in=api title=Login");
    let snapshot = Snapshot::read(Layout::stock(&sandbox.home), None, &Progress::default());
    let losses = vec![Loss::Title("api".into()), Loss::Pin("s1".into())];
    let failure = Failure::Refused(Refusal::WouldLose(losses).into(), snapshot.into());
    let view = View {
        is_json: false,
        is_quiet: false,
        is_verbose: false,
        is_release_inferred: true,
        shell: Shell::default(),
    };

    let Worded { words, details, .. } = word(&view, &failure);
    assert_eq!(
        words.message + &details.as_continuation(),
        "Nothing was changed, because this command would also have taken away:\n\
         - the title of workspace \"Backend\"\n\
         - the pin of \"Login\" (s1)"
            .into()
    );
    assert!(words.hint.unwrap().as_str().ends_with("dsh-mend list"));
    assert_eq!(serde_json::to_value(failure.kind()).unwrap(), "would-lose");
    assert_eq!(failure.kind().status(), 1);
}
