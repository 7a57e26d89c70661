//! `--redact`, by type.
//!
//! Only a [`Text`] can be printed, as a line or in JSON, and a value becomes one by the rule of its
//! type. Literals and numbers are ours, and stay. Any other string, and every path and id, is the
//! user's, and gives way to a stand-in. A message that forgets this therefore hides too much, and
//! never too little.

mod common_names;
mod stand_in;
mod text;

use std::sync::OnceLock;

use stand_in::StandIns;
pub use text::Text;

/// As `format!`, for a text that is the same in every language.
macro_rules! text {
    ($template:literal) => {
        $crate::redact::Text::public(mend_macros::format_with!(
            $crate::redact::Text::from,
            $template
        ))
    };
}

/// Set for the whole run, like the language.
static STAND_INS: OnceLock<StandIns> = OnceLock::new();

pub fn switch_on() {
    STAND_INS.get_or_init(StandIns::of_this_user);
}

pub fn is_on() -> bool {
    STAND_INS.get().is_some()
}
