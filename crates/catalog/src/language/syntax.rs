use std::ops::Range;

use gatewright_runtime::Compare;
use gatewright_runtime::export::{Function, Quantifier};

use crate::Literal;

/// A parsed expression, with the bytes that it came from.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Syntax {
    pub form: Form,
    pub terms: Vec<Syntax>,
    pub range: Range<usize>,
}

impl Syntax {
    /// Each `A` of an `A.b` in it.
    pub fn member_owners(&self) -> Vec<&str> {
        let own = match (&self.form, self.terms.first().map(|it| &it.form)) {
            (Form::Member(_), Some(Form::Word(owner))) => Some(owner.as_str()),
            _ => None,
        };
        own.into_iter().chain(self.terms.iter().flat_map(Self::member_owners)).collect()
    }
}

/// What a piece of syntax is. The comments show its terms as `a`, `b` and `c`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Form {
    Constant(Literal),
    Word(String),
    /// A name of the project's, in backticks.
    Quoted(String),
    /// ``a.`name` ``, which is always an object variable.
    QuotedMember(String),
    /// `[a, b]`
    List,
    /// `name(a, b)`
    Call(String),
    /// `a.name`, or `a.name[b, c]`
    Member(String),
    /// `a + b`, `-a`
    Arithmetic(Function),
    /// `a < b`
    Compare(Compare),
    /// `a in b`
    In,
    /// `not a`
    Not,
    /// `a and b and c`
    And,
    /// `a or b or c`
    Or,
    /// `if a then b else c`
    If,
    /// `any(name in a: b)`
    Each(Quantifier, String),
    /// `for(name in a: b)`
    For(String),
    /// `during(name in a: b)`
    During(String),
}

impl Syntax {
    /// Whether the word stands in it as a value.
    pub fn mentions(&self, word: &str) -> bool {
        match (&self.form, self.terms.as_slice()) {
            (Form::Word(name), _) => name == word,
            (Form::Each(_, item) | Form::For(item) | Form::During(item), [items, _])
                if item == word =>
            {
                items.mentions(word)
            }
            _ => self.terms.iter().any(|term| term.mentions(word)),
        }
    }

    /// Whether the word is what a `for_target` in it gives another target.
    pub fn retargets(&self, word: &str) -> bool {
        match (&self.form, self.terms.as_slice()) {
            (Form::Call(name), [_, value]) if name == "for_target" => value.mentions(word),
            _ => self.terms.iter().any(|term| term.retargets(word)),
        }
    }

    pub fn depth(&self) -> usize {
        1 + self.terms.iter().map(Self::depth).max().unwrap_or(0)
    }

    /// `phrase(self, 'yes', 'no')`
    pub fn phrased(self, yes: &str, no: &str) -> Self {
        let text =
            |text: &str| Self { form: Form::Constant(text.into()), terms: Vec::new(), range: 0..0 };
        let terms = vec![self, text(yes), text(no)];
        Self { form: Form::Call("phrase".to_owned()), terms, range: 0..0 }
    }

    /// `component.member[key, key]`, for a component whose name could not be typed.
    pub fn member_with_keys<'a>(
        component: &str,
        member: &str,
        keys: impl Iterator<Item = &'a String>,
    ) -> Self {
        let word =
            |name: &str| Self { form: Form::Word(name.to_owned()), terms: Vec::new(), range: 0..0 };
        let terms = std::iter::once(word(component)).chain(keys.map(|key| word(key))).collect();
        Self { form: Form::Member(member.to_owned()), terms, range: 0..0 }
    }
}
