//! The files of an export. None lies in the home, and none takes the place of another.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use mend_home::IoFault;
use mend_home::layout::{Layout, Root};

use super::Conversation;
use crate::failure::Error;
use crate::terminal::local_time;

/// Even at four bytes each, a name stays within what every file system allows.
const TITLE_CHARACTERS: usize = 40;
const ID_CHARACTERS: usize = 8;

/// `folder` need not exist yet, and links may lead to it or to the parts of the home.
pub fn require_outside(layout: &Layout, folder: &Path) -> Result<(), Error> {
    let mut parts = vec![layout.home.clone(), layout.mend()];
    parts.extend([Root::Sessions, Root::Storages, Root::Attachments].map(|root| layout.root(root)));
    parts.extend_from_slice(&layout.other_session_roots);

    let nearest = folder
        .ancestors()
        .find_map(|above| above.canonicalize().ok())
        .unwrap_or_default();
    for part in parts {
        let is_part = |above| same_file::is_same_file(above, &part).unwrap_or(false);
        if folder.starts_with(&part) || nearest.ancestors().any(is_part) {
            return Err(Error::OutputInHome(folder.to_owned()));
        }
    }
    Ok(())
}

pub fn free_path(folder: &Path, conversation: &Conversation) -> PathBuf {
    let stem = stem(conversation);
    let mut path = folder.join(format!("{stem}.md"));
    let mut number = 1;
    while path.symlink_metadata().is_ok() {
        number += 1;
        path = folder.join(format!("{stem}-{number}.md"));
    }
    path
}

/// Fills a new file under the first name that is free. It is removed if that fails.
pub fn create<T>(
    folder: &Path,
    conversation: &Conversation,
    fill: impl FnOnce(File) -> io::Result<T>,
) -> Result<(PathBuf, T), Error> {
    let failed = |path: &Path, error| Error::NotWritten(IoFault::new(path, &error));
    if folder.is_file() {
        return Err(failed(folder, ErrorKind::NotADirectory.into()));
    }
    fs::create_dir_all(folder).map_err(|error| failed(folder, error))?;
    let path = free_path(folder, conversation);
    let file = create_private(&path).map_err(|error| failed(&path, error))?;
    match fill(file) {
        Ok(result) => Ok((path, result)),
        Err(error) => {
            _ = fs::remove_file(&path);
            Err(failed(&path, error))
        }
    }
}

/// As private as the log that it comes from.
fn create_private(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path)
}

/// Letters, digits and hyphens. With the date in front, it is none of the device names of Windows.
fn stem(conversation: &Conversation) -> String {
    let time = conversation
        .created_at()
        .map(local_time)
        .unwrap_or_default();
    let date = slug(
        time.as_str().split(' ').next().unwrap_or_default(),
        usize::MAX,
    );
    let id = &conversation.source.id;
    let mut parts = vec![
        if date.is_empty() {
            "undated".into()
        } else {
            date
        },
        slug(
            conversation.title.as_deref().unwrap_or_default(),
            TITLE_CHARACTERS,
        ),
        slug(id.trim_start_matches("session-"), ID_CHARACTERS),
    ];
    parts.retain(|part| !part.is_empty());
    parts.join("-")
}

fn slug(text: &str, most: usize) -> String {
    let words = text.split(|character: char| !character.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let start: String = words.join("-").chars().take(most).collect();
    start.trim_end_matches('-').into()
}
