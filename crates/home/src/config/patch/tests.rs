use super::*;

fn fault(bytes: impl AsRef<[u8]>) -> Option<Fault> {
    Patch::of(Path::new("p"), FileKind::HomePatch, bytes.as_ref()).fault
}

fn mended(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    match fault(bytes).unwrap().mend {
        Some(Mend::Rewrite { after, .. }) => after,
        other => panic!("{other:?}"),
    }
}

#[test]
fn what_dsh_accepts_is_sound() {
    for text in [
        "\u{feff}[]\r\n",
        "---\n- id: a\n...\n",
        "- id: a\n\t\n\t# tabs before a comment\n",
        "- id: a\n  config: {\n  b: [\n1\n],\n\t\"c\": true\n}\n- id: d\n",
        "- id: a\n  config: 'one\ntwo'\n",
        "- id: 'a'# close\n  config: { b:[1] }\n",
        "- id: a\n  config:\n    b: !!js c ? d : e\n",
        "- &row { id: a }\n- *row\n",
        "- id: a\n  insert:\n",
        "- id: a\n  b: &k !!js c ? d : e\n",
        "- id: a\r  config:\r    b: !!js c ? d : e\r",
        "- id: a\n  b: {\n  }  c: |\n    d\n",
        "- id: a\n  b: \"\\ud83d\\ude00 \\ud83d\"\n",
        "- id: a\n  b: c\u{feff}d\n",
    ] {
        assert_eq!(fault(text), None, "{text}");
    }
    assert_eq!(fault(b"# \xd6\xd0\xce\xc4\n[]\n"), None);
}

#[test]
fn a_forgiven_value_is_the_one_that_dsh_reads() {
    let found = items("- a: \"\\ud83d\\ude00\"\n  b: c\u{feff}d\n".as_bytes()).unwrap();
    assert_eq!(found[0].get("a").unwrap().text(), Some("😀"));
    assert_eq!(found[0].get("b").unwrap().text(), Some("c\u{feff}d"));
}

#[test]
fn what_has_no_one_meaning_is_located_and_left() {
    for (text, damage, line) in [
        ("- id: a\n- b\n", Damage::RowNotAMapping, 2),
        ("id: a\n", Damage::NotAList, 1),
        ("- b: {\n  }  c: 1\n  c: 2\n", Damage::RepeatedKey, 3),
        ("- id: a\n  id: b\n", Damage::RepeatedKey, 2),
        ("- id: a\n---\n- id: b\n", Damage::SeveralDocuments, 2),
        ("- id: a\n  b: !js c\n", Damage::UnknownTag, 2),
        ("- id: a\n  b:\n\tc: d\n", Damage::TabInIndentation, 3),
        ("- id: a\n  b: \"C:\\Users\"\n", Damage::NotYaml, 2),
        ("- id: a\n\0\0", Damage::ControlCharacter, 2),
        ("- insert:\n    id: a\n", Damage::InsertNotAList, 2),
        ("[]\n- id: a\n  id: b\n", Damage::RepeatedKey, 3),
    ] {
        let fault = fault(text).unwrap();
        let found = (fault.damage, fault.at.unwrap().line, fault.mend);
        assert_eq!(found, (damage, line, None), "{text}");
    }
    assert_eq!(fault("null\n").unwrap().mend, None);
}

#[test]
fn a_mend_keeps_every_other_byte() {
    for (before, after) in [
        ("# c\n[]\n- id: a\n", "# c\n- id: a\n"),
        ("- id: a\r\n[] # c\r\n", "- id: a\r\n# c\r\n"),
        ("\u{feff}[]- id: a", "\u{feff}- id: a"),
        ("[]\n- id: a\n  b:\n    []\n", "- id: a\n  b:\n    []\n"),
        ("", "[]\n"),
        ("# c\r\n# d", "# c\r\n# d\r\n[]\r\n"),
        ("\0\0\0", "[]\n"),
    ] {
        assert_eq!(mended(before), after.as_bytes(), "{before:?}");
    }
    assert_eq!(mended(b"#\xd6\n[]\n- id: a"), b"#\xd6\n- id: a");
    let utf16 = "\u{feff}[]\n- id: 文\n".encode_utf16();
    let utf16: Vec<u8> = utf16.flat_map(u16::to_le_bytes).collect();
    assert_eq!(mended(utf16), "- id: 文\n".as_bytes());
}
