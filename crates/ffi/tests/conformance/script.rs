//! A run as text: a line for each entry, with tabs between its words.
//!
//! An `answer` holds from the act or deed above it until it is given anew.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt::{Display, Write};

use gatewright_runtime::arena::Contact;
use gatewright_runtime::{Hit, Name, Object, Value, Vector};
use gatewright_sim::tape::{Act, Post};

#[derive(Default)]
pub struct Script {
    text: RefCell<String>,
    answers: RefCell<HashMap<String, String>>,
}

impl Script {
    pub fn line(&self, words: &[&dyn Display]) {
        let words: Vec<_> = words.iter().map(ToString::to_string).collect();
        writeln!(self.text.borrow_mut(), "{}", words.join("\t")).unwrap();
    }

    pub fn answer(&self, question: String, answer: String) {
        if self.answers.borrow().get(&question) != Some(&answer) {
            self.line(&[&"answer", &question, &answer]);
            self.answers.borrow_mut().insert(question, answer);
        }
    }

    /// Ends a tick with the editor's trace of it.
    pub fn expect(&self, tick: u32, trace: &[String]) {
        trace.iter().for_each(|event| self.line(&[&"event", event]));
        self.line(&[&"end", &tick]);
    }

    pub fn into_text(self) -> String {
        self.text.into_inner()
    }
}

pub fn number(object: Option<Object>) -> u64 {
    object.map_or(0, |it| it.0)
}

/// A letter for the type, and then the content. Floats go by their bits, and texts by their bytes.
pub fn word(value: Option<&Value>) -> String {
    match value {
        None => "-".to_owned(),
        Some(Value::Bool(value)) => format!("b{}", u8::from(*value)),
        Some(Value::Int(value)) => format!("i{value}"),
        Some(Value::Float(value)) => format!("f{}", value.to_bits()),
        Some(Value::Text(text)) => {
            text.bytes().fold("t".into(), |hex, it| format!("{hex}{it:02X}"))
        }
        Some(Value::Vector(Vector { x, y, z })) => {
            format!("v{},{},{}", x.to_bits(), y.to_bits(), z.to_bits())
        }
        Some(Value::Object(object)) => format!("o{}", number(*object)),
        Some(Value::Name(Name::NONE)) => "n0".to_owned(),
        Some(Value::Name(name)) => format!("n{}", name.bits()),
        Some(Value::List(items)) => list(items),
        Some(other) => panic!("{other:?} has no word"),
    }
}

pub fn list(items: &[Value]) -> String {
    items.iter().fold("l".to_owned(), |words, item| format!("{words};{}", word(Some(item))))
}

pub fn word_of(value: impl Into<Value>) -> String {
    word(Some(&value.into()))
}

pub fn label(post: &Post) -> String {
    format!("{} {} {}", post.owner.0, post.asset.noun(), post.asset.name())
}

pub fn write_act(script: &Script, act: &Act, posts: &[Post]) {
    let contact = |verb: &str, it: &Contact| {
        script.line(&[&verb, &it.zone.0, &it.visitor.0, &it.collider.0]);
    };
    match act {
        Act::BeginTick(time) => script.line(&[&"begin", &time.as_nanos()]),
        Act::Start(at, time) => script.line(&[&"start", &label(&posts[*at]), &time.as_nanos()]),
        Act::Tick(at, time) => script.line(&[&"tick", &label(&posts[*at]), &time.as_nanos()]),
        Act::Stop(at) => script.line(&[&"stop", &label(&posts[*at])]),
        Act::Call(at, it) => {
            let (method, payload) = (format!("{:?}", it.method), word(it.payload.as_ref()));
            let callee = label(&posts[*at]);
            script.line(&[&"call", &callee, &method, &it.index, &number(it.target), &payload]);
        }
        Act::Enter(it) => contact("enter", it),
        Act::Exit(it) => contact("exit", it),
        Act::RemoveZone(zone) => script.line(&[&"remove zone", &zone.0]),
        Act::CallZone(zone, method, visitor) => {
            script.line(&[&"call zone", &zone.0, &format!("{method:?}"), &number(*visitor)]);
        }
        Act::CallDamageable(on, method, profile) => {
            script.line(&[&"call damageable", &on.0, &format!("{method:?}"), profile]);
        }
        Act::Hit(hit) => script.line(&[&"hit", &list(&fields(hit))]),
    }
}

fn fields(hit: &Hit) -> [Value; 10] {
    [
        hit.part.into(),
        hit.stat.into(),
        hit.amount.into(),
        hit.attacker.into(),
        hit.element.into(),
        hit.reaction.into(),
        hit.direction.unwrap_or_default().into(),
        hit.miss_chance.into(),
        hit.is_critical.into(),
        hit.is_pure.into(),
    ]
}
