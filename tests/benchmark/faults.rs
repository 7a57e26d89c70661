//! `validate` and `repair` by the number of faults.

use std::fs;

use mend_testkit::log;

use crate::commands::time;
use crate::home::Home;
use crate::timing::{number, print_table};

const HEADING: [&str; 6] = [
    "Faults",
    "`validate --quick`, ms",
    "`repair --quick`, ms",
    "Peak MiB",
    "Lines of report",
    "Lines of plan",
];

pub fn run() {
    let mut rows = vec![HEADING.map(String::from).to_vec()];
    for faults in [100, 1_000, 10_000] {
        let home = Home::new(10_000, 200);
        damage(&home, faults);
        let lines_of = |line| home.sandbox.run(line).out.lines().count();
        let report_lines = lines_of("validate");
        let plan_lines = lines_of("repair --dry-run");
        let validate = time(&home, 5, "validate", || {});
        let repair = time(&home, 3, "repair", || home.undo());
        rows.push(vec![
            faults.to_string(),
            number(validate.millis),
            number(repair.millis),
            number(repair.peak_mib),
            report_lines.to_string(),
            plan_lines.to_string(),
        ]);
    }
    print_table("Faults of five kinds among 10,000 sessions", &rows);
}

/// In turn: put aside, under another project, recompressed, zeroed, and listed twice.
fn damage(home: &Home, faults: usize) {
    let mut registry = home.sandbox.registry_json();
    let first = registry["global"]["workspaceIds"][0].clone();
    let record = &mut registry["tables"]["workspaces"][first.as_str().unwrap()];
    let members = record["sessionIds"].as_array_mut().unwrap();
    let wrong_project = home.sandbox.path("sessions/--wrong--");
    fs::create_dir_all(&wrong_project).unwrap();
    for (number, file) in home.logs.iter().take(faults).enumerate() {
        let folder = file.parent().unwrap();
        let id = folder.file_name().unwrap().to_str().unwrap();
        match number % 5 {
            0 => fs::rename(folder, folder.with_extension("bak")).unwrap(),
            1 => fs::rename(folder, wrong_project.join(id)).unwrap(),
            2 => {
                let text = zstd::decode_all(fs::File::open(file).unwrap()).unwrap();
                fs::write(file, log::frame(&text)).unwrap();
            }
            3 => fs::write(file, [0; 200]).unwrap(),
            _ => members.push(id.into()),
        }
    }
    home.reset(Some(&format!("{registry:#}\n")));
}
