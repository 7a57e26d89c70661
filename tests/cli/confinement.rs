//! Nothing in a home leads a write outside it, and nothing in it reaches the terminal as more than text.

use std::fs;

use mend_testkit::{Files, Fixture, Sandbox};
use serde_json::{Value, json};

fn outside(sandbox: &Sandbox) -> Files {
    sandbox
        .all_files()
        .into_iter()
        .filter(|(path, _)| !path.starts_with("home/"))
        .collect()
}

#[test]
fn ids_and_cwds_that_look_like_paths_are_only_names() {
    let sessions = "session ../../../x cwd=@api/../../.. under=@web folder=..~002F..~002F..~002Fx\nsession .. cwd=@api\nsession /etc/x cwd=@api";
    let sandbox = Sandbox::described(&format!(
        "workspace api\nfolder @new\n{sessions}\nother-home\nworkspace .. path=@api\nsession ../y in=..\nsession z in=.. header.id=../../z flat"
    ));
    let before = outside(&sandbox);
    for command in ["repair", "merge other", "adopt", "relocate @api @new"] {
        assert_eq!(
            sandbox
                .run(&format!("{command} --yes --json"))
                .exits(0)
                .json()["changed"],
            true,
            "{command}"
        );
        assert!(outside(&sandbox) == before, "{command}");
    }
    assert!(sandbox.path("sessions/{key@new}/..~002F..~002Fz").is_dir());
}

/// A repaired home whose history entry has been edited, as a finished change and as an interrupted one.
fn tampered(edit: impl Fn(&Sandbox, &mut Value)) {
    for is_pending in [false, true] {
        let sandbox = Sandbox::of(&Fixture::named("demo").with("file ../victim/file precious"));
        sandbox.run("repair --yes").exits(0);
        let file = sandbox.path("mend/history/1/entry.json");
        let mut entry = serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
        edit(&sandbox, &mut entry);
        fs::write(file, entry.to_string()).unwrap();
        if is_pending {
            fs::rename(sandbox.path("mend/history/1"), sandbox.path("mend/pending")).unwrap();
        }
        let before = outside(&sandbox);
        let ran = sandbox.run("undo --yes --force");
        assert!(
            matches!(ran.status, 0 | 2 | 3) && outside(&sandbox) == before,
            "{entry}: {ran:?}"
        );
    }
}

#[test]
fn a_tampered_entry_cannot_name_a_place_outside() {
    let place = |root: &str, path: &str| json!({ "root": root, "path": path });
    for end in ["from", "to"] {
        tampered(|_, entry| entry["moves"][0][end] = place("sessions", "../../victim/file"));
        tampered(|sandbox, entry| {
            entry["moves"][0][end] = place("kept", sandbox.root.join("victim").to_str().unwrap())
        });
        tampered(|_, entry| entry["moves"][0][end] = place("other-sessions", "x"));
    }
    for edit in [
        json!({ "create": "precious\n" }),
        json!({ "delete": "precious\n" }),
    ] {
        tampered(|_, entry| {
            entry["edits"][0] =
                json!({ "file": place("storages", "../../victim/file"), "edit": edit })
        });
    }
    tampered(|_, entry| entry["token"] = "../../../../victim/x".into());
    tampered(|sandbox, entry| entry["roots"][0] = sandbox.root.join("victim").to_str().into());
    #[cfg(unix)]
    tampered(|sandbox, entry| {
        std::os::unix::fs::symlink(sandbox.root.join("victim"), sandbox.sessions.join("door"))
            .unwrap();
        entry["moves"][0] =
            json!({ "from": place("sessions", "door/new"), "to": place("sessions", "door/file") });
    });
}

#[test]
#[cfg(unix)]
fn links_in_our_folder_and_in_the_stage_are_not_followed() {
    for link in [
        "mend",
        "mend/history",
        "mend/set-aside",
        "mend/scratch",
        "mend/pending",
        "mend/lock",
        "sessions/.mend",
        "sessions/.mend/stage",
    ] {
        let sandbox = Sandbox::of(&Fixture::named("demo").with(&format!(
            "file ../victim/file precious\nlink {link} ../victim"
        )));
        let before = sandbox.files();
        sandbox.run("repair --yes").exits(2).says("is a link");
        sandbox.assert_files(&before, link);
    }
}

#[test]
#[cfg(unix)]
fn a_merge_copies_nothing_from_behind_a_link() {
    let links = "link sessions/{key@api}/s1/extra .credentials.yaml\nlink attachments/v1/objects/ab/cd .credentials.yaml";
    let sandbox = Sandbox::described(&format!(
        "workspace api\nother-home\nworkspace api\nsession s1 in=api\nfile .credentials.yaml secret\n{links}"
    ));
    sandbox.run("merge other --yes").exits(0).says("Copy in s1");
    for (path, bytes) in sandbox.all_files() {
        let is_leak = bytes.starts_with(b"secret") || bytes.ends_with(b".credentials.yaml");
        assert!(!(path.starts_with("home/") && is_leak), "{path}");
    }
}

#[test]
fn titles_and_paths_stay_text() {
    let sly = "\x1b]0;x\x07\x1b[2J\u{9b}\u{202e}\r$(id)`id`\"";
    let quoted = |text: String| shlex::try_quote(&text).unwrap().into_owned();
    let workspace = format!(
        "workspace api {} {}",
        quoted(format!("title={sly}")),
        quoted(format!("path=/gone/it's {sly}"))
    );
    let sandbox = Sandbox::described(&format!(
        "{workspace}\nsession s1 in=api {}\nmember api {}\norder api",
        quoted(format!("title={sly}")),
        quoted(sly.into())
    ));
    for line in [
        "validate -v",
        "validate --json",
        "list",
        "list --json",
        "repair --dry-run",
        "session attach api nothing",
        "explain \x1b[2J",
        "--\x1b[2J",
    ] {
        let ran = sandbox.run(line);
        let printed = ran.out + &ran.err;
        assert!(
            !printed.contains(['\x1b', '\x07', '\r', '\u{9b}', '\u{202e}']),
            "{line}: {printed:?}"
        );
    }
    assert_eq!(
        sandbox.run("list --json").json()["workspaces"][0]["title"],
        sly
    );
}

#[test]
#[cfg(unix)]
fn a_suggested_command_works_when_pasted() {
    use mend_testkit::RunToEnd;

    for name in ["it's $(touch x) \"a\"", "two\nlines\x1b'\\"] {
        let sandbox = Sandbox::described("folder ../NEW");
        let folder = sandbox.path("@").join(name);
        fs::create_dir_all(&folder).unwrap();
        sandbox
            .command("workspace add --yes")
            .arg(&folder)
            .run()
            .exits(0);
        fs::remove_dir(&folder).unwrap();
        let report = sandbox.run("relocate --find projects").out;
        let next = report
            .lines()
            .map(str::trim)
            .find(|line| line.starts_with("dsh-mend "))
            .unwrap()
            .replacen("dsh-mend", "\"$0\"", 1);
        sandbox
            .program("bash")
            .args(["-c", &format!("{next} --yes")])
            .arg(mend_testkit::binary("dsh-mend"))
            .run()
            .exits(0);
        assert_eq!(
            sandbox.run("list --json").json()["workspaces"][0]["title"],
            "NEW"
        );
    }
}
