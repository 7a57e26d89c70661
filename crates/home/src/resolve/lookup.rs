//! Asks the system what one path leads to.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashMap;

use crate::layout::locate::normalize;
use crate::{json, paths};

const MOST_LINKS: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub enum Resolved {
    /// A directory, with its realpath.
    Directory(Arc<str>),
    File,
    /// Proved not to exist. With the realpath that it would have, if links lead elsewhere.
    Missing(Option<Arc<str>>),
    /// A file or a loop of links stands in its way.
    Blocked,
    /// No answer, or no permission. It may well exist.
    Unreachable,
    /// Relative, or from another system: never looked up.
    NotLocal,
}

/// The realpath as Node spells it.
pub fn realpath(path: &Path) -> io::Result<String> {
    let real = std::fs::canonicalize(path)?;
    Ok(paths::without_verbatim_prefix(&real.to_string_lossy()))
}

/// For each parent folder that was looked at, whether it is its own realpath.
pub type CanonicalParents = HashMap<String, bool>;

pub fn resolve(path: &Arc<str>, parents: &mut CanonicalParents) -> Resolved {
    if !paths::is_fully_qualified(path) {
        return Resolved::NotLocal;
    }
    let error = match resolve_existing(path, parents) {
        Ok(resolved) => return resolved,
        Err(error) => error,
    };
    match error.kind() {
        ErrorKind::NotFound if !is_offline_share(&error) => {
            let destination = would_be(Path::new(&**path), MOST_LINKS);
            Resolved::Missing(destination.filter(|real| *real != **path).map(Arc::from))
        }
        ErrorKind::NotADirectory => Resolved::Blocked,
        #[cfg(unix)]
        _ if error.raw_os_error() == Some(nix::libc::ELOOP) => Resolved::Blocked,
        _ => Resolved::Unreachable,
    }
}

fn resolve_existing(path: &Arc<str>, parents: &mut CanonicalParents) -> io::Result<Resolved> {
    let on_disk = json::well_formed(path);
    // Linux keeps no other spelling of a name, so one lstat settles a plain child of a canonical parent.
    if cfg!(target_os = "linux")
        && let Some((parent, name)) = path.rsplit_once('/')
        && !matches!(name, "" | "." | "..")
        && *on_disk == **path
        && std::fs::symlink_metadata(&**path)?.is_dir()
        && is_canonical(parent, parents)
    {
        return Ok(Resolved::Directory(path.clone()));
    }
    let real = realpath(Path::new(&*on_disk))?;
    if std::fs::metadata(&*on_disk)?.is_dir() {
        Ok(Resolved::Directory(json::as_decoded(&real).into()))
    } else {
        Ok(Resolved::File)
    }
}

fn is_canonical(parent: &str, known: &mut CanonicalParents) -> bool {
    let ask = || realpath(parent.as_ref()).is_ok_and(|real| real == parent);
    *known.entry(parent.into()).or_insert_with(ask)
}

/// Follows the links on a path as far as they go, though it ends nowhere.
fn would_be(path: &Path, links_left: usize) -> Option<String> {
    let (parent, name) = (path.parent()?, path.file_name()?);
    let parent = PathBuf::from(
        realpath(parent)
            .ok()
            .or_else(|| would_be(parent, links_left))?,
    );
    match std::fs::read_link(parent.join(name)) {
        Ok(target) => would_be(&normalize(&parent.join(target)), links_left.checked_sub(1)?),
        Err(_) => parent
            .join(name)
            .to_str()
            .map(paths::without_verbatim_prefix),
    }
}

/// Rust files `ERROR_BAD_NETPATH` and `ERROR_BAD_NET_NAME` under "not found".
fn is_offline_share(error: &io::Error) -> bool {
    cfg!(windows) && matches!(error.raw_os_error(), Some(53 | 67))
}
