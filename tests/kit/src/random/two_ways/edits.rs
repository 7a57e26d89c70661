//! What a user, or an accident, does to one home.

use std::fs;
use std::path::PathBuf;

use fastrand::Rng;
use mend_home::log::{Compression, LogName, names};
use mend_home::release::Release;
use serde_json::json;

use super::view::{View, folder_of};
use crate::{Sandbox, log};

/// What an edit means for the expectations, beyond what the views show.
pub enum Effect {
    None,
    /// In a workspace, or among the workspaces.
    Moved(Option<String>),
    /// A session has come back into this workspace, at a place that the other home may not know of.
    Attached(String),
    /// A log of this workspace is gone, though the registry still lists it.
    Deleted(String),
    LostRegistry,
}

pub struct Editor {
    rng: Rng,
    /// Makes each new name differ from all before it.
    count: u64,
}

impl Editor {
    pub fn new(rng: Rng) -> Self {
        Self { rng, count: 0 }
    }

    /// `api` and `s1` are never removed, so that a home stays one.
    pub fn edit(&mut self, home: &Sandbox, view: &View) -> Effect {
        self.count += 1;
        let count = self.count;
        let folder = self.rng.choice(&view.order).unwrap();
        let (id, session) = self.rng.choice(&view.sessions).unwrap();
        let its_folder = folder_of(id);
        let run = |line: String| {
            println!("{}: {line}", home.home.display());
            home.run(&format!("{line} --yes")).exits(0);
        };
        match self.rng.u8(..26) {
            0..3 => run(format!("workspace rename @{folder} Title{count}")),
            3 => run(format!("workspace rename @{folder} {folder}")),
            4 if folder != "api" => run(format!("workspace remove @{folder}")),
            5 => {
                fs::create_dir(home.path(&format!("@new{count}"))).unwrap();
                run(format!("workspace add @new{count}"));
            }
            6 | 7 => {
                run(format!("workspace move @{folder}"));
                return Effect::Moved(None);
            }
            8..10 if session.is_member => {
                run(format!("session move {id}"));
                return Effect::Moved(Some(its_folder.into()));
            }
            10..12 if session.is_member => run(format!("session detach {id}")),
            8..12 if view.workspaces.contains_key(its_folder) => {
                run(format!("session attach @{its_folder} {id}"));
                return Effect::Attached(its_folder.into());
            }
            12..17 if session.mark.as_deref() == Some("archived") => {
                run(format!("session unarchive {id}"))
            }
            12..15 => run(format!("session archive {id}")),
            15..17 if view.has_pins => toggle_pin(home, id),
            17..20 => {
                let new = format!("{folder}-{count}");
                write_log(home, &new, 1_786_000_000_000 + count, 2);
                run(format!("session attach @{folder} {new}"));
            }
            20..22 => add_turn(home, id, session.events),
            22 if id != "s1" => {
                println!("{}: delete {id}", home.home.display());
                fs::remove_dir_all(log_file(home, id).parent().unwrap()).unwrap();
                return Effect::Deleted(its_folder.into());
            }
            23 => {
                let (online, offline) = (home.path(&format!("@{folder}")), home.path("@offline"));
                fs::rename(&online, &offline).unwrap();
                // As dsh does up to 0.2.0, whenever it writes the record.
                run("prune --unresolved".into());
                fs::rename(offline, online).unwrap();
            }
            24 => {
                fs::remove_file(home.registry()).unwrap();
                run("seed".into());
                return Effect::LostRegistry;
            }
            _ => {}
        }
        Effect::None
    }
}

/// No command pins, so this does what dsh does.
fn toggle_pin(home: &Sandbox, id: &str) {
    println!("{}: toggle the pin of {id}", home.home.display());
    let mut registry = home.registry_json();
    let list = &mut registry["global"]["pinnedSessionIds"];
    let mut pins = list.as_array().cloned().unwrap_or_default();
    match pins.iter().position(|pinned| pinned == id) {
        Some(index) => drop(pins.remove(index)),
        None => pins.push(json!(id)),
    }
    *list = pins.into();
    fs::write(home.registry(), format!("{registry:#}\n")).unwrap();
}

fn format_of(home: &Sandbox) -> u64 {
    Release::of_version(home.release.as_deref().unwrap())
        .unwrap()
        .log_format
}

fn cwd_of(home: &Sandbox, id: &str) -> String {
    home.path(&format!("@{}", folder_of(id)))
        .to_str()
        .unwrap()
        .into()
}

fn log_file(home: &Sandbox, id: &str) -> PathBuf {
    let name = LogName {
        generation: format_of(home),
        compression: Compression::Zstd,
    };
    home.sessions
        .join(names::project_key(&cwd_of(home, id)))
        .join(id)
        .join(name.to_string())
}

fn write_log(home: &Sandbox, id: &str, created_at: u64, turns: u64) {
    let header = log::header(format_of(home), id, created_at, Some(&cwd_of(home, id)));
    let turns: Vec<_> = (1..=turns).map(|turn| log::turn(turn, 0)).collect();
    let file = log_file(home, id);
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(file, log::bytes(&header, &turns, "zstd")).unwrap();
}

fn add_turn(home: &Sandbox, id: &str, events: usize) {
    println!("{}: add a turn to {id}", home.home.display());
    let file = log_file(home, id);
    let turn = log::turn(events as u64 / 2 + 1, 0);
    let frame = log::frame(turn.as_bytes());
    fs::write(&file, [fs::read(&file).unwrap(), frame].concat()).unwrap();
}
