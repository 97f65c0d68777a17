//! A mock scene with a target and a payload, built from short facts.

use gatewright_catalog::{Catalog, Literal, Storage, file};
use gatewright_model::{MockComponent, MockObject, Scene};
use gatewright_sim::MockPayload;

/// The scene starts with two bare objects at the origin: `Target`, the Dynamic Target, and `Other`.
///
/// Facts are set apart by `;`. One is about `Target` unless it starts with a name, as in `Other: `,
/// which adds that object if need be. A component that a fact names is added as the editor adds it.
///
/// | Fact | Sets |
/// |---|---|
/// | `Stats`, `Tags.has[Boss]` | Nothing but that the component or entry is there |
/// | `Aim.vertical = 10`, `Stats.value[Health] = 5` | A property, or a column of an entry |
/// | `position`, `rotation`, `scale`, `parent` | That part of the object |
/// | `target` | The Dynamic Target, where `""` is none |
/// | `payload`, `payload_object`, `payload_name` | The payload: a value, an object or a name's number |
#[derive(Clone, Debug)]
pub struct Setting {
    pub scene: Scene,
    pub target: String,
    pub payload: Option<MockPayload>,
}

impl Setting {
    pub fn of(facts: &str) -> Self {
        let empty = Self { scene: Scene::default(), target: "Target".to_owned(), payload: None };
        empty.and("Target: Object; Other: Object").and(facts)
    }

    pub fn and(mut self, facts: &str) -> Self {
        facts.split(';').map(str::trim).filter(|it| !it.is_empty()).for_each(|it| self.add(it));
        self
    }

    fn add(&mut self, fact: &str) {
        let (object, fact) = fact.split_once(": ").unwrap_or(("Target", fact));
        let (path, value) = match fact.split_once(" = ") {
            Some((path, value)) => (path, Some(file::parse(value).expect("a constant"))),
            None => (fact, None),
        };
        let object = self.scene.objects.entry(object.to_owned()).or_default();
        match (path, value) {
            ("position", Some(Literal::Vector(value))) => object.position = value,
            ("rotation", Some(Literal::Vector(value))) => object.rotation = value,
            ("scale", Some(Literal::Vector(value))) => object.scale = value,
            ("parent", Some(Literal::Text(name))) => object.parent = name,
            ("target", Some(Literal::Text(name))) => self.target = name,
            (_, Some(value)) if path.starts_with("payload") => {
                self.payload = Some(payload(path, value));
            }
            (_, value) => set_member(object, path, value),
        }
    }
}

fn payload(path: &str, value: Literal) -> MockPayload {
    match (path, value) {
        ("payload", Literal::Bool(value)) => MockPayload::Bool(value),
        ("payload", Literal::Int(value)) => MockPayload::Int(value),
        ("payload", Literal::Float(value)) => MockPayload::Float(value),
        ("payload", Literal::Text(text)) => MockPayload::Text(text),
        ("payload_object", Literal::Text(name)) => MockPayload::Object(name),
        ("payload_name", Literal::Int(number)) => MockPayload::Name("Fire".into(), Some(number)),
        (_, value) => panic!("{path} cannot be {value}"),
    }
}

fn set_member(object: &mut MockObject, path: &str, value: Option<Literal>) {
    let catalog = Catalog::builtin();
    let (path, key) = path.trim_end_matches(']').split_once('[').unwrap_or((path, ""));
    let name = path.split_once('.').map_or(path, |(component, _)| component);
    let declared = catalog.components().get(name).expect("a built-in component");
    let component =
        object.components.entry(name.to_owned()).or_insert_with(|| MockComponent::new(declared));
    if path == name {
        return;
    }
    let member = catalog.member(path).unwrap_or_else(|| panic!("there is no {path}"));
    let values = match &member.storage {
        Storage::Column(table) | Storage::HasEntry(table) => component.entry(table, key),
        _ => &mut component.values,
    };
    if let Some(value) = value {
        values.insert(member.name.clone(), value);
    }
}
