//! What one run of `relocate` leaves for later commands to know.

use mend_testkit::Sandbox;

fn run_all(sandbox: &Sandbox, commands: &[&str]) {
    for command in commands {
        sandbox.run(&format!("{command} --yes")).exits(0);
    }
}

fn assert_path(sandbox: &Sandbox, workspace: &str, folder: &str) {
    let path = &sandbox.registry_json()["tables"]["workspaces"][workspace]["path"];
    assert_eq!(path.as_str(), sandbox.path(folder).to_str());
}

#[test]
fn a_second_run_writes_nothing() {
    let sandbox = Sandbox::named("relocate-twice");
    run_all(&sandbox, &["relocate @p/p @p"]);
    let before = sandbox.all_files();
    run_all(&sandbox, &["relocate @p/p @p"]);
    assert!(sandbox.all_files() == before);
}

#[test]
fn a_move_that_was_taken_back_can_be_made_again() {
    for back in [&["undo"][..], &["relocate @p/p @p/p/p", "relocate @p @p/p"]] {
        let sandbox = Sandbox::named("relocate-twice");
        run_all(&sandbox, &["relocate @p/p @p"]);
        run_all(&sandbox, back);
        assert_path(&sandbox, "outer", "@p/p");
        run_all(&sandbox, &["relocate @p/p @p"]);
        assert_path(&sandbox, "outer", "@p");
        assert_path(&sandbox, "inner", "@p/p");
    }
}

#[test]
fn a_session_that_is_set_aside_follows_each_move_that_was_not_undone() {
    let sandbox = Sandbox::named("relocate-and-restore");
    for folder in ["@newer", "@newest"] {
        std::fs::create_dir(sandbox.path(folder)).unwrap();
    }
    let moves = [
        "relocate @old @new",
        "relocate @new @newer",
        "relocate @newer @newest",
    ];
    run_all(&sandbox, &["repair"]);
    run_all(&sandbox, &moves);
    run_all(&sandbox, &["undo", "session restore --all"]);
    assert_path(&sandbox, "old", "@newer");
    let report = sandbox.run("validate --json");
    assert_eq!(report.json()["findings"], serde_json::json!([]));
}
