use crate::terminal::Shell;

/// How much the user wants to see, and in which form.
#[derive(Default)]
pub struct View {
    pub is_json: bool,
    pub is_quiet: bool,
    pub is_verbose: bool,
    /// The release was taken from the home, and not from the user.
    pub is_release_inferred: bool,
    pub shell: Shell,
}

impl View {
    /// How many items of one kind to show, where people get `usual`. `None` is all.
    pub fn most(&self, usual: usize) -> Option<usize> {
        if self.is_verbose || self.is_json {
            None
        } else {
            Some(usual)
        }
    }
}

/// What a change is for, which decides what is told with it.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// It runs in launchers, so it says one line and gives no verdict.
    Backup,
    /// With what is lost, and every problem that is left.
    Repair,
    /// With the sessions that stay ungrouped.
    Regroup,
    /// By the files that go back, and what that does to the sidebar.
    Undo,
    Edit,
}
