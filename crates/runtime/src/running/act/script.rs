//! An asset's lists, terms and steps after lowering.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::Slot;
use super::block::ActionName;
use super::step::{Pc, Step};
use crate::Name;
use crate::binding::node::{Check, Items, Node, Read, Row, StepItem};
use crate::evaluation::instance::Mark;
use crate::export::Site;
use crate::running::signal_index::NameFilter;
use crate::values::scalar::Scalar;
use crate::values::time::Span;
use crate::values::waves::Wave;

/// An index into a script's lists.
pub(crate) type ListIndex = usize;

/// A run of a script's watches.
pub(crate) type Watches = Range<usize>;

/// What one asset evaluates and does, and what its instances remember things by.
#[derive(Clone, Debug, Default)]
pub(crate) struct Script {
    /// A hash of the asset's sort and name.
    pub asset: u64,
    pub lists: Vec<List>,
    /// A list without rows is always true, and has no index.
    pub sites: HashMap<Site, Option<ListIndex>>,
    pub terms: Vec<TermSource>,
    pub has_debug_rows: bool,
    pub watches: Vec<Watch>,
    /// The mark of each held row.
    pub holds: Vec<Mark>,
    pub origins: HashMap<Mark, Origin>,
    pub steps: Vec<Step>,
    pub actions: Vec<ActionName>,
    /// Each wave, with the steps of its loop.
    pub waves: Vec<(Range<Pc>, Wave)>,
    /// How many slots its steps need in a [`Run`](super::Run).
    pub slots: Slot,
}

impl Script {
    pub fn source(&self, term: Term) -> &TermSource {
        &self.terms[term.index as usize]
    }
}

#[derive(Clone, Debug)]
pub(crate) struct List {
    pub rows: Vec<Row>,
    /// Those of the steps around it.
    pub step_items: Vec<StepItem>,
    /// Whether it has After rows or holds.
    pub has_spans: bool,
    /// Whether it depends on the time or the visit of its scope.
    pub reads_clock: bool,
    pub awaits_events: bool,
    /// Whether its rows ask for nothing but the end of a trigger's events.
    pub only_awaits_events: bool,
    pub counts: Counts,
    /// The signals that can be its source of Sender and Payload. Gates have none.
    pub listens: Vec<Listen>,
    pub names: NameFilter,
    /// What trying it with one more signal takes from the budget.
    pub cost: usize,
}

/// The counts of draws that one evaluation advances, and by how much.
pub(crate) type Counts = Vec<(Mark, u64)>;

impl List {
    pub fn only_awaits_events(rows: &[Row]) -> bool {
        rows.iter().all(|row| match &row.check {
            Check::Off(_) => true,
            Check::Test(test) => {
                matches!(test.unworded(), Node::EventsEnded) && !row.invert && row.held.is_none()
            }
            Check::Broken(_) | Check::Group(_) | Check::List(_) => false,
        })
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Listen {
    Named(Name),
    Varying(Term),
    /// The name depends on a loop's item, or on the target of a `Passes`.
    Any,
}

impl Listen {
    pub fn filter(&self) -> NameFilter {
        if let Self::Named(name) = self { (*name).into() } else { NameFilter::ALL }
    }
}

/// Rows among which some are held, and so have to be sampled on every tick.
#[derive(Clone, Debug)]
pub(crate) struct Watch {
    pub of: Watched,
    /// Indices into the script's holds.
    pub holds: Range<u32>,
    /// Its size in terms.
    pub cost: usize,
    pub reads_clock: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Watched {
    List(ListIndex),
    /// It reaches held rows through `Passes`.
    Term(Term),
}

/// What a [`Mark`] is made from, so that it can be made again after its place is renamed.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub place: Arc<str>,
    pub identity: u64,
    /// Its index among the script's holds, if it is a held row's.
    pub hold: Option<u32>,
}

/// An expression of an action or a setting.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Term {
    /// An index into the script's terms.
    pub index: u32,
    pub has_draws: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct TermSource {
    pub expression: Expression,
    pub counts: Counts,
    /// Those of the steps around it.
    pub step_items: Vec<StepItem>,
}

impl TermSource {
    /// One that counts no draws, and stands in no step.
    pub fn plain(expression: Expression) -> Self {
        Self { expression, counts: Vec::new(), step_items: Vec::new() }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Expression {
    Value(Node),
    /// A property to write to.
    Place(Read),
    Items(Items, Scalar),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Length {
    Fixed(Span),
    Varying(Term),
}
