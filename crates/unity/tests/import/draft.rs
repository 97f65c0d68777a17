//! Writes a controller as Unity does.

use std::collections::BTreeMap;
use std::fmt::{Display, Write};

pub type Id = i64;

pub const PREAMBLE: &str = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";
const CONTROLLER: Id = 9_100_000;
/// The machine of the layer `Base`, which every draft has.
pub const BASE: Id = -7_000_000_000_000_000_001;
/// As a destination, the Exit node.
pub const EXIT: Id = 0;

pub const FLOAT: u8 = 1;
pub const INT: u8 = 3;
pub const BOOL: u8 = 4;
pub const TRIGGER: u8 = 9;

const STATE: u32 = 1102;
const MACHINE: u32 = 1107;

struct Object {
    class: u32,
    type_name: &'static str,
    /// Each key with all that follows its colon.
    fields: Vec<(&'static str, String)>,
}

pub struct Draft {
    objects: BTreeMap<Id, Object>,
}

pub fn pointer(id: Id) -> String {
    format!("{{fileID: {id}}}")
}

impl Draft {
    pub fn with(parameters: &[(&str, u8)]) -> Self {
        let mut draft = Self { objects: BTreeMap::new() };
        let fields = [("m_Name", "Hero"), ("m_AnimatorParameters", "[]")];
        draft.put(CONTROLLER, 91, "AnimatorController", &fields);
        parameters.iter().for_each(|(name, kind)| draft.parameter(name, *kind, 0));
        assert_eq!(draft.layer("Base"), BASE);
        draft
    }

    pub fn parameter(&mut self, name: &str, kind: u8, first: u8) {
        let defaults = ["Float", "Int", "Bool"].map(|it| format!("m_Default{it}: {first}"));
        let item = format!("m_Name: {name}\nm_Type: {kind}\n{}", defaults.join("\n"));
        self.push(CONTROLLER, "m_AnimatorParameters", &item);
    }

    pub fn layer(&mut self, name: &str) -> Id {
        let machine = self.machine(name);
        self.layer_entry(name, machine, "m_SyncedLayerIndex: -1\nm_DefaultWeight: 1");
        machine
    }

    pub fn layer_entry(&mut self, name: &str, machine: Id, more: &str) {
        let item = format!("m_Name: {name}\nm_StateMachine: {}\n{more}", pointer(machine));
        self.push(CONTROLLER, "m_AnimatorLayers", &item);
    }

    fn machine(&mut self, name: &str) -> Id {
        let fields = [
            ("m_Name", name),
            ("m_ChildStates", "[]"),
            ("m_ChildStateMachines", "[]"),
            ("m_AnyStateTransitions", "[]"),
            ("m_EntryTransitions", "[]"),
            ("m_StateMachineTransitions", "{}"),
            ("m_DefaultState", "{fileID: 0}"),
        ];
        self.add(MACHINE, "AnimatorStateMachine", &fields)
    }

    pub fn sub_machine(&mut self, parent: Id, name: &str) -> Id {
        let machine = self.machine(name);
        let item = format!("m_StateMachine: {}", pointer(machine));
        self.push(parent, "m_ChildStateMachines", &item);
        machine
    }

    /// The first state of a machine is its default.
    pub fn states<const N: usize>(&mut self, machine: Id, names: [&str; N]) -> [Id; N] {
        names.map(|name| self.state_at(machine, name, (0, 0)))
    }

    pub fn state_at(&mut self, machine: Id, name: &str, (x, y): (i32, i32)) -> Id {
        let fields = [("m_Name", name), ("m_Transitions", "[]"), ("m_Motion", "{fileID: 0}")];
        let state = self.add(STATE, "AnimatorState", &fields);
        if self.field(machine, "m_ChildStates").trim() == "[]" {
            self.set(machine, "m_DefaultState", pointer(state));
        }
        let item = format!("m_State: {}\nm_Position: {{x: {x}, y: {y}, z: 0}}", pointer(state));
        self.push(machine, "m_ChildStates", &item);
        state
    }

    /// A transition from a state. Its conditions read like `Armed, !Hurt, Speed > 0.5`.
    pub fn link(&mut self, from: Id, to: Id, conditions: &str) -> Id {
        self.listed(from, "m_Transitions", 1101, to, conditions)
    }

    pub fn timed(&mut self, from: Id, to: Id, conditions: &str, exit_time: f32) -> Id {
        let transition = self.link(from, to, conditions);
        self.set(transition, "m_HasExitTime", 1).set(transition, "m_ExitTime", exit_time);
        transition
    }

    pub fn any_state(&mut self, machine: Id, to: Id, conditions: &str) -> Id {
        self.listed(machine, "m_AnyStateTransitions", 1101, to, conditions)
    }

    pub fn entry(&mut self, machine: Id, to: Id, conditions: &str) -> Id {
        self.listed(machine, "m_EntryTransitions", 1109, to, conditions)
    }

    /// The transitions that `parent` has for its sub-machine.
    pub fn after_exit(&mut self, parent: Id, machine: Id, ways: &[(Id, &str)]) {
        let mut item = format!("first: {}\nsecond:", pointer(machine));
        for (to, conditions) in ways {
            item += &format!("\n- {}", pointer(self.transition(1109, *to, conditions)));
        }
        self.push(parent, "m_StateMachineTransitions", &item);
    }

    pub fn clip(&mut self, state: Id, seconds: f32, loops: bool) {
        let clip = self.add(74, "AnimationClip", &[("m_Name", "Clip")]);
        self.set(clip, "m_AnimationClipSettings", clip_settings(seconds, loops));
        self.set(state, "m_Motion", pointer(clip));
    }

    fn listed(&mut self, from: Id, list: &'static str, class: u32, to: Id, when: &str) -> Id {
        let transition = self.transition(class, to, when);
        self.push(from, list, &pointer(transition));
        transition
    }

    fn transition(&mut self, class: u32, to: Id, conditions: &str) -> Id {
        let type_name =
            if class == 1101 { "AnimatorStateTransition" } else { "AnimatorTransition" };
        let id = self.add(class, type_name, &[("m_Conditions", "[]")]);
        for text in conditions.split(", ").filter(|it| !it.is_empty()) {
            self.push(id, "m_Conditions", &condition(text));
        }
        let to_class = self.objects.get(&to).map(|it| it.class);
        for (key, class) in [("m_DstStateMachine", MACHINE), ("m_DstState", STATE)] {
            self.set(id, key, pointer(if to_class == Some(class) { to } else { 0 }));
        }
        self.set(id, "m_Solo", 0).set(id, "m_Mute", 0).set(id, "m_IsExit", u8::from(to == EXIT));
        if class == 1101 {
            self.set(id, "m_ExitTime", 0.75).set(id, "m_HasExitTime", 0);
            self.set(id, "m_CanTransitionToSelf", 1);
        }
        id
    }

    pub fn add(&mut self, class: u32, name: &'static str, fields: &[(&'static str, &str)]) -> Id {
        let count = self.objects.len() as Id;
        // As in Unity, ids are long, have either sign, and tell nothing of the order of making.
        let id = if count % 2 == 1 { BASE - 1 + count } else { 7_000_000_000_000_000_000 - count };
        self.put(id, class, name, fields);
        id
    }

    fn put(&mut self, id: Id, class: u32, name: &'static str, fields: &[(&'static str, &str)]) {
        self.objects.insert(id, Object { class, type_name: name, fields: Vec::new() });
        self.set(id, "m_ObjectHideFlags", 1);
        for (key, value) in fields {
            self.set(id, key, value);
        }
    }

    pub fn delete(&mut self, id: Id) {
        self.objects.remove(&id);
    }

    pub fn set(&mut self, id: Id, key: &'static str, value: impl Display) -> &mut Self {
        *self.field(id, key) = format!(" {value}");
        self
    }

    pub fn push(&mut self, id: Id, key: &'static str, item: &str) {
        let list = self.field(id, key);
        if !list.starts_with('\n') {
            list.clear();
        }
        *list += &format!("\n  - {}", item.replace('\n', "\n    "));
    }

    fn field(&mut self, id: Id, key: &'static str) -> &mut String {
        let fields = &mut self.objects.get_mut(&id).expect("the object is there").fields;
        let index = fields.iter().position(|it| it.0 == key).unwrap_or_else(|| {
            fields.push((key, String::new()));
            fields.len() - 1
        });
        &mut fields[index].1
    }

    pub fn text(&self) -> String {
        let mut text = PREAMBLE.to_owned();
        for (id, Object { class, type_name, fields }) in &self.objects {
            let _ = writeln!(text, "--- !u!{class} &{id}\n{type_name}:");
            text.extend(fields.iter().map(|(key, rest)| format!("  {key}:{rest}\n")));
        }
        text
    }
}

pub fn clip_settings(seconds: f32, loops: bool) -> String {
    let loops = u8::from(loops);
    format!("\n    m_StartTime: 0\n    m_StopTime: {seconds}\n    m_LoopTime: {loops}")
}

fn condition(text: &str) -> String {
    let compared = [(" > ", 3), (" < ", 4), (" == ", 6), (" != ", 7)].into_iter();
    let compared = compared.filter_map(|(sign, mode)| Some((text.split_once(sign)?, mode))).next();
    let flag = text.strip_prefix('!').map_or(((text, "0"), 1), |name| ((name, "0"), 2));
    let ((name, threshold), mode) = compared.unwrap_or(flag);
    format!("m_ConditionMode: {mode}\nm_ConditionEvent: {name}\nm_EventTreshold: {threshold}")
}
