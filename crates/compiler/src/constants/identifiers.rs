//! Any text as an ASCII identifier.

use std::collections::{HashMap, HashSet};

use gatewright_runtime::Name;

/// Well within the 512 of C#.
const LONGEST: usize = 100;

/// How a language writes one sort of identifier.
#[derive(Clone, Copy)]
pub(super) struct Style<'a> {
    /// Joins words of ASCII letters and digits.
    pub case: fn(&str) -> String,
    pub is_reserved: &'a dyn Fn(&str) -> bool,
}

impl Style<'_> {
    pub fn identifier(&self, text: &str) -> String {
        let mut words = (self.case)(&deunicode::deunicode_with_tofu(text, " "));
        words.truncate(LONGEST);
        match words.trim_end_matches('_') {
            "" => (self.case)("Unnamed"),
            words if words.starts_with(|it: char| it.is_ascii_digit()) => format!("_{words}"),
            words => words.to_owned(),
        }
    }

    /// One for each text, all different.
    ///
    /// Texts that come out alike all get their hash added. If one kept the plain identifier, adding
    /// or moving a name could change what game code means by it, and the code would still compile.
    pub fn identifiers<'t>(&self, texts: impl Iterator<Item = &'t String>) -> Vec<String> {
        let plain: Vec<_> = texts.map(|text| (text, self.identifier(text))).collect();
        let mut uses = HashMap::<&str, usize>::new();
        plain.iter().for_each(|(_, it)| *uses.entry(it).or_default() += 1);
        let mut taken = HashSet::new();
        let tell_apart = |(text, plain): &(&String, String)| {
            let mut identifier = plain.clone();
            if uses[plain.as_str()] > 1 {
                identifier += &format!("_{:06}", Name::new(text).bits() % 1_000_000);
            }
            let is_anothers = |it: &str| it != plain && uses.contains_key(it);
            while (self.is_reserved)(&identifier)
                || is_anothers(&identifier)
                || !taken.insert(identifier.clone())
            {
                identifier.push('_');
            }
            identifier
        };
        plain.iter().map(tell_apart).collect()
    }
}

#[cfg(test)]
mod tests {
    use heck::ToShoutySnakeCase;

    use super::Style;

    fn constants<const N: usize>(texts: [&str; N]) -> Vec<String> {
        let style = Style { case: str::to_shouty_snake_case, is_reserved: &|_| false };
        style.identifiers(texts.map(str::to_owned).iter())
    }

    #[test]
    fn names_become_words() {
        let made = constants(["Can attack?", "2nd wave", "Tür", "Fight/Aim", "\"\n"]);
        assert_eq!(made, ["CAN_ATTACK", "_2ND_WAVE", "TUR", "FIGHT_AIM", "UNNAMED"]);
    }

    /// The published FNV-1a hash of "a" is 12638187200555641996.
    #[test]
    fn names_that_come_out_alike_do_not_depend_on_their_order() {
        let (mut forwards, backwards) = (constants(["a", "A"]), constants(["A", "a"]));
        assert_eq!(forwards[0], "A_641996");
        forwards.reverse();
        assert_eq!(forwards, backwards);
        let made = constants(["a", "A", "a 641996"]);
        assert_eq!([&made[0], &made[2]], ["A_641996_", "A_641996"]);
    }
}
