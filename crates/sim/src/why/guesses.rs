//! What might change a row, going by what it read and what it compared.

use gatewright_catalog::{Literal, Storage, Type};
use gatewright_runtime::trace::{Fact, Input, Missing, RowTrace};
use gatewright_runtime::{Object, Value, Vector};

use super::{Change, Inquiry, Knob, change};
use crate::{MockPayload, Preview};

/// The most values of a name or an object that are tried.
const MOST_CHOICES: usize = 24;
const FAR: [f32; 5] = [1.0, 10.0, 100.0, 10_000.0, 1_000_000.0];
const TURNS: [f32; 6] = [15.0, 30.0, 60.0, 90.0, 135.0, 180.0];

pub(super) enum Guess {
    OneOf(Knob, Vec<Literal>),
    Along(Sweep),
}

/// A way of changing something by more and more.
pub(super) struct Sweep {
    pub knob: Knob,
    pub course: Course,
    /// Where it starts, and the places that are worth a try, nearest first.
    pub start: f32,
    pub stops: Vec<f32>,
    /// Places between the stops are whole multiples of one over this.
    pub grid: f32,
}

#[derive(Clone, Copy)]
pub(super) enum Course {
    Int,
    Float,
    /// Metres in a direction.
    Straight(Vector, Vector),
    /// Degrees that a point swings round a centre.
    Round(Vector, Vector),
}

impl Sweep {
    pub fn at(&self, place: f32) -> Change {
        let to = match self.course {
            Course::Int => Literal::Int(place.round() as i32),
            Course::Float => Literal::Float(place),
            Course::Straight(from, way) => tidy(from + way * place, from),
            Course::Round(from, centre) => {
                tidy(centre + (from - centre).rotated(Vector::UP * place), from)
            }
        };
        Change { knob: self.knob.clone(), to }
    }
}

/// Rounds the parts that differ from `from` to a tenth.
pub(super) fn tidy(point: Vector, from: Vector) -> Literal {
    let part = |new: f32, old| if new == old { old } else { (new * 10.0).round() / 10.0 + 0.0 };
    let Vector { x, y, z } = point;
    Literal::Vector(Vector::new(part(x, from.x), part(y, from.y), part(z, from.z)))
}

/// The value that something has.
pub(super) fn present(knob: &Knob, now: &Preview) -> Option<Literal> {
    let (host, program, variables) = (&now.host, now.program(), now.variables());
    match knob {
        Knob::Variable(name) => host.literal(variables.get(program.variable(name)?)?, program),
        Knob::VariableOf(object, name) => now.variable_of(object, name),
        Knob::Position(name) => Some(Literal::Vector(host.scene.objects.get(name)?.position)),
        Knob::Yaw(name) => Some(Literal::Float(host.scene.objects.get(name)?.rotation.y)),
        Knob::Property { object, path, keys } => {
            let member = host.catalog.member(path)?;
            let keys = keys.iter().zip(&member.keys).map(|(key, wanted)| host.value(key, wanted));
            let keys: Vec<_> = keys.collect::<Option<_>>()?;
            let values = host.read_member(host.find(object)?, member, &keys)?;
            let mut values: Vec<_> = values.into_iter().map(Value::from).collect();
            let is_list = matches!(member.field.value_type, Type::List(_));
            host.literal(&if is_list { Value::List(values) } else { values.pop()? }, program)
        }
        Knob::Payload | Knob::ObjectPayload | Knob::Signal(_) => None,
    }
}

/// The objects whose places a row read, or asked the world about.
pub(super) fn placed(row: &RowTrace) -> Vec<Object> {
    let mut objects = Vec::new();
    for input in &row.inputs {
        let Input::Property { object, property, keys } = input else { continue };
        if property.path == "Transform.position" {
            objects.push(*object);
        } else if *object == Object::WORLD {
            objects.extend(keys.iter().filter_map(|key| match key {
                Value::Object(object) => *object,
                _ => None,
            }));
        }
    }
    objects
}

pub(super) struct Guesser<'a> {
    pub inquiry: &'a Inquiry,
    pub now: &'a Preview,
    pub row: &'a RowTrace,
    /// The changes that `now` has had.
    pub made: &'a [Change],
}

impl Guesser<'_> {
    pub fn guesses(&self) -> Vec<Guess> {
        let inputs = self.row.inputs.iter().filter_map(|input| self.of_input(input));
        inputs.flatten().chain(self.moves()).chain(self.signals()).collect()
    }

    fn literal(&self, value: &Value) -> Option<Literal> {
        self.now.host.literal(value, self.now.program())
    }

    /// Every value in the row's facts.
    fn seen(&self) -> impl Iterator<Item = &Value> {
        self.row.facts.iter().flat_map(|fact| match fact {
            Fact::Compared(left, _, right) => vec![&right.value, &left.value],
            Fact::Saw(seen) => vec![&seen.value],
            Fact::Said(_, values) => values.iter().collect(),
            _ => Vec::new(),
        })
    }

    /// How far apart the sides of each comparison are.
    fn gaps(&self) -> impl Iterator<Item = f32> {
        self.row.facts.iter().filter_map(|fact| match fact {
            Fact::Compared(left, _, right) => {
                Some((number(&left.value)? - number(&right.value)?).abs())
            }
            _ => None,
        })
    }

    fn of_input(&self, input: &Input) -> Option<Vec<Guess>> {
        match input {
            Input::Variable(name) => {
                let (knob, sort) =
                    (Knob::Variable(name.clone()), self.inquiry.variable_type(name)?);
                Some(self.values(&knob, present(&knob, self.now), &sort, (None, None)))
            }
            Input::ObjectVariable { object, name } => {
                let knob =
                    Knob::VariableOf(self.now.object_name(*object)?.to_owned(), name.clone());
                let sort = self
                    .inquiry
                    .variable_type(name)
                    .or_else(|| self.now.export.object_variable(name).cloned())?;
                Some(self.values(&knob, present(&knob, self.now), &sort, (None, None)))
            }
            Input::Payload => self.payloads(),
            Input::Property { object, property, keys } => {
                self.of_property(self.now.object_name(*object)?, &property.path, keys)
            }
            _ => None,
        }
    }

    fn of_property(&self, object: &str, path: &str, keys: &[Value]) -> Option<Vec<Guess>> {
        if path == "Transform.rotation" {
            let (knob, yaw) =
                (Knob::Yaw(object.into()), self.now.scene().objects[object].rotation.y);
            let turns = self.gaps().chain(TURNS).filter(|turn| *turn <= 180.0);
            let stops: Vec<_> = turns.flat_map(|it| [yaw + it, yaw - it]).map(f32::round).collect();
            return Some(both_ways(&knob, Course::Float, yaw, &stops, 1.0));
        }
        let member = self.now.host.catalog.member(path)?;
        let is_stored =
            matches!(member.storage, Storage::Property | Storage::Column(_) | Storage::HasEntry(_));
        if !is_stored && path != "Transform.scale" {
            return None;
        }
        let keys = keys.iter().map(|key| self.literal(key)).collect::<Option<_>>()?;
        let knob = Knob::Property { object: object.into(), path: path.into(), keys };
        let field = &member.field;
        Some(self.values(
            &knob,
            present(&knob, self.now),
            &field.value_type,
            (field.min, field.max),
        ))
    }

    fn values(
        &self,
        knob: &Knob,
        from: Option<Literal>,
        sort: &Type,
        range: (Option<f32>, Option<f32>),
    ) -> Vec<Guess> {
        let mut choices = self.choices(sort, from.as_ref());
        choices.retain(|it| Some(it) != from.as_ref());
        let mut guesses = vec![Guess::OneOf(knob.clone(), choices)];
        match from {
            Some(Literal::Vector(from)) => guesses.extend(self.axes(knob, from)),
            Some(from) => {
                let lines = from.as_number().map(|it| self.numbers(knob, it, sort, range));
                guesses.extend(lines.into_iter().flatten());
            }
            None => {}
        }
        guesses
    }

    fn choices(&self, sort: &Type, from: Option<&Literal>) -> Vec<Literal> {
        let known: Vec<Literal> = match sort {
            Type::Bool => return vec![Literal::Bool(true), Literal::Bool(false)],
            // A number that is there is changed along a line.
            Type::Int | Type::Float if from.is_some() => return Vec::new(),
            Type::List(item) => return self.lists(item, from.map_or(&[], Literal::items)),
            Type::Name(set) => {
                let names = self.inquiry.project().names_in(set, &self.now.host.catalog);
                names.into_iter().map(Literal::from).collect()
            }
            Type::Object => self.now.scene().objects.keys().map(|it| it.as_str().into()).collect(),
            Type::Text => vec!["".into(), "other".into()],
            _ => vec![Literal::blank(sort)],
        };
        let is_of_sort = |value: &&Value| match value {
            Value::Text(_) => *sort == Type::Text,
            Value::Name(_) => matches!(sort, Type::Name(_) | Type::Text),
            Value::Object(_) => *sort == Type::Object,
            _ => true,
        };
        let seen = self.seen().filter(is_of_sort).filter_map(|it| self.literal(it));
        let mut choices = Vec::new();
        for choice in seen.filter(|it| it.fits(sort)).chain(known).take(MOST_CHOICES) {
            if !choices.contains(&choice) {
                choices.push(choice);
            }
        }
        choices
    }

    /// The list with one item more, one fewer, or none.
    fn lists(&self, item: &Type, items: &[Literal]) -> Vec<Literal> {
        let new = self.choices(item, None).into_iter().filter(|it| !it.is_empty());
        let longer = new.filter(|it| !items.contains(it)).map(|it| [items, &[it]].concat());
        let without = |index: usize| [&items[..index], &items[index + 1..]].concat();
        let shorter = (0..items.len().min(MOST_CHOICES)).map(without);
        shorter.chain(longer).chain([Vec::new()]).map(Literal::List).collect()
    }

    fn numbers(
        &self,
        knob: &Knob,
        from: f32,
        sort: &Type,
        (min, max): (Option<f32>, Option<f32>),
    ) -> Vec<Guess> {
        let seen: Vec<_> = self.seen().filter_map(number).collect();
        let grids: &[f32] = match sort {
            Type::Int => &[1.0],
            // Another row has had its say, and the room between the two may be small.
            _ if self.made.iter().any(|it| it.knob == *knob) => &[10.0, 100.0, 1000.0],
            _ if seen.iter().chain([&from]).all(|it| it.abs() <= 1.0) => &[100.0],
            _ => &[10.0],
        };
        let course = if *sort == Type::Int { Course::Int } else { Course::Float };
        let lines = |grid: &f32| {
            let snapped = |it: f32, steps: f32| ((it * grid).round() + steps) / grid;
            let near = seen.iter().flat_map(|it| [*it, snapped(*it, -1.0), snapped(*it, 1.0)]);
            let far = FAR.iter().flat_map(|it| [from + it, from - it]).map(|it| snapped(it, 0.0));
            let within = |it: f32| it.max(min.unwrap_or(f32::MIN)).min(max.unwrap_or(f32::MAX));
            both_ways(knob, course, from, &near.chain(far).map(within).collect::<Vec<_>>(), *grid)
        };
        grids.iter().flat_map(lines).collect()
    }

    fn axes(&self, knob: &Knob, from: Vector) -> Vec<Guess> {
        let stops: Vec<_> = self.gaps().chain(FAR).flat_map(|it| [it, -it]).collect();
        let along = |axis| both_ways(knob, Course::Straight(from, axis), 0.0, &stops, 10.0);
        [Vector::FORWARD, Vector::RIGHT, Vector::UP].into_iter().flat_map(along).collect()
    }

    fn payloads(&self) -> Option<Vec<Guess>> {
        let made = self.made.iter().find_map(Change::payload);
        let given = match self.inquiry {
            Inquiry::List { payload, .. } => made.or_else(|| payload.clone()),
            _ => change::signals(self.made).next().map(|_| made)?,
        };
        let (from, sort) = match given {
            Some(MockPayload::Bool(value)) => (Literal::Bool(value), Type::Bool),
            Some(MockPayload::Int(value)) => (Literal::Int(value), Type::Int),
            Some(MockPayload::Float(value)) => (Literal::Float(value), Type::Float),
            Some(MockPayload::Text(text) | MockPayload::Name(text, _)) => {
                (Literal::Text(text), Type::Text)
            }
            Some(MockPayload::Object(_)) | None => return Some(self.first_payloads()),
        };
        let is_unread = |it: &Fact| matches!(it, Fact::Missing(Missing::PayloadOfType(_)));
        if self.row.facts.iter().any(is_unread) {
            return Some(self.first_payloads());
        }
        // A payload is read as whichever number the row wants.
        let is_int = self.seen().all(|it| !matches!(it, Value::Float(_)));
        let sort = if sort == Type::Int && !is_int { Type::Float } else { sort };
        Some(self.values(&Knob::Payload, Some(from), &sort, (None, None)))
    }

    /// One of each type, as a row that gets none does not tell what it would compare.
    fn first_payloads(&self) -> Vec<Guess> {
        let plain = [Literal::Int(0), Literal::Bool(true), "".into()];
        let mut guesses = Vec::from(plain.map(|it| Guess::OneOf(Knob::Payload, vec![it])));
        if matches!(self.inquiry, Inquiry::List { .. }) {
            guesses.push(Guess::OneOf(Knob::ObjectPayload, self.choices(&Type::Object, None)));
        }
        guesses
    }

    /// Each object towards, away from and round each other one. A suggestion moves only one.
    fn moves(&self) -> Vec<Guess> {
        let mocks = placed(self.row).into_iter().filter_map(|it| self.now.host.mock(it));
        let mocks: Vec<_> = mocks.map(|(name, mock)| (name, mock.position)).take(4).collect();
        let moved = self.made.iter().find(|it| matches!(it.knob, Knob::Position(_)));
        let mut guesses = Vec::new();
        for (name, from) in mocks.iter().rev() {
            let knob = Knob::Position((*name).to_owned());
            if moved.is_some_and(|it| it.knob != knob) {
                continue;
            }
            let others: Vec<_> = mocks.iter().filter(|it| it.1 != *from).collect();
            guesses.extend(others.iter().flat_map(|it| self.about(&knob, *from, it.1)));
            if others.is_empty() {
                guesses.extend(self.values(
                    &knob,
                    Some(Literal::Vector(*from)),
                    &Type::Vector,
                    (None, None),
                ));
            }
        }
        guesses
    }

    fn about(&self, knob: &Knob, from: Vector, other: Vector) -> Vec<Guess> {
        let distance = from.distance(other);
        let way = (other - from) * (1.0 / distance);
        let gaps = self.gaps().flat_map(|it| [it - 0.1, it + 0.1, -it - 0.1]);
        let shares = [0.5, 0.9, 1.0].map(|share| share * distance);
        let metres: Vec<_> =
            gaps.filter(|it| *it < distance).chain(shares).chain([-100.0]).collect();
        let degrees: Vec<_> = TURNS.iter().flat_map(|it| [*it, -it]).collect();
        let mut guesses = both_ways(knob, Course::Straight(from, way), 0.0, &metres, 10.0);
        guesses.extend(both_ways(knob, Course::Round(from, other), 0.0, &degrees, 1.0));
        guesses
    }

    fn signals(&self) -> Vec<Guess> {
        let unheard = self.row.facts.iter().filter_map(|fact| match fact {
            Fact::Said(sentence, values) if sentence == "{1} not heard" => {
                Some(self.literal(values.first()?)?.as_text()?.to_owned())
            }
            _ => None,
        });
        let sendable = unheard.filter(|_| matches!(self.inquiry, Inquiry::Site { .. }));
        sendable.map(|name| Guess::OneOf(Knob::Signal(name), vec![Literal::Bool(true)])).collect()
    }
}

fn both_ways(knob: &Knob, course: Course, start: f32, stops: &[f32], grid: f32) -> Vec<Guess> {
    let line = |sign: f32| {
        let ahead = stops.iter().copied().filter(|it| it.is_finite() && (it - start) * sign > 0.0);
        let mut stops: Vec<_> = ahead.collect();
        stops.sort_by(|one, other| (one * sign).total_cmp(&(other * sign)));
        stops.dedup();
        Guess::Along(Sweep { knob: knob.clone(), course, start, stops, grid })
    };
    vec![line(1.0), line(-1.0)]
}

pub(super) fn number(value: &Value) -> Option<f32> {
    match value {
        Value::Int(value) => Some(*value as f32),
        Value::Float(value) => Some(*value),
        _ => None,
    }
}
