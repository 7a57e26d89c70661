//! Which of the files beside a log count as copies of its session.

use mend_home::log::names;
use mend_home::tree::Folder;

use super::LogStatus;

/// We can judge it, and it lies in a folder where dsh would look for its session.
pub fn is_copy_of_its_session(spare: &Folder) -> bool {
    let Some((project, folder)) = spare.project.split_once('/') else {
        return false;
    };
    let is_judged = matches!(
        LogStatus::of(&spare.logs[0]),
        LogStatus::Usable | LogStatus::CwdNotLocal
    );
    is_judged && names::is_project_key(project) && names::folder_name(&spare.session_id()) == folder
}
