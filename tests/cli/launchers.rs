//! The five `dsh-mend-<tool>` binaries, which hand over to the `dsh-mend` beside them.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::process::Stdio;

use mend_testkit::{RunToEnd, Sandbox, binary};

#[test]
fn arguments_arrive_as_they_were_given() {
    let sandbox = Sandbox::named("demo");
    let home = sandbox.root.join("数据 it's & 100%");
    fs::rename(&sandbox.home, &home).unwrap();
    let mut validate = sandbox.program(binary("dsh-mend-validate"));
    let ran = validate.arg("--home").arg(&home).arg("--json").run();
    assert!(!ran.exits(1).list("findings").is_empty());
}

#[test]
fn alone_in_a_folder_it_says_what_is_missing() {
    let sandbox = Sandbox::named("demo");
    let launcher = binary("dsh-mend-validate");
    // A link, since a file that was just written may still be open in the child of another test.
    let folder = tempfile::tempdir_in(launcher.parent().unwrap()).unwrap();
    let alone = folder.path().join(launcher.file_name().unwrap());
    fs::hard_link(&launcher, &alone).unwrap();
    let ran = sandbox.program(alone).run().exits(2);
    ran.says("dsh-mend-validate cannot start dsh-mend")
        .says("同一个文件夹");
}

#[cfg(unix)]
#[test]
fn it_runs_through_a_link_of_another_name_on_the_path() {
    let sandbox = Sandbox::named("demo");
    std::os::unix::fs::symlink(binary("dsh-mend-validate"), sandbox.root.join("check")).unwrap();
    let mut check = sandbox.program("check");
    let ran = check.env("PATH", &sandbox.root).run().exits(1);
    assert_eq!(ran.out, sandbox.run("validate").out);
}

#[test]
fn ending_it_ends_the_command() {
    // The report is far more than a pipe holds, so the command waits until it is read.
    let ghosts: String = (0..2000).map(|n| format!("member api gone{n}\n")).collect();
    let sandbox = Sandbox::described(&format!("workspace api\nsession s1 in=api\n{ghosts}"));
    let mut validate = sandbox.program(binary("dsh-mend-validate"));
    let whole = validate.arg("--json").run().out;

    let mut launcher = validate.stdout(Stdio::piped()).spawn().unwrap();
    let mut report = BufReader::new(launcher.stdout.take().unwrap());
    assert!(!report.fill_buf().unwrap().is_empty());
    launcher.kill().unwrap();
    launcher.wait().unwrap();
    let printed = report.read_to_end(&mut Vec::new()).unwrap();
    assert!(printed < whole.len(), "all {printed} bytes were printed");
}
