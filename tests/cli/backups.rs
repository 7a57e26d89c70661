//! Which copy fills the gaps of a destroyed registry.

use std::fs::{self, File};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use mend_testkit::Sandbox;

const TEMPORARY: &str = ".0b1e2c3d-1111-4222-8333-444455556666.tmp";
const HOUR: Duration = Duration::from_secs(3600);

fn home() -> Sandbox {
    Sandbox::described("workspace api title=First\nsession s1 in=api\nsession s2 in=api")
}

/// The registry as it is now, with another title.
fn leave_copy(sandbox: &Sandbox, name: &str, title: &str, modified: SystemTime) -> PathBuf {
    let mut content = sandbox.registry_json();
    content["tables"]["workspaces"]["api"]["title"] = title.into();
    let copy = sandbox.registry().with_file_name(name);
    fs::write(&copy, format!("{content:#}")).unwrap();
    let file = File::options().write(true).open(&copy).unwrap();
    file.set_modified(modified).unwrap();
    copy
}

fn title_after_destruction(sandbox: &Sandbox) -> serde_json::Value {
    fs::write(sandbox.registry(), [0; 900]).unwrap();
    sandbox.run("repair --yes").exits(0);
    sandbox.registry_json()["tables"]["workspaces"]["api"]["title"].clone()
}

#[test]
fn the_newest_copy_counts_wherever_it_lies() {
    let now = SystemTime::now();
    for name in [
        TEMPORARY,
        "workspace.json.bak",
        "Workspace (1).json",
        "old.json",
    ] {
        for (modified, expected) in [(now - HOUR, "First"), (now + HOUR, "Beside")] {
            let sandbox = home();
            sandbox.run("session archive s1 --yes").exits(0);
            leave_copy(&sandbox, name, "Beside", modified);
            assert_eq!(title_after_destruction(&sandbox), expected, "{name}");
        }
    }
}

#[test]
fn a_copy_with_older_records_loses_whatever_the_time_of_its_file() {
    let sandbox = home();
    leave_copy(&sandbox, TEMPORARY, "Stale", SystemTime::now() + HOUR);
    sandbox.run("workspace rename api Renamed --yes").exits(0);
    assert_eq!(title_after_destruction(&sandbox), "Renamed");
}

#[test]
fn a_newer_copy_that_is_cut_gives_way_to_a_sound_one() {
    let sandbox = home();
    leave_copy(
        &sandbox,
        "workspace.json.1",
        "Sound",
        SystemTime::now() - HOUR,
    );
    let cut = leave_copy(&sandbox, "workspace.json.2", "Cut", SystemTime::now());
    let bytes = fs::read(&cut).unwrap();
    fs::write(&cut, &bytes[..bytes.len() - 20]).unwrap();
    assert_eq!(title_after_destruction(&sandbox), "Sound");
}
