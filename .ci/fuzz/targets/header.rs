//! Any bytes can be read as the start of a log, and a header that is listed names a place inside the root.
#![no_main]

use std::cell::RefCell;
use std::io::Cursor;

use mend_home::layout::{Place, Root};
use mend_home::log::{Compression, HeadReader, Log, LogName, Placement, Reading, names};
use mend_home::release::RELEASES;

thread_local! {
    static READER: RefCell<HeadReader> = RefCell::default();
}

fn read(bytes: &[u8], compression: Compression) -> Log {
    let head = READER
        .with_borrow_mut(|reader| reader.read(&mut Cursor::new(bytes), compression))
        .unwrap();
    let mut log = Log {
        name: LogName {
            generation: 0,
            compression,
        },
        head,
        placement: Placement::Home,
        is_link: false,
    };
    log.name.generation = log.format();
    for release in &RELEASES {
        if let Reading::Listed(header) = log.reading(release) {
            let name = names::folder_name(&header.id);
            assert!(
                Place::new(Root::Sessions, header.project_key())
                    .join(&name)
                    .is_plain()
                    && !name.contains('/')
            );
            assert_eq!(names::id_of_folder(&name), header.id);
        }
    }
    log
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    read(bytes, Compression::Zstd);
    let id = |log: Log| log.header().map(|header| header.id.clone());
    assert_eq!(
        id(read(
            &zstd::bulk::compress(bytes, 1).unwrap(),
            Compression::Zstd
        )),
        id(read(bytes, Compression::None))
    );
});
