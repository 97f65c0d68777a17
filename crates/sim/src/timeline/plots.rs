//! The course of chosen values.

use std::fmt;

use gatewright_catalog::{Literal, Member, Storage, Type};
use gatewright_model::MockComponent;
use gatewright_runtime::ValueRef;

use super::difference::keys_of;
use crate::Play;

/// Distances are offered between so many objects, as their number grows with the square.
const MOST_ACTORS: usize = 24;

/// A number of a run. A bool counts as 0 or 1.
#[derive(Clone, Debug, PartialEq)]
pub enum Probe {
    Variable(String),
    /// An object, and one of its object variables.
    VariableOf(String, String),
    /// An object, and the path and keys of one of its properties.
    Property(String, String, Vec<Literal>),
    Distance(String, String),
}

impl Probe {
    /// What a run has to plot.
    pub fn all(play: &Play) -> Vec<Self> {
        let (objects, catalog) = (&play.scene().objects, &play.now.host.catalog);
        let variables = play.playable.project.variables.keys().cloned().map(Self::Variable);
        let mut probes: Vec<_> = variables.filter(|it| it.read(play).is_some()).collect();
        let actors = objects.iter().filter(|(_, it)| {
            it.assets().next().is_some() || (it.parent.is_empty() && !it.components.is_empty())
        });
        let actors: Vec<_> = actors.map(|(name, _)| name).take(MOST_ACTORS).collect();
        let own = play.playable.project.object_variables.keys();
        let own = own
            .flat_map(|name| actors.iter().map(|it| Self::VariableOf((*it).clone(), name.clone())));
        probes.extend(own.filter(|it| it.read(play).is_some()));
        for (index, one) in actors.iter().enumerate() {
            let others = actors[index + 1..].iter();
            probes.extend(others.map(|other| Self::Distance((*one).clone(), (*other).clone())));
        }
        let is_number =
            |it: &&Member| matches!(it.field.value_type, Type::Bool | Type::Int | Type::Float);
        let members: Vec<_> = catalog.members().values().filter(is_number).collect();
        for (name, mock) in objects.iter() {
            for member in &members {
                let keys = mock.components.get(&member.component).map(|it| all_keys(member, it));
                let probe = |keys| Self::Property(name.clone(), member.path(), keys);
                probes.extend(keys.into_iter().flatten().map(probe));
            }
        }
        probes
    }

    pub fn read(&self, play: &Play) -> Option<f32> {
        let host = &play.now.host;
        let of_constant = |value: Literal| number(host.value(&value, &value.plain_type()?)?);
        match self {
            Self::Variable(name) => of_constant(play.variable(name)?),
            Self::VariableOf(object, name) => of_constant(play.variable_of(object, name)?),
            Self::Property(object, path, keys) => {
                let member = host.catalog.member(path)?;
                let keys = keys.iter().zip(&member.keys).map(|(key, it)| host.value(key, it));
                let keys: Vec<_> = keys.collect::<Option<_>>()?;
                number(host.read_member(host.find(object)?, member, &keys)?.pop()?)
            }
            Self::Distance(one, other) => {
                let position = |name| Some(host.scene.objects.get(name)?.position);
                Some(position(one)?.distance(position(other)?))
            }
        }
    }
}

impl fmt::Display for Probe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Variable(name) => f.write_str(name),
            Self::VariableOf(object, name) => write!(f, "{name} of {object}"),
            Self::Property(object, path, keys) => match keys.first() {
                Some(key) => write!(f, "{key} of {object} ({path})"),
                None => write!(f, "{path} of {object}"),
            },
            Self::Distance(one, other) => write!(f, "{one} to {other}"),
        }
    }
}

fn all_keys(member: &Member, component: &MockComponent) -> Vec<Vec<Literal>> {
    match &member.storage {
        Storage::Property => vec![Vec::new()],
        Storage::Column(table) => {
            let entries = component.tables.get(table).into_iter().flat_map(|it| it.keys());
            entries.map(|entry| keys_of(member, entry)).collect()
        }
        _ => Vec::new(),
    }
}

fn number(value: ValueRef) -> Option<f32> {
    match value {
        ValueRef::Bool(value) => Some(f32::from(u8::from(value))),
        ValueRef::Int(value) => Some(value as f32),
        ValueRef::Float(value) => Some(value),
        _ => None,
    }
}

#[derive(Debug)]
pub struct Plot {
    pub probe: Probe,
    /// The tick of the first value.
    start: u32,
    values: Vec<f32>,
}

impl Plot {
    pub(super) fn new(probe: Probe, start: u32) -> Self {
        Self { probe, start, values: Vec::new() }
    }

    /// One for each tick from the timeline's start, and NaN where there was none.
    pub fn values(&self) -> &[f32] {
        &self.values
    }

    /// Those from a tick on.
    pub fn values_from(&self, tick: u32) -> &[f32] {
        self.values.get(tick.saturating_sub(self.start) as usize..).unwrap_or_default()
    }

    /// The first tick that it lacks.
    pub(super) fn next_tick(&self) -> u32 {
        self.start.saturating_add(self.values.len() as u32)
    }

    /// Takes the value of the run's latest tick, which may have changed.
    pub(super) fn sample(&mut self, play: &Play) {
        let tick = play.tick().unwrap_or(0);
        self.values.truncate(tick.saturating_sub(self.start) as usize);
        self.extend(play, tick);
    }

    /// The same for a recording, which has no ticks between `last` and that one.
    pub(super) fn sample_after(&mut self, last: Option<u32>, play: &Play) {
        self.extend(play, last.map_or(0, |it| it + 1));
    }

    /// Takes the value of a tick, unless it has that, or lacks one before `from`.
    pub(super) fn extend(&mut self, play: &Play, from: u32) {
        if let Some(tick) = play.tick().filter(|tick| (from..=*tick).contains(&self.next_tick())) {
            self.values.resize((tick - self.start) as usize, f32::NAN);
            self.values.push(self.probe.read(play).unwrap_or(f32::NAN));
        }
    }

    /// Has no value for those of these ticks that it still lacks.
    pub(super) fn skip(&mut self, from: u32, to: u32) {
        if (from..=to).contains(&self.next_tick()) {
            self.values.resize((to - self.start) as usize + 1, f32::NAN);
        }
    }

    pub(super) fn forget_after(&mut self, tick: u32) {
        self.values.truncate(tick.saturating_sub(self.start) as usize + 1);
    }

    pub(super) fn forget_before(&mut self, tick: u32) {
        self.values.drain(..self.values.len().min(tick.saturating_sub(self.start) as usize));
        self.start = self.start.max(tick);
    }
}
