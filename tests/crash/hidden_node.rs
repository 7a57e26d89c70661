//! A Node process that the guard may not inspect. It has a process list and a network of its own,
//! so that it shows in no other test's plan.

use std::fs;

use mend_testkit::{Ran, RunToEnd, Sandbox, binary, reference};

/// Root runs a Node that listens on `port`, by a relative path. Then the home's owner runs `command`,
/// in which `$node` is the process id.
fn beside_roots_node(port: u16, command: &str) -> Ran {
    let sandbox = Sandbox::described("workspace api");
    let server = format!(
        "require('net').createServer().listen({port}, '127.0.0.1', () => console.log('up'))"
    );
    fs::write(sandbox.root.join("server.js"), server).unwrap();
    let script = format!(
        r#"ip link set lo up && cp "$0" dsh-mend && chown -R 4321:4321 . && mkfifo up
        "$1" server.js >up & export node=$!
        read -r _ <up
        echo "$node" >&2
        setpriv --reuid 4321 --regid 4321 --clear-groups {command}"#
    );
    sandbox
        .program("unshare")
        .args([
            "--pid",
            "--fork",
            "--mount-proc",
            "--net",
            "sh",
            "-c",
            &script,
        ])
        .args([binary("dsh-mend"), reference().join("node/bin/node")])
        .run()
}

const RENAME: &str = "./dsh-mend workspace rename api other";

fn pid_of_node(ran: &Ran) -> u32 {
    ran.err.lines().next().unwrap().parse().unwrap()
}

#[test]
fn it_is_named_in_the_plan_and_the_question() {
    for flag in ["--dry-run", "--yes"] {
        let ran = beside_roots_node(8000, &format!("{RENAME} {flag}")).exits(0);
        let pid = pid_of_node(&ran);
        ran.says(&format!("Process {pid} cannot be inspected"));
    }
    let ran = beside_roots_node(8000, &format!("{RENAME} --yes --json"));
    assert_eq!(ran.json()["uninspected"][0]["pid"], pid_of_node(&ran));

    let ran = beside_roots_node(
        8000,
        &format!("sh -c \"echo n | script -qec '{RENAME}' /dev/null\""),
    );
    let pid = pid_of_node(&ran);
    ran.exits(3)
        .says(&format!("dsh may be running as process {pid}. Apply"));
}

#[test]
fn with_a_listener_on_the_port_of_dsh_it_blocks_unless_it_is_ignored() {
    let ran = beside_roots_node(3080, &format!("{RENAME} --yes")).exits(3);
    let pid = pid_of_node(&ran);
    ran.says("port 3080").says(&format!("--ignore-pid {pid}"));
    beside_roots_node(3080, &format!("{RENAME} --yes --ignore-pid $node")).exits(0);
}
