use mend_home::log::Head;

use super::Repair;
use crate::plan::{Plan, Remark};
use crate::testing::{Home, ids, log, registry_after, step_names};

fn home() -> Home {
    Home::new()
        .workspace("w", "/p", &["a"])
        .log(log("a", "/p").turns(&[1]))
}

fn repair(home: &Home) -> Plan {
    home.plan(&Repair::default()).unwrap()
}

fn remark_names(plan: &Plan) -> Vec<&'static str> {
    plan.remarks.iter().map(Remark::name).collect()
}

#[test]
fn what_needs_the_users_intent_is_left() {
    let plan = repair(&home().log(log("ungrouped", "/p")).missing("/p"));
    assert!(plan.change.is_empty() && !plan.diagnosis.findings.is_empty());
}

#[test]
fn a_session_under_another_key_is_filed() {
    let plan = repair(&home().log(log("b", "/p").at("--q--/b")));
    assert_eq!(step_names(&plan), ["file-session"]);
    assert_eq!(plan.after.tree.folders[1].place().path, "--p--/b");
}

#[test]
fn a_copy_that_was_hidden_by_hand_is_not_revived_even_if_it_is_longer() {
    let plan = repair(&home().log(log("a", "/p").at("--p--/a.bak").turns(&[1, 2])));
    assert_eq!(step_names(&plan), ["set-aside"]);
    assert_eq!(remark_names(&plan), ["aside-holds-more"]);
}

#[test]
fn the_loss_of_the_newest_generation_is_told() {
    let home = home()
        .log(log("b", "/p").format(3))
        .log(log("b", "/p").head(Head::BadMagic));
    let plan = repair(&home);
    assert_eq!(step_names(&plan), ["set-aside"]);
    assert_eq!(remark_names(&plan), ["older-generation-shows"]);
}

#[test]
fn an_empty_registry_is_refilled_from_the_headers_and_kept() {
    let plan = repair(&home().registry_text(|_| String::new()));
    let record = &registry_after(&plan).workspaces[0];
    assert_eq!(
        (record.path.as_str(), &record.sessions),
        ("/p", &ids(&["a"]))
    );
    assert!(plan.change.keeps_old_registry);
}
