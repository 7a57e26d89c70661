//! The two reads of a scan: the entries of a directory, and the head of a log. Each thread reuses
//! its buffers.

use std::cell::RefCell;
use std::io::{self, ErrorKind};
use std::path::PathBuf;

use walkdir::FileType;
use walkdir::cursor::{Dir, ReadDir, ReadDirBuffer};

use crate::IoFault;
use crate::log::{Head, HeadReader, Log, LogName, Placement};

thread_local! {
    static ENTRY_BUFFER: RefCell<Option<ReadDirBuffer>> = RefCell::default();
    static HEAD_READER: RefCell<HeadReader> = RefCell::default();
}

/// A directory whose entries have been read, kept to open them through.
pub struct Listing {
    read: ReadDir<ReadDirBuffer>,
    pub entries: Vec<(String, FileType)>,
}

impl Listing {
    pub fn of(dir: Dir) -> io::Result<Self> {
        let mut read = dir.read_dir(ENTRY_BUFFER.take().unwrap_or_default())?;
        let mut entries = Vec::new();
        while let Some(entry) = read.next().transpose()? {
            entries.push((
                entry.file_name().to_string_lossy().into_owned(),
                entry.file_type(),
            ));
        }
        ENTRY_BUFFER.set(read.take_buffer());
        Ok(Self { read, entries })
    }

    pub fn dir(&self) -> &Dir {
        self.read.dir()
    }
}

/// `path` is only needed to name a file that cannot be read.
pub fn read_log(
    dir: &Dir,
    file_name: &str,
    kind: FileType,
    name: LogName,
    path: impl Fn() -> PathBuf,
) -> Log {
    let read = || {
        // Opening a FIFO would never return.
        if !(kind.is_file() || dir.metadata(file_name)?.is_file()) {
            return Ok(Head::NotAFile);
        }
        let mut file = dir.open_file(file_name)?;
        HEAD_READER.with_borrow_mut(|reader| reader.read(&mut file, name.compression))
    };
    let head = match read() {
        Ok(head) => head,
        Err(error) if error.kind() == ErrorKind::NotFound => Head::Cut,
        Err(error) => Head::Unreadable(Box::new(IoFault::new(&path(), &error))),
    };
    Log {
        name,
        head,
        placement: Placement::Elsewhere,
        is_link: kind.is_symlink(),
    }
}
