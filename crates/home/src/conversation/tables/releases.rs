//! Which releases apply which of dsh's layers of checks to a log of some format.

use std::ops::{BitAnd, Sub};

use crate::release::{RELEASES, Release};

/// A set of the rows of [`RELEASES`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Releases(u32);

impl Releases {
    pub fn matching(test: impl Fn(&Release) -> bool) -> Self {
        let mut bits = 0;
        for (position, release) in RELEASES.iter().enumerate() {
            bits |= u32::from(test(release)) << position;
        }
        Self(bits)
    }

    pub fn contains(self, release: &Release) -> bool {
        let position = RELEASES.iter().position(|row| row.name == release.name);
        position.is_some_and(|position| self.0 & (1 << position) != 0)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl BitAnd for Releases {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Releases {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// A log format, and its readers by how strict they are.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    pub number: u64,
    pub all: Releases,
    /// They write this format themselves.
    pub native: Releases,
    /// They convert it to their own first.
    pub migrating: Releases,
    /// They hold turns, steps and tool calls to their order.
    pub checking_order: Releases,
    /// They hold each member of an event to `members.txt`.
    pub checking_members: Releases,
    /// They convert it through format 3.
    pub passing_3: Releases,
    /// They read format 4, or convert to it.
    pub reaching_4: Releases,
}

impl Format {
    pub fn new(number: u64) -> Self {
        let writing = |test: &dyn Fn(u64) -> bool| {
            Releases::matching(|release| release.log_format >= number && test(release.log_format))
        };
        Self {
            number,
            all: writing(&|_| true),
            native: writing(&|own| own == number),
            migrating: writing(&|own| own > number),
            checking_order: writing(&|own| own > number || own >= 4),
            checking_members: writing(&|own| own > number && number < 3),
            passing_3: writing(&|own| own >= 3 && number < 3),
            reaching_4: writing(&|own| own >= 4),
        }
    }

    /// A reply's stream is rows of their own, and the header tells how much is inherited.
    pub fn has_chunk_rows(&self) -> bool {
        self.number < 2
    }

    /// The members of a replace op that name its two ends.
    pub fn span_keys(&self) -> [&'static str; 2] {
        if self.number < 3 {
            ["start", "end"]
        } else {
            ["startSeq", "endSeq"]
        }
    }
}
