//! Every command by the number of sessions, beside dsh.

use std::fs;

use crate::commands::{everyday, on_registry, on_tree};
use crate::home::Home;
use crate::timing::{dsh, number, print_table};

/// A table that grows by a column for each size.
#[derive(Default)]
struct Columns(Vec<Vec<String>>);

impl Columns {
    fn add(&mut self, name: &str, cell: String) {
        match self.0.iter_mut().find(|row| row[0] == name) {
            Some(row) => row.push(cell),
            None => self.0.push(vec![name.into(), cell]),
        }
    }
}

pub fn run(sizes: &[usize]) {
    let mut times = Columns::default();
    let mut memory = Columns::default();
    for size in sizes {
        let home = Home::new(*size, (size / 50).max(4));
        let seeded = fs::read_to_string(home.sandbox.registry()).unwrap();

        let (dsh_starts, dsh_mib) = dsh(&home.sandbox);
        let results = [on_registry(&home), everyday(&home, &seeded), on_tree(&home)].concat();
        let (_, validate) = results[0];

        times.add("Sessions", size.to_string());
        times.add("floor", number(validate.yardstick));
        times.add("dsh starts", number(dsh_starts));

        memory.add("Sessions", size.to_string());
        memory.add("dsh starts", number(dsh_mib));
        for (name, measured) in results {
            times.add(name, measured.with_ratio());
            memory.add(name, number(measured.peak_mib));
        }
        let speedup = dsh_starts / validate.millis;
        times.add("dsh starts ÷ `validate --quick`", number(speedup));
    }
    print_table("Milliseconds (times the floor)", &times.0);
    print_table("Peak memory in MiB", &memory.0);
}
