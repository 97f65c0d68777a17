//! Keeps a scene of the game's objects, with their values as the logic last read them. The panels
//! show it as they do the mocks.

use std::sync::Arc;

use foldhash::HashMap;
use gatewright_catalog::pack::Scope;
use gatewright_catalog::{Literal, Member, Storage};
use gatewright_model::{MockObject, Sort};
use gatewright_runtime::export::{Key, Keys};
use gatewright_runtime::record::format::{About, Datum, Entry, Input, Question};
use gatewright_runtime::{Host, Object, Property, Type, Value, ValueRef};

use crate::effects::MockProgram;
use crate::host::{MockHost, Values};
use crate::play::Play;
use crate::recorded::{self, Recorded};

/// An object that runs nothing leaves the scene once the logic has not come across it for so long.
const FORGET_AFTER_TICKS: u32 = 3_600;

/// What is known of the objects' names.
#[derive(Clone, Debug, Default)]
pub(super) struct Cast {
    /// The latest tick on which each had a label.
    labelled_on: HashMap<Object, u32>,
    /// The number after the latest name that was made from each label.
    numbers: HashMap<String, u32>,
    /// The objects that edited logic names, and the game does not.
    pub unknown: Vec<String>,
}

impl Cast {
    /// A game may give many objects one label, but the panels go by names.
    fn unique_name(&mut self, label: &str, host: &MockHost) -> String {
        let mut name = label.to_owned();
        while host.scene.objects.contains_key(&name) {
            let number = self.numbers.entry(label.to_owned()).or_insert(1);
            *number += 1;
            name = format!("{label} {number}");
        }
        name
    }
}

impl Play {
    pub(super) fn take_in_snapshot(&mut self, tick: u32, labels: &[(Object, String)]) {
        labels.iter().for_each(|(object, label)| self.add_object(*object, label, tick));
        let (Some(replay), host) = (&mut self.replay, &mut self.now.host) else { return };
        Arc::make_mut(&mut replay.cast).labelled_on.retain(|object, on| {
            let stays = tick.saturating_sub(*on) < FORGET_AFTER_TICKS && host.exists(*object);
            if !stays && host.exists(*object) {
                host.remove(*object);
            }
            stays
        });
        self.list_assets();
        self.now.host.sweep();
    }

    pub(super) fn add_new_objects(&mut self, entries: &[Entry]) {
        let tick = self.tick.unwrap_or(0);
        for entry in entries {
            if let Entry::Label(object, label) = entry {
                self.add_object(*object, label, tick);
            }
        }
        for entry in entries {
            if let Entry::Answer(Question { object, about: About::Exists }, Some(Datum::Bool(true))) =
                entry
                && !self.now.host.exists(*object)
                && !self.now.host.departed.contains_key(object)
            {
                self.add_object(*object, "", tick);
            }
        }
    }

    fn add_object(&mut self, object: Object, label: &str, tick: u32) {
        let Some(replay) = self.replay.as_mut().filter(|_| object != Object::WORLD) else { return };
        let cast = Arc::make_mut(&mut replay.cast);
        cast.labelled_on.insert(object, tick);
        if self.now.host.exists(object) {
            return;
        }
        // Rows go by the export's name for an object, whatever the game calls it.
        let (program, wanted) = (self.now.program(), Some(&Value::Object(Some(object))));
        let holds_it = |name: &&str| {
            program.named_object(name).is_some_and(|id| self.now.variables().get(id) == wanted)
        };
        let label = match (program.object_names().find(holds_it), label.trim()) {
            (Some(name), _) => name.to_owned(),
            (None, "") => format!("Object {}", object.0),
            (None, _) => label.to_owned(),
        };
        let name = cast.unique_name(&label, &self.now.host);
        self.now.host.add_as(object, name, MockObject::default());
    }

    /// After a tick, drops the objects that are gone, and lists what the others now run.
    pub(super) fn follow_cast(&mut self, entries: &[Entry]) {
        let (host, mut has_changed) = (&mut self.now.host, false);
        for entry in entries {
            match entry {
                Entry::Answer(
                    Question { object, about: About::Exists },
                    Some(Datum::Bool(false)),
                ) if host.exists(*object) => {
                    host.remove(*object);
                }
                Entry::Input(input) => {
                    use Input::*;
                    has_changed |= matches!(
                        **input,
                        Attach(_)
                            | Detach(_)
                            | Forget(_)
                            | RemoveObject(_)
                            | Restore(_)
                            | Reload(_)
                    );
                }
                _ => {}
            }
        }
        if has_changed {
            self.list_assets();
        }
    }

    fn list_assets(&mut self) {
        let (host, logic) = (&mut self.now.host, &self.now.logic);
        for object in Vec::from_iter(host.objects()) {
            let running = || logic.instances_of(object).filter(|it| !it.is_detached);
            let is_listed = |sort: Sort| {
                let listed = host.mock(object).into_iter().flat_map(|(_, it)| it.running(sort));
                running().filter(|it| it.sort == sort).map(|it| it.name).eq(listed)
            };
            if !Sort::ALL.into_iter().all(is_listed)
                && let Ok(mock) = host.mock_mut(object)
            {
                Sort::ALL.into_iter().for_each(|sort| mock.running_mut(sort).clear());
                running().for_each(|it| mock.running_mut(it.sort).push(it.name.to_owned()));
            }
        }
    }

    pub(super) fn show_values(&mut self, entries: &[Entry]) {
        let (program, catalog) = (self.now.program().clone(), self.now.host.catalog.clone());
        let Some(recorded) = self.now.host.recorded.clone() else { return };
        let mut by_number = HashMap::<_, Vec<_>>::default();
        for bound in recorded.properties.iter() {
            let member = catalog.member(&bound.property.path).filter(|it| it.scope != Scope::World);
            by_number
                .entry(bound.number)
                .or_default()
                .extend(member.map(|it| (&*bound.property, it)));
        }
        let mut scribe = Scribe { host: &mut self.now.host, program: &program };
        for (place, entry) in entries.iter().enumerate() {
            let Entry::Answer(question, answer) = entry else { continue };
            let answer = answer.as_ref().map(Datum::value);
            match &question.about {
                About::Exists | About::Child(_) | About::HasComponent(_) | About::Item(..) => {}
                About::IsActive => scribe.show_activity(question.object, answer),
                About::Parent => scribe.show_parent(question.object, recorded::object(answer)),
                about => {
                    for bound in by_number.get(&about.property()).into_iter().flatten() {
                        scribe.show(question, *bound, answer, &entries[place + 1..]);
                    }
                }
            }
        }
    }
}

/// Writes answers into the scene. What has not changed leaves it shared with earlier moments.
struct Scribe<'a> {
    host: &'a mut MockHost,
    program: &'a MockProgram,
}

impl Scribe<'_> {
    fn show_activity(&mut self, object: Object, answer: Option<ValueRef>) {
        let is_active = answer != Some(ValueRef::Bool(false));
        if is_active != self.host.is_live(object) {
            let catalog = self.host.catalog.clone();
            if let Some(member) = catalog.member("Object.active") {
                self.store(object, member, &[], Literal::Bool(is_active));
            }
        }
    }

    fn show_parent(&mut self, object: Object, parent: Option<Object>) {
        let name = parent.and_then(|it| self.host.mock(it)).map_or("", |(name, _)| name);
        if self.host.mock(object).is_some_and(|(_, mock)| mock.parent != name) {
            let name = name.to_owned();
            _ = self.host.mock_mut(object).map(|mock| mock.parent = name);
        }
    }

    /// The items of a list come among the `later` entries.
    fn show(
        &mut self,
        Question { object, about }: &Question,
        (property, member): (&Property, &Member),
        answer: Option<ValueRef>,
        later: &[Entry],
    ) {
        match (member.component == "Transform", member.name.as_str(), answer) {
            (true, part, Some(ValueRef::Vector(vector))) if vector.length().is_finite() => {
                return self.host.set_transform(*object, part, vector);
            }
            _ if matches!(member.storage, Storage::Query | Storage::Inverse(_)) => return,
            _ => {}
        }
        let fixed = if let Keys::Fixed(keys) = &property.keys { &keys[..] } else { &[] };
        let keys: Values =
            fixed.iter().map(Key::value).chain(about.keys().iter().map(Datum::value)).collect();
        let is_list = matches!(property.value_type, Type::List(_));
        let values = match is_list {
            true => recorded::length(answer).and_then(|it| items(*object, about, it, later)),
            false => answer.map(|it| [it].into_iter().collect()),
        };
        let Some(values) = values else { return };
        if self
            .host
            .read_member(*object, member, &keys)
            .is_some_and(|shown| shown[..] == values[..])
        {
            return;
        }
        let literal = |value: &ValueRef| self.host.literal(&(*value).into(), self.program);
        let keys: Option<Vec<_>> = keys.iter().map(literal).collect();
        let values: Option<Vec<_>> = values.iter().map(literal).collect();
        let value =
            if is_list { values.map(Literal::List) } else { values.and_then(|mut it| it.pop()) };
        if let Some((keys, value)) = keys.zip(value.filter(|it| it.fits(&member.field.value_type)))
        {
            self.store(*object, member, &keys, value);
        }
    }

    fn store(&mut self, object: Object, member: &Member, keys: &[Literal], value: Literal) {
        if let Ok(mock) = self.host.mock_mut(object) {
            mock.components.entry(member.component.clone()).or_default();
        }
        // A value that no mock can hold is still the answer that rows get.
        _ = self.host.store(object, member, keys, value);
    }
}

/// All items of a list, if the logic went on to ask for them.
fn items<'a>(holder: Object, of: &About, length: usize, later: &'a [Entry]) -> Option<Values<'a>> {
    /// What a loop may ask between two items.
    const MOST_BETWEEN: usize = 64;
    let mut later = later.iter();
    let mut item = |wanted: usize| {
        later.by_ref().take(MOST_BETWEEN).find_map(|entry| match entry {
            Entry::Answer(
                Question { object, about: About::Item(number, keys, index) },
                Some(item),
            ) if (*object, Some(*number), &keys[..]) == (holder, of.property(), of.keys())
                && *index as usize == wanted =>
            {
                Some(item.value())
            }
            _ => None,
        })
    };
    (0..length).map(&mut item).collect()
}

impl Recorded {
    /// The tick's answers about the property with this path.
    pub(super) fn answers_about(
        &self,
        path: &str,
    ) -> impl Iterator<Item = (&Property, &Question, ValueRef<'_>)> {
        let bound = self
            .properties
            .iter()
            .filter(move |it| it.property.path == path && it.number.is_some());
        bound.flat_map(|bound| {
            let answers = self.tick.iter().flat_map(|it| it.latest());
            let own = answers.filter(|(question, _)| question.about.property() == bound.number);
            own.filter_map(|(question, it)| {
                Some((&*bound.property, question, it.as_ref()?.value()))
            })
        })
    }
}
