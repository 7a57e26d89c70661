//! Real dsh seeds a deleted registry anew, and is shown what `restore` makes of that.

use std::fs;

use mend_testkit::harness::for_all;
use mend_testkit::{Ask, Fixture, Judge, RELEASES, Sandbox};

use crate::real_dsh::{Web, chat};

const HOME: &str = "workspace api title=Backend\nworkspace web title=网站\nworkspace empty title=Planned\n\
    session s2 in=api\nsession s1 in=api\nsession s3 in=web\narchive s3\npin s1\nfolder @later";

#[test]
fn what_dsh_has_seeded_over_comes_back_and_what_it_added_stays() {
    for_all(&RELEASES, ToString::to_string, |release| {
        let sandbox = Sandbox::for_release(&Fixture::new("", HOME), release);
        let before = Judge::look(&sandbox);
        sandbox.run("backup").exits(0);
        fs::remove_file(sandbox.registry()).unwrap();
        let launch = Ask {
            for_real: true,
            create: Some(sandbox.path("@later")),
            ..Ask::default()
        };
        assert!(Judge::ask(&sandbox, launch).ok);
        let seeded = Judge::look(&sandbox).sidebar();
        assert_eq!(seeded[1..], ["api: s1 s2", "web: s3"]);
        sandbox.run("backup").exits(0).says("b2");
        sandbox.run("validate").says("registry-seeded-anew");

        sandbox.run("restore --yes").exits(0);
        let after = Judge::look(&sandbox);
        assert_eq!(after.workspaces[0].title, "later");
        assert_eq!(after.workspaces[1..], before.workspaces);
        assert_eq!(after.archived_session_ids, ["s3"]);
        assert_eq!(after.pinned_session_ids, before.pinned_session_ids);
        assert_eq!(sandbox.run("restore --yes --json").json()["changed"], false);

        sandbox.run("undo --yes").exits(0);
        assert_eq!(Judge::look(&sandbox).sidebar(), seeded);
    });
}

#[test]
fn backup_works_beside_the_running_application_and_restore_waits_for_its_end() {
    let sandbox = Sandbox::for_release(&Fixture::new("real", "no-registry"), "0.1.5");
    chat(&sandbox, &sandbox.home, "@api", "Fix the login bug");
    drop(Web::start(&sandbox.home));
    sandbox.run("workspace rename api Backend --yes").exits(0);
    let before = Judge::look(&sandbox).workspaces;
    fs::remove_file(sandbox.registry()).unwrap();

    let web = Web::start(&sandbox.home);
    let ran = sandbox.run("backup").exits(0);
    ran.says("backup b1").says("registry-seeded-anew");
    sandbox.run("restore --yes").exits(3);
    drop(web);
    sandbox.run("restore --yes").exits(0);
    assert_eq!(Judge::look(&sandbox).workspaces, before);
}
