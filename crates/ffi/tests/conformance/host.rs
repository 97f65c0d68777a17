//! A host that answers from a tape, and requires the writes and effects that are on it.

use std::collections::{HashMap, VecDeque};

use gatewright_runtime::export::{Key, Keys};
use gatewright_runtime::{
    Actor, EffectCall, EffectStop, Host, Name, Object, Progress, Property, Value, ValueRef, Vector,
};
use gatewright_sim::tape::{Deed, Entry, Mocks};

use crate::script::{Script, list, number, word, word_of};

pub struct TapeHost {
    pub entries: VecDeque<Entry>,
    pub script: Script,
    /// Removed objects keep theirs.
    pub names: HashMap<Object, String>,
    pub effects: Vec<String>,
    mocks: Mocks,
    properties: HashMap<usize, Property>,
}

impl TapeHost {
    pub fn new(mocks: Mocks) -> Self {
        let (entries, script, names, effects, properties) = Default::default();
        Self { entries, script, names, effects, mocks, properties }
    }

    pub fn bind(&mut self, property: &Property) -> Option<usize> {
        let id = self.mocks.bind(property)?;
        self.properties.insert(id, property.clone());
        Some(id)
    }

    pub fn follow(&mut self, later: &Mocks) {
        self.mocks.follow(later);
        for (object, name) in later.objects() {
            self.names.entry(object).or_insert_with(|| {
                self.script.line(&[&"name", &object.0, &name]);
                name.to_owned()
            });
        }
    }

    fn next_deed(&mut self, asked: &str) -> (Deed, Mocks) {
        match self.entries.pop_front() {
            Some(Entry::Deed(deed, after)) => (deed, after),
            _ => panic!("the editor did nothing here, but the export asks for {asked}"),
        }
    }

    fn all_keys(&self, property: usize, open: &[ValueRef]) -> Vec<Value> {
        let fixed = match &self.properties[&property].keys {
            Keys::Fixed(keys) => &keys[..],
            Keys::Open(_) => &[],
        };
        fixed.iter().map(Key::value).chain(open.iter().copied()).map(Value::from).collect()
    }

    fn note_read(&self, on: Object, property: usize, keys: &[ValueRef], answer: Option<Value>) {
        let (path, keys) = (&self.properties[&property].path, list(&self.all_keys(property, keys)));
        self.script.answer(format!("read {} {path} {keys}", on.0), word(answer.as_ref()));
    }
}

macro_rules! getters {
    ($($getter:ident -> $type:ty),*) => {$(
        fn $getter(&self, on: Object, property: usize) -> Option<$type> {
            self.lookup(on, property, &[])?;
            self.mocks.host().$getter(on, property)
        }
    )*};
}

impl Host for TapeHost {
    type Property = usize;

    getters!(
        bool -> bool, int -> i32, float -> f32, text -> &str, vector -> Vector, name -> Name,
        object -> Object
    );

    fn lookup(&self, on: Object, property: usize, keys: &[ValueRef]) -> Option<ValueRef<'_>> {
        let answer = self.mocks.host().lookup(on, property, keys);
        self.note_read(on, property, keys, answer.map(Value::from));
        answer
    }

    fn length(&self, on: Object, property: usize, keys: &[ValueRef]) -> Option<usize> {
        let length = self.mocks.host().length(on, property, keys);
        let item = |index| self.mocks.host().item(on, property, keys, index).map(Value::from);
        let items = length.map(|length| Value::List((0..length).filter_map(item).collect()));
        self.note_read(on, property, keys, items);
        length
    }

    fn item(
        &self,
        on: Object,
        property: usize,
        keys: &[ValueRef],
        at: usize,
    ) -> Option<ValueRef<'_>> {
        self.length(on, property, keys)?;
        self.mocks.host().item(on, property, keys, at)
    }

    fn exists(&self, object: Object) -> bool {
        let answer = self.mocks.host().exists(object);
        self.script.answer(format!("exists {}", object.0), word_of(answer));
        answer
    }

    fn parent(&self, object: Object) -> Option<Object> {
        let answer = self.mocks.host().parent(object);
        self.script.answer(format!("parent {}", object.0), word_of(answer));
        answer
    }

    fn child(&self, object: Object, index: usize) -> Option<Object> {
        let answer = self.mocks.host().child(object, index);
        self.script.answer(format!("child {} {index}", object.0), word_of(answer));
        answer
    }

    fn has_component(&self, object: Object, property: usize) -> bool {
        let answer = self.mocks.host().has_component(object, property);
        let question = format!("has {} {}", object.0, self.properties[&property].path);
        self.script.answer(question, word_of(answer));
        answer
    }
}

impl Actor for TapeHost {
    type Effect = usize;

    fn write(&mut self, object: Object, property: usize, open: &[ValueRef], to: &Value) -> bool {
        let asked =
            (object, self.properties[&property].path.clone(), self.all_keys(property, open));
        let (deed, after) = self.next_deed(&asked.1);
        let Deed::Write { on, path, keys, value, is_done } = deed else {
            panic!("the editor did {deed:?}, but the export writes {asked:?}");
        };
        let deed = format!("{} {path} {} {}", on.0, list(&keys), word(Some(&value)));
        assert_eq!((asked, to), ((on, path, keys), &value));
        self.script.line(&[&"write", &deed, &word_of(is_done)]);
        self.follow(&after);
        is_done
    }

    fn effect(&mut self, call: EffectCall<'_, usize>) -> Progress {
        let EffectCall { owner, target, arguments, seconds, .. } = call;
        let name = self.effects[call.effect].clone();
        let (deed, after) = self.next_deed(&name);
        let Deed::Effect(it, progress) = deed else {
            panic!("the editor did {deed:?}, but the export calls {name}");
        };
        assert_eq!((&name, owner, target, seconds), (&it.name, it.owner, it.target, it.seconds));
        assert_eq!(arguments, it.arguments.as_deref().unwrap_or(arguments));
        let (answer, spawned) = match progress {
            Progress::Spawned(object) => (Progress::Done, Some(object)),
            other => (other, None),
        };
        let (arguments, seconds) = (list(arguments), word_of(seconds));
        let deed = format!("{name} {} {} {arguments} {seconds}", owner.0, target.0);
        self.script.line(&[&"effect", &deed, &format!("{answer:?}"), &number(spawned)]);
        self.follow(&after);
        progress
    }

    fn stop_effect(&mut self, stop: EffectStop<usize>) {
        let asked = (self.effects[stop.effect].clone(), stop.owner, stop.target);
        let (deed, after) = self.next_deed(&asked.0);
        let Deed::StopEffect { name, owner, target } = deed else {
            panic!("the editor did {deed:?}, but the export stops {asked:?}");
        };
        self.script.line(&[&"stop effect", &format!("{name} {} {}", owner.0, target.0)]);
        assert_eq!(asked, (name, owner, target));
        self.follow(&after);
    }
}
