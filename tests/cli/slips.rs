//! No single slip of the hand loses anything of a registry. `SLIP_HOMES` and `FIRST_SEED` choose
//! more homes, or others.

use mend_home::registry::{FileFault, RegistryFile};
use mend_testkit::harness::{
    Slip, by_list, check_every_slip, for_all, home_for_slips, pretty_and_compact,
};
use mend_testkit::{Sandbox, count_from};
use serde_json::Value;

fn read(text: &str) -> RegistryFile {
    RegistryFile::of(Some(text.as_bytes().to_vec().into()), None)
}

fn content(file: &RegistryFile) -> Value {
    serde_json::from_slice(&file.best().unwrap().encode(None)).unwrap()
}

fn line_of(text: &str, position: usize) -> usize {
    text[..position].matches('\n').count() + 1
}

#[test]
fn every_slip_is_named_by_its_line_and_loses_nothing() {
    let first = count_from("FIRST_SEED", 0);
    for seed in first..first + count_from("SLIP_HOMES", 3) {
        let registry = Sandbox::of(&home_for_slips(seed)).registry_json();
        for text in pretty_and_compact(&registry) {
            for_all(
                &Slip::all_in(&text),
                |slip| format!("seed {seed}: {}", slip.shown_in(&text)),
                |slip| check_slip(&registry, &text, slip),
            );
        }
    }
}

fn check_slip(registry: &Value, text: &str, slip: &Slip) {
    let file = read(&slip.made_in(text));
    assert_eq!(content(&file), *registry);
    let has_one_meaning = !slip.spelling.is_ascii() || text[slip.position..].starts_with(',');
    match file.faults() {
        [FileFault::Loose] if has_one_meaning => {}
        [FileFault::Syntax(error)] if !has_one_meaning => {
            assert_eq!(error.line, line_of(text, slip.position));
        }
        // Without its first brace the text is no object; without one of its last, it is a cut one.
        [FileFault::Binary] => assert_eq!(slip.position, 0),
        [FileFault::Cut] => assert!(text.starts_with(&slip.made_in(text))),
        faults => panic!("{faults:?}"),
    }
}

/// The conformance lane makes every one.
#[test]
fn repair_gives_the_sidebar_back_after_a_slip() {
    check_every_slip(by_list, 23);
}

#[test]
fn other_damage_to_the_brackets_loses_no_record_either() {
    let registry = Sandbox::of(&home_for_slips(0)).registry_json();
    let text = format!("{registry:#}\n");
    let end_of_record = "\n      },";
    let first_line = line_of(&text, text.find(end_of_record).unwrap() + 1);
    for (spelling, count) in [
        ("\n      }},", 2),
        ("\n      }}},", 1),
        ("\n      }\n      },", 1),
        ("\n      ],", 1),
        ("\n      }], // done", 1),
        ("", 1),
        ("", 2),
    ] {
        let file = read(&text.replacen(end_of_record, spelling, count));
        assert_eq!(content(&file), registry, "{spelling}");
        let [FileFault::Syntax(error)] = file.faults() else {
            panic!("{spelling}: {:?}", file.faults());
        };
        assert!(
            error.line.abs_diff(first_line) <= 3,
            "{spelling}: {error:?}"
        );
    }
}

/// Whatever else happens to the text, a record that lies before all of it is kept.
#[test]
fn many_slips_at_once_spare_the_records_before_them() {
    let registry = Sandbox::of(&home_for_slips(1)).registry_json();
    let rng = &mut fastrand::Rng::with_seed(count_from("FIRST_SEED", 0));
    for text in pretty_and_compact(&registry) {
        let mut slips = Slip::all_in(&text);
        slips.retain(|slip| slip.position > text.rfind("\"path\"").unwrap());
        for _ in 0..100 * count_from("SLIP_HOMES", 3) {
            let mut chosen = rng.choose_multiple(&slips, 4);
            chosen.sort_by_key(|slip| std::cmp::Reverse(slip.position));
            chosen.dedup_by_key(|slip| slip.position);
            let mut damaged = text.clone();
            for slip in chosen {
                damaged = slip.made_in(&damaged);
            }
            let kept = &content(&read(&damaged))["tables"]["workspaces"]["api"];
            assert_eq!(*kept, registry["tables"]["workspaces"]["api"], "{damaged}");
        }
    }
}
