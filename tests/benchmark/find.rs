//! `relocate --find` in a large tree of folders.

use std::fs;

use mend_testkit::Sandbox;

use crate::timing::{measure, number, print_table};

const FOLDERS: usize = 200_000;
const PROJECTS: usize = 20;

pub fn run() {
    let mut home = String::new();
    for project in 0..PROJECTS {
        let files = [
            format!("src/cart{project}.rs"),
            format!("invoice{project}.md"),
            "README.md".into(),
        ];
        home += &format!("workspace w{project} path=@old/p{project}\n");
        home += &format!(
            "session s{project} in=w{project} files={}\n",
            files.join(",")
        );
        for file in files {
            home += &format!("file @{}/3/renamed{project}/{file} x\n", project % 10);
        }
    }
    let sandbox = &Sandbox::described(&home);
    // Ten folders in each, and a README in every tenth.
    for index in 0..FOLDERS {
        let mut folder = sandbox.root.join("projects");
        folder.extend(index.to_string().chars().map(String::from));
        fs::create_dir_all(&folder).unwrap();
        if index % 10 == 0 {
            fs::write(folder.join("README.md"), "").unwrap();
        }
    }
    let line = "relocate --find projects --dry-run";
    let steps = sandbox.run(&format!("{line} --json")).list("steps");
    assert_eq!(
        steps
            .iter()
            .filter(|step| step["action"] == "find-folder")
            .count(),
        PROJECTS
    );

    let find = || {
        let mut find = sandbox.program("find");
        find.args(["projects", "-type", "d"]);
        find
    };
    let measured = measure(sandbox, 5, || sandbox.command(line), find);
    let heading = [
        "`find -type d`, ms",
        "`relocate --find`, ms (ratio)",
        "Peak MiB",
    ];
    let row = vec![
        number(measured.yardstick),
        measured.with_ratio(),
        number(measured.peak_mib),
    ];
    print_table(
        "20 renamed projects among 200,000 folders:",
        &[heading.map(String::from).to_vec(), row],
    );
}
