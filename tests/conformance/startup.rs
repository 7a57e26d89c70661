//! The whole application judges the other files that dsh reads at its start. It cannot be had for
//! 0.1.0. Each form meets one release, or with `EVERY_RELEASE=1` all three.

use std::fs;
use std::io::{BufRead, BufReader};

use mend_testkit::harness::for_all;
use mend_testkit::{Fixture, Judge, Sandbox, count_from};

use crate::fixtures::pairs;
use crate::real_dsh::{Web, dsh};

const RELEASES: [&str; 3] = ["0.1.2", "0.1.5", "0.2.1"];

/// Lines for a home with a `web` profile, one form to a line, where `;` starts another line.
const FORMS: &str = include_str!("startup-forms.txt");

/// The error is what dsh printed. A dsh that comes up without its registry has not started.
fn start(sandbox: &Sandbox) -> Result<(), String> {
    let release = sandbox.release.as_deref().unwrap();
    // The older wheels lack the package behind this row.
    let overlay = sandbox.root.join("overlay.yml");
    fs::write(&overlay, "- id: session-title-llm\n  disabled: true\n").unwrap();
    let (output, writer) = std::io::pipe().unwrap();
    let mut command = dsh(&sandbox.home);
    command.env("DSH_RELEASE", release);
    command
        .args(["web", "--patch"])
        .arg(overlay)
        // On its usual port, a dsh whose patches hide its roots stops the writes of every other test.
        .args(["--no-open", "--port", "0"]);
    command.stdout(writer.try_clone().unwrap()).stderr(writer);
    let mut web = Web(command.spawn().unwrap());
    drop(command);

    let mut lines = BufReader::new(output).lines().map(Result::unwrap);
    let mut said = String::new();
    // 0.2.1 prints its address whatever has failed. Its wheel lacks two packages, so it always
    // lists failures too, before or after the address.
    let last_words = if release == "0.2.1" {
        "did not activate"
    } else {
        ""
    };
    while !(said.contains("http://") && said.contains(last_words)) {
        let Some(line) = lines.next() else {
            return Err(said);
        };
        said += &format!("{line}\n");
    }
    web.0.kill().unwrap();
    said.extend(lines.map(|line| line + "\n"));
    if said.contains("\nworkspace (") || said.contains("startup failed") {
        return Err(said);
    }
    Ok(())
}

/// Our verdict is the application's, and it prints what we quote. Returns whether it starts.
fn assert_same_verdict(sandbox: &Sandbox) -> bool {
    let ran = sandbox.run("validate --json");
    let started = start(sandbox);
    let starts = ran.json()["starts"].clone();
    assert_eq!(starts, started.is_ok(), "{started:?}\n{}", ran.out);
    if let Err(said) = &started {
        let quote = ran.list("findings")[0]["dshError"].clone();
        let is_said = quote.as_str().is_none_or(|quote| said.contains(quote));
        assert!(is_said, "we quote {quote}, and dsh says {said}");
    }
    started.is_ok()
}

/// Whatever `repair` changes and calls done, the application starts on.
fn assert_starts_once_repaired(sandbox: &Sandbox) {
    let ran = sandbox.run("repair --yes --json");
    if ran.status == 0 && ran.json()["changed"] == true {
        assert_eq!(start(sandbox), Ok(()));
    }
}

#[test]
fn the_application_judges_its_fixtures() {
    let mut fixtures = Fixture::all();
    fixtures.retain(|fixture| fixture.has("application"));
    let pairs = pairs(&fixtures, &RELEASES);
    let name = |(fixture, release): &(&Fixture, &str)| format!("{} on {release}", fixture.name);
    for_all(&pairs, name, |(fixture, release)| {
        let starts = assert_same_verdict(&Sandbox::for_release(fixture, release));
        assert_eq!(starts, !fixture.names("stops", release));
        if !starts {
            assert_starts_once_repaired(&Sandbox::for_release(fixture, release));
        }
    });
}

#[test]
fn the_registry_shows_what_those_fixtures_expect() {
    for fixture in Fixture::all() {
        if fixture.has("application") && fixture.has("shows") {
            let sandbox = Sandbox::for_release(&fixture, fixture.newest_release());
            for command in fixture.commands() {
                sandbox.run(&format!("{command} --yes")).exits(0);
            }
            let sidebar = Judge::look(&sandbox).sidebar();
            assert_eq!(Some(sidebar), fixture.words("shows"), "{}", fixture.name);
        }
    }
}

#[test]
fn the_application_judges_other_forms() {
    let is_exhaustive = count_from("EVERY_RELEASE", 0) == 1;
    let mut pairs = Vec::new();
    for (index, form) in FORMS.lines().enumerate() {
        if is_exhaustive {
            pairs.extend(RELEASES.map(|release| (form, release)));
        } else {
            pairs.push((form, RELEASES[index % RELEASES.len()]));
        }
    }
    let name = |(form, release): &(&str, &str)| format!("{form} on {release}");
    for_all(&pairs, name, |(form, release)| {
        let lines = format!("workspace api; session s1 in=api; profile web; {form}");
        let fixture = Fixture::new("form", &lines.replace("; ", "\n"));
        if !assert_same_verdict(&Sandbox::for_release(&fixture, release)) {
            assert_starts_once_repaired(&Sandbox::for_release(&fixture, release));
        }
    });
}
