//! The lines of the Problems panel.

use std::collections::HashMap;

use gatewright_analysis::Report;
use gatewright_compiler::{Code, Compiled, Problem};
use gatewright_model::Place;

/// A group with more starts out folded, so that it does not push the other kinds out of view.
const MOST_UNFOLDED: usize = 8;

/// The compiler's and the analysis's problems, with the silenced ones last.
#[derive(Clone, Copy)]
pub struct Problems<'a>([&'a [Problem]; 4]);

impl<'a> Problems<'a> {
    pub fn new(compiled: &'a Compiled, report: &'a Report) -> Self {
        Self([compiled.problems(), &report.warnings, compiled.silenced(), &report.silenced])
    }

    pub fn get(self, mut index: usize) -> Option<&'a Problem> {
        self.0.into_iter().find_map(|part| {
            let found = part.get(index);
            index = index.saturating_sub(part.len());
            found
        })
    }

    fn groups(self, folds: &Folds) -> Vec<Group> {
        let heard = self.0[0].len() + self.0[1].len();
        let mut members = HashMap::<_, Vec<_>>::new();
        for (index, problem) in self.0.into_iter().flatten().enumerate() {
            let kind = Kind { code: problem.code, is_silenced: index >= heard };
            members.entry(kind).or_default().push(index);
        }
        let is_alone = members.len() == 1;
        let group = |(kind, members): (Kind, Vec<_>)| {
            let is_open = is_alone || members.len() <= MOST_UNFOLDED;
            let is_open = folds.is_open.get(&kind).copied().unwrap_or(is_open);
            let mut problems = members.iter().filter_map(|it| self.get(*it));
            let can_silence = problems.any(|it| !it.is_error() && it.place.can_allow());
            Group { kind, is_open, can_silence, members }
        };
        let mut groups: Vec<_> = members.into_iter().map(group).collect();
        // What stops a whole machine is the first thing to mend.
        groups.sort_by_key(|Group { kind: Kind { code, is_silenced }, .. }| {
            (*is_silenced, code.severity(), *code != Code::UnconditionalTransition, code.name())
        });
        groups
    }
}

/// What the problems of a group have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Kind {
    pub code: Code,
    pub is_silenced: bool,
}

pub struct Group {
    pub kind: Kind,
    pub is_open: bool,
    pub can_silence: bool,
    /// Indices into [`Problems`].
    pub members: Vec<usize>,
}

/// What the user has folded and unfolded.
#[derive(Clone, Default, PartialEq)]
pub struct Folds {
    pub is_open: HashMap<Kind, bool>,
    /// The one warning under which those that it hides are listed.
    pub cause: Option<(Code, Place)>,
}

impl Folds {
    pub fn shows_hidden(&self, of: &Problem) -> bool {
        self.cause.as_ref().is_some_and(|(code, place)| *code == of.code && *place == of.place)
    }
}

#[derive(Clone, Copy)]
pub enum Line {
    /// Says that there is nothing but what is silenced.
    AllClear,
    /// By the index of its group.
    Heading(usize),
    Problem {
        index: usize,
        is_silenced: bool,
    },
    Hidden {
        cause: usize,
        index: usize,
    },
}

pub struct Listing {
    pub groups: Vec<Group>,
    pub lines: Vec<Line>,
}

impl Listing {
    pub fn new(problems: Problems, folds: &Folds) -> Self {
        let groups = problems.groups(folds);
        let is_clear = groups.first().is_some_and(|it| it.kind.is_silenced);
        let mut lines = Vec::from_iter(is_clear.then_some(Line::AllClear));
        for (number, group) in groups.iter().enumerate() {
            lines.push(Line::Heading(number));
            for &cause in group.members.iter().filter(|_| group.is_open) {
                lines.push(Line::Problem { index: cause, is_silenced: group.kind.is_silenced });
                let unfolded = problems.get(cause).filter(|it| folds.shows_hidden(it));
                let hidden = 0..unfolded.map_or(0, |it| it.hidden.len());
                lines.extend(hidden.map(|index| Line::Hidden { cause, index }));
            }
        }
        Self { groups, lines }
    }
}
