use super::{read, slips};
use crate::json::Json;

fn strict(text: &str) -> String {
    let reading = read(text, false).unwrap();
    assert_eq!(reading.first_loss, None, "{text}");
    let strict = Json::Object(reading.members).pretty("\n");
    let value: serde_json::Value = serde_json::from_str(&strict).unwrap();
    value.to_string()
}

#[test]
fn full_width_punctuation_is_read_as_what_it_stands_for() {
    assert_eq!(
        strict("｛“a”：【“x”、”y“，＂z＂】，“b\"：［1］，\"c”　：true｝"),
        r#"{"a":["x","y","z"],"b":[1],"c":true}"#
    );
}

#[test]
fn a_text_cut_behind_its_first_key_has_no_slip() {
    let outcome = slips::take_back("{\n  \"unit\"");
    assert!(matches!(outcome, slips::Outcome::GoesWrongAt(_)));
}

#[test]
fn curly_quotes_within_a_string_stay() {
    for title in ["“甲”，“乙”", "他说：“好”", "“a”: 1", "【“x”】"] {
        let expected = format!(r#"{{"t":"{title}","u":1}}"#);
        for (open, close) in [('"', '"'), ('“', '"'), ('"', '”'), ('“', '”')] {
            assert_eq!(
                strict(&format!("{{\"t\"：{open}{title}{close},\"u\":1}}")),
                expected
            );
        }
    }
    // A string that is sound is never split.
    assert_eq!(strict(r#"{"t":"a”,“b",}"#), r#"{"t":"a”,“b"}"#);
}
