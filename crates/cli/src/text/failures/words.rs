pub struct Words {
    pub message: String,
    /// What to do about it.
    pub hint: Option<String>,
}

pub fn plain(message: String) -> Words {
    Words {
        message,
        hint: None,
    }
}

pub fn hinted(message: String, hint: String) -> Words {
    Words {
        message,
        hint: Some(hint),
    }
}
