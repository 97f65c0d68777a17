use heck::{ToShoutySnakeCase, ToSnakeCase};

use super::identifiers::Style;
use super::{Constants, Contents, Form, Group, header, indented};

const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else \
    enum extern false final fn for gen if impl in let loop macro match mod move mut override priv \
    pub ref return self static struct super trait true try type typeof unsafe unsized use virtual \
    where while yield";

const MODULE: Style = Style {
    case: str::to_snake_case,
    is_reserved: &|word| KEYWORDS.split(' ').any(|keyword| keyword == word),
};
const CONSTANT: Style = Style { case: str::to_shouty_snake_case, is_reserved: &|_| false };

/// Outer attributes, so that the file suits both `mod` and `include!`.
const ATTRIBUTES: &str =
    "#[rustfmt::skip]\n#[allow(dead_code, missing_docs, non_snake_case, clippy::all)]";

impl Constants {
    /// A Rust file, with a module for each sort of name.
    pub fn to_rust(&self) -> String {
        let outer = modules(&self.0).map(|lines| format!("\n{ATTRIBUTES}\n{}\n", lines.join("\n")));
        header() + &outer.collect::<String>()
    }
}

fn modules(groups: &[Group]) -> impl Iterator<Item = Vec<String>> {
    let names = MODULE.identifiers(groups.iter().map(|group| &group.title));
    names.into_iter().zip(groups).map(|(name, group)| {
        let members = indented(members(&group.contents));
        [format!("pub mod {name} {{")].into_iter().chain(members).chain(["}".to_owned()]).collect()
    })
}

fn members(contents: &Contents) -> Vec<String> {
    let (form, texts) = match contents {
        Contents::Groups(groups) => return modules(groups).flatten().collect(),
        Contents::Constants(form, texts) => (form, texts),
    };
    let constant = |(name, text): (String, &String)| match form {
        Form::Text => format!("pub const {name}: &str = {text:?};"),
        Form::Name => format!("pub const {name}: Name = Name::new({text:?});"),
    };
    let import = matches!(form, Form::Name).then(|| "use ::gatewright_runtime::Name;".to_owned());
    let constants = CONSTANT.identifiers(texts.iter()).into_iter().zip(texts).map(constant);
    import.into_iter().chain(constants).collect()
}
