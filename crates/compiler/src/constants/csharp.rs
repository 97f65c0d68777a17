use heck::ToUpperCamelCase;

use super::identifiers::Style;
use super::{Constants, Contents, Form, Group, header, indented};

/// What every class inherits. Keywords are in lower case, and so never come up.
const INHERITED: [&str; 7] = [
    "Equals",
    "Finalize",
    "GetHashCode",
    "GetType",
    "MemberwiseClone",
    "ReferenceEquals",
    "ToString",
];

const NAME: &str = "global::Gatewright.Name";

impl Constants {
    /// A C# file with one static class, which is named after `title` and has a class for each sort
    /// of name.
    pub fn to_csharp(&self, title: &str) -> String {
        let is_namespace = &|word: &str| ["Gatewright", "System", "UnityEngine"].contains(&word);
        let style = Style { case: str::to_upper_camel_case, is_reserved: is_namespace };
        let name = style.identifiers([title.to_owned()].iter()).concat();
        let lines = class(&name, classes(&name, &self.0));
        format!("{}#pragma warning disable 1591\n\n{}\n", header(), lines.join("\n"))
    }
}

fn class(name: &str, members: Vec<String>) -> Vec<String> {
    let opening = [format!("public static class {name}"), "{".to_owned()];
    opening.into_iter().chain(indented(members)).chain(["}".to_owned()]).collect()
}

/// A member cannot have the name of its class.
fn member_names<'t>(class: &str, texts: impl Iterator<Item = &'t String>) -> Vec<String> {
    let is_reserved = &|word: &str| word == class || INHERITED.contains(&word);
    Style { case: str::to_upper_camel_case, is_reserved }.identifiers(texts)
}

fn classes(outer: &str, groups: &[Group]) -> Vec<String> {
    let names = member_names(outer, groups.iter().map(|group| &group.title));
    let inner = |(name, group): (&String, &Group)| class(name, members(name, &group.contents));
    names.iter().zip(groups).flat_map(inner).collect()
}

fn members(class: &str, contents: &Contents) -> Vec<String> {
    let (form, texts) = match contents {
        Contents::Groups(groups) => return classes(class, groups),
        Contents::Constants(form, texts) => (form, texts),
    };
    let constant = |(name, text): (String, String)| match form {
        Form::Text => format!("public const string {name} = {text};"),
        Form::Name => format!("public static readonly {NAME} {name} = new {NAME}({text});"),
    };
    let literals = texts.iter().map(|text| literal(text));
    member_names(class, texts.iter()).into_iter().zip(literals).map(constant).collect()
}

/// In ASCII alone, so that no compiler can mistake the file's encoding.
fn literal(text: &str) -> String {
    let escaped = text.encode_utf16().map(|unit| match u8::try_from(unit).map(char::from) {
        Ok(letter @ ('"' | '\\')) => format!("\\{letter}"),
        Ok(letter @ ' '..='~') => letter.to_string(),
        _ => format!("\\u{unit:04x}"),
    });
    format!("\"{}\"", escaped.collect::<String>())
}
