//! Every command against the floor: by size, by shape, and by the number of faults.

use std::fs;
use std::process::Command;

use mend_testkit::{Sandbox, binary};
use serde_json::{Value, json};

use crate::home::{Home, write_log};
use crate::timing::{Measured, dsh, floor, measure, number, print_table};

/// The tool's own binary where it has one.
fn command(sandbox: &Sandbox, line: &str) -> Command {
    let mut own = sandbox.program(binary(&format!("dsh-mend-{line}")));
    own.arg("--yes");
    if dsh_mend::TOOLS.contains(&line) {
        own
    } else {
        sandbox.command(&format!("{line} --yes"))
    }
}

fn runs(home: &Home) -> usize {
    if home.logs.len() > 10_000 { 5 } else { 15 }
}

/// Times the commands that change nothing but the registry, each on one that gives it work to do.
fn on_registry(home: &Home) -> Vec<(&'static str, Measured)> {
    let sandbox = &home.sandbox;
    let sound = sandbox.registry_json();
    let edited = |edit: &dyn Fn(&mut Value)| {
        let mut registry = sound.clone();
        edit(&mut registry);
        Some(format!("{registry:#}\n"))
    };
    // A tenth of the workspaces, and at least one.
    let members = |edit: fn(&mut Vec<Value>, usize)| {
        edited(&|registry| {
            let records = registry["tables"]["workspaces"]
                .as_object_mut()
                .unwrap()
                .values_mut()
                .enumerate()
                .step_by(10);
            records.for_each(|(number, record)| {
                edit(record["sessionIds"].as_array_mut().unwrap(), number)
            });
        })
    };
    let (as_is, first) = (edited(&|_| {}), &sound["global"]["workspaceIds"][0]);
    let archive = format!(
        "session archive {}",
        sound["tables"]["workspaces"][first.as_str().unwrap()]["sessionIds"][0]
    );
    let cases = [
        ("validate", "validate", as_is.clone()),
        ("repair, sound home", "repair", as_is.clone()),
        ("seed", "seed", None),
        (
            "prune",
            "prune",
            members(|ids, number| ids.push(format!("gone-{number}").into())),
        ),
        (
            "adopt",
            "adopt",
            members(|ids, _| ids.truncate(ids.len() / 2)),
        ),
        (
            "migrate",
            "migrate",
            edited(&|registry| {
                (registry["unit"]["version"], registry["global"]) = (1.into(), Value::Null)
            }),
        ),
        (
            "recover",
            "recover",
            edited(&|registry| {
                registry["global"]["pendingMutation"] =
                    json!({ "operation": "create", "workspaceId": "x" })
            }),
        ),
        ("list", "list", as_is.clone()),
        ("workspace add", "workspace add @", as_is.clone()),
        ("session archive", &archive, as_is.clone()),
    ];
    let time = |(name, line, registry): (&'static str, &str, Option<String>)| {
        let prepared = || {
            home.reset(registry.as_deref());
            command(sandbox, line)
        };
        (
            name,
            measure(sandbox, runs(home), prepared, || floor(sandbox)),
        )
    };
    cases.map(time).into()
}

/// Times the commands that move twenty sessions, and those that read the history.
fn on_tree(home: &Home) -> Vec<(&'static str, Measured)> {
    let (sandbox, mut rng) = (&home.sandbox, fastrand::Rng::with_seed(0));
    for (sessions, project) in [
        (&sandbox.sessions, "@old"),
        (&sandbox.root.join("other/sessions"), "@new"),
    ] {
        fs::create_dir_all(sandbox.path(project)).unwrap();
        (0..20)
            .for_each(|_| _ = write_log(sessions, &mut rng, sandbox.path(project).to_str(), b""));
    }
    sandbox.run("adopt --create --yes --quiet").exits(0);
    let time = |name, line: &str, prepare: &dyn Fn()| {
        let prepared = || {
            prepare();
            command(sandbox, line)
        };
        (
            name,
            measure(sandbox, runs(home), prepared, || floor(sandbox)),
        )
    };
    home.reset(fs::read_to_string(sandbox.registry()).ok().as_deref());
    vec![
        time("relocate 20 sessions", "relocate @old @new", &|| {
            home.undo()
        }),
        time("merge 20 sessions", "merge other", &|| home.undo()),
        time("undo", "undo", &crate::timing::sync),
        time("history", "history", &|| {}),
    ]
}

pub fn by_size(sizes: &[usize]) {
    let (mut times, mut memory) = (Vec::<Vec<String>>::new(), Vec::<Vec<String>>::new());
    let add = |table: &mut Vec<Vec<String>>, name: &str, cell: String| match table
        .iter_mut()
        .find(|row| row[0] == name)
    {
        Some(row) => row.push(cell),
        None => table.push(vec![name.into(), cell]),
    };
    for size in sizes {
        let home = Home::new(*size, (size / 50).max(4));
        let seeded = fs::read_to_string(home.sandbox.registry()).unwrap();
        home.reset(None);
        let (seeds, _) = dsh(&home.sandbox);
        home.reset(Some(&seeded));
        let (starts, dsh_mib) = dsh(&home.sandbox);
        let measured = [on_registry(&home), on_tree(&home)].concat();
        let validate = measured[0].1;
        [&mut times, &mut memory]
            .into_iter()
            .for_each(|table| add(table, "Sessions", size.to_string()));
        add(&mut times, "floor", number(validate.yardstick));
        add(&mut times, "dsh starts", number(starts));
        add(&mut times, "dsh seeds", number(seeds));
        add(&mut memory, "dsh starts", number(dsh_mib));
        for (name, measured) in measured {
            add(&mut times, &format!("`{name}`"), measured.with_ratio());
            add(&mut memory, &format!("`{name}`"), number(measured.peak_mib));
        }
        add(
            &mut times,
            "dsh starts ÷ `validate`",
            number(starts / validate.millis),
        );
    }
    print_table("Milliseconds (times the floor)", &times);
    print_table("Peak memory in MiB", &memory);
}

pub fn by_shape() {
    let names = [
        "validate",
        "repair, sound home",
        "seed",
        "prune",
        "adopt",
        "migrate",
        "recover",
    ];
    let mut rows = vec![
        ["Shape", "floor"]
            .into_iter()
            .chain(names)
            .map(|name| name.replace(", sound home", ""))
            .collect::<Vec<_>>(),
    ];
    let mut add = |name: &str, measured: &[Measured]| {
        let cells = measured
            .iter()
            .map(Measured::with_ratio)
            .chain(std::iter::repeat(String::new()))
            .take(names.len());
        rows.push(
            [name.into(), number(measured[0].yardstick)]
                .into_iter()
                .chain(cells)
                .collect(),
        );
    };
    let all = |home: &Home| {
        on_registry(home)
            .into_iter()
            .map(|(_, measured)| measured)
            .collect::<Vec<_>>()
    };
    add(
        "10,000 sessions in one workspace",
        &all(&Home::new(10_000, 1)),
    );
    add(
        "1,000 sessions, a workspace each",
        &all(&Home::new(1_000, 1_000)),
    );
    add(
        "10,000 sessions, a workspace each",
        &all(&Home::new(10_000, 10_000)),
    );

    let home = Home::new(1_000, 20);
    let sandbox = &home.sandbox;
    for (name, size) in [
        ("1,000 logs of 1 KB", 1_000),
        ("1,000 logs of 10 MB (sparse)", 10_000_000),
    ] {
        home.logs.iter().for_each(|log| {
            fs::File::options()
                .write(true)
                .open(log)
                .unwrap()
                .set_len(size)
                .unwrap()
        });
        add(
            name,
            &[measure(
                sandbox,
                31,
                || command(sandbox, "validate"),
                || floor(sandbox),
            )],
        );
    }
    let home = Home::new(10_000, 200);
    let cold = |command: Command| {
        crate::timing::sync();
        fs::write("/proc/sys/vm/drop_caches", "3").expect("a cold cache needs root");
        command
    };
    add(
        "10,000 sessions, cold cache",
        &[measure(
            &home.sandbox,
            5,
            || cold(command(&home.sandbox, "validate")),
            || cold(floor(&home.sandbox)),
        )],
    );
    print_table("Milliseconds (times the floor), by shape", &rows);
}

pub fn by_faults() {
    let mut rows = vec![
        [
            "Faults",
            "`validate` ms",
            "`repair` ms",
            "`repair` MiB",
            "Lines of report",
            "Lines of plan",
        ]
        .map(String::from)
        .to_vec(),
    ];
    for faults in [100, 1_000, 10_000] {
        let home = Home::new(10_000, 200);
        let (sandbox, mut registry) = (&home.sandbox, home.sandbox.registry_json());
        let first = registry["global"]["workspaceIds"][0]
            .as_str()
            .unwrap()
            .to_owned();
        for (number, log) in home.logs.iter().enumerate().take(faults) {
            let folder = log.parent().unwrap();
            let name = folder.file_name().unwrap().to_str().unwrap();
            match number % 5 {
                0 => fs::rename(folder, folder.with_extension("bak")).unwrap(),
                1 => {
                    _ = fs::create_dir_all(sandbox.path("sessions/--wrong--")).and_then(|()| {
                        fs::rename(folder, sandbox.path("sessions/--wrong--").join(name))
                    })
                }
                2 => fs::write(
                    log,
                    mend_testkit::log::frame(
                        &zstd::decode_all(&fs::read(log).unwrap()[..]).unwrap(),
                    ),
                )
                .unwrap(),
                3 => fs::write(log, [0; 200]).unwrap(),
                _ => registry["tables"]["workspaces"][&first]["sessionIds"]
                    .as_array_mut()
                    .unwrap()
                    .push(name.into()),
            }
        }
        home.reset(Some(&format!("{registry:#}\n")));
        let lines = ["validate", "repair --dry-run"]
            .map(|line| sandbox.run(line).out.lines().count().to_string());
        let validate = measure(
            sandbox,
            5,
            || command(sandbox, "validate"),
            || floor(sandbox),
        );
        let prepared = || {
            home.undo();
            command(sandbox, "repair")
        };
        let repair = measure(sandbox, 3, prepared, || floor(sandbox));
        rows.push(
            [
                faults.to_string(),
                number(validate.millis),
                number(repair.millis),
                number(repair.peak_mib),
            ]
            .into_iter()
            .chain(lines)
            .collect(),
        );
    }
    print_table("Faults of five kinds among 10,000 sessions", &rows);
}
