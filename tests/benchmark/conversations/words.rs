//! Text that compresses as that of a real conversation does.

use fastrand::Rng;

pub struct Words(Vec<String>);

impl Words {
    pub fn new(rng: &mut Rng) -> Self {
        Self((0..2000).map(|_| word(rng)).collect())
    }

    /// A few phrases are common, and most are rare.
    pub fn tokens(&self, rng: &mut Rng, count: usize) -> Vec<String> {
        let mut tokens = Vec::new();
        while tokens.len() < count {
            let rank = (rng.f64().powi(6) * 200.0) as usize;
            tokens.extend_from_slice(&self.0[10 * rank..][..rng.usize(4..=10)]);
        }
        tokens.truncate(count);
        tokens
    }
}

/// Mostly Latin words, and some Chinese ones, line ends and quotation marks.
fn word(rng: &mut Rng) -> String {
    match rng.u8(..20) {
        0 => "\n    ".into(),
        1 => format!(" \"{}\"", rng.u16(..)),
        2..5 => (0..2).map(|_| rng.char('一'..'龥')).collect(),
        _ => format!(
            " {}",
            String::from_iter((0..rng.usize(2..9)).map(|_| rng.lowercase()))
        ),
    }
}
