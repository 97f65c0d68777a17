use serde::{Deserialize, Serialize};

use super::{Expr, text_size};

/// How a trace shows an [`Expr::Worded`]. In a sentence, `{1}` stands for the first of the term's
/// `values`, and so on. An empty sentence shows nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Wording {
    /// A name for the value, wherever it is compared or tested.
    Label(String),
    /// One sentence, whatever the value.
    Say(String),
    /// A sentence for true, and one for false.
    Phrase(String, String),
}

impl Wording {
    /// Whether a term may stand among the `values`. Only a trace works those out, so they must not
    /// take a share of the draws or of a loop's turns.
    #[doc(hidden)]
    pub fn can_show(value: &Expr) -> bool {
        !value.draws() && !value.mentions(&|it| matches!(it, Expr::Each { .. } | Expr::Passes(..)))
    }

    pub(crate) fn size(&self) -> usize {
        match self {
            Self::Label(text) | Self::Say(text) => text_size(text),
            Self::Phrase(yes, no) => text_size(yes) + text_size(no),
        }
    }
}
