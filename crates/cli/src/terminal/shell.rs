//! The commands that we suggest.

use mend_engine::{Cure, Fault, Finding};
use mend_home::IoFault;
use mend_home::config::{self, Damage};
use mend_home::system::user;

use super::quote::line;
use crate::redact::Text;

#[derive(Default)]
pub struct Shell {
    /// The flags that chose this home, without which a suggestion would act on another.
    pub repeated: Vec<(&'static str, Text)>,
}

impl Shell {
    pub fn command(&self, words: &[&'static str]) -> Text {
        self.command_on(words, &[])
    }

    /// The values are the paths, ids and numbers that follow the words.
    pub fn command_on(&self, words: &[&'static str], values: &[Text]) -> Text {
        let mut all = vec![Text::from("dsh-mend")];
        all.extend(words.iter().map(Text::from));
        all.extend_from_slice(values);
        for (flag, value) in &self.repeated {
            // A flag among the words takes the place of the one that the user gave.
            if !words.contains(flag) {
                all.extend([flag.into(), value.clone()]);
            }
        }
        line(&all)
    }

    fn repair(&self, dsh: Option<&'static str>, salvage: bool) -> Text {
        let mut words = vec!["repair"];
        if salvage {
            words.push("--salvage");
        }
        if let Some(version) = dsh {
            words.extend(["--dsh", version]);
        }
        self.command(&words)
    }

    /// With placeholders where a finding would supply a path.
    pub fn general_cure(&self, cure: Cure) -> Option<Text> {
        Some(self.command(match cure {
            Cure::Permissions | Cure::Manual => return None,
            Cure::RepairEncoding => &["repair", "--encoding", "gbk"],
            Cure::RepairRebuild => &["repair", "--rebuild"],
            Cure::Repair => &["repair"],
            Cure::RepairWith { dsh, salvage } => return Some(self.repair(dsh, salvage)),
            Cure::RepairForUpgrade(version) => return Some(self.repair(Some(version), false)),
            Cure::Migrate => &["migrate"],
            Cure::Recover => &["recover"],
            Cure::RestoreRegistry => &["restore"],
            Cure::Relocate => &["relocate", "OLD", "NEW"],
            Cure::AdoptCreate => &["adopt", "--create"],
            Cure::Adopt => &["adopt"],
            Cure::AdoptNamed => &["adopt", "--create", "FOLDER"],
            Cure::Seed => &["seed"],
            Cure::Prune => &["prune"],
            Cure::PruneArchived => &["prune", "--archived"],
            Cure::Unarchive => &["session", "unarchive", "SESSION"],
            Cure::Restore => &["session", "restore"],
        }))
    }

    pub fn find_folders(&self) -> Text {
        self.command(&["relocate", "--find"])
    }

    /// The next command for a finding. Where none mends it, that is the one that explains it.
    pub fn cure(&self, finding: &Finding) -> Text {
        if let Some(known) = &finding.relocation {
            return self.command_on(&["relocate"], &[&known.old, &known.new].map(Text::from));
        }
        let command = match (finding.cure, &finding.fault) {
            (Cure::AdoptNamed, fault) => {
                let folder = project_folder(fault).map_or("FOLDER".into(), Text::private);
                Some(self.command_on(&["adopt", "--create"], &[folder]))
            }
            (Cure::Relocate, fault) if is_folder_gone(fault) => Some(self.find_folders()),
            (Cure::Relocate, fault) => {
                let old = project_folder(fault).map_or("OLD".into(), Text::private);
                Some(self.command_on(&["relocate"], &[old, "NEW".into()]))
            }
            (Cure::Unarchive, _) => Some(self.command(&["list", "--archived"])),
            (Cure::Permissions, Fault::FileUnreadable(fault) | Fault::StorageUnwritable(fault)) => {
                Some(grant_access(fault))
            }
            (Cure::Permissions, fault) if let Some(file) = fault.startup_file() => {
                Some(set_access(&file.fault))
            }
            (cure, _) => self.general_cure(cure),
        };
        command.unwrap_or_else(|| Self::default().command(&["explain", finding.problem().name()]))
    }
}

fn is_folder_gone(fault: &Fault) -> bool {
    matches!(
        fault,
        Fault::FolderMissing(_) | Fault::PathFromOtherSystem(_)
    )
}

fn project_folder(fault: &Fault) -> Option<&str> {
    match fault {
        Fault::CwdRelative(folder)
        | Fault::FolderMissing(folder)
        | Fault::PathFromOtherSystem(folder) => Some(&folder.path),
        Fault::UngroupedSession { directory, .. } => Some(directory),
        Fault::ConversationDirectoryForeign(found) => found.names.first().map(String::as_str),
        _ => fault.hidden_member()?.cwd.as_deref(),
    }
}

fn set_access(fault: &config::Fault) -> Text {
    match &fault.damage {
        Damage::Unreadable(fault) => grant_access(fault),
        _ => line(&["chmod".into(), "600".into(), Text::from(&fault.file)]),
    }
}

fn grant_access(fault: &IoFault) -> Text {
    let file = Text::from(&fault.file);
    let me = user::acting_name();
    if cfg!(windows) {
        line(&[
            "icacls".into(),
            file,
            "/grant".into(),
            text!("{me}:F"),
            "/T".into(),
        ])
    } else if fault.owner.as_ref().is_some_and(|owner| *owner != me) {
        line(&["sudo".into(), "chown".into(), "-R".into(), me.into(), file])
    } else {
        line(&["chmod".into(), "-R".into(), "u+rwX".into(), file])
    }
}
