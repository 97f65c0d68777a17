use crate::did_you_mean;

/// A template for a row's name: text with `{field}` placeholders. `{{` and `}}` are braces.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Title {
    parts: Vec<TitlePart>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TitlePart {
    Text(String),
    Placeholder(String),
}

impl Title {
    pub(crate) fn parse(template: &str, known: &[&str]) -> Result<Self, String> {
        let mut parts = Vec::new();
        let mut rest = template;
        while let Some(brace) = rest.find(['{', '}']) {
            parts.push(TitlePart::Text(rest[..brace].to_owned()));
            rest = &rest[brace..];
            if rest.starts_with("{{") || rest.starts_with("}}") {
                parts.push(TitlePart::Text(rest[..1].to_owned()));
                rest = &rest[2..];
                continue;
            }
            let placeholder = rest.strip_prefix('{').and_then(|rest| rest.split_once('}'));
            let (name, after) =
                placeholder.ok_or("a brace has no partner; write {{ or }} to show one")?;
            if !known.contains(&name) {
                return Err(format!("there is no field \"{name}\"{}", did_you_mean(name, known)));
            }
            parts.push(TitlePart::Placeholder(name.to_owned()));
            rest = after;
        }
        parts.push(TitlePart::Text(rest.to_owned()));
        Ok(Self { parts })
    }

    pub fn parts(&self) -> &[TitlePart] {
        &self.parts
    }

    /// The name, with each placeholder filled in by `value`.
    pub fn render(&self, value: impl Fn(&str) -> String) -> String {
        let text = |part: &TitlePart| match part {
            TitlePart::Text(text) => text.clone(),
            TitlePart::Placeholder(name) => value(name),
        };
        self.parts.iter().map(text).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn placeholders_are_filled_and_doubled_braces_are_kept() {
        let title = Title::parse("{{Speed}} [{speed}]", &["speed"]).unwrap();
        assert_eq!(title.render(str::to_uppercase), "{Speed} [SPEED]");
    }

    #[test]
    fn faults_are_explained() {
        let error = Title::parse("{sped}", &["speed"]).unwrap_err();
        assert_eq!(error, "there is no field \"sped\"; did you mean \"speed\"?");
        assert!(Title::parse("{speed", &["speed"]).is_err());
        assert!(Title::parse("speed}", &["speed"]).is_err());
    }
}
