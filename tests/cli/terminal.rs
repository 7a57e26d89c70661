//! The program at a terminal, and at the end of a pipe.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};

use mend_testkit::{RunToEnd, Sandbox};
use nix::pty::{Winsize, openpty};
use unicode_width::UnicodeWidthStr;

use crate::guard::Impostor;

struct Terminal {
    run: Child,
    master: File,
    screen: Vec<u8>,
}

impl Terminal {
    fn start(mut command: Command) -> Self {
        let pty = openpty(
            &Winsize {
                ws_row: 24,
                ws_col: 80,
                ws_xpixel: 0,
                ws_ypixel: 0,
            },
            None,
        )
        .unwrap();
        let end = || pty.slave.try_clone().unwrap();
        let run = command
            .env("TERM", "xterm")
            .stdin(end())
            .stdout(end())
            .stderr(end())
            .spawn()
            .unwrap();
        Self {
            run,
            master: pty.master.into(),
            screen: Vec::new(),
        }
    }

    fn read_until(&mut self, text: &str) -> String {
        while !String::from_utf8_lossy(&self.screen).contains(text) {
            let mut piece = [0; 4096];
            let length = self.master.read(&mut piece).unwrap_or(0);
            assert!(
                length > 0,
                "no {text} in {}",
                String::from_utf8_lossy(&self.screen)
            );
            self.screen.extend(&piece[..length]);
        }
        String::from_utf8_lossy(&self.screen).into_owned()
    }

    fn answer(mut self, answer: &str, expected: &str) -> i32 {
        self.read_until("[y/N]");
        writeln!(self.master, "{answer}").unwrap();
        self.read_until(expected);
        self.run.wait().unwrap().code().unwrap()
    }
}

#[test]
fn the_user_chooses_among_the_places_of_a_folder() {
    let sandbox = Sandbox::named("relocate-find-in-doubt");
    let mut terminal = Terminal::start(sandbox.command("relocate --find"));
    terminal.read_until("[1-2, or Enter for none]");
    writeln!(terminal.master, "3\n2").unwrap();
    terminal.read_until("chose");
    assert_eq!(terminal.answer("y", "Done."), 0);
    let record = &sandbox.registry_json()["tables"]["workspaces"]["shop"];
    assert_eq!(record["path"], sandbox.path("@store").to_str().unwrap());
}

#[test]
fn a_plan_is_applied_only_on_yes() {
    let sandbox = Sandbox::named("demo");
    let before = sandbox.all_files();
    for answer in ["", "n", "maybe"] {
        assert_eq!(
            Terminal::start(sandbox.command("repair")).answer(answer, "Not confirmed"),
            3
        );
        assert!(sandbox.all_files() == before);
    }
    assert_eq!(
        Terminal::start(sandbox.command("repair --lang zh"))
            .answer("是", "可以在这个数据目录上启动"),
        0
    );
}

#[test]
fn a_registry_that_changes_while_the_question_stands_is_not_overwritten() {
    let sandbox = Sandbox::named("demo");
    let mut terminal = Terminal::start(sandbox.command("repair"));
    terminal.read_until("[y/N]");
    fs::write(sandbox.registry(), "written meanwhile").unwrap();
    let before = sandbox.files();
    assert_eq!(terminal.answer("y", "changed after the plan"), 3);
    sandbox.assert_files(&before, "after the refusal");
}

#[test]
fn a_dsh_that_starts_while_the_question_stands_blocks() {
    let sandbox = Sandbox::named("demo");
    let mut terminal = Terminal::start(sandbox.command("repair"));
    terminal.read_until("[y/N]");
    let _dsh = Impostor::start(&sandbox, |_| {});
    assert_eq!(terminal.answer("y", "dsh is running"), 3);
}

#[test]
fn colour_comes_only_at_a_terminal_and_never_under_no_color() {
    let sandbox = Sandbox::named("demo");
    assert!(
        Terminal::start(sandbox.command("validate"))
            .read_until("Next:")
            .contains("\x1b[31m")
    );
    let mut plain = sandbox.command("validate");
    plain.env("NO_COLOR", "1");
    assert!(!Terminal::start(plain).read_until("Next:").contains('\x1b'));
    let piped = sandbox.command("validate").env("TERM", "xterm").run();
    assert_eq!(
        (piped.out.contains('\x1b'), piped.err.as_str()),
        (false, "")
    );
}

#[test]
fn prose_is_wrapped_to_the_terminal_in_both_languages() {
    let sandbox = Sandbox::named("demo");
    for language in ["en", "zh"] {
        let mut command = sandbox.command(&format!("explain log-misplaced --lang {language}"));
        command.env("NO_COLOR", "1");
        let screen = Terminal::start(command).read_until("dsh-mend repair");
        assert!(
            screen.lines().count() > 8 && screen.lines().all(|line| line.trim_end().width() <= 80),
            "{screen}"
        );
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::named("demo");
    for (line, status) in [
        ("list", 0),
        ("validate --json", 1),
        ("--help", 0),
        ("repair --yes", 0),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(
            sandbox
                .command(line)
                .stdout(writer)
                .stderr(Stdio::piped())
                .run()
                .exits(status)
                .err,
            ""
        );
    }
    sandbox.run("validate").exits(0);
}

#[test]
fn a_list_fits_the_terminal_with_each_session_on_one_line() {
    let id = "session-90c1e7a4-52b1-4f0e-8d55-6a3e1b9c7d20";
    let sandbox = Sandbox::described(&format!(
        "workspace api\nsession {id} in=api 'title=Find out why the login is so very slow'\narchive {id}\npin {id}"
    ));
    let mut command = sandbox.command("list");
    command.env("NO_COLOR", "1");
    let screen = Terminal::start(command).read_until("unarchive");
    assert!(screen.lines().all(|line| line.width() <= 80), "{screen}");
    let is_whole_row = |line: &str| line.contains("Find out") && line.ends_with("pinned, archived");
    assert!(screen.lines().any(is_whole_row), "{screen}");
}
