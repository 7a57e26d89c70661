use crate::redact::Text;

pub struct Words {
    pub message: Text,
    /// What to do about it.
    pub hint: Option<Text>,
}

pub fn plain(message: Text) -> Words {
    Words {
        message,
        hint: None,
    }
}

pub fn hinted(message: Text, hint: Text) -> Words {
    Words {
        message,
        hint: Some(hint),
    }
}
