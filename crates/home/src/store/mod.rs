//! Our own folder, `<home>/mend/`, as far as reading goes. `docs/safety.md` gives its format.

mod copies;
mod entry;
mod folder;

mod mended;
mod merge_base;
mod merges;
mod notes;
mod past_change;
mod relocations;
mod seeding;
mod size;

pub use copies::{
    BACKUPS, Backup, CopyId, ReadCopy, RegistryCopy, Restorable, SavedCopies, SavedCopy,
    Succession, WhichCopy, copy_of_lost_registry, find_backups, saved_copies,
};
pub use entry::{
    ENTRY_FILE, Entry, REGISTRY_AFTER, REGISTRY_BEFORE, Recorded, RecordedMove, RecordedRewrite,
    SIZES_FILE, recorded_roots,
};
pub use folder::{
    FORMAT, FORMAT_FILE, HISTORY, PENDING, State, check_format, history, kept_registry, numbered,
    read_json,
};

pub use mended::{MendNote, add_originals, kept_original, mend_notes_file, read_mend_notes};
pub use merge_base::{Agreed, Agreement, Mark, MergeBase, Pair, RecordStamp, Side};
pub use merges::{BaseFile, Merges, base_file};
pub use notes::{AsideNote, KeptRow, ListPosition, Neighbours, notes_file, read_notes};
pub use past_change::{PastChange, Since, WhichChange};
pub use relocations::{MovedFolder, Relocation, read_relocations, relocation_file};
pub use seeding::was_seeded_anew;
pub use size::Size;
