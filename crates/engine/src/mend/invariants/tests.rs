use mend_home::registry::Registry;

use crate::plan::Draft;
use crate::status::Sessions;
use crate::testing::{Home, context, ids, log};

fn restored(home: &Home) -> Registry {
    let snapshot = home.snapshot();
    let mut draft = Draft::open(&snapshot, context()).unwrap();
    super::restore(&mut draft, &Sessions::of(&snapshot, context().release));
    draft.registry
}

#[test]
fn records_of_one_path_merge_into_the_first_under_the_chosen_title() {
    let home = Home::new()
        .workspace("first", "/p", &["a"])
        .workspace("second", "/p", &["b", "a"]);
    let registry = restored(&home.registry(|registry| {
        registry.workspaces["second"].title = "Thesis".into();
        registry.global.default_workspace = Some("second".into());
    }));
    assert_eq!(registry.global.order, ["first".into()]);
    assert_eq!(registry.global.default_workspace, Some("first".into()));
    assert_eq!(registry.workspaces["first"].title, "Thesis");
    assert_eq!(registry.workspaces["first"].sessions, ids(&["a", "b"]));
}

#[test]
fn a_record_whose_members_agree_on_another_cwd_gets_it_back() {
    let home = Home::new()
        .workspace("first", "/p", &["a"])
        .workspace("second", "/p", &["b"]);
    let registry = restored(&home.log(log("a", "/q")).log(log("b", "/p")));
    assert_eq!(registry.paths().collect::<Vec<_>>(), ["/q", "/p"]);
}

#[test]
fn the_header_chooses_the_owner_and_else_the_order_does() {
    let home = Home::new()
        .workspace("first", "/p", &["a", "gone"])
        .workspace("second", "/q", &["gone", "a", "a"]);
    let registry = restored(&home.log(log("a", "/q")));
    assert_eq!(registry.workspaces["first"].sessions, ids(&["gone"]));
    assert_eq!(registry.workspaces["second"].sessions, ids(&["a"]));
}

#[test]
fn the_order_keeps_first_places_and_gains_what_it_lacks() {
    let home = Home::new()
        .workspace("first", "/p", &[])
        .workspace("second", "/q", &[]);
    let order = ["second", "gone", "second"].map(Into::into);
    let registry = restored(&home.registry(|registry| registry.global.order = order.into()));
    assert_eq!(registry.global.order, ["second".into(), "first".into()]);
}
