//! Times every command through its real binary, beside dsh and the floor, and prints Markdown.
//!
//!     cargo bench --bench benchmark                   everything
//!     cargo bench --bench benchmark -- ci             a sample that takes a minute or two
//!     cargo bench --bench benchmark -- 10000 shapes   only these sizes and parts
//!
//! Homes are built in the temporary folder, which should be on a real disk. A cold cache needs root.

mod bulk;
mod commands;
mod conversations;
mod faults;
mod find;
mod home;
mod merge;
mod shapes;
mod sizes;
mod timing;

const SAMPLE: [&str; 6] = ["100", "1000", "10000", "merge", "22-mb", "formats"];

fn main() {
    if let [_, flag, root] = &Vec::from_iter(std::env::args())[..]
        && flag == conversations::decompression::FLAG
    {
        return conversations::decompression::run(root.as_ref());
    }
    let named: Vec<_> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with("--"))
        .collect();
    let is_wanted = |part: &str| {
        named.is_empty()
            || named
                .iter()
                .any(|name| name == part || (name == "ci" && SAMPLE.contains(&part)))
    };
    let sizes: Vec<_> = [100, 1_000, 10_000, 100_000]
        .into_iter()
        .filter(|size| is_wanted(&size.to_string()))
        .collect();
    if !sizes.is_empty() {
        sizes::run(&sizes);
    }
    let parts: [(&str, fn()); 11] = [
        ("shapes", shapes::run),
        ("faults", faults::run),
        ("relocate", bulk::relocate),
        ("merge", merge::run),
        ("find", find::run),
        ("cache", bulk::cache),
        ("22-mb", || conversations::homes(22)),
        ("220-mb", || conversations::homes(220)),
        ("700-mb", || conversations::homes(700)),
        ("one-log", conversations::single_logs),
        ("formats", conversations::formats),
    ];
    for (name, run) in parts {
        if is_wanted(name) {
            run();
        }
    }
}
