//! Choosing the language, and Chinese in full.

use std::collections::BTreeSet;
use std::fs;

use mend_testkit::{RunToEnd, Sandbox, project};
use regex::Regex;
use unicode_width::UnicodeWidthStr;

#[test]
fn the_language_follows_the_flag_then_the_locale() {
    let sandbox = Sandbox::named("demo");
    let is_chinese = |line: &str, variables: &[(&str, &str)]| {
        let mut command = sandbox.command(line);
        command.env_remove("LC_ALL").envs(variables.to_vec());
        command.run().out.contains("下一步")
    };
    assert!(is_chinese("", &[("LANG", "zh_CN.UTF-8")]));
    assert!(is_chinese(
        "",
        &[("LANG", "en_US"), ("LC_MESSAGES", "zh_CN"), ("LC_ALL", "")]
    ));
    assert!(!is_chinese(
        "",
        &[("LANG", "zh_CN"), ("LC_MESSAGES", "zh_CN"), ("LC_ALL", "C")]
    ));
    assert!(!is_chinese("--lang=en", &[("LC_ALL", "zh_CN")]));
}

#[test]
fn no_chinese_text_is_left_in_english() {
    let pair =
        Regex::new(r#"\bt!\(\s*"((?:[^"\\]|\\(?s:.))*)",\s*"((?:[^"\\]|\\(?s:.))*)""#).unwrap();
    let two_words = Regex::new(r"(^|[^{])\b[a-z]{3,} [a-z]{2,}\b").unwrap();
    let han = Regex::new(r"\p{Han}").unwrap();
    let mut count = 0;
    for entry in walkdir::WalkDir::new(project().join("crates/cli/src")) {
        let file = entry.unwrap().into_path();
        if file.extension() != Some("rs".as_ref()) {
            continue;
        }
        for found in pair.captures_iter(&fs::read_to_string(&file).unwrap()) {
            let (_, [english, chinese]) = found.extract();
            if two_words.is_match(english) {
                assert!(han.is_match(chinese), "{}: {english}", file.display());
            }
            count += 1;
        }
    }
    assert!(count > 300, "only {count} texts were found");
}

#[test]
fn columns_line_up_with_chinese_titles() {
    let sandbox = Sandbox::described(
        "workspace api
        session s1 in=api title=修复登录问题
        session s2 in=api title=Fix
        session s3 in=api title=这是一个非常非常非常非常非常长的会话标题
        pin s1 s2 s3",
    );
    let listed = sandbox.run("list").out;
    let before_marks = listed
        .lines()
        .filter_map(|line| line.strip_suffix("pinned"));
    let columns: BTreeSet<_> = before_marks.map(UnicodeWidthStr::width).collect();
    assert_eq!(listed.matches("pinned").count(), 3, "{listed}");
    assert_eq!(columns.len(), 1, "{listed}");
}

#[test]
fn chinese_texts_set_paths_off_and_avoid_words_that_mislead() {
    let chinese =
        Regex::new(r#"\bt!\(\s*"(?:[^"\\]|\\(?s:.))*",\s*"((?:[^"\\]|\\(?s:.))*)""#).unwrap();
    // The first suggests the registry of Windows, and the second the user's own home folder.
    let fault = Regex::new(r"注册表|主目录|\{(file|path|home)\} ?\p{Han}").unwrap();
    for entry in walkdir::WalkDir::new(project().join("crates/cli/src")) {
        let source = fs::read_to_string(entry.unwrap().path()).unwrap_or_default();
        for found in chinese.captures_iter(&source) {
            assert!(!fault.is_match(&found[1]), "{}", &found[1]);
        }
    }
}
