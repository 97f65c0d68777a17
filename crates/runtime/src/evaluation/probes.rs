//! Code whose tests are each one question to the host and one comparison with a constant.
//!
//! Setting the executor up would take as long as such code runs. Probes need no registers, and many
//! subjects can go through one side by side. They answer only where the object itself has the
//! value, and otherwise leave the whole evaluation to the executor.

use std::ops::Range;

use super::code::{Code, Exits, Label, Leaf, OpKind, Property, Register, Source};
use super::compile::{Floats, Ints};
use crate::values::time::Nanos;
use crate::{Host, Name, Object, VariableId, Variables, Vector};

/// How many numbers the probes of one evaluation can share.
const SHARED: usize = 7;

/// Whom code runs for. Its objects exist.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Objects {
    target: Object,
    owner: Object,
    /// What `After` tests.
    time: Nanos,
}

impl Objects {
    pub const NOBODY: Self = Self { target: Object::WORLD, owner: Object::WORLD, time: 0 };

    #[inline(always)]
    pub fn new(
        host: &impl Host,
        target: Object,
        owner: Option<Object>,
        time: Nanos,
    ) -> Option<Self> {
        let owner = owner.unwrap_or(target);
        let exist = host.exists(target) && (owner == target || host.exists(owner));
        exist.then_some(Self { target, owner, time })
    }
}

/// Each step jumps to an earlier one or to an outcome.
#[derive(Clone, Debug)]
pub(crate) struct Probes<P> {
    pub start: Label,
    pub steps: Box<[Step<P>]>,
}

#[derive(Clone, Debug)]
pub(crate) struct Step<P> {
    pub probe: Probe<P>,
    pub exits: Exits,
}

/// No level of it has over three variants. More would be told apart by a jump table, which a
/// processor predicts less well than a few branches.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub(crate) enum Probe<P> {
    Target(Property<P>, Test<P>),
    Owner(Property<P>, Test<P>),
    After(Nanos),
}

#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub(crate) enum Test<P> {
    Float(Floats, Place),
    /// The squared distance to the point of the owner, or of the object in a variable.
    Near(Floats, Place, Property<P>, Option<VariableId>),
    Exact(Exact),
}

#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub(crate) enum Exact {
    Bool,
    Int(Ints),
    Name(Name),
}

/// Where a number is kept for other probes. The last place is for those that no other probe wants.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    index: u8,
    /// Zero for the last place, which thus never counts as known.
    bit: u8,
}

/// Puts a test to one subject or to many. Each sort of probe gets its own copy of the asker's code,
/// so that a loop over many has no dispatch in it.
pub(crate) trait Asker: Sized {
    type Answer;

    fn ask(self, test: impl Fn(&Objects) -> Option<bool>) -> Self::Answer;

    /// `prepare` is called once for all subjects, and gives what works each one's number out.
    #[inline(always)]
    fn ask_number<N: Fn(&Objects) -> Option<f32>>(
        self,
        (floats, _): (Floats, Place),
        prepare: impl FnOnce() -> Option<N>,
    ) -> Self::Answer {
        let number = prepare();
        self.ask(move |it| Some(floats.contains(number.as_ref()?(it)?)))
    }
}

/// Takes one subject through one step.
struct Single<'a> {
    subject: &'a Objects,
    exits: &'a Exits,
    numbers: &'a mut [f32; SHARED + 1],
    known: &'a mut u8,
}

impl Asker for Single<'_> {
    type Answer = Option<Label>;

    #[inline(always)]
    fn ask(self, test: impl Fn(&Objects) -> Option<bool>) -> Option<Label> {
        Some(self.exits.after(test(self.subject)?))
    }

    #[inline(always)]
    fn ask_number<N: Fn(&Objects) -> Option<f32>>(
        self,
        (floats, Place { index, bit }): (Floats, Place),
        prepare: impl FnOnce() -> Option<N>,
    ) -> Option<Label> {
        let kept = &mut self.numbers[usize::from(index) % (SHARED + 1)];
        if *self.known & bit != 0 {
            return Some(self.exits.after(floats.contains(*kept)));
        }
        let number = prepare()?(self.subject)?;
        (*kept, *self.known) = (number, *self.known | bit);
        Some(self.exits.after(floats.contains(number)))
    }
}

impl<P: Copy> Probes<P> {
    /// Follows the jumps to an outcome, unless a probe has no answer.
    #[inline(always)]
    pub fn run(
        &self,
        subject: &Objects,
        host: &impl Host<Property = P>,
        variables: &Variables,
    ) -> Option<Label> {
        let (mut next, numbers, known) = (self.start, &mut [0.0; SHARED + 1], &mut 0);
        while let Some(Step { probe, exits }) = self.steps.get(next as usize) {
            next = probe.put_to(Single { subject, exits, numbers, known }, host, variables)?;
        }
        Some(next)
    }

    /// The probes of some operations, if each is one and they would ask the game nothing twice.
    pub fn of(code: &Code<P>, ops: Range<Label>, start: Label) -> Option<Self> {
        let kinds = || code.ops[ops.start as usize..ops.end as usize].iter();
        let local =
            |label: Label| if label < ops.end { label.checked_sub(ops.start) } else { Some(label) };
        let places = Places::of(kinds().map(|op| &op.kind))?;
        let steps = kinds().map(|op| {
            let (on_true, on_false) = (local(op.exits.on_true)?, local(op.exits.on_false)?);
            let probe = Probe::of(&op.kind, code, places.place(&op.kind))?;
            Some(Step { probe, exits: Exits { on_true, on_false, ..op.exits } })
        });
        Some(Self { start: local(start)?, steps: steps.collect::<Option<_>>()? })
    }

    /// Whether any tests the time, which a list that is evaluated by itself lacks.
    pub fn need_time(&self) -> bool {
        self.steps.iter().any(|it| matches!(it.probe, Probe::After(_)))
    }
}

/// The numbers that several probes test, each by the registers that it comes from.
struct Places(Vec<[u32; 2]>);

impl Places {
    fn number(kind: &OpKind) -> Option<[u32; 2]> {
        match kind {
            OpKind::FloatIn(it, _) => Some([it.index; 2]),
            OpKind::DistanceIn(a, b, _) => Some([a.index.min(b.index), a.index.max(b.index)]),
            _ => None,
        }
    }

    /// Fails if probes share anything but a few whole numbers.
    fn of<'a>(kinds: impl Iterator<Item = &'a OpKind>) -> Option<Self> {
        let (mut users, mut shared) = (rustc_hash::FxHashMap::default(), Vec::new());
        for kind in kinds {
            let (number, registers) = match (Self::number(kind), kind) {
                (Some(number), _) => (Some(number), number),
                (_, OpKind::IsTrue(it) | OpKind::IntIn(it, _) | OpKind::NameIs(it, _)) => {
                    (None, [it.index; 2])
                }
                _ => continue,
            };
            match registers.map(|it| users.get(&it).copied()) {
                [None, None] => users.extend(registers.map(|it| (it, number))),
                earlier if earlier == [Some(number); 2] && !shared.contains(&number?) => {
                    shared.push(number?)
                }
                earlier if earlier == [Some(number); 2] => {}
                _ => return None,
            }
            (shared.len() <= SHARED).then_some(())?;
        }
        Some(Self(shared))
    }

    fn place(&self, kind: &OpKind) -> Place {
        match self.0.iter().position(|it| Some(*it) == Self::number(kind)) {
            Some(index) => Place { index: index as u8, bit: 1 << index },
            None => Place { index: SHARED as u8, bit: 0 },
        }
    }
}

/// The property that a register reads, and whose it is.
fn read_of<P: Copy>(register: Register, code: &Code<P>) -> Option<(Property<P>, &Leaf)> {
    match code.sources[register.index as usize] {
        Source::OfTarget(property) => Some((property, &Leaf::Target)),
        Source::OfOwner(property) => Some((property, &Leaf::Owner)),
        Source::OfVariable(property, of, _) | Source::OfRegister(property, of) => {
            Some((property, &code.leaves[of.index as usize].0))
        }
        Source::Variable(_) | Source::Constant(_) | Source::Other(_) => None,
    }
}

impl<P: Copy> Probe<P> {
    fn of(kind: &OpKind, code: &Code<P>, place: Place) -> Option<Self> {
        let reading = |register, test| match read_of(register, code)? {
            (property, Leaf::Target) => Some(Self::Target(property, test)),
            (property, Leaf::Owner) => Some(Self::Owner(property, test)),
            _ => None,
        };
        let near = |from, to, squares| match read_of(to, code)? {
            (to, Leaf::Variable(id)) => reading(from, Test::Near(squares, place, to, Some(*id))),
            (to, Leaf::Owner) => reading(from, Test::Near(squares, place, to, None)),
            _ => None,
        };
        match *kind {
            OpKind::IsTrue(it) => reading(it, Test::Exact(Exact::Bool)),
            OpKind::IntIn(it, ints) => reading(it, Test::Exact(Exact::Int(ints))),
            OpKind::NameIs(it, name) => reading(it, Test::Exact(Exact::Name(name))),
            OpKind::FloatIn(it, floats) => reading(it, Test::Float(floats, place)),
            OpKind::DistanceIn(a, b, squares) => {
                near(a, b, squares).or_else(|| near(b, a, squares))
            }
            OpKind::After(span) => Some(Self::After(span.end())),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn put_to<A: Asker>(
        &self,
        asker: A,
        host: &impl Host<Property = P>,
        variables: &Variables,
    ) -> A::Answer {
        match self {
            Self::Target(property, test) => {
                test.put_to(property, asker, (host, variables), |it| it.target)
            }
            Self::Owner(property, test) => {
                test.put_to(property, asker, (host, variables), |it| it.owner)
            }
            &Self::After(end) => asker.ask(move |it| Some(it.time >= end)),
        }
    }
}

impl<P: Copy> Test<P> {
    #[inline(always)]
    fn put_to<A: Asker>(
        &self,
        &property: &Property<P>,
        asker: A,
        (host, variables): (&impl Host<Property = P>, &Variables),
        whose: impl Fn(&Objects) -> Object + Copy,
    ) -> A::Answer {
        match *self {
            Self::Exact(Exact::Bool) => asker.ask(move |it| property.read(host, whose(it))),
            Self::Exact(Exact::Int(ints)) => {
                asker.ask(move |it| Some(ints.contains(property.read(host, whose(it))?)))
            }
            Self::Exact(Exact::Name(name)) => {
                asker.ask(move |it| Some(property.read::<Name>(host, whose(it))? == name))
            }
            Self::Float(floats, place) => asker.ask_number((floats, place), || {
                Some(
                    #[inline(always)]
                    move |it: &Objects| property.read(host, whose(it)),
                )
            }),
            Self::Near(squares, place, to, None) => asker.ask_number((squares, place), || {
                Some(
                    #[inline(always)]
                    move |it: &Objects| {
                        Some(squared(
                            property.read::<Vector>(host, whose(it))? - to.read(host, it.owner)?,
                        ))
                    },
                )
            }),
            Self::Near(squares, place, to, Some(other)) => asker.ask_number(
                (squares, place),
                #[inline(always)]
                || {
                    let to: Vector =
                        to.read(host, variables.object(other).filter(|it| host.exists(*it))?)?;
                    Some(
                        #[inline(always)]
                        move |it: &Objects| {
                            Some(squared(property.read::<Vector>(host, whose(it))? - to))
                        },
                    )
                },
            ),
        }
    }
}

#[inline(always)]
fn squared(offset: Vector) -> f32 {
    offset.dot(offset)
}
