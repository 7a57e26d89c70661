//! What dsh-mend says of each conversation.

use super::dsh::Home;

#[derive(Debug, Default)]
pub struct Opinion {
    /// The worst: `refused`, `short` or `stuck`.
    pub effect: Option<&'static str>,
    /// What we say that dsh says.
    pub quotes: Vec<String>,
    pub messages: Vec<String>,
}

/// In the order of the home's conversations.
pub fn validate(home: &Home) -> Vec<Opinion> {
    let mut findings = home
        .sandbox
        .run("validate --json")
        .exits(0)
        .list("findings");
    findings
        .retain(|finding| finding["severity"] == "warning" && finding["conversation"].is_object());
    let mut opinions = Vec::new();
    for conversation in &home.conversations {
        let own = || {
            findings
                .iter()
                .filter(|finding| finding["sessions"][0] == conversation.id)
        };
        let has_effect =
            |effect: &&str| own().any(|finding| finding["conversation"]["effect"] == *effect);
        let texts = |key: &str| {
            own()
                .filter_map(|finding| Some(finding[key].as_str()?.to_owned()))
                .collect()
        };
        opinions.push(Opinion {
            effect: ["refused", "short", "stuck"].into_iter().find(has_effect),
            quotes: texts("dshError"),
            messages: texts("message"),
        });
    }
    opinions
}

pub fn repair(home: &Home, flags: &str) {
    home.sandbox
        .run(&format!("repair --yes --quiet {flags}"))
        .exits(0);
}
