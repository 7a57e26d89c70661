//! The whole dsh application, 0.1.5 unless a release is named: a conversation with a mock model,
//! and the web server.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use mend_testkit::{RunToEnd, Sandbox, project, reference};

pub fn dsh(home: &Path) -> Command {
    reference();
    let mut command = Command::new(project().join("tests/reference/real-dsh"));
    command.env("DSH_HOME", home).stdin(Stdio::null());
    command
}

/// A real conversation in that project, whose title is the prompt.
pub fn chat(sandbox: &Sandbox, home: &Path, project: &str, prompt: &str) {
    fs::create_dir_all(sandbox.path(project)).unwrap();
    dsh(home)
        .current_dir(sandbox.path(project))
        .args(["--profile", "headless", prompt])
        .run()
        .exits(0)
        .says("Done.");
}

pub struct Web(pub Child);

impl Web {
    /// It prints its address only once every plugin, the registry among them, is up.
    pub fn start(home: &Path) -> Self {
        let mut command = dsh(home);
        command.args(["web", "--no-open"]).stdout(Stdio::piped());
        let mut web = Self(command.spawn().unwrap());
        let mut lines = BufReader::new(web.0.stdout.as_mut().unwrap()).lines();
        let is_up = lines.any(|line| line.unwrap().contains("http://"));
        assert!(is_up, "dsh web did not start");
        web
    }
}

impl Drop for Web {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
