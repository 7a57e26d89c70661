//! The roots come from the configuration as dsh composes it: bundles, then the two patch files.

use std::fs;

use mend_testkit::Sandbox;
use serde_json::{Value, json};

const HOME: &str = "workspace api\nsession s1 in=api\nmember api s9";
const WEB: [&str; 2] = ["@deepseek-ai/dsh-base", "@deepseek-ai/dsh-web-app"];

fn put(sandbox: &Sandbox, file: &str, text: &str) {
    let file = sandbox.home.join(file);
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(file, text).unwrap();
}

fn profile(sandbox: &Sandbox, name: &str, bundles: &[&str]) {
    let manifest = json!({ "dsh": { "profile": { "bundles": bundles } } });
    let file = format!("profiles/{name}/package.json");
    put(sandbox, &file, &manifest.to_string());
}

fn root_row(folder: &str) -> String {
    format!("- id: session-persistence-jsonl\n  config:\n    root: !!js dshHomePath('{folder}')\n")
}

fn with_bundle(folder: &str, patch: &str) -> Sandbox {
    let sandbox = Sandbox::described(HOME);
    profile(&sandbox, "web", &[WEB[0], WEB[1], "@me/sync"]);
    let manifest = r#"{"dsh":{"bundle":{"patch":"./rows.yml"}}}"#;
    let package = format!("{folder}/node_modules/@me/sync");
    put(&sandbox, &format!("{package}/package.json"), manifest);
    put(&sandbox, &format!("{package}/rows.yml"), patch);
    sandbox
}

fn report(sandbox: &Sandbox, flags: &str) -> Value {
    sandbox.run(&format!("--json {flags}")).exits(0).json()
}

fn lists(sandbox: &Sandbox, id: &str) -> bool {
    let registry = fs::read_to_string(sandbox.registry()).unwrap();
    registry.contains(&format!("\"{id}\""))
}

#[test]
fn a_bundle_moves_the_root_and_the_users_patch_has_the_last_word() {
    for folder in ["profiles/web", "profiles"] {
        let sandbox = with_bundle(folder, &root_row("synced"));
        fs::rename(sandbox.path("sessions"), sandbox.path("synced")).unwrap();
        assert_eq!(report(&sandbox, "")["sessionCount"], 1);
        sandbox.run("prune --yes").exits(0);
        assert!(lists(&sandbox, "s1") && !lists(&sandbox, "s9"));

        put(&sandbox, "profiles/web/cordis.patch.yml", &root_row("mine"));
        assert_eq!(report(&sandbox, "")["sessionCount"], 0);
    }
}

#[test]
fn while_a_bundle_cannot_be_read_the_lack_of_a_log_proves_nothing() {
    let broken = with_bundle("profiles/web", "- id: [");
    let missing = with_bundle("elsewhere", "[]");
    let shipped_later = Sandbox::described(HOME);
    let bundles = [WEB[0], WEB[1], "@deepseek-ai/dsh-later"];
    profile(&shipped_later, "web", &bundles);
    for sandbox in [broken, missing, shipped_later] {
        sandbox.run("prune --yes");
        assert!(lists(&sandbox, "s9"));
    }
}

#[test]
fn a_bundle_with_a_database_is_another_backend() {
    let patch = "- id: session-persistence-jsonl\n  disabled: true\n\
                 - insert: [{ id: pg, name: dsh-session-persistence-postgres }]\n";
    let sandbox = with_bundle("profiles/web", patch);
    let finding = &report(&sandbox, "")["findings"][0];
    assert_eq!(finding["name"], "backend-unsupported");
    sandbox.run("prune --yes --sessions home/sessions").exits(2);
}

#[test]
fn the_minimal_profile_keeps_plain_logs() {
    let sandbox = Sandbox::described("no-registry\nsession s1 cwd=@api as=plain");
    sandbox.run("validate").exits(1);
    profile(&sandbox, "sdk-minimal", &["@deepseek-ai/dsh-sdk-minimal"]);
    // Its row has another id, so this one does not reach it.
    put(&sandbox, "cordis.patch.yml", &root_row("elsewhere"));
    let report = report(&sandbox, "");
    assert_eq!(report["starts"], true);
    assert_eq!(report["sessionCount"], 1);
}

#[test]
fn the_profiles_with_a_registry_are_judged() {
    let sandbox = Sandbox::described(HOME);
    profile(&sandbox, "web", &WEB);
    profile(&sandbox, "headless", &[WEB[0], "@deepseek-ai/dsh-headless"]);
    put(
        &sandbox,
        "profiles/headless/cordis.patch.yml",
        &root_row("x"),
    );
    assert_eq!(report(&sandbox, "")["sessionCount"], 1);
    assert_eq!(report(&sandbox, "--profile headless")["sessionCount"], 0);
}

#[test]
fn the_provider_is_known_by_its_package() {
    let off = "- id: session-persistence-jsonl\n  disabled: true\n";
    let mine =
        "{ id: mine, name: '@deepseek-ai/dsh-session-persistence-jsonl', config: { root: /x } }";
    let moved = "- id: mine\n  config:\n    root: !!js dshHomePath('sessions')\n";
    for patch in [
        format!("{off}- insert: [{mine}]\n{moved}"),
        format!("{off}- insert: [{{ id: g, group: true, config: [{mine}] }}]\n{moved}"),
        format!("{off}- id: session-persistence-jsonl\n  disabled: false\n"),
        format!("- insert: [{{ id: g, group: true, disabled: true, config: [{mine}] }}]\n"),
    ] {
        let sandbox = Sandbox::described(HOME);
        put(&sandbox, "cordis.patch.yml", &patch);
        let report = report(&sandbox, "");
        assert_eq!(report["starts"], true, "{patch}");
        assert_eq!(report["sessionCount"], 1, "{patch}");
    }
}

#[test]
fn the_flags_settle_a_row_that_is_off_or_scripted_and_no_script_is_quoted() {
    for patch in [
        "- id: session-persistence-jsonl\n  disabled: true\n",
        "- id: session-persistence-jsonl\n  disabled: !!js check('secret')\n",
        "- id: storage-domain\n  config: !!js load('secret')\n",
    ] {
        let sandbox = Sandbox::described(HOME);
        put(&sandbox, "cordis.patch.yml", patch);
        let unsettled = report(&sandbox, "");
        assert_eq!(unsettled["starts"], Value::Null, "{patch}");
        assert!(!unsettled.to_string().contains("secret"));
        let flags = "--sessions home/sessions --storages home/storages --compression zstd";
        assert_eq!(report(&sandbox, flags)["starts"], true, "{patch}");
    }
}
