//! Mends the other files that dsh reads at its start, where a file can have only one meaning.

use mend_home::change::{Edit, FileEdit, Move};
use mend_home::config::Mend;
use mend_home::store;

use crate::plan::{Action, Draft, Remark};
use crate::{Cure, Finding};

pub fn is_mended_here(finding: &Finding) -> bool {
    finding.cure == Cure::Repair && finding.fault.startup_file().is_some()
}

pub fn mend_files(draft: &mut Draft, findings: &[Finding]) {
    for finding in findings {
        if is_mended_here(finding)
            && let Some(file) = finding.fault.startup_file()
            && let Some(mend) = &file.fault.mend
            && let Some(place) = draft
                .snapshot
                .layout
                .place_of_startup_file(&file.fault.file)
        {
            let path = file.fault.file.clone();
            let kept = store::kept_original(draft.snapshot.store.next_id, &place);
            draft.remark(Remark::FileKept(draft.path_of(&kept)));
            match mend {
                Mend::Rewrite {
                    before,
                    after,
                    corrections,
                    rows,
                } => {
                    draft.step(Action::MendFile {
                        file: path,
                        corrections: corrections.clone(),
                        rows: rows.clone(),
                    });
                    let edit = Edit::Replace {
                        old: before.clone(),
                        new: after.clone(),
                    };
                    draft.change.edits.push(FileEdit { file: place, edit });
                }
                Mend::Remove => {
                    draft.step(Action::RetireStore {
                        file: path,
                        kind: file.fault.kind.clone(),
                    });
                    draft.push_move(Move::new(place, kept));
                }
            }
        }
    }
}
