//! The terms of a row whose present values the editor shows.

use gatewright_runtime::export::{Expr, Step, Target};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gauges {
    /// The targets of the groups around the row from the outside in, and then its own.
    pub targets: Vec<Target>,
    /// That of an option of a Best Choice.
    pub score: Option<Expr>,
    /// The [`Expr::Each`] by which an action picks an object.
    pub choice: Option<Expr>,
}

pub(crate) fn choice_in(step: &Step) -> Option<&Expr> {
    match step {
        Step::Pick(_, choice @ Expr::Each { .. }) => Some(choice),
        _ => step.steps().into_iter().find_map(choice_in),
    }
}
