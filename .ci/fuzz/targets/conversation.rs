//! Any bytes can be checked as a log's events, and a mend that is offered gives a log without a fault.
#![no_main]

use std::io::Cursor;

use mend_home::Progress;
use mend_home::conversation::{self, Check, Cores, Judge, Source};
use mend_home::log::Compression;
use mend_home::release::RELEASES;

fn source<'a>(
    log: &'a [u8],
    compression: Compression,
    format: u64,
    progress: &'a Progress,
) -> Source<'a, Cursor<&'a [u8]>> {
    Source {
        file: Cursor::new(log),
        compression,
        format,
        progress,
    }
}

fn check_and_mend(log: &[u8], compression: Compression, format: u64, judge: Judge) {
    let progress = Progress::default();
    let check = |log| conversation::check(source(log, compression, format, &progress), Cores::One);
    let Ok(before) = check(log) else { return };
    if before.to_mend(judge).next().is_none() {
        return;
    }
    let Ok(mend) = conversation::mend(source(log, compression, format, &progress), &before, judge)
    else {
        return;
    };
    let mut mended = Vec::new();
    // Only a header that no release lists can keep a patch from applying.
    if mend
        .patch
        .apply(
            Cursor::new(log),
            compression,
            compression,
            None,
            &mut mended,
        )
        .is_ok()
    {
        let after: Check =
            conversation::check(source(&mended, compression, format, &progress), Cores::One)
                .unwrap();
        assert_eq!(after.to_mend(judge).next(), None);
    }
}

// The input is a whole log, with its header: plain text, or frames if it starts as one.
libfuzzer_sys::fuzz_target!(|log: &[u8]| {
    let compression = if log.starts_with(&[0x28, 0xb5]) {
        Compression::Zstd
    } else {
        Compression::None
    };
    let release = &RELEASES[log.len() % RELEASES.len()];
    for format in [0, release.log_format.min(3), release.log_format] {
        check_and_mend(log, compression, format, Judge::named(release));
    }
});
