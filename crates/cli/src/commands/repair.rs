use mend_engine::commands::repair;
use mend_home::registry::{Encoding, FileFault};

use crate::app::App;
use crate::failure::Failure;
use crate::output::Outcome;
use crate::{args, write};

/// Make dsh start again, in one run
///
/// Mends the registry and the session tree, and deletes no conversation: what must leave the
/// session root is set aside, and `session restore` brings it back. On a sound home it writes nothing.
#[derive(clap::Args)]
pub struct Args {
    /// Salvage a registry that has a syntax error; its original is kept
    #[arg(long)]
    rebuild: bool,
    /// The encoding of a registry that is not UTF-8, such as gbk
    #[arg(long, value_name = "NAME", value_parser = args::encoding)]
    encoding: Option<&'static Encoding>,
}

impl Args {
    pub fn run(&self, app: &App) -> Result<Outcome, Failure> {
        write::run_with(app, self.encoding, |snapshot, context| {
            if let Some(encoding) = self.encoding.filter(|_| {
                !self.rebuild && snapshot.registry.faults.contains(&FileFault::NotUtf8(None))
            }) {
                return Err(Failure::WrongEncoding(encoding.name()).into());
            }
            if let Some(plan) = repair::if_sound(snapshot, context) {
                return Ok(plan);
            }
            let suspects = app.read_bodies(snapshot, &[]);
            // Titles are no reason to leave dsh broken.
            _ = snapshot.read_rows(&suspects, false);
            if snapshot
                .registry
                .content
                .as_ref()
                .is_none_or(|registry| registry.table_flaw.is_some())
                || snapshot.registry.salvage.is_some()
            {
                snapshot.read_backups();
            }
            Ok(repair::plan(snapshot, context, self.rebuild)?)
        })
    }
}
