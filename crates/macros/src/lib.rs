//! `format!` takes any value, so a message could show a path that `--redact` should have hidden.
//! The macro here sends every value through a conversion that its type chooses.

use proc_macro::{Delimiter, Group, Ident, TokenStream, TokenTree};

/// `format_with!(convert, "{a} of {b}")` is `format!("{a} of {b}", a = convert(&a), b = convert(&b))`.
#[proc_macro]
pub fn format_with(input: TokenStream) -> TokenStream {
    let mut convert: Vec<TokenTree> = input.into_iter().collect();
    let template = unwrapped(convert.pop().expect("a template"));
    convert.pop().expect("a comma before the template");

    let mut arguments = TokenStream::from(template.clone());
    for name in placeholders(&template.to_string()) {
        // With the template's span, the name means the caller's variable.
        let variable = TokenTree::from(Ident::new(name, template.span()));
        arguments.extend(tokens(","));
        arguments.extend([variable.clone()]);
        arguments.extend(tokens("="));
        arguments.extend(convert.clone());
        let mut reference = tokens("&");
        reference.extend([variable]);
        arguments.extend([in_parentheses(reference)]);
    }
    let mut call = tokens("::std::format!");
    call.extend([in_parentheses(arguments)]);
    call
}

/// Each name once.
fn placeholders(template: &str) -> Vec<&str> {
    let mut names = Vec::new();
    let mut rest = template;
    while let Some((_, opened)) = rest.split_once('{') {
        if let Some(after_literal_brace) = opened.strip_prefix('{') {
            rest = after_literal_brace;
            continue;
        }
        let (name, after) = opened.split_once('}').expect("a closing brace");
        if !names.contains(&name) {
            names.push(name);
        }
        rest = after;
    }
    names
}

/// A token that another macro hands on arrives inside an invisible group.
fn unwrapped(token: TokenTree) -> TokenTree {
    match token {
        TokenTree::Group(group) => unwrapped(group.stream().into_iter().next().expect("a literal")),
        literal => literal,
    }
}

fn tokens(source: &str) -> TokenStream {
    source.parse().expect("valid Rust")
}

fn in_parentheses(inner: TokenStream) -> TokenTree {
    Group::new(Delimiter::Parenthesis, inner).into()
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_placeholder_is_found_once_and_a_doubled_brace_is_none() {
        let names = super::placeholders("{{usage}} {file}：{{{title}}} {file}");
        assert_eq!(names, ["file", "title"]);
    }
}
