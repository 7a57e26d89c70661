//! Reads the items of a `cordis.patch.yml`.

use std::path::Path;

use saphyr::{ScalarStyle, Yaml, YamlLoader};

use crate::read_if_present;

pub const PATCH_FILE: &str = "cordis.patch.yml";
const LARGEST_PATCH: u64 = 4 << 20;

/// A missing file is empty.
pub fn read_text(file: &Path) -> Result<String, String> {
    let bytes = read_if_present(file, LARGEST_PATCH).map_err(|fault| fault.cause)?;
    let bytes = bytes.unwrap_or_default();
    let (text, _, _) = encoding_rs::UTF_8.decode(&bytes);
    Ok(text.into_owned())
}

/// The error is the parser's complaint.
pub fn items(text: &str) -> Result<Vec<Yaml<'_>>, String> {
    let mut loader = YamlLoader::<Yaml>::default();
    // Parsing scalars early would lose the `!!js` tag.
    loader.early_parse(false);
    saphyr_parser::Parser::new_from_str(text)
        .load(&mut loader, false)
        .map_err(|error| error.to_string())?;
    if let Some(error) = loader.error() {
        return Err(error.to_string());
    }
    match loader.into_documents().into_iter().next() {
        Some(Yaml::Sequence(items)) => Ok(items),
        None | Some(Yaml::BadValue) => Ok(Vec::new()),
        Some(other) if matches!(literal(&other), Ok("" | "~" | "null")) => Ok(Vec::new()),
        Some(_) => Err("expected a YAML list".into()),
    }
}

pub fn member<'a, 'y>(node: &'a Yaml<'y>, name: &str) -> Option<&'a Yaml<'y>> {
    node.as_mapping()?
        .iter()
        .find(|(key, _)| literal(key) == Ok(name))
        .map(|(_, value)| value)
}

/// The text of a scalar; the error is the script that stands in its place.
pub fn literal<'a>(node: &'a Yaml) -> Result<&'a str, &'a str> {
    match node {
        Yaml::Representation(script, _, Some(tag)) if tag.suffix == "js" => Err(script),
        Yaml::Representation(text, ScalarStyle::Plain, _) if text.eq_ignore_ascii_case("false") => {
            Ok("false")
        }
        Yaml::Representation(text, ..) => Ok(text),
        _ => Err(""),
    }
}
