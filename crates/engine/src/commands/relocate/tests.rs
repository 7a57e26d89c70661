use mend_home::resolve::Resolved;

use super::Relocate;
use crate::mend::mapping::NamedMapping;
use crate::plan::{Plan, Remark};
use crate::testing::{Home, ids, log, registry_after};

fn relocate(home: &Home, old: &str, new: &str) -> Plan {
    let mapping = NamedMapping {
        old: old.into(),

        new: new.into(),
    };
    home.plan(&Relocate {
        mapping,
        old_as_typed: old.into(),
    })
    .unwrap()
}

/// Where the workspace `/old/p` is after `relocate /old /new`.
fn path_after(at_old_place: Resolved, at_new_place: Resolved) -> String {
    let home = Home::new()
        .workspace("w", "/old/p", &[])
        .resolves("/old/p", at_old_place)
        .resolves("/new/p", at_new_place);
    registry_after(&relocate(&home, "/old", "/new")).workspaces["w"]
        .path
        .clone()
}

#[test]
fn a_folder_moves_unless_it_may_still_be_there_and_is_not_at_its_new_place() {
    let (old, new) = (
        || Resolved::Directory("/old/p".into()),
        || Resolved::Directory("/new/p".into()),
    );
    let missing = || Resolved::Missing(None);
    assert_eq!(path_after(missing(), new()), "/new/p");
    assert_eq!(path_after(old(), new()), "/new/p");
    assert_eq!(path_after(missing(), missing()), "/new/p");
    assert_eq!(path_after(old(), missing()), "/old/p");
    assert_eq!(path_after(Resolved::Unreachable, missing()), "/old/p");
    assert_eq!(path_after(missing(), Resolved::File), "/old/p");
}

#[test]
fn a_deleted_folder_stays_with_the_project_that_held_it() {
    let home = Home::new()
        .workspace("w", "/old/p", &[])
        .log(log("a", "/old/p/build"));
    let home = home
        .missing("/old/p/build")
        .missing("/new/p")
        .missing("/new/p/build");
    assert!(relocate(&home, "/old", "/new").change.is_empty());
}

#[test]
fn an_ungrouped_session_rejoins_only_if_dsh_may_have_dropped_it() {
    let home = Home::new()
        .workspace("w", "/old", &[])
        .log(log("a", "/old"));
    let members = |home: &Home| {
        registry_after(&relocate(home, "/old", "/new")).workspaces["w"]
            .sessions
            .clone()
    };
    assert_eq!(members(&home), []);
    assert_eq!(members(&home.missing("/old")), ids(&["a"]));
}

#[test]
fn another_case_or_normal_form_is_named_and_not_moved() {
    for (stored, typed, near) in [
        ("/w/Cafe\u{301}/api", "/w/Caf\u{e9}", "/w/Cafe\u{301}"),
        ("/w/API", "/w/api", "/w/API"),
        (r"D:\Work\api\src", r"d:\work", r"D:\Work"),
    ] {
        let plan = relocate(&Home::new().workspace("w", stored, &[]), typed, "/new");
        assert!(plan.change.is_empty());
        assert_eq!(
            plan.remarks.last(),
            Some(&Remark::NearMatch { path: near.into() })
        );
    }
}
