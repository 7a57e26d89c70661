use mend_home::change::Move;
use mend_home::layout::{Place, Root};
use mend_home::registry::Registry;

use crate::plan::{Action, Draft, Loss, Members, Refusal, Shown};
use crate::testing::{Home, context, ids, log};

fn home() -> Home {
    Home::new()
        .workspace("api", "/w/api", &["a", "b", "c"])
        .workspace("web", "/w/web", &["d"])
        .registry(|registry| {
            registry.global.archived = Some(ids(&["c"]));
            registry.global.pinned = Some(ids(&["b"]));
        })
        .log(log("a", "/w/api").turns(&[1, 2]))
        .log(log("b", "/w/api"))
        .log(log("c", "/w/api"))
        .log(log("d", "/w/web"))
}

/// What the rehearsal refuses of a planner that makes this edit.
fn refused(home: &Home, edit: impl FnOnce(&mut Draft)) -> Vec<Loss> {
    let snapshot = home.snapshot();
    let mut draft = Draft::start(&snapshot, context()).unwrap();
    edit(&mut draft);
    match draft.finish_if_no_worse() {
        Ok(_) => Vec::new(),
        Err(Refusal::WouldLose(losses)) => losses,
        Err(other) => panic!("{other:?}"),
    }
}

fn refused_edit(edit: impl FnOnce(&mut Registry)) -> Vec<Loss> {
    refused(&home(), |draft| edit(&mut draft.registry))
}

fn folder(path: &str) -> Place {
    Place::new(Root::Sessions, path)
}

#[test]
fn every_kind_of_silent_edit_to_the_registry_is_refused() {
    let api = || "api".into();
    assert_eq!(
        refused_edit(|registry| registry.workspaces["api"].title = "x".into()),
        [Loss::Title(api())]
    );
    assert_eq!(
        refused_edit(|registry| registry.workspaces["api"].sessions.reverse()),
        [Loss::SessionOrder(api())]
    );
    assert_eq!(
        refused_edit(|registry| registry.global.order.reverse()),
        [Loss::WorkspaceOrder]
    );
    assert_eq!(
        refused_edit(|registry| registry.workspaces["web"].sessions.clear()),
        [Loss::Membership("d".into())]
    );
    assert_eq!(
        refused_edit(|registry| registry.global.pinned = None),
        [Loss::Pin("b".into())]
    );
    assert_eq!(
        refused_edit(|registry| registry.global.archived = Some(ids(&["a"]))),
        [Loss::ToArchive("a".into()), Loss::ArchiveEntry("c".into())]
    );
}

#[test]
fn no_step_excuses_pointing_a_workspace_at_nothing() {
    let losses = refused(&home(), |draft| draft.set_path(&"web".into(), "/nowhere"));
    assert!(losses.contains(&Loss::Folder("web".into())), "{losses:?}");
}

#[test]
fn a_step_declares_only_what_it_names() {
    let losses = refused(&home(), |draft| {
        draft.registry.workspaces["api"].sessions = ids(&["c"]);
        draft.step(Action::DetachSessions(Members::new(
            &"api".into(),
            &ids(&["a"]),
        )));
    });
    assert_eq!(losses, [Loss::Membership("b".into())]);
}

#[test]
fn a_log_gives_way_only_to_one_with_all_its_turns() {
    for (turns, expected) in [
        (&[1, 2, 3][..], vec![]),
        (&[1], vec![Loss::Turns("a".into())]),
    ] {
        let home = home().log(log("a", "/w/api").turns(turns).set_aside());
        let losses = refused(&home, |draft| {
            let own = folder("--w-api--/a");
            draft.push_move(Move::new(
                own.clone(),
                Place::new(Root::SetAside, "1/--w-api--/a"),
            ));
            draft.push_move(Move::new(Place::new(Root::SetAside, "0/--w-api--/a"), own));
        });
        assert_eq!(losses, expected);
    }
}

#[test]
fn what_a_fatal_fault_hides_is_still_the_users_to_lose() {
    let take_out = |from: &'static str| {
        let home = Home::new()
            .workspace("api", "/w/api", &["a"])
            .log(log("a", "/w/api").at(from));
        refused(&home, |draft| {
            draft.push_move(Move::new(
                folder(from),
                Place::new(Root::SetAside, format!("1/{from}")),
            ))
        })
    };
    assert_eq!(take_out("--wrong--/a"), [Loss::Session("a".into())]);
    // Someone wanted this one out of the way.
    assert_eq!(take_out("--w-api--/a.bak"), []);
}

#[test]
fn shown_counts_neither_archived_nor_ungrouped_sessions() {
    let snapshot = home().log(log("loose", "/w/api")).snapshot();
    let mut draft = Draft::start(&snapshot, context()).unwrap();
    draft.registry.workspaces["web"].sessions.clear();
    draft.step(Action::DetachSessions(Members::new(
        &"web".into(),
        &ids(&["d"]),
    )));
    assert_eq!(
        draft.finish().unwrap().shown,
        Some(Shown {
            before: 3,
            after: 2
        })
    );
}
