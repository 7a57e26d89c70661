//! The commands that we suggest.

use mend_engine::{Cure, Fault, Finding};
use mend_home::IoFault;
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

    /// With placeholders where a finding would supply a path.
    pub fn general_cure(&self, cure: Cure) -> Option<String> {
        Some(self.command(match cure {
            Cure::Permissions | Cure::Manual => return None,
            Cure::RepairEncoding => &["repair", "--encoding", "gbk"],
            Cure::RepairRebuild => &["repair", "--rebuild"],
            Cure::Repair => &["repair"],
            Cure::Migrate => &["migrate"],
            Cure::Recover => &["recover"],
            Cure::Relocate => &["relocate", "OLD", "NEW"],
            Cure::AdoptCreate => &["adopt", "--create"],
            Cure::Adopt => &["adopt"],
            Cure::Seed => &["seed"],
            Cure::Prune => &["prune"],
            Cure::PruneArchived => &["prune", "--archived"],
            Cure::Unarchive => &["session", "unarchive", "SESSION"],
            Cure::Restore => &["session", "restore"],
        }))
    }

    /// The next command for a finding. Where none mends it, that is the one that explains it.
    pub fn cure(&self, finding: &Finding) -> String {
        let command = match (finding.cure, &finding.fault) {
            (Cure::Relocate, fault) => Some(self.command(&["relocate", lost_path(fault), "NEW"])),
            (Cure::Unarchive, _) => Some(self.command(&["list", "--archived"])),
            (Cure::Permissions, Fault::FileUnreadable(fault) | Fault::StorageUnwritable(fault)) => {
                Some(grant_access(fault))
            }
            (cure, _) => self.general_cure(cure),
        };
        command.unwrap_or_else(|| line(["dsh-mend", "explain", finding.problem().name()]))
    }
}

fn lost_path(fault: &Fault) -> &str {
    if let Fault::FolderMissing(folder) | Fault::PathFromOtherSystem(folder) = fault {
        return &folder.path;
    }
    fault
        .hidden_member()
        .and_then(|member| member.cwd.as_deref())
        .unwrap_or("OLD")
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
