//! The commands that we suggest.

use mend_engine::{Cure, Fault, Finding};
use mend_home::IoFault;
use mend_home::config::{self, Damage};
use mend_home::system::user;

use super::quote::line;

#[derive(Default)]
pub struct Shell {
    /// The flags that chose this home, without which a suggestion would act on another.
    pub repeated: Vec<String>,
}

impl Shell {
    pub fn command(&self, words: &[&str]) -> String {
        let mut all = vec!["dsh-mend"];
        all.extend(words);
        all.extend(self.repeated.iter().map(String::as_str));
        line(all)
    }

    /// `dsh` takes the place of a release that the user named.
    fn repair(&self, dsh: Option<&str>, salvage: bool) -> String {
        let mut all = vec!["dsh-mend", "repair"];
        if salvage {
            all.push("--salvage");
        }
        if let Some(version) = dsh {
            all.extend(["--dsh", version]);
        }
        for flag in self.repeated.chunks(2) {
            if dsh.is_none() || flag[0] != "--dsh" {
                all.extend(flag.iter().map(String::as_str));
            }
        }
        line(all)
    }

    /// With placeholders where a finding would supply a path.
    pub fn general_cure(&self, cure: Cure) -> Option<String> {
        Some(self.command(match cure {
            Cure::Permissions | Cure::Manual => return None,
            Cure::RepairEncoding => &["repair", "--encoding", "gbk"],
            Cure::RepairRebuild => &["repair", "--rebuild"],
            Cure::Repair => &["repair"],
            Cure::RepairWith { dsh, salvage } => return Some(self.repair(dsh, salvage)),
            Cure::RepairForUpgrade(version) => return Some(self.repair(Some(version), false)),
            Cure::Migrate => &["migrate"],
            Cure::Recover => &["recover"],
            Cure::MergeCopy => &["merge", "COPY"],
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

    pub fn find_folders(&self) -> String {
        self.command(&["relocate", "--find"])
    }

    /// The next command for a finding. Where none mends it, that is the one that explains it.
    pub fn cure(&self, finding: &Finding) -> String {
        if let Some(known) = &finding.relocation {
            return self.command(&["relocate", &known.old, &known.new]);
        }
        let command = match (finding.cure, &finding.fault) {
            (Cure::MergeCopy, Fault::RegistryDeleted { copy }) => {
                Some(self.command(&["merge", &copy.to_string_lossy()]))
            }
            (Cure::AdoptNamed, fault) => Some(self.command(&[
                "adopt",
                "--create",
                project_folder(fault).unwrap_or("FOLDER"),
            ])),
            (Cure::Relocate, fault) if is_folder_gone(fault) => Some(self.find_folders()),
            (Cure::Relocate, fault) => {
                Some(self.command(&["relocate", project_folder(fault).unwrap_or("OLD"), "NEW"]))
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
        command.unwrap_or_else(|| line(["dsh-mend", "explain", finding.problem().name()]))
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

fn set_access(fault: &config::Fault) -> String {
    match &fault.damage {
        Damage::Unreadable(fault) => grant_access(fault),
        _ => line(["chmod", "600", &fault.file.to_string_lossy()]),
    }
}

fn grant_access(fault: &IoFault) -> String {
    let file = fault.file.to_string_lossy();
    let me = user::acting_name();
    if cfg!(windows) {
        line(["icacls", &file, "/grant", &format!("{me}:F"), "/T"])
    } else if fault.owner.as_ref().is_some_and(|owner| *owner != me) {
        line(["sudo", "chown", "-R", &me, &file])
    } else {
        line(["chmod", "-R", "u+rwX", &file])
    }
}
