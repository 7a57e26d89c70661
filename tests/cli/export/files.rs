//! `--output`.

use std::fs;

use mend_testkit::{Dialogue, Sandbox};

use super::{home_with, titled};

fn home_titled(title: &str) -> Sandbox {
    let mut dialogue = Dialogue::new(4);
    titled(dialogue.chat(1), title);
    home_with(4, &[&dialogue.frame()])
}

/// The files outside the home.
fn written(sandbox: &Sandbox) -> Vec<String> {
    sandbox
        .all_files()
        .into_keys()
        .filter(|path| !path.starts_with("home/"))
        .collect()
}

#[test]
fn a_name_is_safe_on_every_system() {
    let long = "长".repeat(200);
    for (title, stem) in [
        ("../../etc/passwd", "etc-passwd-s1"),
        (r#"C:\a|b?*<>"c. "#, "C-a-b-c-s1"),
        ("NUL", "NUL-s1"),
        ("修复 登录\u{202e}gpj.exe", "修复-登录-gpj-exe-s1"),
        ("...", "s1"),
        (&long, &format!("{}-s1", "长".repeat(40))),
    ] {
        let sandbox = home_titled(title);
        sandbox
            .run("session export s1 --output new/out")
            .exits(0)
            .says("Wrote ");
        assert_eq!(written(&sandbox), [format!("new/out/2026-08-06-{stem}.md")]);
    }
}

#[test]
fn no_file_is_replaced() {
    let sandbox = home_titled("Notes");
    let folder = sandbox.root.join("out");
    fs::create_dir_all(folder.join("2026-08-06-Notes-s1-2.md")).unwrap();
    fs::write(folder.join("2026-08-06-Notes-s1.md"), "mine").unwrap();

    let exported = sandbox
        .run("session export s1 --output out --json")
        .exits(0)
        .list("exported");
    let file = folder.join("2026-08-06-Notes-s1-3.md");
    assert_eq!(exported[0]["file"], file.to_str().unwrap());
    assert_eq!(
        (&exported[0]["messages"], &exported[0]["gaps"]),
        (&2.into(), &0.into())
    );
    assert_eq!(
        fs::read_to_string(&file).unwrap(),
        sandbox.run("session export s1").out
    );
    assert_eq!(
        fs::read(folder.join("2026-08-06-Notes-s1.md")).unwrap(),
        b"mine"
    );
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap()) & 0o777,
        0o600
    );

    sandbox
        .run("session export s1 --output out/2026-08-06-Notes-s1.md")
        .exits(2)
        .says("a file stands where a folder should be");
}

#[test]
fn a_dry_run_writes_no_file() {
    let sandbox = home_titled("Notes");
    sandbox
        .run("session export s1 --output out --dry-run")
        .exits(0)
        .says("Would write ")
        .says("2026-08-06-Notes-s1.md");
    assert!(!sandbox.root.join("out").exists());
}

#[test]
fn nothing_is_written_into_the_home() {
    let sandbox = home_titled("Notes");
    let mut folders = vec![
        "home",
        "home/new/deeper",
        "home/sessions",
        "projects/../home/mend",
    ];
    if cfg!(windows) {
        folders.push("HOME/new");
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(sandbox.home.join("storages"), sandbox.root.join("alias"))
            .unwrap();
        fs::create_dir(sandbox.root.join("disk")).unwrap();
        sandbox.move_sessions_to(&sandbox.root.join("disk"));
        folders.extend(["alias/new", "disk/sessions/new"]);
    }
    let before = sandbox.all_files();
    for folder in folders {
        sandbox
            .run(&format!("session export s1 --output {folder}"))
            .exits(2)
            .says("dsh's own data");
    }
    assert_eq!(sandbox.all_files(), before);
    assert!(!sandbox.home.join("new").exists());
    sandbox.run("session export s1 --output home2").exits(0);
}
