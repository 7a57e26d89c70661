use std::path::{Path, PathBuf};
use std::sync::Arc;

use mend_engine::commands::merge;
use mend_home::layout::{Layout, Overrides, locate};
use mend_home::registry::Encoding;
use mend_home::{IoFault, Snapshot};

use super::relocate::mapping;
use crate::app::App;
use crate::failure::Failure;
use crate::output::Outcome;
use crate::text::usage;
use crate::{args, write};

/// Bring in another home's workspaces, sessions and titles
///
/// The other home is only read, and may be damaged. Workspaces join by path. Where both homes have
/// one session, the copy that holds all of the other stays; where they diverge, this home's does.
#[derive(clap::Args)]
pub struct Args {
    /// A dsh home, or a workspace.json from a backup
    #[arg(value_parser = args::folder)]
    other_home: PathBuf,
    /// Where a folder of the other home is on this machine; may be repeated
    #[arg(long, value_name = "OLD=NEW", value_parser = pair)]
    map: Vec<(String, String)>,
    /// The encoding of the other registry, if it is not UTF-8
    #[arg(long, value_name = "NAME", value_parser = args::encoding)]
    encoding: Option<&'static Encoding>,
}

/// Either path may hold an `=` of its own, so the split is where the rest names a folder.
fn pair(text: &str) -> Result<(String, String), String> {
    let splits = || {
        text.match_indices('=')
            .map(|(at, _)| (&text[..at], &text[at + 1..]))
            .filter(|(old, new)| !old.is_empty() && !new.is_empty())
    };
    let split = splits()
        .find(|(_, new)| Path::new(new).is_dir())
        .or(splits().next());
    split
        .map(|(old, new)| (old.into(), new.into()))
        .ok_or_else(|| usage::expected("OLD=NEW"))
}

impl Args {
    pub fn run(&self, app: &App) -> Result<Outcome, Failure> {
        write::run(app, |snapshot, _| {
            let mut other = self.read_other(app, &snapshot.layout)?;
            let mappings = self
                .map
                .iter()
                .map(|(old, new)| mapping(snapshot, old, new))
                .collect::<Result<Vec<_>, _>>()?;
            let paths: Vec<_> = other
                .paths
                .known()
                .map(|path| merge::follow(&mappings, path).unwrap_or(path.into()))
                .collect();
            snapshot.look_up(paths.iter().map(String::as_str));
            snapshot.layout.other = Some(other.layout.clone().into());

            let incoming = &other.tree.folders;
            let ids: Vec<_> = incoming
                .iter()
                .map(|folder| folder.session_id().into_owned())
                .collect();
            let known: foldhash::HashSet<_> = ids.iter().map(String::as_str).collect();
            let aside = snapshot
                .set_aside
                .folders
                .iter()
                .filter(|folder| known.contains(&*folder.session_id()));
            let rivals: Vec<_> = incoming.iter().chain(aside).cloned().collect();
            app.read_bodies(snapshot, &rivals);
            Arc::make_mut(&mut snapshot.details).incoming = incoming.clone();
            other.read_rows(&ids, true)?;
            other.read_attachments()?;
            snapshot.read_rows(&ids, false)?;
            snapshot.read_attachments()?;
            // A new home has no evidence of its own of the dsh that will run on it.
            let context = app.context(if snapshot.tree.folders.is_empty() {
                &other
            } else {
                snapshot
            });
            Ok(merge::plan(snapshot, context, &other, &mappings)?)
        })
    }

    fn read_other(&self, app: &App, own: &Layout) -> Result<Snapshot, Failure> {
        let path = locate::absolute(Some(&self.other_home))?;
        let is_home = std::fs::metadata(&path)
            .map_err(|error| IoFault::new(&path, &error))?
            .is_dir();
        if path.canonicalize().ok() == own.home.canonicalize().ok() {
            return Err(Failure::SameHome);
        }
        let layout = match is_home {
            true => Layout::of(&path, &Overrides::default()).or_else(|error| {
                app.flags.profile.clone().map_or(Err(error), |profile| {
                    Layout::of(
                        &path,
                        &Overrides {
                            profile: Some(profile),
                            ..Overrides::default()
                        },
                    )
                })
            })?,
            // A lone file has no home around it, so every root is one that cannot exist.
            false => Layout::stock(&path.with_added_extension("no-home")),
        };
        let registry = if is_home {
            layout.registry()
        } else {
            path.clone()
        };
        if !registry.exists() && !layout.sessions.exists() {
            return Err(Failure::NoSuchFolder("OTHER_HOME", layout.sessions));
        }
        Ok(app
            .scanning(|progress| Snapshot::read_other(layout, &registry, self.encoding, progress)))
    }
}
