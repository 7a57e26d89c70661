//! `seed` and `prune` do offline what dsh does itself, so their results are compared with its own.

use std::collections::HashSet;
use std::fs;

use mend_home::json;
use mend_testkit::{Ask, Judge, Sandbox};
use regex::Regex;
use serde_json::Value;

use crate::fixtures::for_all_pairs;

/// Fresh ids become numbers in order of appearance, and the present moment a constant.
fn without_fresh_values(registry: &str) -> String {
    let uuid = Regex::new(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}").unwrap();
    let mut text = registry.to_owned();
    for (number, id) in uuid.find_iter(registry).enumerate() {
        text = text.replace(id.as_str(), &number.to_string());
    }
    let this_month = &mend_home::time::to_iso(mend_home::time::now())[..8];
    let instant = Regex::new(&format!(r#""{this_month}[^"]*""#)).unwrap();
    instant.replace_all(&text, "now").into_owned()
}

pub fn assert_seed_is_the_bootstrap(sandbox: &Sandbox) {
    let seen = Judge::ask(sandbox, Ask::default());
    let report = sandbox.run("seed --yes --json").json();
    let remark = &report["remarks"][0]["name"];
    if report["changed"] == true {
        let ours = without_fresh_values(&fs::read_to_string(sandbox.registry()).unwrap());
        assert_eq!(ours, without_fresh_values(&seen.registry), "{}", seen.error);
    } else if seen.ok && remark == "nothing-to-group" {
        for workspace in seen.workspaces {
            assert_eq!(workspace.session_ids, [""; 0]);
        }
    } else if seen.ok {
        let is_garbled = report["findings"][0]["name"] == "registry-not-utf8";
        assert!(remark == "already-seeded" || is_garbled, "{report:#}");
    }
}

#[test]
fn seed_writes_what_the_bootstrap_writes() {
    for_all_pairs(|fixture, release| {
        assert_seed_is_the_bootstrap(&Sandbox::for_release(fixture, release));
        let unseeded = Sandbox::for_release(fixture, release);
        _ = fs::remove_file(unseeded.registry());
        assert_seed_is_the_bootstrap(&unseeded);
    });
}

/// The sessions of those steps or remarks that have `value` under `key`.
fn sessions_of(items: &[Value], key: &str, value: &str) -> HashSet<String> {
    let mut sessions = HashSet::new();
    for item in items.iter().filter(|item| item[key] == value) {
        let ids = item["sessions"].as_array().unwrap();
        sessions.extend(ids.iter().map(|id| id.as_str().unwrap().to_owned()));
    }
    sessions
}

#[test]
fn prune_drops_what_dsh_drops_but_for_what_it_says_it_keeps() {
    for_all_pairs(|fixture, release| {
        let sandbox = Sandbox::for_release(fixture, release);
        let touch = Ask {
            touch: true,
            ..Ask::default()
        };
        let pruned_by_dsh = Judge::ask(&sandbox, touch);
        let ran = sandbox.run("prune --unresolved --yes --json");
        let registry = fs::read_to_string(sandbox.registry()).unwrap_or_default();
        // On a registry that is not initialised, dsh groups and does not prune.
        if ran.status != 0 || json::at(&registry, &["global", "initialized"]) != Some("true") {
            return;
        }
        let kept = sessions_of(&ran.list("remarks"), "name", "not-pruned");
        let unresolved = sessions_of(&ran.list("steps"), "reason", "cwd-missing");
        for workspace in pruned_by_dsh.workspaces {
            let keys = ["tables", "workspaces", &workspace.id, "sessionIds"];
            let members = json::at(&registry, &keys).unwrap();
            let mut ours: Vec<String> = serde_json::from_str(members).unwrap();
            ours.retain(|id| !kept.contains(id));
            let mut theirs = workspace.session_ids;
            // The newest release keeps these itself, and --unresolved asks for them to go.
            if release == "0.2.1" {
                theirs.retain(|id| !unresolved.contains(id));
            }
            assert_eq!(ours, theirs, "{} in {registry}", workspace.id);
        }
    });
}
